// Orders #1001 to #1200, eight to a day: #1193 to #1200 are today's, #1185 to #1192 yesterday's.

window.sampleOrders = function sampleOrders() {
  const count = 200;
  const perDay = 8;
  const customers = [
    "Asha Rao", "Tomás Silva", "मीरा शर्मा", "Chen Wei", "Fatima Noor", "Liam O'Brien", "अर्जुन वर्मा",
    "Grace Okafor", "Yuki Tanaka", "Kavya Nair", "Noah Fischer", "सुनीता देवी", "Omar Haddad",
  ];
  const prices = [
    ["Assam tea, 250 g", 180], ["मसाला चाय", 240], ["Darjeeling first flush", 650],
    ["Brass strainer", 310], ["Filter coffee", 275], ["इलायची", 195], ["Clay cups, set of 6", 420],
  ];

  function localDate(daysAgo) {
    const now = new Date();
    const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
    return new Date(day).toISOString().slice(0, 10);
  }

  return Array.from({ length: count }, (_, index) => {
    const daysAgo = Math.floor((count - 1 - index) / perDay);
    const [item, price] = prices[index % prices.length];
    return {
      id: 1001 + index,
      date: localDate(daysAgo),
      customer: customers[index % customers.length],
      item,
      status: ["New", "Packed", "Shipped", "Shipped", "Shipped"][daysAgo] ?? "Delivered",
      total: (price * (1 + (index % 3))).toFixed(2),
    };
  });
};
