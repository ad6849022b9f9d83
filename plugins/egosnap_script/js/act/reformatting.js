// Telling a page's own way of writing a value from another value.
import { essence } from "../dom/text.js";

/** The number that a text is, with or without a currency and thousands, else null.
 * @param {string} text @param {string} [point] the decimal sign, where it is not in doubt */
function amountOf(text, point) {
  const found = /^[^\d\p{L}.,(+]*?([-−]?)[^\d\p{L}.,(+]*(\d[\d.,'’ ]*?)\s*[%\p{Sc}]?$/u.exec(
    text.trim(),
  );
  if (!found) return null;
  const [, sign, digits] = found;
  const [, whole = digits, fraction = ""] = /^(.*)[.,](\d+)$/.exec(digits) ?? [];
  const last = digits[whole.length];
  // A last group of three may be thousands. A sign that comes twice is no decimal sign.
  const thousands =
    whole.includes(last) || (fraction.length === 3 && last !== point && !/[.,]/.test(whole));
  if (whole.includes(last) && fraction.length !== 3) return null;
  const bare = (/** @type {string} */ part) => part.replace(/\D/g, "");
  return Number(thousands ? bare(digits) : `${bare(whole)}.${fraction}`) * (sign ? -1 : 1);
}

/** Whether `held` is `given` as an input mask would write it: with other punctuation or case, a
 * dialling prefix or decimals, but with no letter or digit lost.
 * @param {string} given @param {string} held */
export function isReformatted(given, held) {
  const [wanted, got] = [essence(given), essence(held)];
  // An empty mask shows its own pattern: "dd/mm/yyyy".
  if (!given) return /^(dd|mm|yy|hh|ss)*$/.test(got) && got !== held.toLowerCase();
  const point = /^-?\d+\.\d+$/.test(given) ? "." : "";
  const [before, after] = [amountOf(given, point), amountOf(held, point)];
  if (before !== null && after !== null) return before === after;
  if (before !== null && (!Number.isInteger(before) || before < 0)) return false;
  if (/\p{L}/u.test(given)) {
    const signs = (/** @type {string} */ text) => text.replace(/[\p{L}\p{M}\p{N}\s-]/gu, "").length;
    return got === wanted && signs(held) >= signs(given);
  }
  const prefix = /^\s*\+/.test(held) ? 3 : 0;
  return wanted !== "" && got.endsWith(wanted) && got.length - wanted.length <= prefix;
}
