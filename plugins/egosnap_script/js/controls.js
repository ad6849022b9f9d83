// Describing a control: one with a role, or one that only a listener or the cursor gives away.
import { anchorsOf } from "./anchors.js";
import { itemsIn, seenLines, seenText } from "./content.js";
import { attr, boxOf, is } from "./dom.js";
import { hintFor } from "./hints.js";
import { nameOf } from "./names.js";
import { listening } from "./observed.js";
import { CONTROL_ROLES, FIELD_ROLES, RECORD_ROLES } from "./roles.js";
import {
  addDetail,
  addState,
  readAriaStates,
  readNativeState,
  readRange,
  setValue,
} from "./states.js";
import { essence } from "./text.js";

/** @typedef {import("./content.js").Content} Content */
/** @typedef {import("./content.js").Item} Item */
/** @typedef {import("./sight.js").Sight} Sight */
/** @typedef {import("./walk.js").Walk} Walk */

export const HANDLER_ATTRIBUTES =
  "[onclick], [ondblclick], [onmousedown], [onmouseup], [draggable=true]";
const MAX_CLICKABLE_TEXT = 400;
const CLICKABLE_ROLES = new Set([
  "generic",
  "none",
  "img",
  "canvas",
  "heading",
  "figure",
  "cell",
  "gridcell",
  "columnheader",
  "rowheader",
  "group",
  ...RECORD_ROLES,
]);

/** Every element that a capture has offered as a control. @type {WeakSet<Element>} */
export const knownControls = new WeakSet();

/** Fill in an item whose children have been read.
 * @param {Element} el @param {string} tag @param {Item} item @param {Sight} sight @param {Walk} walk */
export function describeControl(el, tag, item, sight, walk) {
  const { role } = item;
  const native = tag === "input" || tag === "select" || tag === "textarea";
  const clickable = !CONTROL_ROLES.has(role) && !native;
  const seen = item.children ? seenText(item.children) : "";
  knownControls.add(el);
  walk.controls++;
  item.control = true;
  item.name =
    (clickable && !is(el, "[aria-label], [aria-labelledby]") && seen) ||
    nameOf(el, role) ||
    undefined;
  item.anchors = anchorsOf(el, walk.census);
  if (role === "link") item.url = addressOf(el);

  readNativeState(el, tag, item);
  readAriaStates(el, item);
  if (!native && (role === "slider" || role === "spinbutton")) readRange(el, item);
  else if (!native && FIELD_ROLES.has(role))
    setValue(el, item, role === "textbox" ? seenLines(item.children) : seen);
  if (sight.disabled || (tag !== "a" && is(el, ":disabled"))) addState(item, "disabled");
  if (clickable && attr(el, "draggable") === "true") addState(item, "draggable");
  if (sight.struck && seen) addState(item, "struck");
  if (el === walk.focused) addState(item, "focused");
  if (!item.record || !seen) item.hint = hintFor(el, role, item.name ?? "") || undefined;
  if (item.children && role !== "row") trimContent(item, seen, sight);
}

/** Keep a control's content only where it says more than the name and value do.
 * @param {Item} item @param {string} seen @param {Sight} sight */
function trimContent(item, seen, sight) {
  const inner = itemsIn(item.children);
  if (item.role !== "textbox" && inner.some((each) => each.control || each.role === "frame"))
    return;
  const struck = sight.struck ? [] : inner.filter((each) => each.states?.includes("struck"));
  if (struck.length) addDetail(item, "struck", seenText(struck));
  const said =
    item.value !== undefined ||
    item.name === seen ||
    essence(`${item.name ?? ""} ${item.hint ?? ""}`).includes(essence(seen));
  // A clickable record keeps its parts, because its witnesses are chosen among them.
  if (said && !(item.record && item.name === seen)) item.children = undefined;
}

/** @param {Element} el */
function addressOf(el) {
  const { href } = /** @type {HTMLAnchorElement} */ (el);
  if (typeof href === "string") return href || undefined;
  const given = attr(el, "href") ?? attr(el, "xlink:href");
  return given !== null && URL.canParse(given, el.baseURI)
    ? new URL(given, el.baseURI).href
    : undefined;
}

/** Whether anything suggests that an element without a control's role reacts to a click.
 * @param {Element} el @param {string} role @param {boolean} marked
 * @param {Sight} sight @param {Sight} outer */
export function mayBeClickable(el, role, marked, sight, outer) {
  const hand = sight.pointer && (!outer.pointer || RECORD_ROLES.has(role));
  if (!hand && !listening.has(el) && !(marked && is(el, HANDLER_ATTRIBUTES))) return false;
  if (outer.control && outer.control !== "combobox") return false;
  if (/** @type {HTMLLabelElement} */ (el).control || is(el, "html, body, slot")) return false;
  return CLICKABLE_ROLES.has(role) && !sight.tiny && !sight.faded;
}

/** Whether such an element is one thing to click, not a container that listens for its content.
 * @param {Element} el @param {string} role @param {Content | undefined} content @param {Sight} sight */
export function isOneThing(el, role, content, sight) {
  const { width, height } = boxOf(el);
  if (width < 2 || height < 2) return false;
  const inner = itemsIn(content);
  const text = seenText(content);
  const holdsRecords = inner.filter((item) => item.record).length > 1;
  if (
    holdsRecords ||
    inner.some((item) => /^(table|grid|form|main|navigation|dialog|frame)$/.test(item.role))
  )
    return false;
  if (inner.some((item) => item.control)) {
    const fields = role !== "row" && inner.some((item) => FIELD_ROLES.has(item.role));
    return (
      Boolean(text) &&
      !fields &&
      text.length <= MAX_CLICKABLE_TEXT &&
      (sight.pointer || RECORD_ROLES.has(role) || is(el, "[draggable=true]"))
    );
  }
  if (sight.pointer || RECORD_ROLES.has(role) || role === "canvas")
    return text.length <= 4 * MAX_CLICKABLE_TEXT;
  const large = width * height > (innerWidth * innerHeight) / 3;
  const headed =
    inner.some((item) => item.role === "heading") && seenLines(content).split("\n").length > 3;
  return !large && !headed && text.length <= MAX_CLICKABLE_TEXT;
}
