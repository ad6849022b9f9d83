// The identity of this document, and numbers for its elements that do not keep them alive.
import { isInPage } from "./dom.js";

const newIdentity = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

let identity = newIdentity();
let identified = new WeakRef(document);
let lastHandle = 0;
let sweepAt = 4096;
/** @type {WeakMap<Element, number>} */
const handles = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();

// Chromium brings this realm back with a page from its back/forward cache. Old refs must not
// return with it.
addEventListener(
  "pageshow",
  (event) => {
    if (event.isTrusted && event.persisted) identity = newIdentity();
  },
  true,
);

export function documentIdentity() {
  // A new window's first page takes over the realm of the blank document before it.
  if (identified.deref() !== document)
    [identity, identified] = [newIdentity(), new WeakRef(document)];
  return identity;
}

/** @param {Element} el */
export function handleOf(el) {
  let handle = handles.get(el);
  if (!handle) {
    handles.set(el, (handle = ++lastHandle));
    elements.set(handle, new WeakRef(el));
    if (elements.size > sweepAt) sweepHandles();
  }
  return handle;
}

/** @param {number} handle @returns {Element | undefined} nothing once it has left the page */
export function elementOf(handle) {
  const el = elements.get(handle)?.deref();
  return el && isInPage(el) ? el : undefined;
}

function sweepHandles() {
  for (const [handle, ref] of elements) if (!ref.deref()) elements.delete(handle);
  sweepAt = 2 * elements.size + 4096;
}
