// Whether a modal really blocks the page, and what lies in front of the barrier.
import {
  boxOf,
  childrenOf,
  doc,
  elementAt,
  encloses,
  first,
  inViewport,
  is,
  isElement,
  lineageOf,
  parentOf,
  rootOf,
  tagOf,
  textOf,
  typeOf,
} from "../dom/dom.js";
import { partInView } from "../dom/geometry.js";
import { isTransparent } from "../drawn/colours.js";
/** @import { Barrier, Sight, Spot } from "./types.js" */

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

/** @returns {Barrier | null} */
export function findBarrier() {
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
  if (dialog) return barrierOf(dialog, true);
  const covers = new Set(hits.flatMap((lineage) => lineage.find(fillsViewport) ?? []));
  const barrier = [...covers].map((cover) => barrierOf(cover, false)).find(blocksPage);
  if (!barrier) return null;
  const layers = [barrier.cover, ...doc.elementsFromPoint(4, bottom).filter(fillsViewport)];
  return { ...barrier, clear: layers.every(drawsNothing) };
}

/** @param {Element} layer */
function drawsNothing(layer) {
  if (getComputedStyle(layer).opacity === "0") return true;
  return [null, "::before", "::after"].every((pseudo) => {
    const {
      backgroundColor,
      backgroundImage,
      backdropFilter = "none",
    } = getComputedStyle(layer, pseudo);
    return (
      isTransparent(backgroundColor) && backgroundImage === "none" && backdropFilter === "none"
    );
  });
}

/** @param {Element} cover @param {boolean} native @returns {Barrier} */
const barrierOf = (cover, native) => ({ cover, native, around: new Set(lineageOf(cover)) });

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

/** Whether a layer that fills the window really blocks the page: content lies beneath it, and only
 * floating things above it. An application's shell or a wallpaper fills the window too.
 * @param {Barrier} barrier */
function blocksPage(barrier) {
  let beneath = 0;
  for (const el of contentInView(doc.documentElement, barrier)) {
    const [x, y] = pointIn(boxOf(el), 0.5, 0.5);
    const hit = elementAt(x, y);
    if (encloses(el, hit)) {
      const floating = (/** @type {Element} */ outer) =>
        floats(outer, getComputedStyle(outer), barrier);
      if (!lineageOf(el).some(floating)) return false;
    } else if (encloses(barrier.cover, hit) || isUnderCover(barrier, x, y)) {
      if (isDrawnAt(el, x, y) && ++beneath === MAX_SAMPLES) break;
    }
  }
  return beneath > 0;
}

/** Whether the cover lies at a point, under whatever is on top there.
 * @param {Barrier} barrier @param {number} x @param {number} y */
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

/** The elements in view, outside the cover, that show text, an image or a control.
 * @param {Element} el @param {Barrier} barrier @returns {Generator<Element>} */
function* contentInView(el, barrier) {
  if (el === barrier.cover) return;
  const nodes = childrenOf(el, tagOf(el));
  if (!barrier.around.has(el)) {
    const box = boxOf(el);
    const sized = box.width > 1 && box.height > 1;
    if (sized ? !inViewport(box) : getComputedStyle(el).display === "none") return;
    const worded = nodes.some((node) => typeOf(node) === Node.TEXT_NODE && textOf(node).trim());
    if (sized && (worded || is(el, WORDLESS_CONTENT))) {
      yield el;
      return;
    }
  }
  for (const inner of nodes.filter(isElement)) yield* contentInView(inner, barrier);
}

/** A point of the part of a box that is in view.
 * @param {DOMRect} box @param {number} across @param {number} down */
function pointIn(box, across, down) {
  const { left, top, width, height } = partInView(box);
  return [left + width * across, top + height * down];
}

/** Whether an element could be drawn over the cover: it is positioned, or laid out beside it.
 * @param {Element} el @param {CSSStyleDeclaration} style @param {Barrier} barrier */
function floats(el, style, { cover, around }) {
  if (around.has(el)) return false;
  if (style.position !== "static") return true;
  const parent = parentOf(el);
  return parent !== doc.body && parent === parentOf(cover);
}

/** Whether clicks on an element reach it. A part of the page that merely holds the dialog is hit
 * in some places and covered in others. @param {Element} el @param {DOMRect} box @param {Barrier} barrier */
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

/** How an element is seen whose parent is behind the barrier.
 * @param {Spot} spot @param {Barrier} barrier @returns {Sight} */
export function sightByBarrier({ el, style, sight }, barrier) {
  if (el === barrier.cover)
    return { ...sight, behind: false, inert: sight.inert && !barrier.native };
  if (barrier.native || !(sight.lifted || floats(el, style, barrier))) return sight;
  const box = boxOf(el);
  const sized = box.width > 0 && box.height > 0;
  if (sized && inViewport(box) && takesClicks(el, box, barrier)) return { ...sight, behind: false };
  const lifted = !sized || (inViewport(box) && style.pointerEvents === "none");
  return lifted === sight.lifted ? sight : { ...sight, lifted };
}

/** Whether it is a short message that is announced, not a whole view that is marked as live.
 * @param {Element} el */
export const isLive = (el) =>
  is(el, LIVE) && textOf(el).length <= MAX_LIVE_TEXT && !first(el, "table, form, h1, h2");
