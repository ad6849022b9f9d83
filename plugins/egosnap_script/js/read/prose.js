// Reading a text node.
import { attr, inViewport, textBox } from "../dom/dom.js";
import { LIMITS, PATTERNS } from "../dom/tables.js";
import { IN_VIEW, essence, preformatted } from "../dom/text.js";
import { isInkless } from "./sight.js";
/** @import { Run } from "../dom/mirror.js" */
/** @import { Item } from "./content.js" */
/** @import { Sight, Spot, Walk } from "./types.js" */

/** @param {Run} run @param {Spot} parent @param {Sight} sight
 * @param {Walk} walk @returns {string | Item} */
export function readText(run, parent, sight, walk) {
  const verbatim = sight.passage === "pre";
  walk.charactersLeft -= verbatim ? run.data.length : run.text.length;
  if (run.blank) return verbatim ? preformatted(run.data) : " ";
  const keepsLines = verbatim || (run.lined && /^(pre|break)/.test(parent.style.whiteSpace));
  let text = keepsLines ? preformatted(run.data) : run.text;
  const ink = sight.faded || sight.tiny ? "none" : (parent.ink ||= inkOf(parent));
  // Text under aria-hidden is kept if a person can read it, unless it is an icon font's glyph.
  if (sight.muted && (ink === "none" || !essence(text) || isIcon(parent))) return "";

  if (!sight.control && sight.passage !== "label" && run.worded) walk.prose += text.length;
  // Labels, headings and buttons are often bold anyway, so their weight says nothing of a row.
  if (ink !== "none" && !sight.passage && sight.control !== "button") {
    walk.letters += text.length;
    if (ink === "bold") walk.boldLetters += text.length;
  }
  if (walk.geometry && inViewport(textBox(run.node))) text = text.replace(/^ ?/, `$&${IN_VIEW}`);
  const mark = ink === "none" ? "unseen" : sight.struck && "struck";
  return mark ? { role: "text", states: [mark], children: [text] } : text;
}

/** @param {Spot} spot */
function inkOf(spot) {
  if (isInkless(spot)) return "none";
  return !spot.sight.passage && Number(spot.style.fontWeight) >= LIMITS.boldWeight
    ? "bold"
    : "plain";
}

/** @param {Spot} spot */
const isIcon = ({ el, style }) =>
  PATTERNS.iconFont.test(`${style.fontFamily} ${attr(el, "class")}`.toLowerCase());
