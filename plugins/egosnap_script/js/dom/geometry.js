// Where things are: through zoom, and the transforms of frames.
import { boxOf, lineageOf, parentOf } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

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
