// The attributes that single an element out in its document. The core judges which will last.
import TABLES from "../tables.json" with { type: "json" };
import { attr, doc, is, rootOf } from "./dom.js";
import { ANCHOR, mayHave } from "./mirror.js";
import { SELECTORS } from "./tables.js";
/** @import { Twin } from "./mirror.js" */

const ANCHOR_ATTRIBUTES = [...TABLES.anchorAttributes, "id", "name"];

/** @typedef {Map<string, Map<string, number>>} Census how often each attribute has each value */

/** @param {string[]} values */
export function countsOf(values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** @param {Element} el @param {string[]} names @param {Census} census */
function isOnlyOne(el, names, census) {
  // Ids are indexed, and a page can have tens of thousands.
  if (names[0] === "id")
    return doc.querySelectorAll(`#${CSS.escape(attr(el, "id") ?? "")}`).length === 1;
  const valuesOf = (/** @type {Element} */ each) => names.map((n) => attr(each, n)).join("\n");
  const selector = names.map((name) => `[${name}]`).join("");
  if (!census.has(selector))
    census.set(selector, countsOf([...doc.querySelectorAll(selector)].map(valuesOf)));
  return census.get(selector)?.get(valuesOf(el)) === 1;
}

/** @param {Twin} twin @param {Census} census
 * @returns {[string, string][][] | undefined} */
export function anchorsOf(twin, census) {
  const { el } = twin;
  if (!mayHave(twin, ANCHOR) || rootOf(el) !== doc) return undefined;
  const found = [];
  for (const name of ANCHOR_ATTRIBUTES) {
    if (!attr(el, name)) continue;
    // Radio buttons share a name, so their value is part of it.
    const names = name === "name" && is(el, SELECTORS.sharesItsName) ? [name, "value"] : [name];
    if (!isOnlyOne(el, names, census)) continue;
    found.push(names.map((each) => /** @type {[string, string]} */ ([each, attr(el, each)])));
  }
  return found.length ? found : undefined;
}

/** A record's own id. @param {Element} el */
export function keyOf(el) {
  if (!is(el, KEYED)) return undefined;
  return TABLES.keyAttributes.map((name) => attr(el, name)).find(Boolean) ?? undefined;
}

const KEYED = TABLES.keyAttributes.map((name) => `[${name}]`).join();
