// What a document does while an action settles: egosnap.backend.Activity.
import { animationsIn, changes } from "../act/aim.js";
import { inputSeen } from "../act/gate.js";
import { all, attr, boxOf, doc, first, is, isElement, shadowOf, textOf } from "../dom/dom.js";
import { ALL_MUTATIONS } from "../dom/mirror.js";
import { askPage } from "../dom/observed.js";
import { shadowsInUse } from "../read/capture.js";
import { keepJournal } from "./incidents.js";
import {
  beginMarks,
  forgetMarks,
  marksLeft,
  noteMutations,
  noteStir,
  pressingTexts,
} from "./marks.js";

const REVEALING_PROPERTIES =
  /opacity|visibility|transform|translate|^(top|left|right|bottom)$|height|width/i;
const LOADED_LATER =
  "script[src], link[rel=stylesheet], link[rel=modulepreload], iframe[src]:not([loading=lazy])";
const LONGEST_ANIMATION = 1200;
const MUTATIONS = { ...ALL_MUTATIONS, attributeOldValue: true };
const RECENT_LOAD = 5000;
const OWN_TAB = ["", "_self", "_top", "_parent"];

/** What one watch has seen. */
class Watch {
  changes = 0;
  /** Whether the document has begun to give way to another. */
  leaving = false;
  /** The events that ask for a tab, a download or a file, unless the page cancels them.
   * @type {[Event, string][]} */
  requests = [];
  /** The scripts, style sheets and frames that are loading, and since when. @type {Map<Element, number>} */
  loads = new Map();
  /** @type {string[]} */
  fetched = [];
  /** The shadow trees that were last read, and those that the action has brought. */
  shadows = new Set(shadowsInUse.flatMap((ref) => ref.deref() ?? []));
  animations = new WeakSet(animationsIn([doc, ...this.shadows]));
  listeners = new AbortController();
  began = performance.now();
  /** Whether the document is new to us. A backend that polls watches it only after its load. */
  isFirst = !everWatched;
  /** When a backend that does its own waiting first asked. */
  polledFrom = 0;
  /** How often the page had handed work on by its last asking. @type {number | undefined} */
  handovers = undefined;

  /** @param {boolean} loaded whether it follows the document's own load */
  constructor(loaded) {
    this.loaded = loaded;
    if (loaded) this.animations = new WeakSet();
  }
}

/** @type {Watch | null} */
export let watched = null;
let everWatched = false;

const pageObserver = new MutationObserver((records) => {
  // What a timer or a request from before the action does is not its effect.
  if (!watched || askPage("caused") === false) return;
  watched.changes += records.length;
  noteMutations(records);
  for (const { addedNodes, target, attributeName } of records.slice(0, 500))
    for (const node of attributeName ? [target] : addedNodes) {
      if (!isElement(node)) continue;
      if ((attributeName ?? "src") === "src" && is(node, LOADED_LATER))
        watched.loads.set(node, performance.now());
      watchShadowsOf(watched, attributeName ? [node] : [node, ...all(node, "*")]);
    }
});

/** @param {Watch} watch @param {Iterable<Element>} elements */
function watchShadowsOf(watch, elements) {
  for (const el of elements) {
    const shadow = shadowOf(el);
    if (!shadow || watch.shadows.has(shadow)) continue;
    watch.shadows.add(shadow);
    watchTree(watch, shadow);
    watchShadowsOf(watch, shadow.querySelectorAll("*"));
  }
}

const resourceObserver = new PerformanceObserver((list) => {
  for (const { name, startTime } of list.getEntries())
    if (watched && startTime > watched.began && watched.fetched.length < 3)
      watched.fetched.push(name);
});

/** @param {Watch} watch @param {Event} event a click or a submit */
function noteRequest(watch, event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
  const el = path.find((node) =>
    is(node, event.type === "submit" ? "form" : "a[href], [type=file]"),
  );
  if (!el) return;
  const target = attr(el, "target") ?? "";
  const frame = OWN_TAB.includes(target)
    ? null
    : all(doc.documentElement, "iframe").find((each) => attr(each, "name") === target);
  if (is(el, "input")) watch.requests.push([event, "file"]);
  else if (attr(el, "href")?.startsWith("javascript:")) return;
  else if (is(el, "a[download]")) watch.requests.push([event, "download"]);
  else if (frame) watch.loads.set(frame, performance.now());
  else if (target === "_blank" || ctrlKey || metaKey || shiftKey)
    watch.requests.push([event, "tab"]);
}

/** @param {Watch} watch
 * @returns {(target: EventTarget | undefined, types: string, hear: (event: any) => void) => void} */
function listenerFor({ listeners: { signal } }) {
  return (target, types, hear) =>
    types
      .split(" ")
      .forEach((type) => target?.addEventListener(type, hear, { capture: true, signal }));
}

/** Mutations and these events do not leave a shadow tree.
 * @param {Watch} watch @param {Document | ShadowRoot} root */
function watchTree(watch, root) {
  const on = listenerFor(watch);
  const top = root === document ? window : root;
  on(top, "submit", (event) => noteRequest(watch, event));
  on(top, "scroll change toggle input", (event) => {
    watch.changes++;
    noteStir(event);
  });
  on(root === document ? doc : root, "load error", ({ target }) => watch.loads.delete(target));
  pageObserver.observe(root, MUTATIONS);
}

/** @param {Watch} watch */
function watchWindow(watch) {
  const on = listenerFor(watch);
  on(window, "click", (event) => noteRequest(watch, event));
  on(window, "beforeunload pagehide", () => {
    watch.leaving = true;
    inputSeen.wake();
  });
  on(/** @type {any} */ (window).navigation, "navigate", (event) => {
    if (typeof event.downloadRequest === "string") watch.requests.push([event, "download"]);
  });
}

/** @param {"action" | "step" | "load"} of a step goes on with what its action has caused so far */
export function startWatching(of) {
  stopWatching();
  watched = new Watch(of === "load");
  inputSeen.releases = 0;
  // To a backend that watches a document only once it has loaded, the load is what it has caused.
  askPage("begin", { anew: of === "action" && (everWatched || performance.now() > RECENT_LOAD) });
  everWatched = true;
  keepJournal();
  beginMarks();
  watchWindow(watched);
  resourceObserver.observe({ type: "resource" });
  for (const root of [document, ...watched.shadows]) watchTree(watched, root);
  return watched;
}

function stopWatching() {
  if (!watched) return;
  watched.listeners.abort();
  watched = null;
  pageObserver.disconnect();
  resourceObserver.disconnect();
  forgetMarks();
  askPage("end");
}

/** A ripple has no text and is not waited for. A backdrop has none either, but a dialog follows it.
 * @param {KeyframeEffect} effect */
const revealsSomething = ({ target }) =>
  target &&
  (textOf(target) ||
    first(target, "slot") ||
    is(target, "slot") ||
    boxOf(target).width * 1.1 > innerWidth);

/** What the action has caused that is not over.
 * @param {Watch} watch @param {number} from when its input ended @param {number} horizon see page/causes.js */
export function underWay(watch, from, horizon) {
  const work = askPage("work", { from, horizon });
  /** @type {string[]} */
  const pending = work?.pending ?? [];
  /** @type {string[]} */
  const overdue = work?.running ? [work.running] : [];
  for (const animation of animationsIn([doc, ...watch.shadows])) {
    if (watch.animations.has(animation)) continue;
    if (!changes(animation, REVEALING_PROPERTIES, revealsSomething)) continue;
    const length = Number(animation.effect?.getComputedTiming().endTime);
    (length <= LONGEST_ANIMATION ? pending : overdue).push("an animation");
  }
  for (const [el, since] of watch.loads) {
    // Some of these never load, such as a script that was written as HTML.
    const list = performance.now() - since < horizon ? pending : overdue;
    const { src, href } = /** @type {any} */ (el);
    if (el.isConnected) list.push(src || href || "a frame");
  }
  const stirs = watch.changes + (work?.handovers ?? 0);
  const answered = watch.changes > 0 || work?.sent.length > 0;
  return { pending, overdue, stirs, answered, work };
}

/** @param {Watch} watch @param {ReturnType<typeof underWay>} state @param {boolean} last whether to end the watch */
export function activity(watch, { pending, overdue, stirs, work }, last) {
  const asked = watch.requests.flatMap(([event, what]) => (event.defaultPrevented ? [] : what));
  const brief = { changes: stirs, busy: pending.length > 0, leaving: watch.leaving };
  const sliced = watch.handovers !== undefined && watch.handovers !== (work?.handovers ?? 0);
  watch.handovers = work?.handovers;
  if (!last) return { ...brief, busy: brief.busy || sliced };
  const whole = {
    ...brief,
    pending: [...pending, ...(watch.loaded ? [] : overdue)],
    later: watch.loaded ? 0 : (work?.later ?? 0) / 1000,
    sent: work?.sent.length || (work && !watch.changes) ? work.sent : watch.fetched,
    expected: [...asked, ...(watch.loaded ? [] : (work?.signs ?? []))],
    marks: watch.loaded ? [] : marksLeft(),
    pressing: pressingTexts(watch.loaded || watch.isFirst),
  };
  stopWatching();
  return whole;
}
