// Records that HTML does not name as such, and what sets one record apart from its siblings.
import { keyOf } from "./anchors.js";
import { finish, itemsIn, seenText } from "./content.js";
import { attr, first, is, tagOf } from "./dom.js";
import { handleOf } from "./handles.js";
import { FIELD_ROLES, RECORD_ROLES } from "./roles.js";
import { addState } from "./states.js";

/** @typedef {import("./content.js").Content} Content */
/** @typedef {import("./content.js").Item} Item */
/** A plain child that holds controls, and where its content lies in its parent's.
 * @typedef {{el: Element, start: number, end: number, position: number, bold: number}} Span */

const MAX_CARD_CONTROLS = 16;
const MAX_CARD_TEXT = 1200;
const CARD_PARTS = new Set([
  "text",
  "img",
  "heading",
  "list",
  "listitem",
  "generic",
  "group",
  "figure",
  "form",
  "toolbar",
  "progressbar",
  "meter",
  "status",
  "menu",
  "radiogroup",
  "code",
]);
const CARD_CLASS =
  /(^|[\s_-])(card|entry|item|record|row|tile)($|\s)|[a-z](Card|Item|Row)($|[\s_-])/;

/** A card stays one when its siblings go. @type {WeakSet<Element>} */
const knownCards = new WeakSet();
/** The share of each record's text that is bold. @type {WeakMap<Item, number>} */
export const boldness = new WeakMap();

/** @param {Element} el @param {Item} item @param {number} position */
export function markRecord(el, item, position) {
  item.record = true;
  item.position = position;
  item.key = keyOf(el);
  if (/(^|[\s_-])unread($|\s)/i.test(attr(el, "class") ?? "")) addState(item, "unread");
}

/** Mark the records that are much bolder than the plainest of their siblings. @param {Content} content */
export function markBoldRecords(content) {
  const records = /** @type {Item[]} */ (
    content.filter((part) => typeof part === "object" && boldness.has(part))
  );
  const plainest = records.reduce((least, record) => Math.min(least, boldness.get(record) ?? 0), 1);
  for (const record of records) {
    if ((boldness.get(record) ?? 0) >= plainest + 0.4 && !record.states?.includes("unread"))
      addState(record, "bold");
  }
}

/** Wrap the children that are cards: small, with a control and something to know it by, and either
 * built like a sibling or called a card by the page.
 * @param {Span[]} spans @param {Content} out */
export function wrapCards(spans, out) {
  const cards = spans.flatMap((span) => {
    const parts = out.slice(span.start, span.end);
    const controls = cardControls(parts);
    const kind = `${tagOf(span.el)} ${attr(span.el, "class")?.trim().split(/\s/)[0] ?? ""}`;
    return controls ? [{ ...span, parts, kind, traits: traitsOf(parts, controls) }] : [];
  });
  /** @type {Map<string, number>} */
  const shared = new Map();
  for (const { kind, traits } of cards) {
    for (const trait of traits) shared.set(kind + trait, (shared.get(kind + trait) ?? 0) + 1);
  }
  for (const { el, start, end, parts, kind, traits, position, bold } of cards) {
    const repeated = traits.some((trait) => (shared.get(kind + trait) ?? 0) > 1);
    if (!repeated && !knownCards.has(el) && !isCalledCard(el, parts)) continue;
    knownCards.add(el);
    const [only, ...others] = finish(parts) ?? [];
    const own = typeof only === "object" && !others.length && only.handle === handleOf(el);
    /** @type {Item} */
    const card = own
      ? only
      : { role: "generic", handle: handleOf(el), children: [only, ...others] };
    markRecord(el, card, position);
    boldness.set(card, bold);
    out.fill("", start, end)[start] = card;
  }
}

/** @param {Content} parts @returns {Item[] | null} its controls, if it could be a card */
function cardControls(parts) {
  if (parts.length > 400) return null;
  const items = itemsIn(parts);
  const controls = items.filter((item) => item.control);
  if (
    controls.length > MAX_CARD_CONTROLS ||
    items.some((item) => !item.control && !CARD_PARTS.has(item.role))
  )
    return null;
  const text = seenText(parts);
  if (text.length > MAX_CARD_TEXT) return null;
  return text ||
    (controls.length > 1 && controls.some((item) => item.url || item.children)) ||
    controls.some((item) => item.role === "checkbox" && item.name)
    ? controls
    : null;
}

/** What a card has in common with its siblings. A form's groups share only that they hold fields,
 * and columns that they hold other records, so for those it takes a control of the same name.
 * @param {Content} parts @param {Item[]} controls */
function traitsOf(parts, controls) {
  const loose = parts.filter(
    (part) =>
      typeof part === "object" && part.control && !part.record && !FIELD_ROLES.has(part.role),
  );
  const named = controls.map((item) => `\n${item.role} ${item.name ?? item.hint ?? ""}`);
  return [...new Set(loose.length ? ["\nany", ...named] : named)];
}

/** @param {Element} el @param {Content} parts */
function isCalledCard(el, parts) {
  const nested = itemsIn(parts).some((item) => item.record && !RECORD_ROLES.has(item.role));
  if (
    nested ||
    !parts.some((part) => typeof part === "object" && part.control && !FIELD_ROLES.has(part.role))
  )
    return false;
  if (is(el, "[data-id], [data-key], [data-row-key]")) return true;
  // In a layout grid, "row" holds columns.
  return CARD_CLASS.test(attr(el, "class") ?? "") && !first(el, ":scope > [class*=col]");
}
