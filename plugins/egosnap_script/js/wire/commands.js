// The commands that a backend sends. Each takes plain data and answers with plain data.
import { aimAt, belongsTo, scrollTo, surfacesOf, throughFrame } from "../act/aim.js";
import {
  findOptions,
  focusOn,
  hasChosen,
  noteBeforeTyping,
  noteChange,
  readBack,
  replaceText,
  selectContent,
  setOptions,
  standBeside,
  stopNotingChange,
  whyNotEditable,
  whyNotFitting,
} from "../act/editing.js";
import { armGate, disarmGate, gateState, installGate } from "../act/gate.js";
import {
  catchChooser,
  chooserState,
  endTransfer,
  expectFiles,
  fileInput,
  simulateDrag,
  watchDrag,
} from "../act/transfers.js";
import { activity, startWatching, stopWatching } from "../act/watch.js";
import { wiringOf } from "../act/wiring.js";
import { brokenWitnesses, forgetReadings, readFromCapture } from "../act/witnesses.js";
import { boxOf, doc, elementAt, encloses, is, isInPage, lineageOf, tagOf } from "../dom/dom.js";
import { frameMatrix, mapBox, mapPoint, scrollPane } from "../dom/geometry.js";
import { documentIdentity, elementOf, handleOf } from "../dom/handles.js";
import { forgetLabels } from "../dom/labels.js";
import { adoptClosedRoot, openChannel } from "../dom/observed.js";
import { watchForSecrets } from "../dom/secrets.js";
import { captureDocument } from "../read/capture.js";
import { queryElements } from "../read/query.js";
import { isDisabled, optionLabel } from "../read/states.js";
import { asPatch, deflated, itemSent, toJson } from "./wire.js";
/** @import { Obstacle } from "../act/aim.js" */

/** @typedef {{notify?: (receipt: string) => void, roots?: ShadowRoot[]}} Extras the arguments that JSON cannot carry */
/** @typedef {{value: unknown, frames?: Element[], hosts?: Element[]}} Answer */

const NOT_A_SELECT = { obstacle: "unsuited", detail: "is not a select or combobox" };

/** @param {Element} el */
const addressOfElement = (el) => ({
  identity: documentIdentity(),
  lineage: lineageOf(el).map(handleOf),
});

/** @param {any} request @param {Extras} extras @returns {Answer} */
function answerCapture({ handle, around, geometry, probe, room }, { roots = [] }) {
  roots.forEach(adoptClosedRoot);
  forgetReadings();
  readFromCapture(null);
  watchForSecrets(document);
  if (!handle && !doc.documentElement) {
    const state = { url: doc.URL, loading: doc.readyState === "loading", observed: true };
    return { value: { identity: documentIdentity(), root: { role: "document" }, ...state } };
  }
  const root = handle ? elementOf(handle) : doc.documentElement;
  return root
    ? captureDocument(root, { geometry, probe, room, whole: !handle, around: elementOf(around) })
    : { value: { obstacle: "removed" } };
}

/** The other commands for the document as a whole. @type {Record<string, (request: any) => unknown>} */
const DOCUMENT_COMMANDS = {
  query({ scheme, body, handle }) {
    const scope = handle ? elementOf(handle) : null;
    try {
      const found = scope === undefined ? [] : queryElements(scheme, body, scope);
      return {
        identity: documentIdentity(),
        found: found.map((el) => lineageOf(el).map(handleOf)),
      };
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "SyntaxError" && scheme !== "xpath") throw error;
      return { malformed: true };
    }
  },
  watch() {
    // A dialog can keep a backend from disarming the gate of the action before.
    disarmGate();
    endTransfer();
    startWatching();
  },
  activity({ stop }) {
    if (stop) stopWatching();
    return activity();
  },
  receipt: ({ disarm }) => (disarm ? disarmGate() : gateState()),
  chooser: ({ count }) => chooserState(count),
  endTransfer,
  elementAt({ point }) {
    const el = elementAt(point.x, point.y);
    const inner =
      el && is(el, "iframe, frame, object") && mapPoint(frameMatrix(el).inverse(), point);
    return el ? { ...addressOfElement(el), inner } : {};
  },
  boxes({ handles }) {
    const boxes = /** @type {number[]} */ (handles).map((handle) => {
      const el = elementOf(handle);
      const box =
        el &&
        surfacesOf(el)
          .map(boxOf)
          .find(({ width, height }) => width > 1 && height > 1);
      return box ? [box.x, box.y, box.width, box.height] : null;
    });
    return { boxes };
  },
  viewport: () => ({ box: [scrollX, scrollY, innerWidth, innerHeight], ratio: devicePixelRatio }),
};

/** @param {Element} el @param {any} request @returns {Obstacle | null} */
function whyUnfit(el, { witnesses = [], needs = [] }) {
  const drawn = surfacesOf(el).length > 0;
  if (!drawn && needs.includes("visible")) return { obstacle: "hidden" };
  const [witness] = brokenWitnesses(el, witnesses);
  if (witness !== undefined) return { obstacle: "changed", witness };
  if (needs.includes("enabled") && (isDisabled(el) || is(el, "button:disabled *")))
    return { obstacle: "disabled" };
  return needs.includes("editable") ? whyNotEditable(el) : null;
}

/** Commands for one element, which has passed `whyUnfit`.
 * @type {Record<string, (el: Element, request: any, extras: Extras) => unknown>} */
const ELEMENT_COMMANDS = {
  verify: () => ({}),
  wiring: wiringOf,
  aim: (el, { needs, scroll }) => ({
    ...aimAt(el, { keyboard: !needs.includes("pointer"), scroll }),
    width: innerWidth,
  }),
  throughFrame: (el, { point }) => ({ ...throughFrame(el, point, point.width), width: innerWidth }),
  boxesThroughFrame(el, { boxes }) {
    const matrix = frameMatrix(el);
    return { boxes: boxes.map((/** @type {number[] | null} */ box) => box && mapBox(matrix, box)) };
  },
  scroll(el, { direction, amount }) {
    if (direction !== "into-view") return scrollPane(el, direction, amount);
    scrollTo(surfacesOf(el)[0] ?? el, "center");
    return {};
  },
  expectFiles(el) {
    if (is(el, "input[type=file]")) expectFiles(/** @type {HTMLInputElement} */ (el));
    else catchChooser();
  },
  watchDrag: (el, { start }) => watchDrag(el, start),
  simulateDrag(el, { start, onto, end }) {
    const source = lineageOf(el).find((outer) => is(outer, "[draggable=true]")) ?? el;
    const destination = elementOf(onto);
    return destination
      ? { dropped: simulateDrag(source, start, destination, end) }
      : { obstacle: "moving" };
  },
  shield(_el, _request, { notify }) {
    armGate({ target: null, witnesses: [], ends: [], keys: 0, notify });
  },
  armPointer(el, { witnesses, ends, point }, { notify }) {
    const hit = elementAt(point.x, point.y);
    if (!belongsTo(hit, el) && !(ends.includes("pointermove") && encloses(el, hit)))
      return { obstacle: "moving" };
    // A select opens its popup on the press, and the page never sees the release.
    armGate({
      target: el,
      witnesses,
      ends: tagOf(el) === "select" ? ["mousedown", ...ends] : ends,
      keys: 0,
      notify,
    });
    return {};
  },
  armKeys(el, { witnesses, keys, focus, replace }, { notify }) {
    if (focus && !focusOn(el, true)) return { obstacle: "unfocusable" };
    if (replace) selectContent(el);
    if (focus) noteBeforeTyping(el);
    armGate({ target: el, witnesses, ends: [], keys, notify });
    return {};
  },
  insert(el, request) {
    const unfitting = whyNotFitting(el, request.text);
    if (unfitting) return unfitting;
    if (!focusOn(el)) return { obstacle: "unfocusable" };
    // The page's focus handler has run since the first check.
    return whyUnfit(el, request) ?? { typed: replaceText(el, request.text) };
  },
  readBack: (el, { text, typed }) => readBack(el, text, typed),
  choose(el, { labels, witnesses }, { notify }) {
    if (tagOf(el) !== "select") return NOT_A_SELECT;
    const select = /** @type {HTMLSelectElement} */ (el);
    const options = findOptions(select, labels);
    if (!Array.isArray(options)) return options;
    if (hasChosen(select, options)) return {};
    const index = select.selectedIndex;
    const key = focusOn(el) && standBeside(select, options[0]);
    if (key) noteChange(select);
    if (key) armGate({ target: el, witnesses, ends: [], keys: 1, notify });
    else setOptions(select, options);
    return key ? { key, previous: index, beside: select.selectedIndex } : {};
  },
  finishChoice(el, { labels, pressed, previous, beside }) {
    const select = /** @type {HTMLSelectElement} */ (el);
    const options = findOptions(select, labels);
    if (stopNotingChange() || select.selectedIndex !== beside) return {};
    // The key was refused by the gate, or the page keeps keys from its select.
    select.selectedIndex = previous;
    if (pressed && Array.isArray(options)) setOptions(select, options);
    return {};
  },
  readChoice(el, { labels }) {
    if (tagOf(el) !== "select") return NOT_A_SELECT;
    const select = /** @type {HTMLSelectElement} */ (el);
    const options = findOptions(select, labels);
    const same = Array.isArray(options) && hasChosen(select, options);
    return {
      verdict: same ? "same" : "different",
      value: [...select.selectedOptions].map(optionLabel).join(", "),
    };
  },
};

/** @param {any} request @param {Extras} extras @returns {Answer} */
function answer(request, extras) {
  const { command, identity, handle } = request;
  // This also makes it harmless that Firefox may run a call again in the next document.
  if (identity && identity !== documentIdentity()) return { value: { obstacle: "navigated" } };
  forgetLabels();
  if (command === "capture") return answerCapture(request, extras);
  if (Object.hasOwn(DOCUMENT_COMMANDS, command))
    return { value: DOCUMENT_COMMANDS[command](request) };
  const el = elementOf(handle);
  if (!el) return { value: { obstacle: "removed" } };
  return { value: whyUnfit(el, request) ?? ELEMENT_COMMANDS[command](el, request, extras) };
}

/** Set up in a document. @param {string} channel the name of the preload script's events, if it runs */
export function install(channel) {
  openChannel(channel);
  watchForSecrets(document);
  installGate();
  return {
    elementOf,
    fileInput,
    expectFiles,
    /** @param {Element} el */
    addressOf: (el) => JSON.stringify(isInPage(el) ? addressOfElement(el) : {}),
    /** @param {string} json @param {Extras} extras
     * @returns {[string, Element[], Element[]] | Promise<[string, Element[], Element[]]>} */
    run(json, extras = {}) {
      const request = JSON.parse(json);
      const { value = {}, frames = [], hosts = [] } = answer(request, extras);
      const text = toJson(
        "held" in request ? asPatch(/** @type {any} */ (value), request.held) : value,
      );
      if ("held" in request && !request.handle && !request.around) readFromCapture(itemSent);
      const short = !request.deflate || text.length < request.deflate;
      if (short || !("toBase64" in Uint8Array.prototype)) return [text, frames, hosts];
      return deflated(text).then((packed) => [packed, frames, hosts]);
    },
  };
}
