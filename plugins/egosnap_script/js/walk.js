// One walk over a document, or a part of it, that keeps what a reader needs and drops the wrappers.
import { anchorsOf } from "./anchors.js";
import { finish } from "./content.js";
import { HANDLER_ATTRIBUTES, describeControl, isOneThing, mayBeClickable } from "./controls.js";
import {
  attr,
  boxOf,
  childrenOf,
  first,
  focusedElement,
  inViewport,
  is,
  isRendered,
  lineageOf,
  parentOf,
  rootOf,
  shadowOf,
  tagOf,
  typeOf,
} from "./dom.js";
import { handleOf } from "./handles.js";
import { forgetLabels, standInLabels } from "./labels.js";
import { describeMedia, describePane, hiddenByScrolling } from "./media.js";
import { isInFront, isLive } from "./modal.js";
import { SKIPPED_TAGS, nameOf } from "./names.js";
import { aria, closedHosts, internalAria } from "./observed.js";
import { boldness, markBoldRecords, markRecord, wrapCards } from "./records.js";
import {
  CONTROL_ROLES,
  EDITABLE,
  RECORD_ROLES,
  STRUCTURE_ROLES,
  implicitRole,
  roleOf,
} from "./roles.js";
import { PLAIN_SIGHT, isInkless, sightOf } from "./sight.js";
import { addState, readAriaStates, readRange } from "./states.js";
import { BREAK, IN_VIEW, SEAM, essence, preformatted, squeeze } from "./text.js";

/** @typedef {import("./content.js").Content} Content */
/** @typedef {import("./content.js").Item} Item */
/** @typedef {import("./sight.js").Sight} Sight */

/**
 * @typedef {object} Walk
 * @property {Element} root
 * @property {boolean} geometry whether to mark what is in view
 * @property {import("./modal.js").Block | null} block
 * @property {Element | null} focused
 * @property {import("./anchors.js").Census} census
 * @property {Element[]} frames the frames met
 * @property {ShadowRoot[]} shadows the shadow roots entered
 * @property {Element[]} hosts the elements that may hide a closed shadow root
 * @property {number} controls how many were offered
 * @property {number} blocked how many a modal or `inert` put out of reach
 * @property {boolean} dialog whether a dialog is open
 * @property {number} letters the length of the text so far
 * @property {number} boldLetters
 * @property {number} depth
 * @property {number} position how many elements come before the current one in its parent
 * @property {number} nesting how many items lie around the current element
 */

const MARKED = `[role], [aria-hidden], [aria-disabled], [inert], ${EDITABLE}, ${HANDLER_ATTRIBUTES}`;
const MEDIA_ROLES = new Set(["img", "canvas", "frame", "video", "audio"]);
const LEAF_TAGS = new Set([
  "input",
  "select",
  "textarea",
  "progress",
  "meter",
  "iframe",
  "video",
  "audio",
]);
const UNNAMED_ROLES = new Set([
  "cell",
  "gridcell",
  "columnheader",
  "rowheader",
  "row",
  "listitem",
  "code",
  "tooltip",
]);
const MAX_DEPTH = 600;
const MAX_NESTING = 60;

/** @param {Element} root @param {Partial<Walk>} settings @returns {Walk} */
export function newWalk(root, settings = {}) {
  forgetLabels();
  return {
    root,
    geometry: false,
    block: null,
    focused: focusedElement(),
    census: new Map(),
    frames: [],
    shadows: [],
    hosts: [],
    controls: 0,
    blocked: 0,
    dialog: false,
    letters: 0,
    boldLetters: 0,
    depth: 0,
    nesting: 0,
    position: 0,
    ...settings,
  };
}

/** Read from `walk.root` down. The root becomes an item even if it is plain or hidden.
 * @param {Walk} walk @returns {Item} */
export function walkTree(walk) {
  const { root } = walk;
  let sight = { ...PLAIN_SIGHT, behind: Boolean(walk.block) };
  for (const el of lineageOf(parentOf(root)).reverse()) {
    const style = getComputedStyle(el);
    const role = roleOf(el, tagOf(el));
    sight = { ...enter(el, style, isBoxed(style.display), true, sight, walk) };
    if (CONTROL_ROLES.has(role)) sight.control = role;
    if (role === "code") sight.verbatim = true;
  }
  /** @type {Content} */
  const out = [];
  visit(root, sight, out, walk);
  const content = finish(out);
  const handle = handleOf(root);
  const own = content?.find((part) => typeof part === "object" && part.handle === handle);
  if (own) return /** @type {Item} */ (own);

  const tag = tagOf(root);
  /** @type {Item} */
  const item = { role: roleOf(root, tag), handle, children: content };
  if (CONTROL_ROLES.has(item.role) || LEAF_TAGS.has(tag))
    describeControl(root, tag, item, PLAIN_SIGHT, walk);
  if (!isRendered(root)) addState(item, "hidden");
  return item;
}

/** @param {string} display */
const isBoxed = (display) => display !== "inline" && display !== "contents";

/** @param {Element} el @param {CSSStyleDeclaration} style @param {boolean} boxed
 * @param {boolean} marked @param {Sight} outer @param {Walk} walk */
function enter(el, style, boxed, marked, outer, walk) {
  const sight = sightOf(el, style, boxed, marked, outer);
  if (!outer.behind || !walk.block || !isInFront(el, walk.block)) return sight;
  return { ...sight, behind: false, inert: walk.block.native ? false : sight.inert };
}

/** Append what `el` contributes to `out`.
 * @param {Element} el @param {Sight} outer @param {Content} out @param {Walk} walk
 * @returns {boolean} whether it is a plain box, and so could be a card */
function visit(el, outer, out, walk) {
  const tag = tagOf(el);
  if (SKIPPED_TAGS.has(tag)) return false;
  const style = getComputedStyle(el);
  const { display } = style;
  if (display === "none") return false;
  if (tag === "br") {
    out.push(BREAK);
    return false;
  }
  const boxed = isBoxed(display);
  const marked = is(el, MARKED) || internalAria.has(el);
  const role = marked ? roleOf(el, tag) : implicitRole(el, tag);
  let sight = enter(el, style, boxed, marked, outer, walk);
  if (sight.behind && marked && isLive(el)) sight = { ...sight, behind: false, control: "alert" };
  const edge = !boxed ? SEAM : display.startsWith("inline") ? ` ${SEAM}` : BREAK;

  out.push(edge);
  if (walk.depth > MAX_DEPTH) {
    out.push({
      role: "group",
      handle: handleOf(el),
      control: true,
      gap: "nested too deeply: snapshot within it",
    });
  } else {
    walk.depth++;
    visitByRole(el, tag, role, style, boxed, marked, sight, outer, out, walk);
    walk.depth--;
  }
  out.push(edge);
  return boxed && (role === "generic" || role === "form" || role === "group");
}

/**
 * @param {Element} el @param {string} tag @param {string} role @param {CSSStyleDeclaration} style
 * @param {boolean} boxed @param {boolean} marked @param {Sight} sight @param {Sight} outer
 * @param {Content} out @param {Walk} walk
 */
function visitByRole(el, tag, role, style, boxed, marked, sight, outer, out, walk) {
  const control = CONTROL_ROLES.has(role) || tag === "select" || tag === "input";
  if (sight.invisible || sight.collapsed || sight.behind || sight.inert) {
    if (control && !sight.invisible && !sight.collapsed) walk.blocked++;
    if (!LEAF_TAGS.has(tag) && role !== "frame") visitChildren(el, tag, style, sight, out, walk);
    return;
  }
  if (tag === "label") offerThroughLabel(/** @type {HTMLLabelElement} */ (el), sight, out, walk);
  if (control) return visitControl(el, tag, role, style, sight, out, walk);

  const clickable = mayBeClickable(el, role, marked, sight, outer);
  const beyond =
    boxed && sight.clipped && role !== "code" && !is(el, "html, body")
      ? hiddenByScrolling(el, style)
      : [];
  const media = MEDIA_ROLES.has(role);
  const structure = (STRUCTURE_ROLES.has(role) || tag === "pre") && walk.nesting < MAX_NESTING;
  if (!clickable && !beyond.length && !media && !structure)
    return visitChildren(el, tag, style, sight, out, walk);

  /** @type {Item} */
  const item = { role: role === "none" ? "generic" : role, handle: handleOf(el) };
  const record = RECORD_ROLES.has(role);
  const { letters, boldLetters, position } = walk;
  if (tag === "pre") sight = { ...sight, verbatim: true };
  const parts = media && tag !== "canvas" ? [] : contentOf(el, tag, style, sight, walk);
  item.children = finish(parts);
  if (walk.geometry) item.in_view = inViewport(boxOf(el)) || undefined;
  if (record) {
    markRecord(el, item, position);
    const header = role === "row" && first(el, "th, [role=columnheader]") && !first(el, "td");
    if (walk.letters > letters && !header)
      boldness.set(item, (walk.boldLetters - boldLetters) / (walk.letters - letters));
  }

  if (beyond.length) {
    describeStructure(el, tag, item, walk);
    describePane(el, item, beyond, walk);
  } else if (clickable && isOneThing(el, role, item.children, sight)) {
    if (media) describeMedia(el, tag, item, walk);
    describeControl(el, tag, item, sight, walk);
  } else if (media) {
    if (sight.tiny || sight.faded || (sight.muted && role === "img")) return;
    item.name = nameOf(el, role) || undefined;
    if (tag === "img") offerAreas(el, sight, out, walk);
    if (!describeMedia(el, tag, item, walk)) {
      if (tag === "object") visitChildren(el, tag, style, sight, out, walk);
      return;
    }
  } else if (!structure) {
    for (const part of parts) out.push(part);
    return;
  } else if (!describeStructure(el, tag, item, walk)) return;
  out.push(item);
}

/** @param {Element} el @param {string} tag @param {CSSStyleDeclaration} style
 * @param {Sight} sight @param {Walk} walk */
function contentOf(el, tag, style, sight, walk) {
  /** @type {Content} */
  const parts = [];
  if (LEAF_TAGS.has(tag)) return parts;
  walk.nesting++;
  visitChildren(el, tag, style, sight, parts, walk);
  walk.nesting--;
  return parts;
}

/** @param {Element} el @param {string} tag @param {Item} item @param {Walk} walk
 * @returns {boolean} whether it is worth keeping */
function describeStructure(el, tag, item, walk) {
  const { role } = item;
  const gauge = role === "progressbar" || role === "meter";
  if (!item.children && !gauge && !/cell|header/.test(role)) return false;
  if (role === "heading") {
    item.level = Number(aria(el, "aria-level")) || Number(/^h(\d)$/.exec(tag)?.[1]) || 2;
    item.name = nameOf(el, role);
  } else if (!UNNAMED_ROLES.has(role)) {
    item.name = nameOf(el, role) || undefined;
    item.anchors = anchorsOf(el, walk.census);
  }
  if (gauge) readRange(el, item);
  if (item.record || role === "columnheader" || role === "gridcell") readAriaStates(el, item);
  if (role.endsWith("dialog")) walk.dialog = true;
  if (tag === "ol") numberItems(/** @type {HTMLOListElement} */ (el), item);
  return true;
}

/** @param {HTMLOListElement} list @param {Item} item */
function numberItems(list, item) {
  const entries = /** @type {Item[]} */ (item.children ?? []).filter(
    (part) => part.role === "listitem",
  );
  const style = getComputedStyle(first(list, "li") ?? list);
  if (style.listStyleType !== "decimal" || style.display !== "list-item" || list.reversed) return;
  entries.forEach((entry, index) => (entry.level = list.start + index));
}

/** @param {Element} el @param {string} tag @param {string} role @param {CSSStyleDeclaration} style
 * @param {Sight} sight @param {Content} out @param {Walk} walk */
function visitControl(el, tag, role, style, sight, out, walk) {
  const outOfSight = (sight.tiny || sight.faded) && !standInLabels(el).length;
  // A transparent control still takes clicks: it may show on hover, or lie over its own picture.
  const unreachable = sight.tiny
    ? el !== walk.focused && !is(el, "[type=file]")
    : style.pointerEvents === "none" || sight.muted;
  if (outOfSight && unreachable) {
    if (!LEAF_TAGS.has(tag)) visitChildren(el, tag, style, sight, out, walk);
    return;
  }
  /** @type {Item} */
  const item = { role, handle: handleOf(el) };
  item.children = finish(
    contentOf(el, tag, style, { ...sight, control: role, faded: false }, walk),
  );
  if (!item.children && tag !== "input" && !hasArea(el)) return;
  describeControl(el, tag, item, sight, walk);
  if (outOfSight && tag !== "input" && tag !== "select") addState(item, "unseen");
  if (walk.geometry) item.in_view = inViewport(boxOf(el)) || undefined;
  out.push(item);
}

/** @param {Element} el @returns {boolean} */
function hasArea(el) {
  const { width, height } = boxOf(el);
  const inner = childrenOf(el, tagOf(el)).filter((node) => typeOf(node) === Node.ELEMENT_NODE);
  // An empty link is often stretched over its card by a pseudo-element.
  return (
    width * height > 0 ||
    inner.some((node) => hasArea(/** @type {Element} */ (node))) ||
    getComputedStyle(el, "::after").position === "absolute"
  );
}

/** Offer an element that has no box of its own. @param {Element} el @param {Element} drawn
 * @param {Sight} sight @param {Content} out @param {Walk} walk */
function offerBoxless(el, drawn, sight, out, walk) {
  /** @type {Item} */
  const item = { role: roleOf(el, tagOf(el)), handle: handleOf(el) };
  describeControl(el, tagOf(el), item, sight, walk);
  if (walk.geometry) item.in_view = inViewport(boxOf(drawn)) || undefined;
  out.push(item);
}

/** @param {HTMLLabelElement} label @param {Sight} sight @param {Content} out @param {Walk} walk */
function offerThroughLabel(label, sight, out, walk) {
  const { control } = label;
  if (control && !isRendered(control) && standInLabels(control)[0] === label)
    offerBoxless(control, label, sight, out, walk);
}

/** @param {Element} image @param {Sight} sight @param {Content} out @param {Walk} walk */
function offerAreas(image, sight, out, walk) {
  const name = attr(image, "usemap")?.slice(1);
  if (!name) return;
  for (const area of rootOf(image).querySelectorAll(`map[name="${CSS.escape(name)}"] area[href]`)) {
    offerBoxless(area, image, sight, out, walk);
  }
}

/** @param {Element} el @param {string} tag @param {CSSStyleDeclaration} style
 * @param {Sight} sight @param {Content} out @param {Walk} walk */
function visitChildren(el, tag, style, sight, out, walk) {
  let nodes = childrenOf(el, tag);
  const shadow = shadowOf(el);
  if (shadow) walk.shadows.push(shadow);
  else if (
    closedHosts.has(el) ||
    tag.includes("-") ||
    (!nodes.length && /^(div|span|section)$/.test(tag))
  )
    walk.hosts.push(el);
  if (tag === "details" && !is(el, "[open]"))
    nodes = nodes.filter((node) => node === first(el, ":scope > summary"));
  if (tag === "div" && style.contentVisibility === "hidden") return;

  const spans = [];
  const from = out.length;
  let elements = 0;
  for (const node of nodes) {
    const type = typeOf(node);
    if (type === Node.ELEMENT_NODE) {
      const { controls, letters, boldLetters } = walk;
      const start = out.length;
      const position = (walk.position = elements++);
      const plainBox = visit(/** @type {Element} */ (node), sight, out, walk);
      if (plainBox && walk.controls > controls && !sight.control) {
        const bold = (walk.boldLetters - boldLetters) / (walk.letters - letters || 1);
        spans.push({ el: /** @type {Element} */ (node), start, end: out.length, position, bold });
      }
    } else if (type === Node.TEXT_NODE || type === Node.CDATA_SECTION_NODE) {
      visitText(/** @type {Text} */ (node), el, style, sight, out, walk);
    }
  }
  if (spans.length && tag !== "html") wrapCards(spans, out);
  if (
    spans.length > 1 ||
    /^(ul|ol|tbody|table)$/.test(tag) ||
    (nodes.length > 1 && tag === "div" && is(el, "[role]"))
  ) {
    markBoldRecords(out.slice(from));
  }
}

/** @param {Text} node @param {Element} el @param {CSSStyleDeclaration} style
 * @param {Sight} sight @param {Content} out @param {Walk} walk */
function visitText(node, el, style, sight, out, walk) {
  if (sight.invisible || sight.collapsed || sight.behind || sight.inert) return;
  const { data } = node;
  if (!/\S/.test(data)) {
    out.push(sight.verbatim ? preformatted(data) : " ");
    return;
  }
  const keepsLines =
    sight.verbatim || (/\S\s*\n\s*\S/.test(data) && /^(pre|break)/.test(style.whiteSpace));
  let text = keepsLines ? preformatted(data) : squeeze(data);
  const unseen = sight.faded || sight.tiny || isInkless(el, style);
  // What is hidden from screen readers is kept if a person can read it, but an icon is no text.
  if (
    sight.muted &&
    (unseen || !essence(text) || /icon|symbol/i.test(`${style.fontFamily} ${attr(el, "class")}`))
  )
    return;
  walk.letters += text.length;
  if (!unseen && Number(style.fontWeight) >= 600) walk.boldLetters += text.length;
  if (walk.geometry && isTextInView(node)) text = IN_VIEW + text;
  if (unseen || sight.struck)
    out.push({ role: "text", states: [unseen ? "unseen" : "struck"], children: [text] });
  else out.push(text);
}

/** @param {Text} node */
function isTextInView(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return inViewport(range.getBoundingClientRect());
}
