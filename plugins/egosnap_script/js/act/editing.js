// Putting values into fields, and reading back what they took.
import TABLES from "../tables.json" with { type: "json" };
import { attr, doc, encloses, focusedElement, is, lineageOf, tagOf } from "../dom/dom.js";
import { aria } from "../dom/observed.js";
import { isSecret } from "../dom/secrets.js";
import { collapse, essence } from "../dom/text.js";
import { optionLabel } from "../read/states.js";
import { isReformatted } from "./reformatting.js";
/** @import { Obstacle } from "./aim.js" */

// No text can be inserted into these, so their value is set, as a picker would set it.
const PICKED_TYPES = new Map([
  ["date", "YYYY-MM-DD"],
  ["time", "HH:MM"],
  ["datetime-local", "YYYY-MM-DDTHH:MM"],
  ["month", "YYYY-MM"],
  ["week", "YYYY-Www"],
  ["color", "#rrggbb"],
  ["range", "a number within its range and steps"],
]);
const UNTYPED = new Set([...TABLES.valuelessInputTypes, "file", "hidden"]);

/** @param {Element} el */
const isTextField = (el) =>
  tagOf(el) === "textarea" ||
  (tagOf(el) === "input" && !UNTYPED.has(/** @type {HTMLInputElement} */ (el).type));

/** @param {Element} el @returns {Obstacle | null} */
export function whyNotEditable(el) {
  const field = /** @type {HTMLInputElement} */ (el);
  if (field.readOnly || aria(el, "aria-readonly") === "true") return { obstacle: "readonly" };
  return isTextField(el) || field.isContentEditable
    ? null
    : { obstacle: "unsuited", detail: "is not a text field" };
}

/** Give `el` the keyboard. @param {Element} el @param {boolean} atEnd put the caret after its text */
export function focusOn(el, atEnd = false) {
  if (encloses(el, focusedElement())) return true;
  const field = /** @type {HTMLInputElement} */ (el);
  const host =
    field.isContentEditable &&
    lineageOf(el).findLast((outer) => /** @type {HTMLElement} */ (outer).isContentEditable);
  /** @type {HTMLElement} */ (host || el).focus?.({ preventScroll: true });
  if (atEnd && isTextField(el)) {
    const { value } = field;
    // An email or number field has no selection to set, but a new value puts the caret at its end.
    if (field.selectionEnd !== null) field.setSelectionRange(value.length, value.length);
    else if (value) [field.value, field.value] = ["", value];
  } else if (atEnd && host) getSelection()?.collapse(el, el.childNodes.length);
  return encloses(host || el, focusedElement());
}

/** @param {Element} el */
export function selectContent(el) {
  if (isTextField(el)) /** @type {HTMLInputElement} */ (el).select();
  else getSelection()?.selectAllChildren(el);
}

/** @param {Element} el */
function announceChange(el) {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Why a field cannot hold `text`, found out before its value is touched.
 * @param {Element} el @param {string} text @returns {Obstacle | null} */
export function whyNotFitting(el, text) {
  if (!isTextField(el)) return null;
  const { type, maxLength } = /** @type {HTMLInputElement} */ (el);
  const wanted = PICKED_TYPES.get(type) ?? (type === "number" ? "a number" : "");
  if (wanted && text) {
    const trial = doc.createElement("input");
    for (const name of ["type", "min", "max", "step"])
      trial.setAttribute(name, attr(el, name) ?? "");
    trial.value = text;
    const taken =
      type === "range"
        ? Number(trial.value) === Number(text)
        : type === "color"
          ? trial.value === text.toLowerCase()
          : trial.value;
    return taken ? null : { obstacle: "rejected", detail: `takes ${wanted}` };
  }
  if (maxLength >= 0 && text.length > maxLength) {
    return {
      obstacle: "rejected",
      detail: `takes at most ${maxLength} characters, not ${text.length}`,
    };
  }
  return type !== "textarea" && /[\r\n]/.test(text)
    ? { obstacle: "rejected", detail: "takes one line only" }
    : null;
}

/** Replace the content of the focused `el`. The browser fires a trusted `input` event.
 * @param {Element} el @param {string} text @returns {boolean} whether it was text that was inserted */
export function replaceText(el, text) {
  const field = /** @type {HTMLInputElement} */ (el);
  if (PICKED_TYPES.has(field.type)) {
    // The prototype's setter goes round the value tracker of a framework in the same realm.
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(el, text);
    announceChange(el);
    return false;
  }
  selectContent(el);
  if (!text && isTextField(el) && !field.value && !field.validity.badInput) return true;
  // execCommand fires no beforeinput, on which an editor with a model of its own depends.
  const inputType = text ? "insertText" : "deleteContentBackward";
  const init = { inputType, data: text || null, bubbles: true, cancelable: true, composed: true };
  if (!isTextField(el)) {
    doc.dispatchEvent(new Event("selectionchange"));
    if (!el.dispatchEvent(new InputEvent("beforeinput", init))) return true;
  }
  doc.execCommand(text ? "insertText" : "delete", false, text);
  return true;
}

/** @type {WeakMap<Element, string>} */
const beforeTyping = new WeakMap();

/** @param {Element} el */
const contentOfField = (el) =>
  isTextField(el)
    ? /** @type {HTMLInputElement} */ (el).value
    : /** @type {HTMLElement} */ (el).innerText;

/** @param {Element} el */
export const noteBeforeTyping = (el) => void beforeTyping.set(el, contentOfField(el) ?? "");

/** How what a field holds compares with what it was given.
 * @param {Element} el @param {string} given @param {boolean} typed whether it was
 * added to the old value, and did not replace it */
export function readBack(el, given, typed) {
  const plain = isTextField(el);
  const held = contentOfField(el);
  const same = plain ? held === given.replace(/\r\n?/g, "\n") : collapse(held) === collapse(given);
  let verdict = same ? "same" : isReformatted(given, held) ? "reformatted" : "different";
  if (typed) {
    // The page may have sent the keyboard, and the rest of the text, on to the next field.
    const moved =
      !encloses(el, focusedElement()) && essence(given).startsWith(essence(held).slice(-1));
    const took = held !== beforeTyping.get(el) && (essence(held).includes(essence(given)) || moved);
    verdict = took ? "same" : "different";
  }
  return { verdict, value: isSecret(el) ? null : plain ? held : held.trim() };
}

/** The options with these labels, or else these values.
 * @param {HTMLSelectElement} select @param {string[]} labels @returns {HTMLOptionElement[] | Obstacle} */
export function findOptions(select, labels) {
  if (labels.length !== 1 && !select.multiple)
    return { obstacle: "rejected", detail: "takes exactly one option" };
  /** @type {((option: HTMLOptionElement, label: string) => boolean)[]} */
  const tests = [
    (option, label) => optionLabel(option) === collapse(label),
    (option, label) => option.value === label,
    (option, label) => optionLabel(option).toLowerCase() === collapse(label).toLowerCase(),
  ];
  const chosen = [];
  for (const label of labels) {
    const matching =
      tests
        .map((test) => [...select.options].filter((option) => test(option, label)))
        .find((some) => some.length) ?? [];
    const enabled = matching.filter((option) => !is(option, ":disabled"));
    if (!enabled.length)
      return { obstacle: matching.length ? "disabled-option" : "no-option", detail: label };
    if (new Set(enabled.map((option) => option.value)).size > 1)
      return { obstacle: "many-options", detail: label };
    chosen.push(enabled[0]);
  }
  return chosen;
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} options */
export const hasChosen = (select, options) =>
  [...select.options].every((option) => option.selected === options.includes(option));

/** Move silently to the option beside the wanted one, so that one real arrow key chooses it and the
 * page sees one trusted change.
 * @param {HTMLSelectElement} select @param {HTMLOptionElement} option @returns {string} the key, if one will do */
export function standBeside(select, option) {
  // On macOS an arrow key opens the popup.
  if (select.multiple || select.length < 2 || option.hidden || navigator.platform.startsWith("Mac"))
    return "";
  select.selectedIndex = option.index ? option.index - 1 : 1;
  return option.index ? "ArrowDown" : "ArrowUp";
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement[]} options */
export function setOptions(select, options) {
  for (const option of select.options) option.selected = options.includes(option);
  announceChange(select);
}

/** @type {{changed: boolean, listener: AbortController} | null} */
let choice = null;

/** Note whether a select reports a change, which the page may then undo. @param {Element} select */
export function noteChange(select) {
  const noted = { changed: false, listener: new AbortController() };
  choice = noted;
  const options = { capture: true, signal: noted.listener.signal };
  select.addEventListener("input", () => (noted.changed = true), options);
}

/** @returns {boolean} whether it did */
export function stopNotingChange() {
  choice?.listener.abort();
  return choice?.changed ?? false;
}
