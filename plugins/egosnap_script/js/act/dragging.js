// Following a drag, and making its events where a browser under automation would never drop it.
import { elementAt, encloses, lineageOf } from "../dom/dom.js";
/** @import { Point } from "../dom/geometry.js" */

/**
 * @typedef {object} Carried
 * @property {Element} destination
 * @property {Event} [press]
 * @property {Event} [start] the `dragstart`, if it is an HTML drag
 * @property {Element} [droppedOn]
 * @property {{data: DataTransfer, source: Element, over?: Element, accepted?: boolean}} [scripted]
 * @property {AbortController} listeners
 */
/** @type {Carried | null} */
let carried = null;

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.composedPath()[0]);

/** @param {Element} destination */
export function watchDrag(destination) {
  endDrag();
  /** @type {Carried} */
  const noted = { destination, listeners: new AbortController() };
  carried = noted;
  const options = { capture: true, signal: noted.listeners.signal };
  addEventListener("mousedown", (event) => (noted.press = event), options);
  addEventListener("dragstart", (event) => (noted.start = event), options);
  addEventListener("drop", (event) => (noted.droppedOn = targetOf(event)), options);
}

/** Stop following. @returns {{dragging?: boolean, dropped?: boolean}} */
export function endDrag() {
  if (!carried) return {};
  const { destination, start, droppedOn, listeners } = carried;
  listeners.abort();
  carried = null;
  const dragging = start !== undefined && !start.defaultPrevented;
  // A zone may redraw its content, or lay a hint over it, as a drag comes in.
  const there = droppedOn && (encloses(destination, droppedOn) || encloses(droppedOn, destination));
  return { dragging, dropped: Boolean(there || (droppedOn && !droppedOn.isConnected)) };
}

/** @param {Element} el @param {string} type @param {Point} point @returns {boolean} if cancelled */
function fireDrag(el, type, { x, y }) {
  const init = { bubbles: true, cancelable: true, composed: true, clientX: x, clientY: y };
  return !el.dispatchEvent(new DragEvent(type, { ...init, dataTransfer: carried?.scripted?.data }));
}

/** Begin an HTML drag by script, if the press that has just landed would begin one.
 * @param {Point} point @returns {boolean} whether it did */
export function scriptDragStart(point) {
  const isDraggable = (/** @type {Element} */ el) => /** @type {HTMLElement} */ (el).draggable;
  const source = lineageOf(elementAt(point.x, point.y)).find(isDraggable);
  if (!carried?.press || carried.press.defaultPrevented || !source) return false;
  carried.scripted = { data: new DataTransfer(), source };
  if (fireDrag(source, "dragstart", point)) carried.scripted = undefined;
  else source.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true, composed: true }));
  return carried.scripted !== undefined;
}

/** @param {Point} point */
export function scriptDragTo(point) {
  const scripted = carried?.scripted;
  const over = elementAt(point.x, point.y);
  if (!scripted || !over) return;
  fireDrag(scripted.source, "drag", point);
  if (over !== scripted.over) {
    fireDrag(over, "dragenter", point);
    if (scripted.over) fireDrag(scripted.over, "dragleave", point);
  }
  [scripted.over, scripted.accepted] = [over, fireDrag(over, "dragover", point)];
}

/** @param {Point} point @param {boolean} drop false to call it off */
export function scriptDragEnd(point, drop) {
  const { source, over, accepted } = carried?.scripted ?? {};
  if (over) fireDrag(over, drop && accepted ? "drop" : "dragleave", point);
  if (source) fireDrag(source, "dragend", point);
  // The button is still down, and its release is no click.
  for (const type of ["pointerup", "mouseup", "click"]) {
    const swallow = (/** @type {Event} */ event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(type, swallow, { capture: true, signal: carried?.listeners.signal });
  }
}
