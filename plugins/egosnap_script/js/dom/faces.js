// A control is what a person sees. That face is often not the element that takes its input.
import { all, attr, boxOf, elementsIn, encloses, first, is, lineageOf, tagOf } from "./dom.js";
import { SELECTORS } from "./tables.js";

const FIELDS = `:is(input:not([type=hidden]), textarea, select):not([aria-hidden=true]),
  [role=combobox], [role=slider]`;
/** The lists that a control opens. They may lie in its face, and are no part of it. */
export const POPUPS = "[role=listbox], [role=menu], [role=tree], [role=dialog], [role=tooltip]";
const ENDS_FACE = "html, body, form, dialog, main, tr, ul, ol, [role=row], [role=dialog]";
const LEAST_EDITOR = { width: 40, height: 12 };
const TALLEST_FIELD = 200;
const SLIVER = 4;

/** Whether the browser hands its text to a script, and draws none. @param {Element} el */
export const hasEditContext = (el) => Boolean(/** @type {any} */ (el).editContext);

/** Whether a field is kept out of sight. @param {Element} field */
export function isConcealed(field) {
  const { opacity, zIndex } = getComputedStyle(field);
  const isSliver = (/** @type {Element} */ el) => {
    const { width, height } = boxOf(el);
    return width <= SLIVER || height <= SLIVER;
  };
  const [, parent] = lineageOf(field, 2);
  const clipped = parent && getComputedStyle(parent).overflow === "hidden" && isSliver(parent);
  return opacity === "0" || parseInt(zIndex, 10) < 0 || isSliver(field) || clipped;
}

/** Whether a box invites typing: it shows the text cursor, or lays a drawing over the field.
 * @param {Element} box @param {Element} field */
function invitesTyping(box, field) {
  const { width, height } = boxOf(box);
  let level = [box];
  for (let depth = 0; depth < 6; depth++) {
    const wide = level.filter((el) => !is(el, FIELDS) && boxOf(el).width > width / 2);
    for (const el of wide) {
      const { cursor, position } = getComputedStyle(el);
      if (cursor === "text" && tagOf(el) !== "label") return true;
      const drawing = depth === 1 && position === "absolute" && boxOf(el).height > 0.9 * height;
      if (drawing && !encloses(el, field) && el.textContent) return true;
    }
    level = level.flatMap(elementsIn).slice(0, 40);
  }
  return false;
}

/** The box in which an editor draws its text, if `field` only collects the keys for it.
 * @param {Element} field @returns {Element | undefined} */
export function editorFace(field) {
  const collects = tagOf(field) === "textarea" || hasEditContext(field);
  if (!collects || attr(field, "tabindex") === "-1" || !isConcealed(field)) return undefined;
  const box = lineageOf(field, 4)
    .slice(1)
    .find((el) => boxOf(el).width >= LEAST_EDITOR.width && boxOf(el).height >= LEAST_EDITOR.height);
  const own = box && !is(box, ENDS_FACE) && !first(box, SELECTORS.editable);
  return own && invitesTyping(box, field) ? box : undefined;
}

/** @param {Element} el */
function isOutlined(el) {
  const { borderBottomWidth, boxShadow } = getComputedStyle(el);
  return parseFloat(borderBottomWidth) > 0 || boxShadow !== "none";
}

/** The box that a person takes for the field: the nearest one with an outline, or else the widest
 * that holds no other field and is about as high. @param {Element} field @returns {Element} */
export function fieldFace(field) {
  const isOther = (/** @type {Element} */ el) =>
    !encloses(el, field) && !encloses(field, el) && !el.closest(POPUPS) && boxOf(el).width > SLIVER;
  const limit = Math.max(boxOf(field).height + 24, 64);
  let face = field;
  for (const el of lineageOf(field, 7).slice(is(field, "input") ? 1 : 0)) {
    const { height } = boxOf(el);
    // Chips and their field may be the items of an outlined list.
    const ends = is(el, ENDS_FACE) && !(is(el, "ul") && isOutlined(el));
    if (el !== field && (ends || all(el, FIELDS).some(isOther))) break;
    if (height <= TALLEST_FIELD && isOutlined(el)) return el;
    if (height <= limit) face = el;
  }
  return face;
}

/** Whether a box is drawn in the stead of a native select, which is kept out of sight beside it or
 * in it. A link or a button might do harm if it were clicked to find out. @param {Element} el */
export function standsForSelect(el) {
  if (is(el, "button, a[href]:not([href='#'], [href^='javascript:']), [role=button]")) return false;
  const boxes = lineageOf(el, 4).filter(
    (box) => !is(box, "html, body, form") && boxOf(box).height <= TALLEST_FIELD,
  );
  return boxes.some((box) => {
    const near = [box.previousElementSibling, box.nextElementSibling, ...elementsIn(box)];
    const own = all(box, FIELDS).filter((field) => !isConcealed(field)).length <= 1;
    return own && near.some((each) => each && tagOf(each) === "select" && isConcealed(each));
  });
}

/** Whether a field lies with another in one outline, as the two ends of a range do.
 * @param {Element} field */
export function sharesFace(field) {
  const box = lineageOf(field, 4).find(isOutlined);
  return Boolean(box && boxOf(box).height <= 64 && all(box, FIELDS).length > 1);
}

/** The line along which a slider's thumb moves. @param {Element} slider @returns {Element} */
export function trackOf(slider) {
  const upright = attr(slider, "aria-orientation") === "vertical";
  const isLong = (/** @type {Element} */ el) => {
    const { width, height } = boxOf(el);
    return upright ? height > Math.max(60, 2 * width) : width > Math.max(60, 2 * height);
  };
  return lineageOf(slider, 5).find(isLong) ?? slider;
}
