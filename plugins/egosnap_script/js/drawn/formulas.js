// MathML, whose fractions and powers are laid out in two dimensions, as one line of text.
import { attr, elementsIn, first, tagOf, textOf } from "../dom/dom.js";
import TABLES from "../tables.json" with { type: "json" };
import { collapse } from "../dom/text.js";

const FORMS = new Map(Object.entries(TABLES.formulaForms));

/** @param {Element} el @returns {string} */
export function formulaText(el, depth = 0) {
  const [tag, inner] = [tagOf(el), elementsIn(el)];
  if (/^(annotation|mphantom)/.test(tag)) return "";
  if (!inner.length || depth > 40) return collapse(textOf(el));
  const parts = inner.map((part) => formulaText(part, depth + 1));
  const form = FORMS.get(tag);
  if (!form)
    return parts.reduce(
      (text, part) => text + (/\d$/.test(text) && /^\d/.test(part) ? " " : "") + part,
    );
  if (!form.includes("{1}")) return form.replace("{0}", () => parts.join(""));
  const grouped = parts.map((part) => (/^(-?[\d.]+|.|\(.*\))?$/u.test(part) ? part : `(${part})`));
  return form.replace(/{(\d)}/g, (_all, at) => grouped[at] ?? "");
}

/** The formula that an element draws, if it is hidden from screen readers in favour of MathML that is
 * kept out of sight before it. Such a drawing has its parts in no reading order.
 * @param {Element | null} el */
export function formulaDrawnBy(el) {
  const before = el && attr(el, "aria-hidden") === "true" ? el.previousElementSibling : null;
  return before?.childElementCount === 1 ? first(before, ":scope > math") : null;
}
