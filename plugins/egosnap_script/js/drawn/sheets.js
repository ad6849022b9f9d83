// Which elements may have generated content. Asking every element is exact, but on a long page
// with short style sheets it is much cheaper to ask the sheets.
import { doc } from "../dom/dom.js";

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

/** @returns {Set<Element> | null} those outside shadow trees, or null if any may */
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
