// CSS counters, whose values no browser tells a script: https://drafts.csswg.org/css-lists-3/#auto-numbering
import { attr, doc, elementsIn, tagOf } from "./dom.js";
import { domEpoch } from "./mirror.js";

/** @typedef {Map<string, {value: number, scope: Element}[]>} Counters nested ones, outermost first */

const ROMAN = Object.entries({
  ...{ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40 },
  ...{ x: 10, ix: 9, v: 5, iv: 4, i: 1 },
});
const DEEPEST_COUNTED = 600;

/** A number as a counter style draws it. An unknown style gives digits.
 * @param {number} number @param {string} style @returns {string} */
export function numeral(number, style) {
  if (style === "decimal-leading-zero") return String(number).padStart(2, "0");
  const [, letterCase, system] = /^(lower|upper)-(alpha|latin|roman)$/.exec(style) ?? [];
  if (!system || number < 1 || number > 3999) return String(number);
  let text = "";
  if (system === "roman") {
    for (const [letters, worth] of ROMAN) for (; number >= worth; number -= worth) text += letters;
  } else {
    for (; number > 0; number = Math.floor((number - 1) / 26))
      text = String.fromCharCode(97 + ((number - 1) % 26)) + text;
  }
  return letterCase === "upper" ? text.toUpperCase() : text;
}

/** The names and numbers of a computed `counter-*` property. @param {string} value */
const counterPairs = (value) =>
  [...value.matchAll(/(\S+) (-?\d+)/g)].map(
    ([, name, number]) => /** @type {[string, number]} */ ([name, Number(number)]),
  );

/** @param {Counters} counters @param {CSSStyleDeclaration} style
 * @param {Element} scope the parent, in which a new counter lasts
 * @param {Element} [el] none for a pseudo-element */
function applyCounters(counters, style, scope, el) {
  const [resets, steps, sets] = [style.counterReset, style.counterIncrement, style.counterSet].map(
    (value) => new Map(counterPairs(value ?? "")),
  );
  if (el && /^(ol|ul|menu)$/.test(tagOf(el)) && !resets.has("list-item"))
    resets.set("list-item", parseInt(attr(el, "start") ?? "1", 10) - 1);
  if (style.display === "list-item" && !steps.has("list-item")) steps.set("list-item", 1);
  /** @param {string} name @param {boolean} anew */
  function counter(name, anew) {
    const nested = counters.get(name) ?? [];
    counters.set(name, nested);
    if (!nested.length || (anew && nested.at(-1)?.scope !== scope))
      nested.push({ value: 0, scope });
    return nested[nested.length - 1];
  }
  for (const [name, value] of resets) counter(name, true).value = value;
  for (const [name, step] of steps) counter(name, false).value += step;
  for (const [name, value] of sets) counter(name, false).value = value;
}

/** For each pseudo-element that shows a counter, the values that it can see. */
function countAll() {
  /** @type {Record<string, WeakMap<Element, Map<string, number[]>>>} */
  const found = { "::before": new WeakMap(), "::after": new WeakMap() };
  /** @type {Counters} */
  const counters = new Map();
  /** @param {Element} el @param {string} pseudo */
  function countPseudo(el, pseudo) {
    const style = getComputedStyle(el, pseudo);
    if (/^(none|normal)$/.test(style.content) || style.display === "none") return;
    applyCounters(counters, style, el);
    if (!style.content.includes("counter")) return;
    const values = new Map();
    counters.forEach((nested, name) => values.set(name, nested.map(valueOf)));
    found[pseudo].set(el, values);
  }
  const valueOf = (/** @type {{value: number}} */ { value }) => value;
  /** @param {Element} el @param {Element} parent @param {number} depth */
  function count(el, parent, depth) {
    const style = getComputedStyle(el);
    if (style.display === "none" || depth > DEEPEST_COUNTED) return;
    applyCounters(counters, style, parent, el);
    countPseudo(el, "::before");
    for (const inner of elementsIn(el)) count(inner, el, depth + 1);
    countPseudo(el, "::after");
    for (const nested of counters.values()) if (nested.at(-1)?.scope === el) nested.pop();
  }
  count(doc.documentElement, doc.documentElement, 0);
  return found;
}

/** @type {{epoch: number, values: ReturnType<typeof countAll>} | null} */
let counted = null;

export const forgetCounters = () => (counted = null);

/** What `counter(name, style)` or `counters(name, "separator", style)` draws.
 * @param {string} call @param {Element} el @param {string} pseudo */
export function counterText(call, el, pseudo) {
  const [, name, separator, style = "decimal"] =
    /^counters?\(([^,)]+)(?:, "(.*)")?(?:, ([^)]+))?\)$/.exec(call) ?? [];
  const epoch = domEpoch();
  if (counted?.epoch !== epoch) counted = { epoch, values: countAll() };
  const nested = counted.values[pseudo].get(el)?.get(name);
  const values = nested?.length ? nested : [0];
  const shown = separator === undefined ? values.slice(-1) : values;
  return style === "none" ? "" : shown.map((value) => numeral(value, style)).join(separator);
}
