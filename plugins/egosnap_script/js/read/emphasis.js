// What sets one row of a list apart from the others.
import { attr } from "../dom/dom.js";
import { LIMITS, PATTERNS } from "../dom/tables.js";
import { addState } from "./states.js";
/** @import { Item } from "./content.js" */
/** @import { Span } from "./types.js" */

/** @param {Element} el @param {Item} item */
export function markUnread(el, item) {
  if (PATTERNS.unreadClass.test(attr(el, "class")?.toLowerCase() ?? "")) addState(item, "unread");
}

/** Mark the rows that are much bolder than the plainest of their siblings. A row is a record, or
 * one of three or more controls of a kind.
 * @param {Span[]} spans */
export function markBoldRows(spans) {
  if (!spans.some((span) => span.boldness >= LIMITS.muchBolderShare)) return;
  const weighed = spans.filter(
    ({ item, boldness }) => (item?.record || item?.control) && !Number.isNaN(boldness),
  );
  for (const role of new Set(weighed.map((span) => span.role))) {
    const rows = weighed.filter((span) => span.role === role);
    const plainest = rows.reduce((least, row) => Math.min(least, row.boldness), 1);
    for (const { item, boldness } of rows) {
      if (!item || boldness < plainest + LIMITS.muchBolderShare || item.states?.includes("unread"))
        continue;
      if (item.record || (rows.length > 2 && !/cell/.test(role))) addState(item, "bold");
    }
  }
}
