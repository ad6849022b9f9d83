// The value and the states of a control.
import TABLES from "../tables.json" with { type: "json" };
import {
  all,
  attr,
  is,
  lineageOf,
  mouldOf,
  parentOf,
  referenced,
  tagOf,
  textOf,
} from "../dom/dom.js";
import { STATE, mayHave, twinFor } from "../dom/mirror.js";
import { aria } from "../dom/observed.js";
import { isSecret, secretPurpose } from "../dom/secrets.js";
import { PATTERNS, SELECTORS, SETS } from "../dom/tables.js";
import { collapse } from "../dom/text.js";
/** @import { Twin } from "../dom/mirror.js" */
/** @import { Item } from "./content.js" */
/** @import { Spot } from "./types.js" */

/** @type {[string, Record<string, string>][]} */
const ARIA_STATES = Object.entries(TABLES.ariaStates);

/** @param {Item} item @param {string} state */
export function addState(item, state) {
  if (!item.states?.includes(state)) (item.states ??= []).push(state);
}

/** @param {Item} item @param {string} key @param {string | null | undefined} value */
export function addDetail(item, key, value) {
  if (value) (item.details ??= []).push([key, value]);
}

/** @param {Element} el */
export function isDisabled(el) {
  return (
    is(el, ":disabled") || lineageOf(el).some((outer) => aria(outer, "aria-disabled") === "true")
  );
}

/** @param {Twin} twin @param {Item} item */
export function readAriaStates(twin, item) {
  if (!mayHave(twin, STATE)) return;
  const { el } = twin;
  for (const [name, words] of ARIA_STATES) {
    const value = aria(el, name)?.toLowerCase() ?? "";
    if (Object.hasOwn(words, value)) addState(item, words[value]);
  }
  const isOn = (/** @type {string} */ name) => !["", "false"].includes(aria(el, name) ?? "");
  if (isOn("aria-current")) addState(item, "current");
  if (isOn("aria-invalid")) markInvalid(el, item);
}

/** @param {Element} el @param {Item} item */
function markInvalid(el, item) {
  if (item.states?.includes("invalid")) return;
  addState(item, "invalid");
  const message = (/** @type {string} */ name) =>
    collapse(referenced(el, name).map(textOf).join(" "));
  // A browser's own message can quote the value.
  const native = isSecret(el) ? "" : /** @type {HTMLInputElement} */ (el).validationMessage;
  addDetail(item, "error", message("aria-errormessage") || native || message("aria-describedby"));
}

/** @param {Element} el @param {string} tag @param {Item} item */
export function readNativeState(el, tag, item) {
  if (tag === "summary") {
    const details = parentOf(el);
    addState(item, details && is(details, "[open]") ? "expanded" : "collapsed");
  }
  if (tag !== "input" && tag !== "select" && tag !== "textarea") return;
  const field = /** @type {HTMLInputElement} */ (el);
  if (field.type === "checkbox" && field.indeterminate) addState(item, "mixed");
  else if (field.checked) addState(item, "checked");
  if (field.readOnly && !SETS.valuelessInputTypes.has(field.type)) addState(item, "readonly");
  if (field.required) addState(item, "required");
  if (SETS.shownInputTypes.has(field.type)) addDetail(item, "type", field.type);
  if (field.type === "range") {
    addDetail(item, "min", field.min || "0");
    addDetail(item, "max", field.max || "100");
  }
  if (!field.validity.valid && (field.validity.customError || is(el, ":user-invalid")))
    markInvalid(el, item);
  if (PATTERNS.invalidClass.test(attr(el, "class") ?? "") && attr(el, "aria-invalid") === null)
    addState(item, "invalid");

  if (tag === "select") readOptions(/** @type {HTMLSelectElement} */ (el), item);
  else if (!SETS.valuelessInputTypes.has(field.type)) {
    setValue(
      el,
      item,
      field.files ? [...field.files].map((file) => file.name).join(", ") : field.value,
    );
    const placeholder = collapse(attr(el, "placeholder") ?? "");
    if (!field.value && item.name && !item.name.includes(placeholder))
      addDetail(item, "placeholder", placeholder);
    if (field.list) item.options = [...field.list.options].map((option) => collapse(option.value));
  }
}

/** @param {Element} el @param {Item} item @param {string} value */
export function setValue(el, item, value) {
  if (!isSecret(el)) item.value = value.toWellFormed();
  else
    [item.secret, item.value, item.purpose] = [
      true,
      value && "(hidden)",
      secretPurpose(el) || undefined,
    ];
}

/** @param {HTMLOptionElement} option */
export const optionLabel = (option) => collapse(option.label || option.text);

/** @param {HTMLSelectElement} select @param {Item} item */
function readOptions(select, item) {
  if (select.multiple) addState(item, "multiple");
  item.value = [...select.selectedOptions].map(optionLabel).join(", ");
  listOptions(select, item);
}

/** A combobox that a page draws in place of a select offers what that hidden select does.
 * @param {Element} el @param {Item} item */
export function borrowOptions(el, item) {
  const before = lineageOf(el, 4).map((outer) => outer.previousElementSibling);
  const select = before.find((other) => other && is(other, SELECTORS.replacedSelect));
  if (select) listOptions(/** @type {HTMLSelectElement} */ (select), item);
}

/** @param {HTMLSelectElement} select @param {Item} item */
function listOptions(select, item) {
  if (is(select, ":disabled")) return;
  const offered = [...select.options].filter((option) => !is(option, "[hidden], :disabled"));
  item.options = offered.map(optionLabel).filter(Boolean);
}

/** The value of a slider, spin button, meter or progress bar. @param {Element} el @param {Item} item */
export function readRange(el, item) {
  const value = aria(el, "aria-valuetext") ?? aria(el, "aria-valuenow") ?? attr(el, "value");
  if (value !== null) item.value = value;
  const max = aria(el, "aria-valuemax") ?? attr(el, "max");
  if (item.role === "slider") addDetail(item, "min", aria(el, "aria-valuemin"));
  if (item.role === "slider" || max !== "100") addDetail(item, "max", max);
}

const CHOSEN_CLASS = /(^|[\s_-])(active|selected|current)($|\s)|[a-z](Active|Selected)($|[\s_-])/;
const CHOSEN =
  "[data-state=active], [data-state=selected], [data-selected=true], [style*=background]";

/** Whether it may be drawn as the chosen one among its siblings, with no ARIA state to say so.
 * @param {Twin} twin */
export const looksChosen = (twin) =>
  (twin.marked ??= CHOSEN_CLASS.test(attr(twin.el, "class") ?? "") || is(twin.el, CHOSEN));

const MAY_BE_CHOSEN = /[_-](active|checked|current|selected)($|[\s_-])|[a-z](Active|Selected)/;
const LOOKS = /** @type {const} */ ([
  "color",
  "backgroundColor",
  "borderBottomColor",
  "fontWeight",
  "boxShadow",
]);

const NEAR_BOXES = 8;
const BOX_LEVELS = 4;

/** Where the links in use in the same place of the boxes around it are all `active`, that is all
 * that the word means. @param {Element} el */
function isMerelyEnabled(el) {
  if (!is(el, "a.active:not(.selected, .current)")) return false;
  const inUse = counterpartsOf(el).filter((link) => !is(link, ".disabled"));
  return inUse.length > 1 && inUse.every((link) => is(link, ".active"));
}

/** A link and those that lie as deep in the innermost repeated box. A cell keeps to its column.
 * @param {Element} link */
function counterpartsOf(link) {
  let path = "> a";
  for (const box of lineageOf(link, BOX_LEVELS + 1).slice(1)) {
    const row = is(box, "tr > td") && box.parentElement;
    const column = row ? [...row.children].indexOf(box) + 1 : 0;
    const boxes = column ? [box] : boxesNear(box);
    const links = boxes.flatMap((each) => all(each, `:scope ${path}`).slice(0, NEAR_BOXES));
    if (links.length > 1) return links;
    path = `> ${column ? `:nth-child(${column})` : "*"} ${path}`;
  }
  return [];
}

/** A box and the siblings of its kind on either side. @param {Element} box */
function boxesNear(box) {
  const near = [box];
  for (const way of /** @type {const} */ (["previousElementSibling", "nextElementSibling"]))
    for (let next = box[way], n = 0; next && n < NEAR_BOXES; next = next[way], n++) near.push(next);
  return near.filter((each) => tagOf(each) === tagOf(box));
}

/** A class such as `filter-active` may only name its element, so that must look different too.
 * @param {Twin} twin */
function isCalledChosen(twin) {
  const { el, style } = twin;
  if (twin.chosen === null) {
    const classes = attr(el, "class") ?? "";
    const plainly = PATTERNS.chosenClass.test(classes) || is(el, SELECTORS.chosenByData);
    twin.chosen = plainly
      ? "yes"
      : MAY_BE_CHOSEN.test(classes) && !/\bnot-/.test(classes)
        ? "perhaps"
        : "no";
  }
  if (twin.chosen !== "perhaps") return twin.chosen === "yes" && !isMerelyEnabled(el);
  const holder = is(el, "li > :only-child") ? el.closest("ul, ol") : parentOf(el);
  const others = holder
    ? all(holder, holder === parentOf(el) ? ":scope > *" : ":scope > li > *")
    : [];
  const alike = others
    .filter((other) => other !== el && mouldOf(other) === mouldOf(el))
    .slice(0, 3);
  const differs = (/** @type {Element} */ other) =>
    LOOKS.some((name) => getComputedStyle(other)[name] !== style[name]);
  const words = [...el.classList].filter((word) => MAY_BE_CHOSEN.test(word));
  const isOwn = (/** @type {string} */ word) => !alike.some((it) => it.classList.contains(word));
  return alike.length > 0 && words.some(isOwn) && alike.every(differs);
}

/** The list item or cell that holds nothing before a control, and so may bear its state.
 * @param {Twin} twin */
function wrapperOf(twin) {
  const parent = twin.parent ?? twinFor(parentOf(twin.el) ?? twin.el);
  return /^(li|td)$/.test(parent.tag) && !twin.el.previousElementSibling ? parent : twin;
}

/** Give the state `chosen` to what only a class or a data attribute shows to be so.
 * @param {Twin} twin @param {Item} item */
export function markChosen(twin, item) {
  const called = [twin, item.control ? wrapperOf(twin) : twin].find(isCalledChosen);
  if (!called || is(twin.el, SELECTORS.chosenByAria) || is(called.el, SELECTORS.chosenByAria))
    return;
  // In a list of options, "active" only means that the pointer or the keyboard is on it.
  const plainly = /^(option|menuitem)/.test(item.role) || !item.control;
  const selected = PATTERNS.selectedClass.test(attr(called.el, "class") ?? "");
  if (!plainly || selected || is(called.el, "[data-state]")) addState(item, "chosen");
}

/** Whether it is drawn as out of use, with no attribute to say so.
 * @param {Spot} spot @param {boolean} clickable whether it has no control's role */
export function looksDisabled({ twin, el, tag, style, sight, outer }, clickable) {
  if (tag === "button") return false;
  if (sight.barred) return true;
  const isCalled = (/** @type {Twin} */ { el: each }) =>
    PATTERNS.disabledClass.test(attr(each, "class") ?? "");
  if (isCalled(twin) || isCalled(wrapperOf(twin)))
    return !sight.pointer || style.pointerEvents === "none" || clickable;
  if (!clickable) return false;
  const parent = parentOf(el);
  const untouchable =
    style.pointerEvents === "none" && parent && getComputedStyle(parent).pointerEvents !== "none";
  // What is chosen may ignore the pointer only because it need not be chosen again.
  const isOff = untouchable && !outer.control && textOf(el).trim() !== "" && !isCalledChosen(twin);
  return isOff || is(el, SELECTORS.disabledByData);
}
