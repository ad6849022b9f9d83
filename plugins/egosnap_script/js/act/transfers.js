// Following files into an input.
import { collectNotes, standInFor } from "../dom/observed.js";

/** @type {{input?: HTMLInputElement, received?: string[]}} */
let transfer = {};
let listeners = new AbortController();

/** @param {EventTarget} target @param {string} type @param {(event: Event) => void} listener */
function listenDuringTransfer(target, type, listener) {
  target.addEventListener(type, listener, { capture: true, signal: listeners.signal });
}

export function endTransfer() {
  const { received } = transfer;
  listeners.abort();
  [transfer, listeners] = [{}, new AbortController()];
  return { received };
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
  standInFor("picker", listeners.signal);
  listenDuringTransfer(window, "click", (event) => {
    const origin = event.composedPath()[0];
    if (!(origin instanceof HTMLInputElement) || origin.type !== "file") return;
    event.preventDefault();
    expectFiles(origin);
  });
}

/** @param {number} count
 * @returns {{waiting?: boolean, picker?: boolean, problem?: string, held?: string[]}} */
export function chooserState(count) {
  const { input } = transfer;
  if (!input) return { waiting: true, picker: "showOpenFilePicker" in window && !collectNotes() };
  return count > 1 && !input.multiple
    ? { problem: `takes one file, not ${count}` }
    : { held: namesIn(input) };
}
