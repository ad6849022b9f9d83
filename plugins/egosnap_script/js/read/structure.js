// Describing the parts of a page that are not controls: headings, lists, tables, regions, gauges.
import { anchorsOf } from "../dom/anchors.js";
import {
  attr,
  boxOf,
  elementAt,
  encloses,
  first,
  is,
  lineageOf,
  referenced,
  rootOf,
} from "../dom/dom.js";
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { aria } from "../dom/observed.js";
import { SETS } from "../dom/tables.js";
import { readAriaStates, readRange } from "./states.js";
/** @import { Item } from "./content.js" */
/** @import { Spot, Walk } from "./types.js" */

/** @param {Spot} spot @param {Item} item @param {Walk} walk
 * @returns {boolean} whether it is worth keeping */
export function describeStructure({ twin, el, tag }, item, walk) {
  const { role } = item;
  const gauge = role === "progressbar" || role === "meter";
  if (!item.children && !gauge && !SETS.cellRoles.has(role)) return false;
  if (role === "heading") {
    item.level = Number(aria(el, "aria-level")) || Number(/^h(\d)$/.exec(tag)?.[1]) || 2;
    item.name = nameOf(twin, role);
  } else if (!SETS.cellRoles.has(role) && !SETS.unnamedRoles.has(role)) {
    // The name of a cell, row or list item would only repeat its content.
    item.name = nameOf(twin, role) || undefined;
    item.anchors = anchorsOf(twin, walk.census);
  }
  if (role === "menu") noteOpener(el, item);
  if (gauge) readRange(el, item);
  if (item.record || role === "columnheader" || role === "gridcell") readAriaStates(twin, item);
  if (role.endsWith("dialog")) walk.dialog = true;
  if (tag === "ol") numberItems(/** @type {HTMLOListElement} */ (el), item);
  return true;
}

/** One menu often serves every row of a list. Note which control or row it is open for.
 * @param {Element} menu @param {Item} item */
function noteOpener(menu, item) {
  const [root, id] = [rootOf(menu), CSS.escape(attr(menu, "id") ?? "")];
  const owners = id ? root.querySelectorAll(`[aria-controls~="${id}"], [aria-owns~="${id}"]`) : [];
  const [named] = [...referenced(menu, "aria-labelledby"), ...(owners.length === 1 ? owners : [])];
  const opener = named ?? (root.querySelector("[aria-expanded=true]") ? null : rowAbove(menu));
  if (opener && !encloses(menu, opener)) item.opener = handleOf(opener);
}

/** The row or item that a floating menu hangs from. @param {Element} menu */
function rowAbove(menu) {
  const floats = (/** @type {Element} */ el) =>
    /absolute|fixed/.test(getComputedStyle(el).position);
  if (!lineageOf(menu, 3).some(floats)) return undefined;
  const { left, top } = boxOf(menu);
  const above = lineageOf(elementAt(left + 2, top - 4));
  return above.find((el) => is(el, "tr, li, [role=row], [role=listitem]"));
}

/** Number a list's items, unless the numbers that it shows could be other ones.
 * @param {HTMLOListElement} list @param {Item} item */
function numberItems(list, item) {
  const style = getComputedStyle(first(list, "li") ?? list);
  if (style.listStyleType !== "decimal" || style.display !== "list-item") return;
  if (is(list, ":has(> li[value])")) return;
  const entries = /** @type {Item[]} */ (item.children ?? []).filter(
    (part) => part.role === "listitem",
  );
  const step = list.reversed ? -1 : 1;
  const start = list.reversed && !attr(list, "start") ? entries.length : list.start;
  entries.forEach((entry, index) => (entry.level = start + step * index));
}
