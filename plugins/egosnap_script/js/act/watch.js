// What a document does while an action settles. The backend asks; no timer runs here, because
// frames without scripts or out of view never fire them.
import { doc, is, isElement, isRendered, lineageOf } from "../dom/dom.js";
import { ALL_MUTATIONS } from "../dom/mirror.js";
import { openRequests } from "../dom/observed.js";
import { collapse } from "../dom/text.js";
import { shadowsInUse } from "../read/capture.js";
import { changes } from "./aim.js";

const ANNOUNCING =
  "[role=alert], [role=status], [aria-live=assertive], [aria-live=polite], [class*=toast i], [class*=snackbar i]";
const REVEALING_PROPERTIES =
  /opacity|visibility|transform|translate|^(top|left|right|bottom)$|height|width/i;
const MAX_NOTICES = 5;
const MAX_NOTICE_LENGTH = 300;

let changeCount = 0;
let watchedBefore = false;
/** @type {Set<string>} */
const expected = new Set();
/** @type {Set<string>} */
const notices = new Set();
/** @type {WeakSet<Animation>} */
let earlierAnimations = new WeakSet();

const pageObserver = new MutationObserver((records) => {
  changeCount += records.length;
  for (const { target, addedNodes } of records.slice(0, 50)) {
    for (const node of addedNodes.length ? [...addedNodes].slice(0, 5) : [target])
      noteAnnouncement(node);
  }
});

/** @param {Node} node */
function noteAnnouncement(node) {
  const el = isElement(node) ? node : node.parentElement;
  if (!el || notices.size >= MAX_NOTICES || !el.isConnected) return;
  const region = /** @type {HTMLElement | undefined} */ (
    lineageOf(el).findLast((outer) => is(outer, ANNOUNCING) && !is(outer, "body"))
  );
  const text = region && isRendered(region) ? collapse(region.innerText ?? "") : "";
  if (text && text.length <= MAX_NOTICE_LENGTH) notices.add(text);
}

/** @param {Event} event */
function noteLink(event) {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement && node.href);
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
  if (link.hasAttribute("download")) expected.add("download");
  else if (link.target === "_blank" || ctrlKey || metaKey || shiftKey) expected.add("tab");
}

/** @param {{downloadRequest: string | null}} event */
function noteDownload({ downloadRequest }) {
  if (typeof downloadRequest === "string") expected.add("download");
}

export function startWatching() {
  changeCount = 0;
  notices.clear();
  expected.clear();
  // In a new document the open requests are part of its loading, and are waited for. Otherwise
  // they began before this action, so it did not cause them.
  if (watchedBefore) openRequests.clear();
  watchedBefore = true;
  addEventListener("click", noteLink);
  /** @type {any} */ (window).navigation?.addEventListener("navigate", noteDownload);
  earlierAnimations = new WeakSet(doc.getAnimations());
  for (const root of [document, ...shadowsInUse.flatMap((ref) => ref.deref() ?? [])]) {
    pageObserver.observe(root, ALL_MUTATIONS);
  }
}

export function stopWatching() {
  pageObserver.disconnect();
  removeEventListener("click", noteLink);
  /** @type {any} */ (window).navigation?.removeEventListener("navigate", noteDownload);
}

/** egosnap.backend.Activity, since the watch began. */
export function activity() {
  const begun = doc.getAnimations().filter((animation) => !earlierAnimations.has(animation));
  // An animation of an element with no text, such as a button's ripple, is not waited for.
  const animating = begun.some((animation) =>
    changes(animation, REVEALING_PROPERTIES, ({ target }) => target?.textContent),
  );
  return {
    changes: changeCount,
    busy: animating || openRequests.size > 0,
    notices: [...notices],
    expected: [...expected],
  };
}
