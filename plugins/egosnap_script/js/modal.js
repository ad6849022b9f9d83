// Whether a modal really blocks the page, and what lies in front of the block.
import {
  all,
  boxOf,
  elementAt,
  encloses,
  inViewport,
  is,
  isRendered,
  lineageOf,
  parentOf,
  rootOf,
  shadowOf,
} from "./dom.js";

const PAGE_CONTENT =
  "a[href], button, input, select, textarea, h1, h2, h3, p, li, td, label, [role=button]";
const LIVE = "[role=alert], [role=status], [aria-live=assertive], [aria-live=polite]";
const MAX_SAMPLES = 24;

/**
 * @typedef {object} Block
 * @property {Element} cover the modal dialog, or the layer that takes every click
 * @property {boolean} native whether the browser has made everything else inert
 */

/** @returns {Block | null} */
export function findBlock() {
  const [right, bottom] = [document.documentElement.clientWidth - 20, innerHeight - 20];
  const hits = [
    [4, 4],
    [right, 4],
    [4, bottom],
    [right, bottom],
    [right / 2, bottom / 2],
  ].map(([x, y]) => elementAt(x, y));
  const dialog = hits.flatMap(lineageOf).find((el) => is(el, "dialog:modal"));
  const native = dialog ?? [...document.querySelectorAll("dialog:modal")].at(-1);
  if (native) return { cover: native, native: true };
  for (const cover of new Set(hits.map((hit) => lineageOf(hit).find(fillsViewport)))) {
    if (cover && blocksPage(cover)) return { cover, native: false };
  }
  return null;
}

/** @param {Element} el */
function fillsViewport(el) {
  const { position } = getComputedStyle(el);
  // An absolute layer scrolls away, unless the page does not scroll or it is as long as the page.
  if (position !== "fixed" && position !== "absolute") return false;
  const { clientWidth, scrollHeight } = document.documentElement;
  const box = boxOf(el);
  const height = position === "fixed" ? innerHeight : Math.max(innerHeight, scrollHeight - scrollY);
  return (
    box.left <= 1 && box.top <= 1 && box.right >= clientWidth - 20 && box.bottom >= height - 20
  );
}

/** Where `el` lies in the stack at its own middle: above the cover, below it, or not in view.
 * @param {Element} el @param {Element} cover @returns {"above" | "below" | null} */
function sideOf(el, cover) {
  const box = boxOf(el);
  if (!box.width || !box.height || !inViewport(box)) return null;
  const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  // Each root reports the elements of the other's tree by their hosts.
  const stack = rootOf(rootOf(cover) === document ? el : cover).elementsFromPoint(x, y);
  const level = (/** @type {Element} */ sought) =>
    stack.findIndex(
      (hit) =>
        hit === sought ||
        (rootOf(hit) !== rootOf(sought) &&
          hit !== el &&
          hit !== cover &&
          shadowOf(hit) &&
          encloses(hit, sought)) ||
        encloses(sought, hit),
    );
  const [own, covering] = [level(el), level(cover)];
  if (covering < 0) return null;
  return own >= 0 && own < covering ? "above" : "below";
}

/** An application's shell fills the window too, and a wallpaper lies behind the page. A block has
 * content beneath it, and above it only what floats. @param {Element} cover */
function blocksPage(cover) {
  let beneath = 0;
  for (const el of all(document.documentElement, PAGE_CONTENT).concat(hostsIn(document.body))) {
    if (!inViewport(boxOf(el)) || encloses(cover, el) || encloses(el, cover) || !isRendered(el))
      continue;
    const side = sideOf(el, cover);
    if (side === "above" && !lineageOf(el).some((outer) => floats(outer, cover))) return false;
    if (side === "below" && ++beneath === MAX_SAMPLES) break;
  }
  return beneath > 0;
}

/** @param {Element | null} body */
const hostsIn = (body) => (body ? all(body, ":scope > *, :scope > * > *").filter(shadowOf) : []);

/** @param {Element} el @param {Element} cover */
function floats(el, cover) {
  const parent = parentOf(el);
  if (encloses(el, cover)) return false;
  return (
    getComputedStyle(el).position !== "static" ||
    (parent !== document.body && parent === parentOf(cover))
  );
}

/** Whether an element that is not inside anything in front comes to the front itself.
 * @param {Element} el @param {Block} block */
export function isInFront(el, { cover, native }) {
  if (el === cover) return true;
  return !native && floats(el, cover) && sideOf(el, cover) === "above";
}

/** A live region is read out even behind a modal. @param {Element} el */
export const isLive = (el) => is(el, LIVE) && !all(el, "table, form, h1, h2").length;
