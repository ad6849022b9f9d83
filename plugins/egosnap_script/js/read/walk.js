// One walk over a document, or a part of it, that keeps what a reader needs and drops the wrappers.
// A walk rooted at one element gives the names and texts that the whole walk gives it.
import { hiddenBoxIn, isOneThing, mayBeClickable } from "./clickables.js";
import { finish } from "./content.js";
import { boxlessControls, describeControl, isOutOfReach, isOutOfSight } from "./controls.js";
import {
  boxOf,
  doc,
  focusedElement,
  hasArea,
  inViewport,
  is,
  isRendered,
  lineageOf,
  parentOf,
  shadowOf,
} from "../dom/dom.js";
import { markBoldRows } from "./emphasis.js";
import { handleOf } from "../dom/handles.js";
import { forgetLabels } from "../dom/labels.js";
import { TOO_DEEP, clipFields } from "../dom/limits.js";
import { MEDIA_ROLES, describeMedia, describePane, hiddenByScrolling } from "./media.js";
import { BEHAVIOUR, childTwins, documentTwin, mayHave, twinOf } from "../dom/mirror.js";
import { SKIPPED_TAGS } from "../dom/names.js";
import { closedHosts } from "../dom/observed.js";
import { readText } from "./prose.js";
import { markRecord, wrapCards } from "./records.js";
import { RECORD_ROLES, STRUCTURE_ROLES } from "../dom/roles.js";
import { PLAIN_SIGHT, isPlainlySized, isShown } from "./sight.js";
import { isControl, sightInside, spotOf } from "./spot.js";
import { addState } from "./states.js";
import { describeStructure } from "./structure.js";
import { BREAK, GAP, SEAM } from "../dom/text.js";

/** @typedef {import("./content.js").Content} Content */
/** @typedef {import("./content.js").Item} Item */
/** @typedef {import("../dom/mirror.js").Twin} Twin */
/** @typedef {import("./sight.js").Sight} Sight */
/** @typedef {import("./spot.js").Spot} Spot */

/**
 * @typedef {object} Walk
 * @property {Element} root
 * @property {boolean} geometry whether to mark what is in view
 * @property {import("./modal.js").Block | null} block
 * @property {import("./scope.js").Scope | null} scope what may be left out, if anything
 * @property {Element | null} focused
 * @property {import("../dom/anchors.js").Census} census
 * @property {Element[]} frames the frames met
 * @property {ShadowRoot[]} shadows the shadow roots entered
 * @property {Element[]} hosts the elements that may hide a closed shadow root
 * @property {boolean} covered whether something was met that might block the page
 * @property {boolean} dialog whether a dialog is open
 * @property {number} blocked how many controls a modal or `inert` put out of reach
 * @property {number} controls how many were offered
 * @property {number} prose the length of the words so far, outside labels and controls
 * @property {number} letters the length of the text so far whose weight could mean something
 * @property {number} boldLetters
 * @property {number} depth how many elements lie around the current one
 * @property {number} nesting how many items lie around the current element
 * @property {number} elementsLeft how many more may be read
 * @property {number} charactersLeft
 * @property {boolean} cut whether it has stopped for want of either
 */

/**
 * What one box added to the content of its parent.
 * @typedef {object} Span
 * @property {Element} el
 * @property {string} role
 * @property {Item | null} item its own, if it has one
 * @property {number} start
 * @property {number} end
 * @property {number} position how many elements come before it
 * @property {number} controls
 * @property {number} prose
 * @property {number} boldness the share of its text that is bold, or NaN
 */

const LEAF_TAGS = new Set("audio iframe input meter progress select textarea video".split(" "));
const SHADOW_HOST_TAGS = new Set(["div", "section", "span"]);
/** What divides an element's text from its neighbours', by `display`. */
const EDGES = new Map([
  ["inline", SEAM],
  ["contents", SEAM],
  ["block", BREAK],
]);
const MAX_DEPTH = 600;
const MAX_NESTING = 60;
const MAX_CONTROL_NESTING = 80;

/** @param {Element} root @param {Partial<Walk>} settings @returns {Walk} */
export function newWalk(root, settings = {}) {
  forgetLabels();
  return {
    root,
    geometry: false,
    block: null,
    scope: null,
    focused: focusedElement(),
    census: new Map(),
    frames: [],
    shadows: [],
    hosts: [],
    covered: false,
    dialog: false,
    blocked: 0,
    controls: 0,
    prose: 0,
    letters: 0,
    boldLetters: 0,
    depth: 0,
    nesting: 0,
    elementsLeft: Infinity,
    charactersLeft: Infinity,
    cut: false,
    ...settings,
  };
}

/** Read from `walk.root` down. The root becomes an item even if it is plain or hidden.
 * @param {Walk} walk @returns {Item} */
export function walkTree(walk) {
  const { root, block } = walk;
  let sight = { ...PLAIN_SIGHT, behind: Boolean(block) };
  for (const el of lineageOf(parentOf(root)).reverse()) {
    sight = sightInside(spotOf(twinOf(el), sight, block));
  }
  /** @type {Content} */
  const out = [];
  const twin = root === doc.documentElement ? documentTwin() : twinOf(root);
  const own = visit(twin, sight, out, walk)?.item;
  if (own) return own;

  const spot = spotOf(twin, PLAIN_SIGHT, null);
  const item = { ...newItem(spot), children: finish(out) };
  if (isControl(spot)) describeControl(spot, item, walk);
  if (!isRendered(root)) addState(item, "hidden");
  clipFields(item);
  return item;
}

/** Whether only some of an element's content is read. @param {Element} el @param {Walk} walk */
const isPassed = (el, { scope }) =>
  scope !== null && scope.passed.has(el) && !lineageOf(el).some((outer) => scope.whole.has(outer));

/** @param {Spot} spot @returns {Item} */
const newItem = ({ el, role }) => ({ role, handle: handleOf(el) });

/** Append what `el` contributes to `out`.
 * @param {Twin} twin @param {Sight} outer @param {Content} out @param {Walk} walk
 * @returns {Spot | null} */
function visit(twin, outer, out, walk) {
  const { el, tag, style } = twin;
  if (SKIPPED_TAGS.has(tag)) return null;
  const { display } = style;
  if (display === "none") return null;
  if (tag === "br") {
    out.push(BREAK);
    return null;
  }
  const edge = EDGES.get(display) ?? (display.startsWith("inline") ? GAP : BREAK);
  out.push(edge);
  if (isMereIcon(twin, outer)) return null;
  const spot = spotOf(twin, outer, walk.block, display);
  if (spot.spread || tag === "dialog") walk.covered = true;
  const tooDeep = ++walk.depth > MAX_DEPTH || walk.nesting > MAX_CONTROL_NESTING;
  const item = (spot.item = tooDeep
    ? { ...newItem(spot), role: "group", gap: TOO_DEEP }
    : itemFor(spot, out, walk));
  walk.depth--;
  if (item) out.push(placed(item, el, walk));
  out.push(edge);
  return spot;
}

/** Whether it is an empty part of a control, so that nothing more about its style matters.
 * @param {Twin} twin @param {Sight} outer */
const isMereIcon = (twin, { control }) =>
  twin.tag === "i" &&
  control !== "" &&
  control !== "combobox" &&
  !mayHave(twin, BEHAVIOUR) &&
  !childTwins(twin, undefined).length;

/** @param {Item} item @param {Element} drawn @param {Walk} walk */
function placed(item, drawn, walk) {
  walk.charactersLeft -= clipFields(item);
  if (walk.geometry && inViewport(boxOf(drawn))) item.in_view = true;
  return item;
}

/** The item for an element. If it deserves none, its content goes straight to `out`.
 * @param {Spot} spot @param {Content} out @param {Walk} walk @returns {Item | null} */
function itemFor(spot, out, walk) {
  const { sight, tag, role } = spot;
  const control = isControl(spot);
  if (!isShown(sight) || (control && sight.behind)) {
    if (control && !sight.invisible && !sight.collapsed) walk.blocked++;
    return role === "frame" ? null : visitChildren(spot, sight, out, walk);
  }
  if ((tag === "label" || tag === "img") && !sight.behind) {
    for (const boxless of boxlessControls(spot)) {
      out.push(placed(describeControl(boxless, newItem(boxless), walk), spot.el, walk));
    }
  }
  if (control) return controlItem(spot, out, walk);
  const clickable = mayBeClickable(spot) && !isPassed(spot.el, walk);
  if (MEDIA_ROLES.has(role)) return mediaItem(spot, clickable, out, walk);
  const box = clickable && hiddenBoxIn(spot.el);
  return box ? toggleItem(spot, box, walk) : containerItem(spot, clickable, out, walk);
}

/** @param {Spot} spot @param {Content} out @param {Walk} walk */
function controlItem(spot, out, walk) {
  const { el, tag } = spot;
  const outOfSight = isOutOfSight(spot);
  if (outOfSight && isOutOfReach(spot, walk)) return visitChildren(spot, spot.sight, out, walk);
  const item = newItem(spot);
  item.children = finish(contentOf(spot, sightInside(spot), walk));
  if (!item.children && tag !== "input" && !isPlainlySized(spot) && !hasArea(el)) return null;
  describeControl(spot, item, walk);
  if (outOfSight && tag !== "input" && tag !== "select") addState(item, "unseen");
  return item;
}

/** A drawing that stands for the checkbox or radio button hidden in it.
 * @param {Spot} spot @param {HTMLInputElement} box @param {Walk} walk */
function toggleItem(spot, box, walk) {
  const toggle = { ...spot, role: box.type };
  const item = newItem(toggle);
  item.children = finish(contentOf(toggle, sightInside(toggle), walk));
  return describeControl(toggle, item, walk, box);
}

/** @param {Spot} spot @param {boolean} clickable @param {Content} out @param {Walk} walk */
function mediaItem(spot, clickable, out, walk) {
  const { sight, tag } = spot;
  if (sight.tiny || sight.faded || sight.behind) return null;
  const item = newItem(spot);
  if (tag === "canvas") item.children = finish(contentOf(spot, sight, walk));
  const worthy = describeMedia(spot, item, walk);
  if (clickable && isOneThing(spot, item.children)) return describeControl(spot, item, walk);
  if (worthy) return item;
  return tag === "object" ? visitChildren(spot, sight, out, walk) : null;
}

/** A pane, a clickable box, a part of the page's structure, or a mere wrapper.
 * @param {Spot} spot @param {boolean} clickable @param {Content} out @param {Walk} walk */
function containerItem(spot, clickable, out, walk) {
  const { el, role, sight, tag } = spot;
  const beyond = sight.clipper === el && tag !== "pre" ? hiddenByScrolling(spot) : null;
  const structure = (STRUCTURE_ROLES.has(role) || tag === "pre") && walk.nesting < MAX_NESTING;
  if (!clickable && !beyond && !structure) return visitChildren(spot, sight, out, walk);

  const item = newItem(spot);
  if (role === "none") item.role = "generic";
  const parts = contentOf(spot, sight, walk);
  item.children = finish(parts);
  if (RECORD_ROLES.has(role)) markRecord(el, item);
  if (beyond) {
    describeStructure(spot, item, walk);
    return describePane(spot, item, beyond, walk);
  }
  if (clickable && isOneThing(spot, item.children)) return describeControl(spot, item, walk);
  if (structure) return describeStructure(spot, item, walk) ? item : null;
  for (const part of parts) out.push(part);
  return null;
}

/** @param {Spot} spot @param {Sight} sight @param {Walk} walk */
function contentOf(spot, sight, walk) {
  /** @type {Content} */
  const parts = [];
  walk.nesting++;
  visitChildren(spot, sight, parts, walk);
  walk.nesting--;
  return parts;
}

/** The nodes that an element draws. It also notes where shadow roots are, or may be.
 * @param {Spot} spot @param {Walk} walk */
function drawnChildren({ twin, el, tag, style, marked }, walk) {
  if (LEAF_TAGS.has(tag)) return [];
  if ((tag === "div" || marked) && style.contentVisibility === "hidden") return [];
  const shadow = shadowOf(el);
  const nodes = childTwins(twin, shadow);
  if (tag === "details" && !is(el, "[open]"))
    return nodes.filter((node) => node.el && node.tag === "summary").slice(0, 1);
  if (shadow) walk.shadows.push(shadow);
  else if (closedHosts.has(el) || tag.includes("-") || (!nodes.length && SHADOW_HOST_TAGS.has(tag)))
    walk.hosts.push(el);
  return nodes;
}

/** @param {Spot} parent @param {Sight} sight @param {Content} out @param {Walk} walk */
function visitChildren(parent, sight, out, walk) {
  /** @type {Span[]} */
  const spans = [];
  let position = -1;
  const scope = isPassed(parent.el, walk) ? walk.scope : null;
  for (const node of drawnChildren(parent, walk)) {
    if (walk.elementsLeft < 0 || walk.charactersLeft < 0) {
      walk.cut = true;
      break;
    }
    if (!node.el) {
      if (!scope && isShown(sight)) out.push(readText(node, parent, sight, walk));
    } else if (scope && !scope.whole.has(node.el) && !scope.passed.has(node.el)) position++;
    else {
      position++;
      walk.elementsLeft--;
      const { controls, prose, letters, boldLetters } = walk;
      const start = out.length;
      const spot = visit(node, sight, out, walk);
      if (spot?.item?.record) spot.item.position = position;
      if (
        !spot?.boxed ||
        isPassed(spot.el, walk) ||
        (walk.controls === controls && !spot.item?.record)
      )
        continue;
      spans.push({
        el: spot.el,
        role: spot.role,
        item: spot.item,
        start,
        end: out.length,
        position,
        controls: walk.controls - controls,
        prose: walk.prose - prose,
        boldness: (walk.boldLetters - boldLetters) / (walk.letters - letters),
      });
    }
  }
  if (spans.length && !sight.control && parent.tag !== "html") wrapCards(spans, out);
  if (spans.length > 1) markBoldRows(spans);
  return null;
}
