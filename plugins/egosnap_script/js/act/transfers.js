// Following files into an input, and a drag to its drop.
import { all, closest, elementAt, encloses, is, lineageOf } from "../dom/dom.js";
/** @import { Point } from "../dom/geometry.js" */

/** @type {{input?: HTMLInputElement, received?: string[], dragging?: boolean, dropped?: boolean}} */
let transfer = {};
let listeners = new AbortController();

/** @param {EventTarget} target @param {string} type @param {(event: Event) => void} listener */
function listenDuringTransfer(target, type, listener) {
  target.addEventListener(type, listener, { capture: true, signal: listeners.signal });
}

export function endTransfer() {
  const { received, dragging, dropped } = transfer;
  listeners.abort();
  [transfer, listeners] = [{}, new AbortController()];
  return { received, dragging, dropped };
}

/** @param {HTMLInputElement} input */
const namesIn = (input) => [...(input.files ?? [])].map((file) => file.name);

/** The input that is to get the files, even one that is not in the document. */
export const fileInput = () => transfer.input;

/** Note what an input receives, before the page's own handler can empty it again.
 * @param {HTMLInputElement} input */
export function expectFiles(input) {
  transfer.input = input;
  for (const type of ["input", "change"]) {
    listenDuringTransfer(input, type, () => (transfer.received ??= namesIn(input)));
  }
}

/** Keep the browser's own chooser from opening, and take the input that asked for it. */
export function catchChooser() {
  listenDuringTransfer(window, "click", (event) => {
    const origin = event.composedPath()[0];
    if (!(origin instanceof HTMLInputElement) || origin.type !== "file") return;
    event.preventDefault();
    expectFiles(origin);
  });
}

/** @param {number} count @returns {{waiting?: boolean, problem?: string, held?: string[]}} */
export function chooserState(count) {
  const { input } = transfer;
  if (!input) return { waiting: true };
  return count > 1 && !input.multiple
    ? { problem: `takes one file, not ${count}` }
    : { held: namesIn(input) };
}

/** Follow a drag, and say whether the browser itself would make it.
 * @param {Element} destination @param {Point} start */
export function watchDrag(destination, start) {
  listenDuringTransfer(window, "dragstart", (event) =>
    queueMicrotask(() => (transfer.dragging = !event.defaultPrevented)),
  );
  listenDuringTransfer(window, "drop", (event) => {
    const origin = /** @type {Element} */ (event.composedPath()[0]);
    // A sortable list moves the dragged item under the pointer, in its neighbour's place.
    transfer.dropped =
      encloses(destination, origin) ||
      lineageOf(origin).some(
        (el) => el.parentNode === destination.parentNode && is(el, "[draggable=true]"),
      );
  });
  return { native: Boolean(closest(elementAt(start.x, start.y), "[draggable=true]")) };
}

/** Under automation Firefox starts a native drag and never drops it, so there its events are made here.
 * @param {Element} source @param {Point} from @param {Element} destination @param {Point} to */
export function simulateDrag(source, from, destination, to) {
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    dataTransfer: new DataTransfer(),
  };
  /** @param {Element} el @param {string} type @param {Point} point */
  const fire = (el, type, { x, y }) =>
    el.dispatchEvent(new DragEvent(type, { ...init, clientX: x, clientY: y }));
  if (!fire(source, "dragstart", from)) return false;
  const hit = elementAt(to.x, to.y);
  const over =
    hit && (hit === destination || all(destination, "*").includes(hit)) ? hit : destination;
  fire(over, "dragenter", to);
  const accepted = !fire(over, "dragover", to);
  fire(over, accepted ? "drop" : "dragleave", to);
  fire(source, "dragend", to);
  return accepted;
}
