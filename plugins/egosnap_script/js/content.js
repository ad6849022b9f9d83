// The captured tree, as the page builds it. An item's fields are those of egosnap.backend.Captured.
import { BREAK, isBlank, tidy, unmarked } from "./text.js";

/**
 * @typedef {object} Item
 * @property {string} role
 * @property {number} [handle]
 * @property {string} [name]
 * @property {Content} [children]
 * @property {boolean} [control]
 * @property {boolean} [record]
 * @property {boolean} [secret]
 * @property {string} [purpose]
 * @property {boolean} [in_view]
 * @property {string} [value]
 * @property {string[]} [states]
 * @property {[string, string][]} [details]
 * @property {string[]} [options]
 * @property {[string, string][][]} [anchors]
 * @property {string} [hint]
 * @property {string} [url]
 * @property {string} [key]
 * @property {string} [gap]
 * @property {number} [level]
 * @property {number} [position]
 * @property {number} [frame] an index into the frames that go with the reply
 */
/** @typedef {(Item | string)[]} Content */

/** Whether an item shares its line with the text around it. @param {Item | string} item */
const flows = (item) =>
  typeof item === "string" ||
  item.role === "text" ||
  item.role === "img" ||
  (item.control && !item.record);

/** Join neighbouring texts, and drop the white space that separates nothing.
 * @param {Content} parts @returns {Content | undefined} */
export function finish(parts) {
  /** @type {Content} */
  const joined = [];
  let text = "";
  for (const part of parts) {
    if (typeof part === "string") {
      text += part;
      continue;
    }
    const last = joined.at(-1);
    if (!isBlank(text)) joined.push(tidy(text));
    else if (typeof last === "object" && continuesMark(last, part) && !text.includes(BREAK)) {
      last.children = [tidy(`${last.children?.[0]}${text}${part.children?.[0]}`)];
      text = "";
      continue;
    } else if (last && text.includes(BREAK) && flows(last) && flows(part)) joined.push(BREAK);
    joined.push(part);
    text = "";
  }
  if (!isBlank(text)) joined.push(tidy(text));
  return joined.length ? joined : undefined;
}

/** @param {Item} earlier @param {Item} later */
const continuesMark = (earlier, later) =>
  earlier.role === "text" && later.role === "text" && earlier.states?.[0] === later.states?.[0];

/** The text of some content, with its marks.
 * @param {Content | undefined} content @param {(item: Item) => boolean} counts @returns {string} */
function markedText(content, counts) {
  let text = "";
  for (const part of content ?? []) {
    if (typeof part === "string") text += part;
    else if (counts(part))
      text += `${BREAK}${markedText(part.children, counts) || (part.name ?? "")}${BREAK}`;
  }
  return text;
}

/** What a person reads in some content, its controls and unseen text aside.
 * @param {Content | undefined} content */
export const seenText = (content) =>
  unmarked(markedText(content, (item) => !item.control && !item.states?.includes("unseen")));

/** The same, line by line. @param {Content | undefined} content */
export const seenLines = (content) =>
  markedText(content, () => true)
    .split(BREAK)
    .map(unmarked)
    .filter(Boolean)
    .join("\n");

/** The items in some content, at any depth.
 * @param {Content | undefined} content @param {Item[]} found */
export function itemsIn(content, found = []) {
  for (const part of content ?? []) {
    if (typeof part === "string") continue;
    found.push(part);
    itemsIn(part.children, found);
  }
  return found;
}
