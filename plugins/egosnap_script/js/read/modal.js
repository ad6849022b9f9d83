// Whether a modal really blocks the page, and what lies in front of the block.
import {
  boxOf,
  childrenOf,
  doc,
  elementAt,
  encloses,
  first,
  inViewport,
  is,
  lineageOf,
  parentOf,
  rootOf,
  tagOf,
  textOf,
  typeOf,
} from "../dom/dom.js";

/** @typedef {import("./sight.js").Sight} Sight */

/**
 * @typedef {object} Block
 * @property {Element} cover the modal dialog, or the layer that takes every click
 * @property {boolean} native whether the browser has made everything else inert
 * @property {Set<Element>} around the cover and the elements around it
 */

const WORDLESS_CONTENT = "a[href], button, input, select, textarea, iframe, img, [role=button]";
const LIVE = "output, [role=alert], [role=status], [aria-live=assertive], [aria-live=polite]";
const MAX_LIVE_TEXT = 600;
const MAX_SAMPLES = 24;
const SCROLLBAR = 20;
/** Where a box is hit-tested, in fractions of its width and height. */
const PROBES = [
  [0.1, 0.1],
  [0.9, 0.9],
  [0.9, 0.1],
  [0.1, 0.9],
  [0.5, 0.5],
];

/** @returns {Block | null} */
export function findBlock() {
  const [right, bottom] = [innerWidth - SCROLLBAR, innerHeight - SCROLLBAR];
  const hits = [
    [4, 4],
    [right, 4],
    [4, bottom],
    [right, bottom],
    [right / 2, bottom / 2],
  ].map(([x, y]) => lineageOf(elementAt(x, y)));
  const dialog =
    hits.flat().find((el) => is(el, "dialog:modal")) ??
    [...document.querySelectorAll("dialog:modal")].at(-1);
  if (dialog) return blockBy(dialog, true);
  const covers = new Set(hits.flatMap((lineage) => lineage.find(fillsViewport) ?? []));
  return [...covers].map((cover) => blockBy(cover, false)).find(blocksPage) ?? null;
}

/** @param {Element} cover @param {boolean} native @returns {Block} */
const blockBy = (cover, native) => ({ cover, native, around: new Set(lineageOf(cover)) });

/** @param {Element} el */
function fillsViewport(el) {
  const { position } = getComputedStyle(el);
  if (position !== "fixed" && position !== "absolute") return false;
  // An absolute layer scrolls away, unless the page does not scroll or it is as long as the page.
  const rest = position === "fixed" ? 0 : doc.documentElement.scrollHeight - scrollY;
  const { left, top, right, bottom } = boxOf(el);
  return (
    left <= 1 &&
    top <= 1 &&
    right >= innerWidth - 2 * SCROLLBAR &&
    bottom >= Math.max(innerHeight, rest) - SCROLLBAR
  );
}

/** An application's shell fills the window too, and a wallpaper lies behind the page. A block has
 * content beneath it, and above it only what floats. @param {Block} block */
function blocksPage(block) {
  let beneath = 0;
  for (const el of contentInView(doc.documentElement, block)) {
    const [x, y] = pointIn(boxOf(el), 0.5, 0.5);
    const hit = elementAt(x, y);
    if (encloses(el, hit)) {
      const floating = (/** @type {Element} */ outer) =>
        floats(outer, getComputedStyle(outer), block);
      if (!lineageOf(el).some(floating)) return false;
    } else if (encloses(block.cover, hit) || isUnderCover(block, x, y)) {
      if (isDrawnAt(el, x, y) && ++beneath === MAX_SAMPLES) break;
    }
  }
  return beneath > 0;
}

/** Whether the cover lies at a point, under whatever is on top there.
 * @param {Block} block @param {number} x @param {number} y */
const isUnderCover = ({ cover }, x, y) =>
  rootOf(cover).elementsFromPoint(x, y).includes(cover) && !isWallpaper(cover);

/** @param {Element} cover */
const isWallpaper = (cover) => !(Number(getComputedStyle(cover).zIndex) > 0);

/** Whether an element is not cut away at a point. A modal may have put it out of the hit test.
 * @param {Element} el @param {number} x @param {number} y */
const isDrawnAt = (el, x, y) =>
  rootOf(el).elementsFromPoint(x, y).includes(el) ||
  getComputedStyle(doc.body ?? el).pointerEvents === "none" ||
  lineageOf(el).some((outer) => is(outer, "[inert]"));

/** The elements in view, outside the cover, that show text or are worked by themselves.
 * @param {Element} el @param {Block} block @returns {Generator<Element>} */
function* contentInView(el, block) {
  if (el === block.cover) return;
  const nodes = childrenOf(el, tagOf(el));
  if (!block.around.has(el)) {
    const box = boxOf(el);
    const sized = box.width > 1 && box.height > 1;
    if (sized ? !inViewport(box) : getComputedStyle(el).display === "none") return;
    const worded = nodes.some((node) => typeOf(node) === Node.TEXT_NODE && textOf(node).trim());
    if (sized && (worded || is(el, WORDLESS_CONTENT))) {
      yield el;
      return;
    }
  }
  for (const node of nodes) {
    if (typeOf(node) === Node.ELEMENT_NODE)
      yield* contentInView(/** @type {Element} */ (node), block);
  }
}

/** A point of the part of a box that is in view.
 * @param {DOMRect} box @param {number} across @param {number} down */
function pointIn(box, across, down) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  return [
    left + (Math.min(box.right, innerWidth) - left) * across,
    top + (Math.min(box.bottom, innerHeight) - top) * down,
  ];
}

/** Whether an element could be drawn over the cover: it is positioned, or laid out beside it.
 * @param {Element} el @param {CSSStyleDeclaration} style @param {Block} block */
function floats(el, style, { cover, around }) {
  if (around.has(el)) return false;
  if (style.position !== "static") return true;
  const parent = parentOf(el);
  return parent !== doc.body && parent === parentOf(cover);
}

/** Whether clicks on an element reach it. A part of the page that merely holds the dialog is hit
 * in some places and covered in others. @param {Element} el @param {DOMRect} box @param {Block} block */
function takesClicks(el, box, { cover }) {
  let reached = false;
  for (const [across, down] of PROBES) {
    const [x, y] = pointIn(box, across, down);
    const lineage = lineageOf(elementAt(x, y));
    if (lineage.includes(el)) reached = true;
    else if (lineage.includes(cover) && !is(el, "dialog, [role$=dialog]")) return false;
  }
  return reached;
}

/** How an element is seen whose parent is behind the block.
 * @param {import("./spot.js").Spot} spot @param {Block} block @returns {Sight} */
export function sightByBlock({ el, style, sight }, block) {
  if (el === block.cover) return { ...sight, behind: false, inert: sight.inert && !block.native };
  if (block.native || !(sight.lifted || floats(el, style, block))) return sight;
  const box = boxOf(el);
  const sized = box.width > 0 && box.height > 0;
  if (sized && inViewport(box) && takesClicks(el, box, block)) return { ...sight, behind: false };
  const lifted = !sized || (inViewport(box) && style.pointerEvents === "none");
  return lifted === sight.lifted ? sight : { ...sight, lifted };
}

/** Whether it is a short message that is announced, not a whole view that is marked as live.
 * @param {Element} el */
export const isLive = (el) =>
  is(el, LIVE) && textOf(el).length <= MAX_LIVE_TEXT && !first(el, "table, form, h1, h2");
