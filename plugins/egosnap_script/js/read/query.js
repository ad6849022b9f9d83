// Finding elements by CSS, XPath or text.
import { knownControls } from "./controls.js";
import {
  all,
  childrenOf,
  doc,
  is,
  isRendered,
  lineageOf,
  shadowOf,
  tagOf,
  typeOf,
} from "../dom/dom.js";
import { SKIPPED_TAGS } from "../dom/names.js";
import { fold } from "../dom/text.js";

/** @param {string} scheme @param {string} body @param {Element | null} scope @returns {Element[]} */
export function queryElements(scheme, body, scope) {
  if (scheme === "text") return byText(fold(body), scope ?? doc.documentElement);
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
  return /** @type {Element[]} */ (
    nodes.filter((node) => node && typeOf(node) === Node.ELEMENT_NODE)
  );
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
    if (SKIPPED_TAGS.has(tag) || display === "none" || tag === "textarea") return "";
    const before = found.length;
    let text = is(el, "input[type=submit], input[type=button], input[type=reset]")
      ? /** @type {HTMLInputElement} */ (el).value
      : "";
    for (const node of childrenOf(el, tag)) {
      if (typeOf(node) === Node.TEXT_NODE) text += /** @type {Text} */ (node).data;
      else if (typeOf(node) === Node.ELEMENT_NODE) text += read(/** @type {Element} */ (node));
    }
    text = text.replace(/\s+/g, " ");
    if (found.length === before && fold(text) === wanted && isRendered(el)) found.push(el);
    // Past this length it cannot match, and neither can anything around it.
    text = text.slice(0, 2 * wanted.length + 8);
    return tag !== "br" && (display === "inline" || display === "contents") ? text : ` ${text} `;
  }
  read(scope);
  const control = (/** @type {Element} */ el) =>
    lineageOf(el).find(
      (outer) => knownControls.has(outer) && is(outer, "a, button, summary, [role]"),
    );
  return [...new Set(found.map((el) => control(el) ?? el))];
}
