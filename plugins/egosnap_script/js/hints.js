// A guess at what a nameless control is for, from what a sighted person or its author had to go by.
import TABLES from "./tables.json" with { type: "json" };
import {
  all,
  attr,
  childrenOf,
  first,
  is,
  isRendered,
  parentOf,
  shadowOf,
  tagOf,
  textOf,
  typeOf,
} from "./dom.js";
import { fold } from "./text.js";

const ICON_CLASS = new RegExp(`^(?:${TABLES.iconPrefixes.join("|")})(?:--?|_)(.+)$|^(.+)[-_]icon$`);
const ICON_MODIFIERS = new Set(TABLES.iconModifiers);
const PURPOSE_ATTRIBUTES = [
  "data-original-title",
  "data-bs-original-title",
  "data-bs-title",
  "data-tooltip",
  "data-tip",
  "data-placeholder",
  "data-action",
  ...TABLES.anchorAttributes,
];
const MAX_HINT = 40;

/** "fa-trash-alt" gives "trash", "DeleteIcon" gives "delete". @param {string | null | undefined} code */
function wordsOf(code) {
  const words = (code ?? "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u);
  return words.filter((word) => word && !ICON_MODIFIERS.has(word) && !/\d/.test(word)).join(" ");
}

/** @param {string | null} address */
function fileWords(address) {
  if (!address || /^(data|blob|javascript):/.test(address)) return "";
  const [path, fragment] = address.split("#");
  const file = path
    .split("?")[0]
    .split("/")
    .filter(Boolean)
    .pop()
    ?.replace(/\.\w+$/, "");
  return wordsOf(fragment) || wordsOf(file?.replace(/\d+/g, " "));
}

/** @param {Element} el */
function iconWords(el) {
  const tag = tagOf(el);
  const classes = attr(el, "class") ?? "";
  if (/material-(icons|symbols)/.test(classes) || /-icon$/.test(tag)) {
    const named = wordsOf(attr(el, "name") ?? attr(el, "icon") ?? textOf(el));
    if (named) return named;
  }
  for (const name of classes.split(/\s+/)) {
    const [, prefixed, suffixed] = ICON_CLASS.exec(name) ?? [];
    // "nav-icon" says where an icon stands, so it counts only when it is the one class.
    const words = wordsOf(prefixed ?? (classes.trim() === name ? suffixed : ""));
    if (words) return words;
  }
  if (tag === "use") return fileWords(attr(el, "href") ?? attr(el, "xlink:href"));
  const marked = attr(el, "data-icon") ?? attr(el, "data-lucide") ?? attr(el, "data-feather");
  return wordsOf(
    marked ?? (tag === "svg" ? (attr(el, "data-testid") ?? attr(el, "aria-label")) : ""),
  );
}

/** `el` and what is drawn inside it, as far as an icon is worth seeking. @param {Element} el */
function partsOf(el) {
  const parts = [el];
  for (let index = 0; index < parts.length && parts.length < 24; index++) {
    for (const node of childrenOf(parts[index], tagOf(parts[index]))) {
      const part = /** @type {Element} */ (node);
      if (typeOf(node) === Node.ELEMENT_NODE && getComputedStyle(part).display !== "none")
        parts.push(part);
    }
  }
  return parts;
}

/** @param {Element} el */
export function imageWords(el) {
  if (tagOf(el) === "img") return fileWords(attr(el, "src"));
  return fileWords(/url\("(.*?)"\)/.exec(getComputedStyle(el).backgroundImage)?.[1] ?? null);
}

/** The text that stands beside a field or button where a label would.
 * @param {Element} el @param {boolean} after whether a label would follow it */
function nearbyText(el, after) {
  /** @type {Element | null} */
  let inner = el;
  for (let level = 0; inner && level < 4; level++) {
    /** @type {Element | null} */
    const outer = parentOf(inner);
    if (!outer || is(outer, "body, tr, form")) break;
    const siblings = childrenOf(outer, tagOf(outer));
    const at = siblings.indexOf(inner);
    const sides = [siblings.slice(0, at).reverse(), siblings.slice(at + 1)];
    const label = sides[0].find((node) => node instanceof HTMLLabelElement && !node.control);
    for (const side of after ? sides.reverse() : sides) {
      const text = fold(label ? textOf(label) : firstText(side));
      if (text && text.length <= 2 * MAX_HINT) return text.replace(/\s*[:*]+$/, "");
    }
    if (all(outer, "input, textarea, button").length > 2) break;
    inner = outer;
  }
  return "";
}

/** The first text among `nodes`, unless another control comes first. @param {Node[]} nodes */
function firstText(nodes) {
  const CONTROLS = "a, button, input, select, textarea";
  for (const node of nodes) {
    if (node instanceof Element) {
      if (!isRendered(node) || attr(node, "aria-hidden") === "true") continue;
      if (is(node, CONTROLS) || first(node, CONTROLS) || shadowOf(node)) return "";
    } else if (typeOf(node) !== Node.TEXT_NODE) continue;
    if (/\p{L}/u.test(textOf(node))) return textOf(node);
  }
  return "";
}

/** @param {Element} el @param {string} role @param {string} name what it is called, if anything */
export function hintFor(el, role, name) {
  if (/\p{L}/u.test(name)) return "";
  const parts = partsOf(el);
  /** @param {(part: Element) => string} read */
  const inParts = (read) => parts.reduce((found, part) => found || read(part), "");
  const boxed = role === "checkbox" || role === "radio" || role === "switch";
  const field =
    boxed || is(el, "input, select, textarea, [role=combobox], [role=textbox], [contenteditable]");
  const hint = name
    ? inParts(iconWords)
    : (field
        ? nearbyText(el, boxed)
        : inParts((part) => fold(attr(part, "title") ?? "") || iconWords(part))) ||
      PURPOSE_ATTRIBUTES.map((each) => wordsOf(attr(el, each))).find(Boolean) ||
      inParts(imageWords) ||
      fileWords(attr(el, "href")) ||
      wordsOf(attr(el, "name")) ||
      wordsOf(attr(el, "id")?.replace(/\d+$/, "")) ||
      (field ? "" : nearbyText(el, true));
  return [...hint].slice(0, MAX_HINT).join("");
}
