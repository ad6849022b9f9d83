// Content that is not text: images, canvases, players, frames and panes that scroll.
import { anchorsOf } from "./anchors.js";
import { attr, boxOf, is } from "./dom.js";
import { imageWords } from "./hints.js";
import { addDetail, addState } from "./states.js";

/** @typedef {import("./content.js").Item} Item */
/** @typedef {import("./walk.js").Walk} Walk */

const LOOK = "take a screenshot";
const LARGE_IMAGE = 40_000;

/** @param {Element} el @param {string} tag @param {Item} item @param {Walk} walk
 * @returns {boolean} whether it is worth a line */
export function describeMedia(el, tag, item, walk) {
  const { width, height } = boxOf(el);
  if (item.role === "img") {
    if (item.name) return true;
    if (width * height < LARGE_IMAGE) return false;
    item.hint = imageWords(el) || undefined;
  } else if (width < 2 || height < 2) return false;
  else if (item.role === "frame") return linkFrame(el, tag, item, walk);
  else if (item.role !== "canvas") {
    addState(item, /** @type {HTMLMediaElement} */ (el).paused ? "paused" : "playing");
    if (item.role === "audio") return true;
  }
  item.gap = LOOK;
  return true;
}

/** @param {Element} el @param {string} tag @param {Item} item @param {Walk} walk */
function linkFrame(el, tag, item, walk) {
  const frame = /** @type {HTMLIFrameElement} */ (el);
  const source = attr(el, "src") ?? attr(el, "data") ?? "";
  item.anchors = anchorsOf(el, walk.census);
  // Chromium never answers a script sent to a frame that is still waiting for its first response.
  const waiting =
    source &&
    !/^(about|javascript):/i.test(source.trim()) &&
    !is(el, "[srcdoc]") &&
    frame.contentDocument?.URL === "about:blank" &&
    !frame.contentDocument.body?.firstChild;
  if (waiting) {
    item.gap = frame.loading === "lazy" ? "not loaded until it is scrolled to" : "still loading";
    item.control = frame.loading === "lazy" || undefined;
  } else if (
    /pdf|image\//.test(attr(el, "type") ?? "") ||
    (tag !== "embed" && !frame.contentWindow)
  )
    item.gap = LOOK;
  else item.frame = walk.frames.push(el) - 1;
  return true;
}

/** How much of a pane's content lies beyond each edge, in multiples of the pane.
 * @param {Element} el @param {CSSStyleDeclaration} style @returns {[string, string][]} */
export function hiddenByScrolling(el, style) {
  /** @type {[string, number, number][]} */
  const sides = [];
  if (/auto|scroll/.test(style.overflowY)) {
    const { scrollTop, scrollHeight, clientHeight } = el;
    const above = Math.abs(scrollTop);
    sides.push(
      ["above", above, clientHeight],
      ["below", scrollHeight - clientHeight - above, clientHeight],
    );
  }
  if (/auto|scroll/.test(style.overflowX)) {
    const { scrollLeft, scrollWidth, clientWidth } = el;
    const sidesInOrder = style.direction === "rtl" ? ["right", "left"] : ["left", "right"];
    const passed = Math.abs(scrollLeft);
    sides.push(
      [sidesInOrder[0], passed, clientWidth],
      [sidesInOrder[1], scrollWidth - clientWidth - passed, clientWidth],
    );
  }
  return sides
    .filter(([, beyond, size]) => beyond > 16 && size > 16)
    .map(([side, beyond, size]) => [
      side,
      `${Math.max(0.1, Number((beyond / size).toPrecision(2))).toFixed(beyond < 10 * size ? 1 : 0)}x`,
    ]);
}

/** @param {Element} el @param {Item} item @param {[string, string][]} beyond @param {Walk} walk */
export function describePane(el, item, beyond, walk) {
  item.control = true;
  item.anchors = anchorsOf(el, walk.census);
  addState(item, "scrollable");
  for (const [side, amount] of beyond) addDetail(item, side, amount);
}
