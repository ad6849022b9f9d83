// Where things are: through the transforms of frames, and after scrolling.
import { all, boxOf, doc, inViewport, is, lineageOf, parentOf } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

const MIN_OVERFLOW = 2;

/** @param {Element} el */
const zoomOf = (el) =>
  el.currentCSSZoom ??
  lineageOf(el).reduce((zoom, outer) => zoom * (parseFloat(getComputedStyle(outer).zoom) || 1), 1);

/** Where a box of `el` is drawn. WebKit gives boxes divided by the element's zoom.
 * @param {Element} el @param {DOMRect} box */
export function drawnBox(el, box = boxOf(el)) {
  const zoom = el.currentCSSZoom === undefined ? zoomOf(el) : 1;
  return zoom === 1
    ? box
    : new DOMRect(box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom);
}

/** The part of a box that is in the viewport. Its size is negative if none is. @param {DOMRect} box */
export function partInView({ x, y, right, bottom }) {
  const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
  const [width, height] = [Math.min(right, innerWidth) - left, Math.min(bottom, innerHeight) - top];
  return { left, top, width, height };
}

/** How the transforms around an element turn and scale it. @param {Element} el */
function distortionOf(el) {
  let matrix = new DOMMatrix();
  for (let outer = /** @type {Element | null} */ (el); outer; outer = parentOf(outer)) {
    const { rotate, scale, transform } = getComputedStyle(outer);
    const steps = [
      /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : "",
      scale !== "none" ? `scale(${scale.split(" ").slice(0, 2).join()})` : "",
      transform !== "none" ? transform : "",
    ];
    matrix = new DOMMatrix(steps.join(" ").trim()).multiply(matrix);
  }
  return matrix.scale(zoomOf(el));
}

/** The matrix that takes a point of a frame's own viewport to the viewport around the frame.
 * @param {Element} el
 * @param {number} [width] that of its own viewport. Chromium does not zoom another site's content. */
export function frameMatrix(el, width) {
  const frame = /** @type {HTMLElement} */ (el);
  const style = getComputedStyle(frame);
  const { a, b, c, d } = distortionOf(frame);
  const box = drawnBox(frame);
  const content =
    frame.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const stretch = width && Math.abs(content - width) > 2 ? content / width : 1;
  // However a box is turned, its middle is the middle of its bounding box.
  return new DOMMatrix([a, b, c, d, box.left + box.width / 2, box.top + box.height / 2])
    .translate(
      frame.clientLeft + parseFloat(style.paddingLeft) - frame.offsetWidth / 2,
      frame.clientTop + parseFloat(style.paddingTop) - frame.offsetHeight / 2,
    )
    .scale(stretch);
}

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
export function mapPoint({ a, b, c, d, e, f }, { x, y }) {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** @param {DOMMatrix} matrix @param {number[]} box x, y, width and height */
export function mapBox(matrix, [x, y, width, height]) {
  const corners = [x, x + width].flatMap((across) =>
    [y, y + height].map((down) => mapPoint(matrix, { x: across, y: down })),
  );
  const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/** @param {Element} el @param {boolean} sideways */
function canScroll(el, sideways) {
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
  const passed = Math.abs(offset());
  const rest = Math.max(0, whole() - size - passed);
  const mirrored = sideways && getComputedStyle(pane).direction === "rtl";
  const [before, after] = mirrored ? [rest, passed] : [passed, rest];
  return { moved: offset() !== start, before: before / size, after: after / size };
}
