// Describing the parts of a page that are not controls: headings, lists, tables, regions, gauges.
import { anchorsOf } from "../dom/anchors.js";
import { attr, first, is } from "../dom/dom.js";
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
  if (gauge) readRange(el, item);
  if (item.record || role === "columnheader" || role === "gridcell") readAriaStates(twin, item);
  if (role.endsWith("dialog")) walk.dialog = true;
  if (tag === "ol") numberItems(/** @type {HTMLOListElement} */ (el), item);
  return true;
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
