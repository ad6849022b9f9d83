// Scrolling a pane, whether the browser moves it or the page does in answer to the wheel.
import { all, boxOf, doc, elementAt, inViewport, is, lineageOf, textOf } from "../dom/dom.js";
import { editorFace } from "../dom/faces.js";
import { partInView } from "../dom/geometry.js";
import { beyondView } from "../drawn/windows.js";

const MIN_OVERFLOW = 2;
const LEAST_PANE = 40;

/** @param {Element} el @param {boolean} sideways */
export function canScroll(el, sideways) {
  const overflow = sideways ? el.scrollWidth - el.clientWidth : el.scrollHeight - el.clientHeight;
  if (overflow < MIN_OVERFLOW) return false;
  const property = sideways ? "overflowX" : "overflowY";
  if (el !== doc.scrollingElement) return /auto|scroll/.test(getComputedStyle(el)[property]);
  // A page locks its scrolling while a modal is open.
  return [doc.documentElement, doc.body].every(
    (outer) => !outer || !/hidden|clip/.test(getComputedStyle(outer)[property]),
  );
}

/** The nearest pane around `el` that scrolls. For a page that does not, its largest such pane.
 * @param {Element} el @param {boolean} sideways */
function scrollerFor(el, sideways) {
  const page = doc.scrollingElement ?? doc.documentElement;
  const around = [...lineageOf(el).filter((outer) => outer !== page), page];
  const nearest = around.find((outer) => canScroll(outer, sideways));
  if (nearest || !is(el, "html, body")) return nearest ?? page;
  const area = (/** @type {Element} */ pane) => pane.clientWidth * pane.clientHeight;
  const panes = all(el, "*").filter((pane) => canScroll(pane, sideways) && inViewport(boxOf(pane)));
  return panes.sort((one, other) => area(other) - area(one))[0] ?? page;
}

/** @param {Element} el @param {string} direction @param {number} amount
 * @returns {{moved: boolean, before: number, after: number}} the rest, in multiples of the pane */
export function scrollPane(el, direction, amount) {
  const sideways = direction === "left" || direction === "right";
  const pane = scrollerFor(el, sideways);
  const offset = () => (sideways ? pane.scrollLeft : pane.scrollTop);
  const size = (sideways ? pane.clientWidth : pane.clientHeight) || 1;
  const whole = () => (sideways ? pane.scrollWidth : pane.scrollHeight);
  const start = offset();
  const distance = direction === "top" || direction === "bottom" ? whole() : size * amount;
  const step = /up|left|top/.test(direction) ? -distance : distance;
  if (canScroll(pane, sideways))
    pane.scrollBy({ [sideways ? "left" : "top"]: step, behavior: "instant" });
  const [before, after] = beyondView(pane, sideways);
  return { moved: offset() !== start, before: before / size, after: after / size };
}

/** @type {{pane: Element, looks: string, taken?: boolean, listener: AbortController} | null} */
let wheel = null;

/** The box at or around `el` that may move its own content: it clips it, or is a canvas, and no
 * pane that the browser scrolls is nearer. @param {Element} el @param {boolean} sideways */
function wheelPaneFor(el, sideways) {
  const whole = is(el, "html, body");
  if (whole && canScroll(scrollerFor(el, sideways), sideways)) return undefined;
  const start = whole ? elementAt(innerWidth / 2, innerHeight / 2) : (editorFace(el) ?? el);
  let pane;
  for (const outer of lineageOf(start)) {
    if (canScroll(outer, sideways)) return pane;
    const { width, height } = boxOf(outer);
    const clips = /hidden|clip/.test(getComputedStyle(outer).overflow) || is(outer, "canvas, svg");
    if (clips && Math.min(width, height) >= LEAST_PANE && !is(outer, "html, body")) pane ??= outer;
  }
  return pane ?? start ?? undefined;
}

/** What scrolls when `el` is scrolled. It lasts, though the rows in it come and go.
 * @param {Element} el */
export function paneOf(el) {
  if (is(el, "html, body") || editorFace(el)) return el;
  const native = lineageOf(el).find((outer) => canScroll(outer, false) || canScroll(outer, true));
  const own = wheelPaneFor(el, false);
  const clips = own && getComputedStyle(own).overflow !== "visible";
  const page = !native || native === doc.scrollingElement;
  return page ? (clips ? own : doc.documentElement) : native;
}

/** What a pane shows, and where. @param {Element} pane */
function looksOf(pane) {
  const origin = boxOf(pane);
  const texts = all(pane, "*").filter((el) => !el.firstElementChild && el.textContent);
  const offsets = [...texts.slice(0, 20), ...texts.slice(-20)]
    .map(boxOf)
    .map(({ x, y }) => [Math.round(x - origin.x), Math.round(y - origin.y)]);
  return `${offsets} ${textOf(pane)}`;
}

/** Get ready for the wheel to be turned over `el`, if the page may be the one to scroll it.
 * @param {Element} el @param {boolean} sideways
 * @returns {{x: number, y: number, width: number, size: number} | {}} where, and the pane's size */
export function offerWheel(el, sideways) {
  const pane = wheelPaneFor(el, sideways);
  if (!pane) return {};
  if (!inViewport(boxOf(pane))) pane.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { left, top, width, height } = partInView(boxOf(pane));
  const point = { x: left + width / 2, y: top + height / 2 };
  if (!lineageOf(elementAt(point.x, point.y)).includes(pane)) return {};
  endWheel();
  const noted = {
    pane,
    looks: looksOf(pane),
    taken: /** @type {boolean | undefined} */ (undefined),
    listener: new AbortController(),
  };
  wheel = noted;
  const options = { passive: false, signal: noted.listener.signal };
  addEventListener("wheel", () => (noted.taken = true), { ...options, capture: true });
  // The browser would scroll what lies around it by a distance of its own choosing.
  const decline = (/** @type {Event} */ event) => {
    noted.taken = event.defaultPrevented;
    event.preventDefault();
  };
  addEventListener("wheel", decline, options);
  return { ...point, width: innerWidth, size: sideways ? width : height };
}

/** Whether the page kept the wheel for itself, and its pane has moved since this was last asked. */
export function wheelState() {
  if (!wheel) return {};
  const before = wheel.looks;
  wheel.looks = looksOf(wheel.pane);
  return { turned: wheel.taken !== undefined, taken: wheel.taken, moved: wheel.looks !== before };
}

export function endWheel() {
  wheel?.listener.abort();
  wheel = null;
}
