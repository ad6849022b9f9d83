// The attributes that single an element out in its document. The core judges which will last.
import TABLES from "../tables.json" with { type: "json" };
import { attr, doc, is, rootOf } from "./dom.js";
import { ANCHOR, mayHave } from "./mirror.js";
import { SELECTORS } from "./tables.js";
/** @import { Twin } from "./mirror.js" */

const ANCHOR_ATTRIBUTES = [...TABLES.anchorAttributes, "id", "name"];

/** @typedef {Map<string, Map<string, number>>} Census how often each attribute has each value */

/** The key under which `el` is counted. Radio buttons share a name, so their value is part of it.
 * @param {Element} el @param {string[]} names */
const censusKey = (el, names) => names.map((name) => attr(el, name)).join("\n");

/** @param {Element} el @param {string[]} names @param {Census} census */
function isOnlyOne(el, names, census) {
  // Ids are indexed, and a page can have tens of thousands.
  if (names[0] === "id")
    return doc.querySelectorAll(`#${CSS.escape(attr(el, "id") ?? "")}`).length === 1;
  const selector = names.map((name) => `[${name}]`).join("");
  let counts = census.get(selector);
  if (!counts) {
    census.set(selector, (counts = new Map()));
    for (const other of doc.querySelectorAll(selector)) {
      const key = censusKey(other, names);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts.get(censusKey(el, names)) === 1;
}

/** @param {Twin} twin @param {Census} census
 * @returns {[string, string][][] | undefined} */
export function anchorsOf(twin, census) {
  const { el } = twin;
  if (!mayHave(twin, ANCHOR) || rootOf(el) !== doc) return undefined;
  const found = [];
  for (const name of ANCHOR_ATTRIBUTES) {
    if (!attr(el, name)) continue;
    const choices = name === "name" && is(el, SELECTORS.sharesItsName);
    const names = choices ? [name, "value"] : [name];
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
