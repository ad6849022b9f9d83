// How much of a page is read. What is left out says so.
import TABLES from "../tables.json" with { type: "json" };

/** @typedef {import("../read/content.js").Item} Item */

export const TOO_DEEP = "nested too deeply";
export const TOO_LARGE = "the page is too large, so the rest is left out: snapshot within a part";

/** @param {string} text @param {number} most */
export function clipped(text, most = TABLES.longestField) {
  if (text.length <= most) return text;
  return `${text.slice(0, most).toWellFormed()}… (${text.length - most} more characters left out)`;
}

/** Cut an item's own texts down to size. @param {Item} item @returns {number} their length */
export function clipFields(item) {
  let length = 0;
  const clip = (/** @type {string} */ text) => {
    const kept = clipped(text);
    length += kept.length;
    return kept;
  };
  if (item.name) item.name = clip(item.name);
  if (item.value) item.value = clip(item.value);
  if (item.hint) item.hint = clip(item.hint);
  if (item.url) item.url = clip(item.url);
  if (item.key) item.key = clip(item.key);
  if (item.options) item.options = item.options.map(clip);
  if (item.details) for (const detail of item.details) detail[1] = clip(detail[1]);
  return length;
}
