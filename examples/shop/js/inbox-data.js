// Notifications from the shop's code host. Numbers 1, 3 and 6 await a review.

window.sampleNotifications = [
  {
    id: 1, repository: "shopdesk/storefront", reason: "review requested", unread: true,
    title: "Show delivery dates in the basket",
    message: "Dates come from the courier's estimate, and fall back to five working days.",
  },
  {
    id: 2, repository: "shopdesk/payments", reason: "mentioned", unread: true,
    title: "Refunds are rounded down by one paisa",
    message: "It happens when an order with three items is refunded in parts.",
  },
  {
    id: 3, repository: "shopdesk/translations", reason: "review requested", unread: true,
    title: "रसीद का हिंदी अनुवाद",
    message: "रसीद और वापसी के पन्नों का अनुवाद तैयार है।",
  },
  {
    id: 4, repository: "shopdesk/warehouse", reason: "assigned", unread: false,
    title: "Label printer skips every tenth parcel",
    message: "Only the printer at the second packing table does it.",
  },
  {
    id: 5, repository: "shopdesk/storefront", reason: "subscribed", unread: true,
    title: "Review the holiday banner before Friday",
    message: "The design team is collecting comments on the wording.",
  },
  {
    id: 6, repository: "shopdesk/payments", reason: "review requested", unread: false,
    title: "Retry failed UPI callbacks",
    message: "A callback is tried three times, a minute apart, before the order is flagged.",
  },
  {
    id: 7, repository: "shopdesk/warehouse", reason: "build failed", unread: false,
    title: "Nightly stock import",
    message: "The supplier's file had a new column.",
  },
];
