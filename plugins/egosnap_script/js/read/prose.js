// Reading a text node.
import { attr, doc, inViewport } from "../dom/dom.js";
import { isInkless } from "./sight.js";
import { IN_VIEW, essence, preformatted } from "../dom/text.js";

/** @typedef {import("./spot.js").Spot} Spot */

/** @param {import("../dom/mirror.js").Run} run @param {Spot} parent @param {import("./sight.js").Sight} sight
 * @param {import("./walk.js").Walk} walk @returns {string | import("./content.js").Item} */
export function readText(run, parent, sight, walk) {
  const verbatim = sight.passage === "pre";
  walk.charactersLeft -= verbatim ? run.data.length : run.text.length;
  if (run.blank) return verbatim ? preformatted(run.data) : " ";
  const keepsLines = verbatim || (run.lined && /^(pre|break)/.test(parent.style.whiteSpace));
  let text = keepsLines ? preformatted(run.data) : run.text;
  const ink = sight.faded || sight.tiny ? "none" : (parent.ink ||= inkOf(parent));
  // What is hidden from screen readers is kept if a person can read it, but an icon is no text.
  if (sight.muted && (ink === "none" || !essence(text) || isIcon(parent))) return "";

  if (!sight.control && sight.passage !== "label" && run.worded) walk.prose += text.length;
  // Labels, headings and buttons are bold by custom.
  if (ink !== "none" && !sight.passage && sight.control !== "button") {
    walk.letters += text.length;
    if (ink === "bold") walk.boldLetters += text.length;
  }
  if (walk.geometry && isTextInView(run.node)) text = text.replace(/^ ?/, `$&${IN_VIEW}`);
  const mark = ink === "none" ? "unseen" : sight.struck && "struck";
  return mark ? { role: "text", states: [mark], children: [text] } : text;
}

/** @param {Spot} spot */
function inkOf(spot) {
  if (isInkless(spot)) return "none";
  return !spot.sight.passage && Number(spot.style.fontWeight) >= 600 ? "bold" : "plain";
}

/** @param {Spot} spot */
const isIcon = ({ el, style }) => /icon|symbol/i.test(`${style.fontFamily} ${attr(el, "class")}`);

/** @param {Text} node */
function isTextInView(node) {
  const range = doc.createRange();
  range.selectNodeContents(node);
  return inViewport(range.getBoundingClientRect());
}
