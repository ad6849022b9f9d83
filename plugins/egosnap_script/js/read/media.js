// Content that is not text: images, drawings, canvases, players, frames and panes that scroll.
import { anchorsOf } from "../dom/anchors.js";
import { all, attr, boxOf, is, lineageOf } from "../dom/dom.js";
import { elementOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { GAPS, LIMITS, PATTERNS, SELECTORS } from "../dom/tables.js";
import { beyondView } from "../drawn/windows.js";
import { imageWords } from "./hints.js";
import { addDetail, addState } from "./states.js";
/** @import { Item } from "./content.js" */
/** @import { Spot, Walk } from "./types.js" */

const SLACK = 16;

/** @param {Spot} spot @param {Item} item @param {Walk} walk
 * @returns {boolean} whether it is worth a line */
export function describeMedia(spot, item, walk) {
  const { el, role, sight } = spot;
  if (role === "img" && sight.muted) return false;
  item.name = nameOf(spot.twin, role) || undefined;
  if (role === "img" && item.name) return true;
  const { width, height } = boxOf(el);
  const small = role === "img" && width * height < LIMITS.largeImageArea;
  if (width < 2 || height < 2 || (small && !isPicture(spot))) return false;
  if (small) item.gap = spot.tag === "svg" ? GAPS.drawing : GAPS.smallPicture;
  else if (role === "frame") linkFrame(spot, item, walk);
  else if (role !== "audio") item.gap = GAPS.picture;
  if (role === "img") item.hint = imageWords(el) || undefined;
  if (el instanceof HTMLMediaElement) {
    addState(item, el.paused ? "paused" : "playing");
    item.control = el.controls || undefined;
  }
  return true;
}

/** Whether it is too large for an icon, and is not just the face of a control. @param {Spot} spot */
function isPicture({ el, outer }) {
  const { width, height } = boxOf(el);
  return width * height >= LIMITS.smallImageArea && !outer.control && !outer.pointer;
}

/** Whether it is a drawing, or a box with a picture's role, that may have text or controls in it.
 * @param {Spot} spot */
export function mayHoldContent({ el, tag, role, sight }) {
  if ((role !== "img" && tag !== "svg") || tag === "img" || sight.control) return false;
  if (sight.tiny || sight.faded || sight.behind || !el.firstChild) return false;
  const { width, height } = boxOf(el);
  return Math.max(width, height) > LIMITS.iconSize;
}

/** Whether an SVG whose text was read has shapes too, which that text does not tell.
 * @param {Spot} spot @param {Item[]} inner */
export function hasUntoldShapes(spot, inner) {
  if (!isPicture(spot) || spot.sight.muted) return false;
  const offered = new Set(inner.map((item) => item.control && elementOf(item.handle ?? 0)));
  return all(spot.el, SELECTORS.svgShape).some(
    (shape) => !lineageOf(shape, 4).some((el) => offered.has(el)) && !is(shape, "defs *"),
  );
}

/** @param {Spot} spot @param {Item} item @param {Walk} walk */
function linkFrame({ twin, el, tag }, item, walk) {
  const frame = /** @type {HTMLIFrameElement} */ (el);
  const source = attr(el, "src") ?? attr(el, "data") ?? "";
  item.anchors = anchorsOf(twin, walk.census);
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
    PATTERNS.unreadableFrameType.test(attr(el, "type") ?? "") ||
    (tag !== "embed" && !frame.contentWindow)
  )
    item.gap = GAPS.picture;
  else item.frame = walk.frames.push(el) - 1;
}

/** How much of a pane's content lies beyond each edge, in multiples of the pane.
 * @param {Spot} spot @returns {[string, string][] | null} null if none does */
export function hiddenByScrolling({ el, style, sight }) {
  if (sight.behind || sight.tiny || !/auto|scroll/.test(style.overflow)) return null;
  /** @param {string[]} names @param {boolean} sideways @param {number} size
   * @returns {[string, number, number][]} */
  const ends = (names, sideways, size) =>
    beyondView(el, sideways).map((far, end) => [names[end], far, size]);
  const sides = [];
  if (/auto|scroll/.test(style.overflowY))
    sides.push(...ends(["above", "below"], false, el.clientHeight));
  if (/auto|scroll/.test(style.overflowX))
    sides.push(...ends(["left", "right"], true, el.clientWidth));
  const hiding = sides.filter(([, beyond, size]) => beyond > SLACK && size > SLACK);
  return hiding.length ? hiding.map(([side, beyond, size]) => [side, times(beyond / size)]) : null;
}

/** "0.3x", "12x" or "340x". @param {number} ratio */
function times(ratio) {
  const rounded = Math.max(0.1, Number(ratio.toPrecision(2)));
  return `${rounded.toFixed(rounded < 10 ? 1 : 0)}x`;
}

/** @param {Spot} spot @param {Item} item @param {[string, string][]} beyond @param {Walk} walk */
export function describePane({ twin }, item, beyond, walk) {
  item.control = true;
  item.anchors = anchorsOf(twin, walk.census);
  addState(item, "scrollable");
  for (const [side, amount] of beyond) addDetail(item, side, amount);
  return item;
}
