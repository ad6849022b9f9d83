// The gate: as input arrives, check that it reaches the element and the record that the caller
// saw. Cancel it if not, and keep a receipt either way.
import { belongsTo } from "./aim.js";
import {
  attr,
  boxOf,
  closedRoots,
  doc,
  elementAt,
  encloses,
  focusedElement,
  is,
  isRendered,
  lineageOf,
  parentOf,
  tagOf,
  textOf,
} from "../dom/dom.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { forgetLabels } from "../dom/labels.js";
import { collectNotes, listening, listeningForPress } from "../dom/observed.js";
import { afterPress, beforeFurtherKeys, excusePress, excuseTyping, stillHolds } from "./excuses.js";
import { brokenWitnesses, forgetReadings, readFromCapture } from "./witnesses.js";

/** @typedef {import("./witnesses.js").Witness} Witness */
/**
 * @typedef {object} Press how the target stood when it was pressed
 * @property {DOMRect} box
 * @property {Element | null} list
 * @property {boolean} clickOnly whether the press is known not to be what works it
 * @property {boolean} [displaced] whether it has since left the pointer
 */
/**
 * @typedef {object} Gate
 * @property {Element | null} target null in the frames around the target's, where all input is astray
 * @property {Witness[]} witnesses
 * @property {string[]} ends the events that complete the input
 * @property {number} keys how many keys are still to come
 * @property {"waiting" | "begun" | "arrived" | "refused" | "interrupted"} status
 * @property {boolean} [moved] whether a key that moves the focus has been sent
 * @property {Press} [press]
 * @property {Map<number, number>} [counts] how many parts each holder of `near` had at the press
 * @property {boolean} hovered whether the pointer has been seen on the target
 * @property {number} expires a gate that its backend forgot must not block the page for good
 * @property {((receipt: string) => void) | undefined} notify tells the backend at once, in case the page goes
 */

const POINTER_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const PRESS_HANDLERS = "[onmousedown], [onmouseup], [onpointerdown], [onpointerup]";
const CLICK_BY_DEFAULT = `[onclick], a[href], [type=checkbox], [type=radio],
  form :is([type=submit], button:not([type]))`;
const KEY_EVENTS = ["keydown", "keypress", "keyup"];
const MODIFIER_KEYS = new Set(["Alt", "Control", "Meta", "Shift"]);

/** @type {Gate | null} */
let gate = null;

/** Listen early, so as to come before the page's own listeners. Repeating it does no harm. */
export function installGate() {
  for (const type of [...POINTER_EVENTS, ...KEY_EVENTS, "pointermove"])
    addEventListener(type, onInput, true);
}

/** @param {Pick<Gate, "target" | "witnesses" | "ends" | "keys" | "notify">} settings */
export function armGate(settings) {
  installGate();
  gate = {
    ...settings,
    status: "waiting",
    hovered: false,
    expires: performance.now() + 30_000 + 50 * settings.keys,
  };
}

export const gateState = () => ({
  status: gate?.status ?? "waiting",
  hovered: gate?.hovered ?? false,
  unclicked: Boolean(
    gate?.press?.clickOnly && (gate.status === "interrupted" || gate.press.displaced),
  ),
});

export function disarmGate() {
  const state = gateState();
  gate = null;
  forgetReadings();
  return state;
}

/** @param {Gate} armed @param {Gate["status"]} status */
function report(armed, status) {
  if (armed.status === status) return;
  armed.status = status;
  // Chromium fetches one message at a time, and a dialog or a navigation can get in before a second.
  if (status !== "begun") armed.notify?.(status);
}

/** @param {Event} event */
function onInput(event) {
  const armed = gate;
  if (event.type !== "pointermove") readFromCapture(null);
  if (!armed || !event.isTrusted || armed.status === "arrived" || performance.now() > armed.expires)
    return;
  forgetLabels();
  if (event.type === "pointermove") return onMove(armed, /** @type {MouseEvent} */ (event));
  const stopped = armed.status === "refused" || armed.status === "interrupted";
  if (!stopped && admits(armed, event)) return;
  if (!stopped) report(armed, armed.status === "waiting" ? "refused" : "interrupted");
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Gate} armed @param {MouseEvent} event */
function onMove(armed, event) {
  const { target } = armed;
  const origin = originOf(event);
  armed.hovered = Boolean(target && (belongsTo(origin, target) || encloses(target, origin)));
  if (
    target &&
    armed.hovered &&
    armed.ends.includes(event.type) &&
    !brokenWitnesses(target, armed.witnesses).length
  ) {
    report(armed, "arrived");
  }
}

/** The event's path stops at the host of a closed root. @param {MouseEvent} event */
function originOf(event) {
  const origin = /** @type {Element} */ (event.composedPath()[0]);
  return closedRoots.has(origin) ? elementAt(event.clientX, event.clientY) : origin;
}

/** @param {Gate} armed @param {Event} event */
function admits(armed, event) {
  const { target } = armed;
  // The modifiers of a click go to wherever the keyboard happens to be.
  const modifier = MODIFIER_KEYS.has(/** @type {KeyboardEvent} */ (event).key);
  if (modifier && (!target || armed.ends.length)) return true;
  if (!target) return false;
  return KEY_EVENTS.includes(event.type)
    ? admitsKey(armed, target, /** @type {KeyboardEvent} */ (event))
    : admitsPointer(armed, target, /** @type {MouseEvent} */ (event));
}

/** @param {Gate} armed @param {Element} target @param {KeyboardEvent} event */
function admitsKey(armed, target, event) {
  if (event.type !== "keydown") return true;
  const focused = focusedElement();
  // Typing may move on by Tab or Enter, or through the boxes of a one-time code.
  const twin = focused && focused !== target && isNextBox(focused, target);
  const handedOn = armed.status === "begun" && (twin || (armed.moved && focused !== target));
  if (!handedOn && (!encloses(target, focused) || brokenWitnesses(target, armed.witnesses).length))
    return false;
  if (MODIFIER_KEYS.has(event.key) && armed.keys > 0) return true;
  armed.moved ||= event.key === "Tab" || event.key === "Enter";
  report(armed, --armed.keys > 0 ? "begun" : "arrived");
  if (armed.keys > 0) {
    beforeFurtherKeys(armed, target);
    addEventListener("input", () => excuseTyping(armed, target), { once: true });
  }
  return true;
}

/** Whether a field continues another: one of its kind, beside it on its line.
 * @param {Element} next @param {Element} field */
function isNextBox(next, field) {
  const [one, other] = [boxOf(next), boxOf(field)];
  const alike = is(next, "input") && attr(next, "type") === attr(field, "type");
  return (
    alike &&
    Math.abs(one.top - other.top) < 4 &&
    encloses(lineageOf(field)[3] ?? doc.documentElement, next)
  );
}

/** @param {Gate} armed @param {Element} target @param {MouseEvent} event */
function admitsPointer(armed, target, event) {
  const origin = originOf(event);
  const stillThere = () =>
    target.isConnected && belongsTo(elementAt(event.clientX, event.clientY), target);
  // An element that captured the pointer gets the release in the target's stead.
  const captured = armed.status === "begun" && origin && encloses(origin, target) && stillThere();
  if (!(belongsTo(origin, target) || captured) || !stillHolds(armed, target)) return false;
  // The browser's own menu cannot be read, and would keep later input from the page.
  if (event.type === "contextmenu") afterHandlers(event, () => event.preventDefault());
  report(armed, armed.ends.includes(event.type) ? "arrived" : "begun");
  if (armed.status === "begun") {
    if (!armed.press) afterPress(armed, target);
    const press = (armed.press ??= {
      box: boxOf(target),
      list: listAround(target, armed),
      clickOnly: armed.ends.join() === "click" && actsOnClick(target, origin),
    });
    afterHandlers(event, () => {
      // The second half of a double click must not go to whatever the first put in its place.
      if (armed.ends.includes("dblclick")) return excusePress(armed, target, handleOf(target));
      // A menu that opens on the press covers its own button, and the click has done its work.
      press.displaced = !stillThere() && isDisplaced(target, press, event);
      const done = !stillThere() && !press.displaced;
      if (done || is(target, ":disabled")) report(armed, "arrived");
      else if (target.isConnected) excusePress(armed, target);
    });
  }
  return true;
}

/** Whether a control is known to do its work on the click, and to have no listener for the press.
 * @param {Element} target @param {Element | null} origin the part of it that is being pressed */
function actsOnClick(target, origin) {
  if (!collectNotes()) return false;
  const parts = lineageOf(origin).filter((el) => encloses(target, el));
  const pressed = (/** @type {Element} */ el) =>
    listeningForPress.has(el) || is(el, PRESS_HANDLERS);
  return !parts.some(pressed) && (listening.has(target) || is(target, CLICK_BY_DEFAULT));
}

/** What holds the record or dialog that `target` is a part of. @param {Element} target @param {Gate} armed */
function listAround(target, { witnesses }) {
  const record = elementOf(witnesses.find(([, aspect]) => aspect === "around")?.[0] ?? 0);
  const part = record && record !== target && !is(target, "[role=option], [role^=menuitem]");
  return part && !is(record, "dialog, [role$=dialog]") ? parentOf(record) : null;
}

/** Whether a target left the pointer without its click: it was pushed aside, drawn anew, or
 * dropped from a list that is still there.
 * @param {Element} target @param {Press} press @param {MouseEvent} event */
function isDisplaced(target, { box, list }, { clientX, clientY }) {
  const { x, y, width } = boxOf(target);
  if (target.isConnected) return width > 0 && Math.hypot(x - box.x, y - box.y) > 4;
  if (list?.isConnected && isRendered(list) && textOf(list).trim()) return true;
  return lineageOf(elementAt(clientX, clientY)).some(
    (el) => tagOf(el) === tagOf(target) && textOf(el) === textOf(target),
  );
}

/** Run `then` when the page's handlers are done with an event, and before any timer can fire.
 * @param {Event} event @param {() => void} then */
function afterHandlers(event, then) {
  const path = event.composedPath();
  /** @param {Event} seen */
  function onLast(seen) {
    if (seen === event && !seen.cancelBubble && seen.currentTarget !== window) return;
    for (const node of path)
      EventTarget.prototype.removeEventListener.call(node, event.type, onLast);
    if (seen === event) then();
  }
  for (const node of path) EventTarget.prototype.addEventListener.call(node, event.type, onLast);
}
