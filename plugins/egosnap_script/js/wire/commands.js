// The commands that a backend sends. Each takes plain data and answers with plain data.
import { endDrag, scriptDragEnd, scriptDragStart, scriptDragTo } from "../act/dragging.js";
import { disarmGate, gateState, installGate } from "../act/gate.js";
import { surfacesOf } from "../act/reach.js";
import { endWheel, wheelState } from "../act/scrolling.js";
import { sortingPoint, sortingResult, sortingState } from "../act/sorting.js";
import { chooserState, endTransfer, expectFiles, fileInput } from "../act/transfers.js";
import { activity, startWatching, stopWatching } from "../act/watch.js";
import { forgetReadings, readFromCapture } from "../act/witnesses.js";
import { boxOf, doc, elementAt, is, isInPage, lineageOf } from "../dom/dom.js";
import { forgetGenerated } from "../dom/generated.js";
import { frameMatrix, mapPoint } from "../dom/geometry.js";
import { documentIdentity, elementOf, handleOf } from "../dom/handles.js";
import { forgetLabels } from "../dom/labels.js";
import { adoptClosedRoot, openChannel } from "../dom/observed.js";
import { watchForSecrets } from "../dom/secrets.js";
import { lookOf, otherLooks } from "../drawn/looks.js";
import { captureDocument } from "../read/capture.js";
import { queryElements } from "../act/query.js";
import { ELEMENT_COMMANDS, whyUnfit } from "./input.js";
import { asPatch, deflated, itemSent, toJson } from "./wire.js";
/** @import { Extras } from "./input.js" */

/** @typedef {{value: unknown, frames?: Element[], hosts?: Element[]}} Answer */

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

/** The box through which a person reaches an element. @param {Element} el */
const reachedBox = (el) =>
  surfacesOf(el)
    .map(boxOf)
    .find(({ width, height }) => width > 1 && height > 1);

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
    endDrag();
    endWheel();
    startWatching();
  },
  activity({ stop }) {
    if (stop) stopWatching();
    return activity();
  },
  receipt: ({ disarm }) => (disarm ? disarmGate() : gateState()),
  chooser: ({ count }) => chooserState(count),
  endTransfer,
  selection: () => ({ text: String(getSelection()) }),
  wheelState,
  endWheel,
  sortingPoint: ({ depth }) => sortingPoint(depth),
  sortingState,
  sortingResult,
  scriptDragStart: ({ point }) => ({ begun: scriptDragStart(point) }),
  scriptDragTo: ({ point }) => scriptDragTo(point),
  scriptDragEnd: ({ point, drop }) => scriptDragEnd(point, drop),
  endDrag,
  elementAt({ point }) {
    const el = elementAt(point.x, point.y);
    const inner =
      el && is(el, "iframe, frame, object") && mapPoint(frameMatrix(el).inverse(), point);
    return el ? { ...addressOfElement(el), inner } : {};
  },
  boxes({ handles }) {
    const boxes = /** @type {number[]} */ (handles).map((handle) => {
      const el = elementOf(handle);
      const box = el && reachedBox(el);
      return box ? [box.x, box.y, box.width, box.height] : null;
    });
    return { boxes };
  },
  looks({ handles, within, others, blocked }) {
    const known = /** @type {number[]} */ (handles).flatMap((handle) => elementOf(handle) ?? []);
    const root = elementOf(within) ?? doc.documentElement;
    const own = known.map((el) => lookOf(el, reachedBox(el)));
    return { looks: [...own, ...otherLooks(root, new Set(known), blocked, others)] };
  },
  viewport: () => ({ box: [scrollX, scrollY, innerWidth, innerHeight], ratio: devicePixelRatio }),
};

/** @param {any} request @param {Extras} extras @returns {Answer} */
function answer(request, extras) {
  const { command, identity, handle } = request;
  // This also makes it harmless that Firefox may run a call again in the next document.
  if (identity && identity !== documentIdentity()) return { value: { obstacle: "navigated" } };
  forgetLabels();
  forgetGenerated();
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
