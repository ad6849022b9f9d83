// Finding elements by CSS, XPath or text.
import {
  all,
  childrenOf,
  doc,
  is,
  isElement,
  isRendered,
  lineageOf,
  shadowOf,
  tagOf,
  typeOf,
} from "../dom/dom.js";
import { SELECTORS, SETS } from "../dom/tables.js";
import { collapse } from "../dom/text.js";
import { knownControls } from "../read/controls.js";

/** @param {string} scheme @param {string} body @param {Element | null} scope @returns {Element[]} */
export function queryElements(scheme, body, scope) {
  if (scheme === "text") return byText(collapse(body), scope ?? doc.documentElement);
  if (scheme === "xpath") return byXPath(body, scope);
  if (!scope) return [...document.querySelectorAll(body)];
  return [...(shadowOf(scope)?.querySelectorAll(body) ?? []), ...all(scope, body)];
}

/** @param {string} path @param {Element | null} scope */
function byXPath(path, scope) {
  const relative = scope && path.startsWith("/") ? `.${path}` : path;
  const found = doc.evaluate(
    relative,
    scope ?? document,
    null,
    XPathResult.ORDERED_NODE_SNAPSHOT_TYPE,
  );
  const nodes = Array.from({ length: found.snapshotLength }, (_, index) =>
    found.snapshotItem(index),
  );
  return nodes.filter((node) => node !== null).filter(isElement);
}

/** The innermost visible elements that show exactly `wanted`, or the controls around them.
 * @param {string} wanted @param {Element} scope */
function byText(wanted, scope) {
  /** @type {Element[]} */
  const found = [];
  /** @param {Element} el @returns {string} */
  function read(el) {
    const tag = tagOf(el);
    const { display } = getComputedStyle(el);
    if (SETS.skippedTags.has(tag) || display === "none" || tag === "textarea") return "";
    const before = found.length;
    let text = is(el, SELECTORS.showsItsValue) ? /** @type {HTMLInputElement} */ (el).value : "";
    for (const node of childrenOf(el, tag)) {
      if (typeOf(node) === Node.TEXT_NODE) text += /** @type {Text} */ (node).data;
      else if (isElement(node)) text += read(node);
    }
    text = text.replace(/\s+/g, " ");
    if (found.length === before && collapse(text) === wanted && isRendered(el)) found.push(el);
    // Past this length it cannot match, and neither can anything around it.
    text = text.slice(0, 2 * wanted.length + 8);
    return tag !== "br" && (display === "inline" || display === "contents") ? text : ` ${text} `;
  }
  read(scope);
  const control = (/** @type {Element} */ el) =>
    lineageOf(el).find((outer) => knownControls.has(outer) && is(outer, SELECTORS.takesItsText));
  return [...new Set(found.map((el) => control(el) ?? el))];
}
