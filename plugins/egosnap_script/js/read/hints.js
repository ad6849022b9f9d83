// A guess at what a nameless control is for, from its icon, tooltip, id or the text beside it.
import TABLES from "../tables.json" with { type: "json" };
import { attr, attributeNames, is, shadowOf, tagOf, textOf } from "../dom/dom.js";
import { childTwins, twinFor } from "../dom/mirror.js";
import { LIMITS, PATTERNS, SETS } from "../dom/tables.js";
import { collapse } from "../dom/text.js";
import { columnHint, nearbyText, neighboursOf } from "./nearby.js";
/** @import { Twin } from "../dom/mirror.js" */
/** @import { Item } from "./content.js" */

const ICON_CLASS = new RegExp(`^(?:${TABLES.iconPrefixes.join("|")})(?:--?|_)(.+)$|^(.+)[-_]icon$`);
const ACTION_CLASS = new RegExp(`(?:^|[\\s_-])(${TABLES.actionWords.join("|")})(?=$|[\\s_-])`, "i");

/** "fa-trash-alt" gives "trash", "DeleteIcon" gives "delete". @param {string | null | undefined} code */
function wordsOf(code) {
  if (!code) return "";
  const words = code
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u);
  return words
    .filter((word) => word && !SETS.iconModifiers.has(word) && !/\d/.test(word))
    .join(" ");
}

/** The words of an id or a form name that tell what a control is for. A word for its kind does not.
 * Nor does a serial name: "radioBlue2" only counts widgets, and "_field1" is a script's own.
 * @param {string} code */
function purposeWords(code) {
  if (PATTERNS.serialName.test(code)) return "";
  return wordsOf(code.replace(/\d+(?![a-z\d])/g, " "))
    .split(" ")
    .filter((word) => word.length > 1 && !SETS.controlWords.has(word))
    .join(" ");
}

/** @param {string | null | undefined} address */
function fileWords(address) {
  if (!address || /^(data|blob|javascript):/.test(address)) return "";
  const [path, fragment] = address.split("#");
  const file = path.split("?")[0].split("/").filter(Boolean).pop() ?? "";
  return wordsOf(fragment) || wordsOf(file.replace(/\.\w+$/, "").replace(/\d+x\d+|\d+/g, " "));
}

/** @param {Element} el */
function iconWords(el) {
  const tag = tagOf(el);
  const classes = attr(el, "class")?.trim() ?? "";
  if (PATTERNS.ligatureIconClass.test(classes) || /-icon$/.test(tag)) {
    const named = wordsOf(attr(el, "name") ?? attr(el, "icon") ?? textOf(el));
    if (named) return named;
  }
  for (const name of classes.split(/\s+/)) {
    const [, prefixed, suffixed] = ICON_CLASS.exec(name) ?? [];
    // "nav-icon" says where an icon stands, so it counts only when it is the one class.
    const words = wordsOf(prefixed ?? (classes === name ? suffixed : ""));
    if (words) return words;
  }
  if (tag === "use") return fileWords(attr(el, "href") ?? attr(el, "xlink:href"));
  const marked = attr(el, "data-icon") ?? attr(el, "data-lucide") ?? attr(el, "data-feather");
  return wordsOf(marked ?? (tag === "svg" ? attr(el, "data-testid") : ""));
}

/** @param {Element} el */
export function imageWords(el) {
  if (tagOf(el) === "img") return fileWords(attr(el, "src"));
  return fileWords(/url\("(.*?)"\)/.exec(getComputedStyle(el).backgroundImage)?.[1]);
}

/** @param {Element} el @param {RegExp} names */
function attributeLike(el, names) {
  const name = attributeNames(el).find((n) => names.test(n) && attr(el, n));
  return (name && attr(el, name)) ?? "";
}

/** @param {Element} el */
function tooltipOf(el) {
  const tooltip = attributeLike(el, PATTERNS.tooltipAttribute);
  return tooltip && collapse(tooltip.replace(/<[^>]*>/g, " "));
}

/** What a script is told to do with it, unless that is code. @param {Element} el */
function actionWords(el) {
  const action = attributeLike(el, PATTERNS.actionAttribute);
  return /^[\w -]+$/.test(action) ? wordsOf(action) : "";
}

/** @param {Element} el */
const classWord = (el) => ACTION_CLASS.exec(attr(el, "class") ?? "")?.[1].toLowerCase() ?? "";

/** @param {Element} el */
const identifierWords = (el) =>
  firstOf([...TABLES.anchorAttributes, "name", "id"], (name) => purposeWords(attr(el, name) ?? ""));

/** An element and what is drawn inside it, as far as an icon is worth seeking.
 * @param {Twin} twin */
function partsOf(twin) {
  const parts = [twin];
  for (let index = 0; index < parts.length && parts.length < LIMITS.iconParts; index++) {
    for (const part of childTwins(parts[index], shadowOf(parts[index].el)).slice(
      0,
      LIMITS.iconParts,
    )) {
      if (part.el && part.style.display !== "none") parts.push(part);
    }
  }
  return parts.map((part) => part.el);
}

/** @template T @param {T[]} sources @param {(source: T) => string} read */
const firstOf = (sources, read) => sources.reduce((found, source) => found || read(source), "");

/** @param {Element} el @param {boolean} box @param {Element} source */
const fieldHint = (el, box, source) =>
  tooltipOf(el) ||
  nearbyText(el, box) ||
  columnHint(el, box) ||
  identifierWords(source) ||
  (box ? "" : firstOf(neighboursOf(el).map(twinFor).flatMap(partsOf), iconWords));

/** @param {Element} el */
function buttonHint(el) {
  const parts = partsOf(twinFor(el));
  return (
    firstOf(parts, tooltipOf) ||
    actionWords(el) ||
    firstOf(parts, iconWords) ||
    classWord(el) ||
    firstOf(parts, imageWords) ||
    fileWords(attr(el, "href")) ||
    identifierWords(el) ||
    nearbyText(el, true).replace(/^\P{L}*$/u, "")
  );
}

/** @param {Element} el @param {Item} item
 * @param {Element} source the element that holds its name and state */
export function hintFor(el, { role, name = "" }, source) {
  if (/\p{L}/u.test(name)) return "";
  const box = SETS.boxRoles.has(role);
  let hint;
  if (name)
    hint = firstOf(partsOf(twinFor(el)), iconWords) || (/\d/.test(name) ? "" : classWord(el));
  else if (box || SETS.fieldRoles.has(role) || is(el, "[type=file]"))
    hint = fieldHint(el, box, source);
  else hint = buttonHint(el);
  const letters = [...hint];
  return letters.length > LIMITS.hintLength
    ? `${letters.slice(0, LIMITS.hintLength - 1).join("")}…`
    : hint;
}
