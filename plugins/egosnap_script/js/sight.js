// Whether a person can see what an element draws, given what lies around it.
import { attr, boxOf, encloses, inViewport, is, tagOf } from "./dom.js";
import { aria } from "./observed.js";

/**
 * What an element hands down to its content. It is copied only where something changes.
 * @typedef {object} Sight
 * @property {boolean} invisible `visibility` hides it; a child may turn that back on
 * @property {Element | null} collapsed the box around it that shows nothing
 * @property {Element | null} tiny the box around it that has no size or is off the page
 * @property {boolean} faded it is fully transparent
 * @property {boolean} muted it is hidden from screen readers
 * @property {boolean} struck a line goes through it
 * @property {boolean} pointer the cursor is a hand
 * @property {boolean} clipped a box around it scrolls or cuts its content
 * @property {boolean} behind a modal blocks it
 * @property {boolean} inert
 * @property {boolean} disabled
 * @property {boolean} verbatim it is inside <pre>
 * @property {string} control the role of the control around it, if any
 */

/** @type {Sight} */
export const PLAIN_SIGHT = {
  invisible: false,
  collapsed: null,
  tiny: null,
  faded: false,
  muted: false,
  struck: false,
  pointer: false,
  clipped: false,
  behind: false,
  inert: false,
  disabled: false,
  verbatim: false,
  control: "",
};

/**
 * @param {Element} el @param {CSSStyleDeclaration} style @param {boolean} boxed it is not inline
 * @param {boolean} marked it has an attribute that matters @param {Sight} outer @returns {Sight}
 */
export function sightOf(el, style, boxed, marked, outer) {
  let sight = outer;
  const invisible = style.visibility !== "visible";
  const pointer = style.cursor === "pointer";
  if (invisible !== outer.invisible || pointer !== outer.pointer)
    sight = { ...sight, invisible, pointer };
  if (!outer.faded && style.opacity === "0") sight = { ...sight, faded: true };
  if (!outer.struck && style.textDecorationLine.includes("line-through"))
    sight = { ...sight, struck: true };
  if (marked) {
    if (aria(el, "aria-hidden") === "true") sight = { ...sight, muted: true };
    if (aria(el, "aria-disabled") === "true") sight = { ...sight, disabled: true };
    if (attr(el, "inert") !== null) sight = { ...sight, inert: true };
  }
  return boxed ? sightOfBox(el, style, sight) : sight;
}

/** @param {Element} el @param {CSSStyleDeclaration} style @param {Sight} sight @returns {Sight} */
function sightOfBox(el, style, sight) {
  const { position, overflow } = style;
  if (position === "fixed" || position === "absolute") sight = sightOutOfFlow(el, style, sight);
  if (overflow === "visible" || /^(html|body|input|select|textarea|img|svg)$/.test(tagOf(el)))
    return sight;
  const { width, height } = boxOf(el);
  if (width <= 1 && height <= 1) return { ...sight, tiny: el };
  if (width < 1 || height < 1) return { ...sight, collapsed: el };
  return sight.clipped ? sight : { ...sight, clipped: true };
}

/** @param {Element} el @param {CSSStyleDeclaration} style @param {Sight} sight @returns {Sight} */
function sightOutOfFlow(el, style, sight) {
  const fixed = style.position === "fixed";
  const holder = /** @type {HTMLElement} */ (el).offsetParent;
  const escapes = (/** @type {Element | null} */ box) => box && !(holder && encloses(box, holder));
  if (escapes(sight.collapsed)) sight = { ...sight, collapsed: null };
  if (escapes(sight.tiny)) sight = { ...sight, tiny: null };
  const box = boxOf(el);
  const sized = box.width > 0 && box.height > 0;
  // A drawer that waits outside the window cannot be scrolled to, unless it is on its way in.
  if (fixed && sized && !inViewport(box) && !(holder && holder !== document.body)) {
    return { ...sight, collapsed: el };
  }
  const offLeft =
    box.right + scrollX <= 0 && getComputedStyle(document.documentElement).direction === "ltr";
  const offPage =
    sized && (sight.clipped ? box.right < -4000 && offLeft : offLeft || box.bottom + scrollY <= 0);
  const cutAway =
    /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);
  return offPage || cutAway ? { ...sight, tiny: el } : sight;
}

/** Whether the text directly inside an element is drawn so that nobody can read it.
 * @param {Element} el @param {CSSStyleDeclaration} style */
export function isInkless(el, style) {
  if (parseFloat(style.fontSize) <= 1) return true;
  const transparent = /^rgba\(.*, 0\)$|\/ 0\)$/.test(style.color);
  // Gradient lettering and SVG text take their colour from elsewhere.
  return transparent && !style.backgroundClip.includes("text") && !is(el, "svg *");
}
