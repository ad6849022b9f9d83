// Image maps. Firefox's hit test gives the image, though the pointer's events go to the <area>.

/** @param {HTMLAreaElement} area */
export const coordinatesOf = (area) =>
  area.coords
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);

/** @param {HTMLAreaElement} area @param {number} x @param {number} y */
function isInShape(area, x, y) {
  const numbers = coordinatesOf(area);
  const [a, b, c, d] = numbers;
  const shape = area.shape.toLowerCase();
  if (shape === "default") return true;
  if (shape.startsWith("circ")) return Math.hypot(x - a, y - b) <= c;
  if (!shape.startsWith("poly")) return (x - a) * (x - c) <= 0 && (y - b) * (y - d) <= 0;
  const outline = new Path2D(`M${numbers.join(" ")}Z`);
  return new OffscreenCanvas(1, 1).getContext("2d")?.isPointInPath(outline, x, y, "evenodd");
}

/** @param {HTMLImageElement} image @returns {HTMLAreaElement[]} */
export function areasOf(image) {
  const root = /** @type {ParentNode} */ (image.getRootNode());
  const name = CSS.escape(image.useMap.slice(1));
  return name
    ? [...root.querySelectorAll(`map[name="${name}"] area`)].map(
        (area) => /** @type {any} */ (area),
      )
    : [];
}

/** @param {HTMLImageElement} image @param {number} x @param {number} y a point of the viewport */
export function areaAt(image, x, y) {
  const { left, top } = image.getBoundingClientRect();
  // Browsers round a point on an area's edge each in their own way, so such a point is not in it.
  const corners = [-1, 1].flatMap((dx) => [-1, 1].map((dy) => [x - left + dx, y - top + dy]));
  return areasOf(image).find((area) => corners.every(([a, b]) => isInShape(area, a, b)));
}
