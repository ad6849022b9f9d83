// A document as the core receives it: egosnap.backend.Document.
import { anchorsOf } from "../dom/anchors.js";
import { boxOf, doc, focusedElement } from "../dom/dom.js";
import { documentIdentity, handleOf } from "../dom/handles.js";
import { TOO_LARGE, clipFields, clipped } from "../dom/limits.js";
import { twinOf } from "../dom/mirror.js";
import { findBlock } from "./modal.js";
import { nameOf } from "../dom/names.js";
import { closedHosts, collectNotes } from "../dom/observed.js";
import { scopeAround } from "./scope.js";
import { watchForSecrets } from "../dom/secrets.js";
import { fold } from "../dom/text.js";
import { newWalk, walkTree } from "./walk.js";

/** Elements whose closed roots the backend has been asked for. @type {WeakSet<Element>} */
const probed = new WeakSet();
/** @type {WeakSet<Element>} */
const probedAsHost = new WeakSet();
let wasBlocked = false;
/** The shadow roots that the last whole capture entered. @type {WeakRef<ShadowRoot>[]} */
export let shadowsInUse = [];

/** @param {Element} el */
function isWorthProbing(el) {
  const asked = closedHosts.has(el) ? probedAsHost : probed;
  if (asked.has(el)) return false;
  // A declarative closed root goes unnoticed, but it gives an empty element a size.
  if (!closedHosts.has(el) && !el.matches(":defined"))
    return boxOf(el).height > 0 && Boolean(asked.add(el));
  if (!closedHosts.has(el) && !el.localName.includes("-") && !hasUnexplainedHeight(el))
    return false;
  asked.add(el);
  return true;
}

/** @param {Element} el */
function hasUnexplainedHeight(el) {
  return boxOf(el).height >= 8 && getComputedStyle(el, "::before").content === "none";
}

/** @param {number} controls how many are blocked */
function behindItem(controls) {
  const what = controls > 1 ? `${controls} controls` : controls ? "1 control" : "the page";
  return { role: "behind", gap: `${what}, blocked until what is in front closes` };
}

/** Why this document is the browser's own work, and not the page's. */
function unreadable() {
  if (doc.contentType === "application/pdf") return "a PDF; take a screenshot, or download it";
  const failed = /^(chrome-error:|about:(net|cert)error)/.test(doc.documentURI);
  return failed && window !== top ? "it could not be loaded, or refuses to be framed" : "";
}

/** @param {Element} root
 * @param {{geometry: boolean, probe: boolean, whole: boolean, around?: Element,
 *   room: [elements: number, characters: number]}} options */
export function captureDocument(root, { geometry, probe, whole, around, room }) {
  const [elementsLeft, charactersLeft] = room;
  const observed = collectNotes();
  /** @param {import("./modal.js").Block | null} block */
  const walkFor = (block) =>
    newWalk(root, {
      geometry,
      block,
      elementsLeft,
      charactersLeft,
      scope: around && !block ? scopeAround(around) : null,
    });
  // Hit tests are dear. They wait for a sign of a modal, unless one is likely or could be missed.
  const eager = whole && (wasBlocked || around !== undefined);
  let walk = walkFor(eager ? findBlock() : null);
  let item = walkTree(walk);
  const late = whole && !eager && walk.covered ? findBlock() : null;
  if (late) item = walkTree((walk = walkFor(late)));
  if (whole) wasBlocked = walk.block !== null;
  walk.shadows.forEach(watchForSecrets);
  if (whole) {
    if (!walk.scope) shadowsInUse = walk.shadows.map((shadow) => new WeakRef(shadow));
    item.role = "document";
    // Firefox draws bare XML with a viewer that no script can see into.
    if (!item.children && doc.contentType.endsWith("/xml"))
      item.children = [fold(clipped(new XMLSerializer().serializeToString(root)))];
    if (walk.block || (walk.dialog && walk.blocked)) {
      (item.children ??= []).push(behindItem(walk.blocked));
    }
  } else if (!item.control) {
    item.name ??= nameOf(twinOf(root), item.role);
    item.anchors ??= anchorsOf(twinOf(root), walk.census);
    clipFields(item);
  }
  if (walk.cut) (item.children ??= []).push({ role: "group", gap: TOO_LARGE });
  const gap = whole && unreadable();
  if (gap)
    item =
      window === top
        ? { role: "document", children: [{ role: "group", gap }] }
        : { role: "document", gap };
  const focused = focusedElement();
  const value = {
    identity: documentIdentity(),
    url: doc.URL,
    title: fold(clipped(doc.title)),
    root: item,
    focus: focused ? handleOf(focused) : 0,
    loading: doc.readyState === "loading",
    observed,
  };
  return {
    value,
    frames: gap ? [] : walk.frames,
    hosts: probe ? walk.hosts.filter(isWorthProbing) : [],
  };
}
