// What an element with no text says: a tick or a cross, a colour, or that content is still to come.
import { attr, boxOf, first, is } from "../dom/dom.js";
import { pseudoStyle } from "../dom/generated.js";
import { twinFor } from "../dom/mirror.js";
import { GAPS, LIMITS, PATTERNS, SELECTORS, SETS } from "../dom/tables.js";
import { hueOf, isTransparent, paintOf } from "../drawn/colours.js";
import { isEdge } from "./content.js";
import { firstOf, iconWords, imageWords, partsOf, tooltipOf } from "./hints.js";
import { isShown } from "./sight.js";
/** @import { Content, Item } from "./content.js" */
/** @import { Sight, Spot } from "./types.js" */

/** What an element with no text stands for: a tick, a coloured dot, or content still to come.
 * @param {Spot} spot @returns {Item | null} */
export function signOf({ twin, el, tag, style, boxed }) {
  const classes = attr(el, "class");
  const words =
    classes || tag === "svg" ? firstOf(tag === "svg" ? partsOf(twin) : [el], iconWords) : "";
  if (words.split(" ").some((word) => SETS.verdictWords.has(word)))
    return { role: "icon", hint: words };
  if (el instanceof SVGElement ? tag !== "svg" : !boxed) return null;
  const pulses = (/** @type {CSSStyleDeclaration} */ each) =>
    each.animationIterationCount === "infinite" && each.animationName !== "none";
  const waits =
    PATTERNS.waitingClass.test(classes ?? "") ||
    (tag !== "img" && (pulses(style) || (classes && pulses(pseudoStyle(twin, "after")))));
  const hue = !waits && !words && tag !== "svg" && hueOf(style.backgroundColor);
  if (!waits && !hue) return null;
  const { width, height } = boxOf(el);
  if (waits) return width >= 14 && height >= 6 ? { role: "loading" } : null;
  const isDot = width >= 6 && width <= LIMITS.iconSize && Math.abs(width - height) <= 2;
  return isDot ? { role: "icon", hint: tooltipOf(el) || hue || undefined } : null;
}

/** @param {Element} el */
function isPainted(el) {
  const { width, height } = boxOf(el);
  if (width < 4 || height < 4) return false;
  const twin = twinFor(el);
  return (
    is(el, "svg, img") ||
    !isTransparent(twin.style.backgroundColor) ||
    twin.style.backgroundImage !== "none" ||
    /^"[^"\s]|url/.test(pseudoStyle(twin, "before").content)
  );
}

/** The icon that is all that a cell shows. @param {Spot} cell @returns {Item | null} */
export function iconIn(cell) {
  if (!first(cell.el, "*")) return null;
  const parts = partsOf(cell.twin).slice(1);
  const words = firstOf(parts, iconWords);
  const painted = parts.filter(isPainted);
  const drawn = painted.find((el) => hueOf(paintOf(el))) ?? painted[0];
  if (!drawn) return words ? { role: "icon", hint: words } : null;
  const shape = first(drawn, SELECTORS.svgShape) ?? drawn;
  const paint = paintOf(shape);
  const hue = is(drawn, "img")
    ? ""
    : hueOf(isTransparent(paint) ? getComputedStyle(shape).color : paint);
  const what = words || imageWords(drawn);
  const hint = firstOf(parts, tooltipOf) || `${hue} ${what}`.trim() || undefined;
  return { role: "icon", hint, gap: hint === hue || !hint ? GAPS.picture : undefined };
}

/** Whether it can be seen, and is no part of a control. @param {Sight} sight */
export const isPlainSight = (sight) =>
  isShown(sight) && !sight.control && !sight.faded && !sight.tiny && !sight.behind;

/** @param {Content} out @param {number} start */
export function holdsNothing(out, start) {
  for (let at = start; at < out.length; at++) if (!isEdge(out[at])) return false;
  return true;
}

/** Many placeholders in a row say one thing. @param {Item | null} sign @param {Content} out */
export function addSign(sign, out) {
  if (!sign) return;
  const last = out.findLast((part) => !isEdge(part));
  if (sign.role !== "loading" || typeof last !== "object" || last.role !== "loading")
    out.push(sign);
}
