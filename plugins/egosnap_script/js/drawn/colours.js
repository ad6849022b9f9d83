// The colours in which things are drawn, as numbers and in words.

/** The upper end of each hue's range on the colour wheel, its name, and that of its dark shades.
 * @type {[number, string, string?][]} */
const HUES = [
  [15, "red"],
  [42, "orange", "brown"],
  [68, "yellow", "olive"],
  [165, "green"],
  [192, "cyan", "teal"],
  [255, "blue"],
  [290, "purple"],
  [325, "magenta", "purple"],
  [345, "pink"],
  [360, "red"],
];

/** Red, green, blue and alpha, each to 255. @param {string} colour a computed one */
function channelsOf(colour) {
  if (colour.startsWith("rgb")) {
    const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    return [red, green, blue, alpha * 255].map(Math.round);
  }
  if (!/^(ok|l[ac]|color)/.test(colour)) return [0, 0, 0, 0];
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d")
  );
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
}

/** Whether little or nothing is drawn in it. @param {string} colour */
export const isTransparent = (colour) => channelsOf(colour)[3] < 13;

/** The word for its hue, or nothing if it is black, grey, white or transparent.
 * @param {string} colour */
export function hueOf(colour) {
  const [red, green, blue, alpha] = channelsOf(colour);
  const most = Math.max(red, green, blue);
  const range = most - Math.min(red, green, blue);
  const saturation = range / (255 - Math.abs(2 * most - range - 255));
  if (alpha < 64 || range < (most < 90 ? 40 : 20) || saturation < 0.22) return "";
  const sixths =
    most === red
      ? (green - blue) / range + 6
      : most === green
        ? (blue - red) / range + 2
        : (red - green) / range + 4;
  const [, bright = "", dark = bright] = HUES.find(([end]) => (sixths % 6) * 60 <= end) ?? [];
  return most < 160 ? dark : bright;
}

/** "red #ff0000", or nothing if it is transparent. @param {string} colour */
export function colourWords(colour) {
  const channels = channelsOf(colour);
  if (channels[3] < 13) return "";
  const grey = channels[1] < 64 ? "black" : channels[1] > 232 ? "white" : "grey";
  const digits = channels
    .slice(0, channels[3] < 255 ? 4 : 3)
    .map((channel) => channel.toString(16).padStart(2, "0"));
  return `${hueOf(colour) || grey} #${digits.join("")}`;
}

/** The colour that a person would give an icon or a shape. @param {Element} el */
export function paintOf(el, style = getComputedStyle(el)) {
  if (el instanceof SVGElement) return style.fill === "none" ? style.stroke : style.fill;
  return style.backgroundColor;
}
