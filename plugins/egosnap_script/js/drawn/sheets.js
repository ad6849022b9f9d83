// What the style sheets say: which elements may have generated content, and which show on hover.
import { doc, is } from "../dom/dom.js";

const PSEUDO = /(?<!\\)::?(?:before|after)\b/g;
/** A rule costs about as much to read as an element does to ask. */
const FEWEST_ELEMENTS = 1000;

/** Add the selectors of the rules that give a pseudo-element content.
 * @param {CSSRuleList} rules @param {string[]} found @param {{rules: number}} left
 * @returns {boolean} false if they cannot tell, or are too many */
function gatherGenerating(rules, found, left) {
  if ((left.rules -= rules.length) < 0) return false;
  for (const rule of /** @type {Iterable<any>} */ (rules)) {
    const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
    // A nested or scoped selector means something else on its own.
    if (inner?.length && (rule.selectorText || "start" in rule)) return false;
    if (inner && !gatherGenerating(inner, found, left)) return false;
    const selector = rule.selectorText?.replace(PSEUDO, ":is(*)");
    if (selector !== rule.selectorText && !/^(|none|normal|" ?")$/.test(rule.style.content))
      found.push(selector);
  }
  return true;
}

/** Asking every element is exact, but on a long page with short sheets this is much cheaper.
 * @returns {Set<Element> | null} those outside shadow trees, or null if any may */
export function generatingElements() {
  const left = { rules: doc.getElementsByTagName("*").length };
  if (left.rules < FEWEST_ELEMENTS) return null;
  /** @type {string[]} */
  const found = [];
  try {
    const sheets = [...doc.styleSheets, ...doc.adoptedStyleSheets];
    if (!sheets.every((sheet) => gatherGenerating(sheet.cssRules, found, left))) return null;
    return new Set(found.length ? doc.querySelectorAll(found.join()) : []);
  } catch {
    // Another site's sheet cannot be read.
    return null;
  }
}

/** @param {CSSRuleList} rules @param {string} outer the selector that they are nested in
 * @returns {string[]} the selectors that set `display` under the pointer, as if it were everywhere */
function hoverSelectors(rules, outer) {
  return [.../** @type {Iterable<any>} */ (rules)].flatMap((rule) => {
    const selector = rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer;
    const anywhere = selector.replace(/(?<!\\):hover\b/g, ":is(*)");
    const shows = anywhere !== selector && !/^(|none)$/.test(rule.style?.display ?? "");
    const inner = rule.cssRules?.length ? hoverSelectors(rule.cssRules, selector) : [];
    return shows ? [anywhere, ...inner] : inner;
  });
}

/** @type {WeakMap<CSSStyleSheet, {count: number, selector: string}>} */
const revealing = new WeakMap();

/** Whether a rule shows a hidden element while the pointer is near it. @param {Element} el */
export function showsOnHover(el) {
  return [...doc.styleSheets].some((sheet) => {
    try {
      const count = sheet.cssRules.length;
      if (revealing.get(sheet)?.count !== count)
        revealing.set(sheet, { count, selector: `:is(${hoverSelectors(sheet.cssRules, "*")})` });
      return is(el, revealing.get(sheet)?.selector ?? "");
    } catch {
      // Another site's sheet cannot be read.
      return false;
    }
  });
}
