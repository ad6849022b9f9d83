// What a capture must read to show one element as the whole capture would: that element, the
// records around it with their siblings, and the headings before it.
import {
  all,
  childrenOf,
  doc,
  is,
  isRendered,
  lineageOf,
  parentOf,
  tagOf,
  textOf,
  typeOf,
} from "../dom/dom.js";
import { CARD_ROLES, MAX_CARD, kindOf } from "./records.js";
import { CONTROL_ROLES, RECORD_ROLES, roleOf } from "../dom/roles.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const DIALOGS = "dialog, [role=dialog], [role=alertdialog]";
// Hidden text and indentation count in `textContent`, so a card's may be far longer than it reads.
const MAX_CARD_SOURCE = 8 * MAX_CARD.text;

/**
 * @typedef {object} Scope
 * @property {Set<Node>} whole the elements that are read with all that is in them
 * @property {Set<Node>} passed those around them, of which nothing else is read
 */

/** @param {Element} el */
function mayBeRecord(el) {
  const role = roleOf(el, tagOf(el));
  if (RECORD_ROLES.has(role)) return true;
  return CARD_ROLES.has(role) && !is(el, "html, body") && textOf(el).length <= MAX_CARD_SOURCE;
}

/** @param {Element} el @param {Scope} scope */
function include(el, scope) {
  const lineage = lineageOf(el);
  if (lineage.some((outer) => scope.whole.has(outer))) return;
  const binds = (/** @type {Element} */ outer) =>
    mayBeRecord(outer) || is(outer, DIALOGS) || CONTROL_ROLES.has(roleOf(outer, tagOf(outer)));
  const widest = lineage.findLast(binds) ?? el;
  const parent = parentOf(widest);
  scope.whole.add(widest);
  lineageOf(parent).forEach((outer) => scope.passed.add(outer));
  if (!parent || !mayBeRecord(widest)) return;
  const [kind, named] = [kindOf(widest), RECORD_ROLES.has(roleOf(widest, tagOf(widest)))];
  for (const node of childrenOf(parent, tagOf(parent))) {
    const sibling = /** @type {Element} */ (node);
    if (typeOf(node) !== Node.ELEMENT_NODE || (!named && kindOf(sibling) !== kind)) continue;
    if (mayBeRecord(sibling)) scope.whole.add(sibling);
  }
}

/** @param {Element} el @returns {Scope | null} null if only the whole capture will do */
export function scopeAround(el) {
  const lineage = lineageOf(el);
  // Headings in shadow roots cannot be found without a walk.
  if (lineage.some((outer) => tagOf(outer).includes("-") || tagOf(outer) === "slot")) return null;
  /** @type {Scope} */
  const scope = { whole: new Set(), passed: new Set() };
  include(el, scope);
  const follows = Node.DOCUMENT_POSITION_FOLLOWING;
  const before = all(doc.documentElement, HEADINGS).filter(
    (h) => h.compareDocumentPosition(el) & follows,
  );
  for (const heading of before.reverse()) {
    include(heading, scope);
    // One that is hidden, or in a record or region of its own, is not the one that `el` is under.
    const apart = lineageOf(parentOf(heading)).filter((outer) => !lineage.includes(outer));
    const wrapper = (/** @type {Element} */ outer) =>
      roleOf(outer, tagOf(outer)) === "generic" && !mayBeRecord(outer);
    if (isRendered(heading) && apart.every(wrapper)) break;
  }
  return scope;
}
