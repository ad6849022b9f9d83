// Menus that wait, hidden, beside the thing that opens them.
import { all, boxOf, first, is, isRendered, parentOf, textOf } from "../dom/dom.js";
import { SELECTORS } from "../dom/tables.js";
import { showsOnHover } from "./sheets.js";

const MENU_ENTRY = "a[href], button, [onclick], [role^=menuitem]";
const TALLEST_OPENER = 80;

/** What has been seen with a hidden menu. It stays so while the menu is open.
 * @type {WeakSet<Element>} */
export const menuOpeners = new WeakSet();
/** @type {WeakSet<Element>} */
const placedMenus = new WeakSet();

/** Note what opens a hidden element, if that is a menu: it has something to click, and it floats or
 * is known to show under the pointer.
 * @param {Element} hidden @param {CSSStyleDeclaration} style
 * @returns {boolean} whether an opener was found that was not known */
export function noteHiddenMenu(hidden, style) {
  const box = hidden.firstElementChild && !placedMenus.has(hidden) ? parentOf(hidden) : null;
  if (!box || box.childElementCount > 3 || !first(hidden, MENU_ENTRY)) return false;
  const { height } = boxOf(box);
  if (!height || height > TALLEST_OPENER || is(box, `html, body, ${SELECTORS.opensItself}`))
    return false;
  placedMenus.add(hidden);
  const shown = (/** @type {Element} */ el) => !hidden.contains(el) && isRendered(el);
  const controls = all(box, SELECTORS.operable).filter(shown);
  const hovers = () => is(box, "[onmouseenter], [onmouseover]") || showsOnHover(hidden);
  if (style.position !== "absolute" && (controls.length || !hovers())) return false;
  const [label, other] = [...box.children].filter(shown);
  const alone =
    label && !other && textOf(box).replace(textOf(hidden), "").trim() === textOf(label).trim();
  menuOpeners.add(controls[0] ?? (alone ? label : box));
  return true;
}
