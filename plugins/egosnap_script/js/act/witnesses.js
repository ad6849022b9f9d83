// Comparing witnesses with the page as it is now. The aspects are those of egosnap.backend.Witness.
import { keyOf } from "../dom/anchors.js";
import { itemsIn } from "../read/content.js";
import { childrenOf, encloses, is, parentOf, tagOf, typeOf } from "../dom/dom.js";
import { elementOf } from "../dom/handles.js";
import { piecesOf } from "../dom/text.js";
import { newWalk, walkTree } from "../read/walk.js";

/** @typedef {import("../read/content.js").Item} Item */
/** @typedef {[handle: number, aspect: string, text: string]} Witness */

const ANY_TEXT = "\x1a";

/** @param {string} pattern @param {string} text */
function fits(pattern, text) {
  if (!pattern.includes(ANY_TEXT)) return pattern === text;
  const literals = pattern
    .split(ANY_TEXT)
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${literals.join(".*")}$`, "s").test(text);
}

/** @param {Item} item @param {string} aspect @returns {(string | undefined)[]} */
function factsOf(item, aspect) {
  if (aspect === "role") return [item.role];
  if (aspect === "name") return [item.name ?? ""];
  if (aspect === "hint") return [item.hint ?? ""];
  const items = itemsIn([item]);
  if (aspect === "url") return items.map((each) => each.url);
  return items.flatMap((each) => [
    each.name,
    ...(each.children ?? []).flatMap((part) => (typeof part === "string" ? piecesOf(part) : [])),
  ]);
}

/** How many elements come before `el` in its parent. @param {Element} el */
function positionOf(el) {
  const parent = parentOf(el);
  const siblings = parent ? childrenOf(parent, tagOf(parent)) : [];
  return siblings.filter((node) => typeOf(node) === Node.ELEMENT_NODE).indexOf(el);
}

/** The indexes of the witnesses that no longer hold for `target`.
 * @param {Element} target @param {Witness[]} witnesses */
export function brokenWitnesses(target, witnesses) {
  /** @type {Map<Element, Item>} */
  const read = new Map();
  /** @param {Witness} witness */
  function holds([handle, aspect, text]) {
    const el = elementOf(handle);
    if (!el) return false;
    if (aspect === "around") return encloses(el, target);
    if (aspect === "key") return keyOf(el) === text;
    if (aspect === "css") return is(el, text);
    if (aspect === "position") return String(positionOf(el)) === text;
    const item = read.get(el) ?? walkTree(newWalk(el));
    read.set(el, item);
    return factsOf(item, aspect).some((fact) => fact !== undefined && fits(text, fact));
  }
  return witnesses.flatMap((witness, index) => (holds(witness) ? [] : [index]));
}
