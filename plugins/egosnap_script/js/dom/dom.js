// Reading the DOM. A form's fields shadow its own properties (<input name="parentNode">), so
// whatever may be asked of a form is called through the prototype.
import { areaAt } from "./maps.js";

/** Closed shadow roots that the backend handed over. @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

/** The document, read through its prototype, as forms and images can shadow its properties (<img name="body">). */
export const doc = new Proxy(/** @type {Document} */ ({}), {
  get(_, name) {
    const found = Reflect.get(Object.getPrototypeOf(document), name, document);
    return typeof found === "function" ? found.bind(document) : found;
  },
});

/** @param {object} prototype @param {string} name @returns {(this: Node) => any} */
function getter(prototype, name) {
  return /** @type {() => any} */ (Object.getOwnPropertyDescriptor(prototype, name)?.get);
}

const getAssignedSlot = getter(Element.prototype, "assignedSlot");
const getConnected = getter(Node.prototype, "isConnected");
const getFirstChild = getter(Node.prototype, "firstChild");
const getLocalName = getter(Element.prototype, "localName");
const getNextSibling = getter(Node.prototype, "nextSibling");
const getNodeType = getter(Node.prototype, "nodeType");
const getOwnerDocument = getter(Node.prototype, "ownerDocument");
const getParentNode = getter(Node.prototype, "parentNode");
const getPreviousSibling = getter(Node.prototype, "previousSibling");
const getShadowRoot = getter(Element.prototype, "shadowRoot");
const getTextContent = getter(Node.prototype, "textContent");
const elementMethods = Element.prototype;
const { getAttribute, getAttributeNames, getBoundingClientRect, matches } = elementMethods;

/** @param {Element} el @returns {string} */
export const tagOf = (el) => getLocalName.call(el);
/** @param {Node} node @returns {number} */
export const typeOf = (node) => getNodeType.call(node);
/** @param {Node} node @returns {node is HTMLElement} */
export const isElement = (node) => typeOf(node) === Node.ELEMENT_NODE;
/** @param {Node} node */
export const isInPage = (node) =>
  getConnected.call(node) && getOwnerDocument.call(node) === document;
/** @param {Node} node @returns {string} */
export const textOf = (node) => getTextContent.call(node) ?? "";
/** @param {Node} node @returns {Node | null} */
export const siblingBefore = (node) => getPreviousSibling.call(node);
/** @param {Node} node @returns {Node | null} */
export const siblingAfter = (node) => getNextSibling.call(node);
/** @param {Element} el @param {string} name */
export const attr = (el, name) => getAttribute.call(el, name);
/** The same for elements that come from one template. @param {Element} el */
export const mouldOf = (el) => `${tagOf(el)} ${attr(el, "class")?.trim().split(/\s+/)[0] ?? ""}`;
/** @param {Element} el @returns {string[]} */
export const attributeNames = (el) => getAttributeNames.call(el);
/** @param {Element} el @param {string} selector @returns {boolean} */
export const is = (el, selector) => matches.call(el, selector);
/** @param {Element} el */
export const boxOf = (el) => getBoundingClientRect.call(el);
/** @param {Element} el @param {string} selector @returns {Element | null} */
export const first = (el, selector) => elementMethods.querySelector.call(el, selector);
/** @param {Element} el @param {string} selector @returns {Element[]} */
export const all = (el, selector) => [...elementMethods.querySelectorAll.call(el, selector)];
/** @param {Element} el @returns {ShadowRoot | undefined} */
export const shadowOf = (el) => getShadowRoot.call(el) ?? closedRoots.get(el);
/** The shadow root around a node, or else `doc`. @param {Node} node */
export function rootOf(node) {
  const root = Node.prototype.getRootNode.call(node);
  return root === document ? doc : /** @type {Document | ShadowRoot} */ (root);
}

/** The children as they are drawn: a shadow tree's, or what a slot was given.
 * @param {Element} el @param {string} tag @returns {Node[]} */
export function childrenOf(el, tag) {
  if (tag === "slot") {
    const given = /** @type {HTMLSlotElement} */ (el).assignedNodes?.() ?? [];
    if (given.length) return given;
  }
  const found = [];
  let node = getFirstChild.call(shadowOf(el) ?? el);
  for (; node; node = getNextSibling.call(node)) found.push(node);
  return found;
}

/** @param {Element} el @returns {Element[]} the elements among its drawn children */
export const elementsIn = (el) => childrenOf(el, tagOf(el)).filter(isElement);

/** The element that `el` is drawn inside. @param {Element} el @returns {Element | null} */
export function parentOf(el) {
  const parent = getParentNode.call(el);
  if (!parent) return null;
  if (typeOf(parent) !== Node.ELEMENT_NODE)
    return parent === document ? null : (parent.host ?? null);
  const closed = closedRoots.get(parent);
  const slot = closed
    ? [...closed.querySelectorAll("slot")].find((each) => each.assignedNodes().includes(el))
    : getAssignedSlot.call(el);
  return slot ?? parent;
}

/** `el` and the elements around it, innermost first. @param {Element | null} el */
export function lineageOf(el, most = Infinity) {
  const found = [];
  for (; el && found.length < most; el = parentOf(el)) found.push(el);
  return found;
}

/** Like `el.closest`, but through slots and shadow roots.
 * @param {Element | null} el @param {string} selector */
export const closest = (el, selector) => lineageOf(el).find((outer) => is(outer, selector));

/** @param {Element} outer @param {Element | null} inner */
export const encloses = (outer, inner) => lineageOf(inner).includes(outer);

/** The elements that an attribute such as aria-labelledby lists by id.
 * @param {Element} el @param {string} name @returns {Element[]} */
export function referenced(el, name) {
  const ids = attr(el, name)?.trim();
  if (!ids) return [];
  const root = rootOf(el);
  return ids.split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? []);
}

/** The innermost element at a point of the viewport. @param {number} x @param {number} y */
export function elementAt(x, y) {
  let el = doc.elementFromPoint(x, y);
  for (let root = el && shadowOf(el); el && root; root = shadowOf(el)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === el || rootOf(inner) !== root) return slotOfTextAt(root, x, y) ?? el;
    el = inner;
  }
  return (el instanceof HTMLImageElement && areaAt(el, x, y)) || el;
}

/** @param {Node} node */
export function textBox(node) {
  const range = doc.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** A hit on slotted text is reported on the host, though its slot is what draws it.
 * @param {ShadowRoot} root @param {number} x @param {number} y */
function slotOfTextAt(root, x, y) {
  return [...root.querySelectorAll("slot")].find((slot) =>
    slot.assignedNodes().some((node) => {
      if (typeOf(node) !== Node.TEXT_NODE) return false;
      const box = textBox(node);
      const around = boxOf(lineageOf(slot).find((el) => boxOf(el).width) ?? slot);
      return x >= box.left && x <= box.right && y >= around.top && y <= around.bottom;
    }),
  );
}

/** Whether this is a frame that has not been given the keyboard. */
function isIdleFrame() {
  const outside = /** @type {Document | undefined} */ (frameElement?.getRootNode());
  return window !== top && !doc.hasFocus() && outside?.activeElement !== frameElement;
}

/** The innermost element that has the keyboard. */
export function focusedElement() {
  let el = doc.activeElement;
  // Where the whole document is editable, Firefox may focus its root in the body's stead.
  if (el === doc.documentElement && doc.designMode === "on") el = doc.body;
  // A body is active by default, which must not pass for the focus if it is an editor.
  if (el && el === doc.body && doc.body.isContentEditable && isIdleFrame()) return null;
  for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
  return el;
}

/** @param {DOMRect} box */
export const inViewport = (box) =>
  box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;

/** Whether `el` is drawn at all. @param {Element} el @returns {boolean} */
export function isRendered(el, style = getComputedStyle(el)) {
  if (style.visibility !== "visible") return false;
  const parent = style.display === "contents" && parentOf(el);
  return parent ? isRendered(parent) : elementMethods.checkVisibility.call(el);
}

/** Whether it, or something in it, takes up room. @param {Element} outer */
export function hasArea(outer) {
  const pending = [outer];
  for (let el; (el = pending.pop());) {
    const { width, height } = boxOf(el);
    // The box of a level line leaves out its stroke.
    if (width * height > 1 || (el instanceof SVGGeometryElement && width + height > 1)) return true;
    // An empty link is often stretched over its card by a pseudo-element.
    for (const pseudo of ["::before", "::after"])
      if (getComputedStyle(el, pseudo).position === "absolute") return true;
    for (const inner of elementsIn(el)) pending.push(inner);
  }
  return false;
}
