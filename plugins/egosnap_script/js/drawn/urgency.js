// Messages that a person could not miss, though no role says so. A budget must keep them.
import { all, attr, doc, is, lineageOf, textOf } from "../dom/dom.js";
import { hueOf } from "./colours.js";

const WORDS =
  "alert danger error errors errorlist flash invalid notification snackbar toast warning".split(
    " ",
  );
export const MESSAGE_CLASS = new RegExp(
  `(^|[\\s_-])(${WORDS.join("|")})($|[\\s_-])|[a-z](Error|Toast)`,
);
/** Matches every element whose class `MESSAGE_CLASS` does, and more. */
const MAYBE_A_MESSAGE = WORDS.map((word) => `[class*=${word} i]`).join();
const LONGEST_MESSAGE = 400;

/** The elements whose class calls them a message. */
export const calledMessages = () =>
  all(doc.documentElement, MAYBE_A_MESSAGE).filter((el) =>
    MESSAGE_CLASS.test(attr(el, "class") ?? ""),
  );

/** Whether some text is in a short box that floats over the page or is called an error, or is a
 * phrase in red. @param {Element} el @param {CSSStyleDeclaration} style @param {string} text */
export function isPressing(el, style, text) {
  if (/\p{L}\s+\p{L}/u.test(text) && hueOf(style.color) === "red" && !is(el, "a, a *, pre *, code"))
    return textOf(el).length <= LONGEST_MESSAGE;
  for (const outer of lineageOf(el, 8)) {
    if (is(outer, "body, nav, header") || textOf(outer).trim().length > 2 * LONGEST_MESSAGE) break;
    const called = MESSAGE_CLASS.test(`${attr(outer, "class")} ${attr(outer, "id")}`);
    const live = is(outer, "[aria-live=assertive], [aria-live=polite], :popover-open");
    if (called || live || getComputedStyle(outer).position === "fixed") return true;
  }
  return false;
}
