// What a capture must read to show one element as the whole capture would: that element, the
// records around it with their siblings, the text near it, and the headings that it stands under.
import {
  all,
  attr,
  doc,
  elementsIn,
  is,
  isRendered,
  lineageOf,
  parentOf,
  tagOf,
  textOf,
} from "../dom/dom.js";
import { roleOf } from "../dom/roles.js";
import { LIMITS, SETS } from "../dom/tables.js";
import { kindOf } from "./records.js";
/** @import { Scope } from "./types.js" */

const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const DIALOGS = "dialog, [role=dialog], [role=alertdialog]";
// Hidden text and indentation count in `textContent`, so a card's may be far longer than it reads.
const MAX_CARD_SOURCE = 8 * LIMITS.cardText;
const NEIGHBOURS = 3;

/** @param {Element} el */
function mayBeRecord(el) {
  const role = roleOf(el, tagOf(el));
  if (SETS.recordRoles.has(role)) return true;
  return SETS.cardRoles.has(role) && !is(el, "html, body") && textOf(el).length <= MAX_CARD_SOURCE;
}

/** @param {Element} el @param {Scope} scope */
function include(el, scope) {
  const lineage = lineageOf(el);
  if (lineage.some((outer) => scope.whole.has(outer))) return;
  const binds = (/** @type {Element} */ outer) =>
    mayBeRecord(outer) || is(outer, DIALOGS) || SETS.controlRoles.has(roleOf(outer, tagOf(outer)));
  const widest = lineage.findLast(binds) ?? el;
  const parent = parentOf(widest);
  scope.whole.add(widest);
  lineageOf(parent).forEach((outer) => scope.passed.add(outer));
  if (!parent || !mayBeRecord(widest)) return;
  const [kind, named] = [kindOf(widest), SETS.recordRoles.has(roleOf(widest, tagOf(widest)))];
  for (const sibling of elementsIn(parent)) {
    if ((named || kindOf(sibling) === kind) && mayBeRecord(sibling)) scope.whole.add(sibling);
  }
}

/** @param {Element} el */
const isShort = (el) => textOf(el).length <= MAX_CARD_SOURCE;

/** Read the short elements on either side of one too.
 * @param {Element} el @param {Scope} scope @param {number} back how many of those before it */
function includeNeighbours(el, scope, back = NEIGHBOURS) {
  const parent = parentOf(el);
  if (!parent || !scope.passed.has(parent)) return;
  const siblings = elementsIn(parent);
  const at = siblings.indexOf(el);
  for (const sibling of siblings.slice(Math.max(0, at - back), at + 1 + NEIGHBOURS))
    if (textOf(sibling).length <= LIMITS.cardText) scope.whole.add(sibling);
}

/** @param {Element} el @returns {Scope | null} null if only the whole capture will do */
export function scopeAround(el) {
  const lineage = lineageOf(el);
  // Headings in shadow roots cannot be found without a walk.
  if (lineage.some((outer) => tagOf(outer).includes("-") || tagOf(outer) === "slot")) return null;
  /** @type {Scope} */
  const scope = { whole: new Set(), passed: new Set() };
  include(lineage.findLast(isShort) ?? el, scope);
  include(el, scope);
  includeNeighbours(lineage.findLast((outer) => scope.whole.has(outer)) ?? el, scope);
  const follows = Node.DOCUMENT_POSITION_FOLLOWING;
  const before = all(doc.documentElement, HEADINGS).filter(
    (h) => h.compareDocumentPosition(el) & follows,
  );
  let level = Infinity;
  for (const heading of before.reverse()) {
    const own = Number(attr(heading, "aria-level") ?? tagOf(heading)[1]) || 2;
    if (own >= level) continue;
    include(heading, scope);
    includeNeighbours(heading, scope, 0);
    // One that is hidden, or in a record or region of its own, may not be one that `el` is under.
    const apart = lineageOf(parentOf(heading)).filter((outer) => !lineage.includes(outer));
    const wrapper = (/** @type {Element} */ outer) =>
      roleOf(outer, tagOf(outer)) === "generic" && !mayBeRecord(outer);
    if (isRendered(heading) && apart.every(wrapper)) level = own;
  }
  return scope;
}
