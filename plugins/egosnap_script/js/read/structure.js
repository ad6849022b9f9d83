// Describing the parts of a page that are not controls: headings, lists, tables, regions, gauges.
import { anchorsOf } from "../dom/anchors.js";
import {
  attr,
  boxOf,
  elementAt,
  encloses,
  elementsIn,
  is,
  lineageOf,
  referenced,
  rootOf,
} from "../dom/dom.js";
import { numeral } from "../dom/counters.js";
import { handleOf } from "../dom/handles.js";
import { nameOf } from "../dom/names.js";
import { aria } from "../dom/observed.js";
import { SETS } from "../dom/tables.js";
import { addDetail, markChosen, readAriaStates, readRange } from "./states.js";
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
  // A control that stands first in it has taken its state.
  const lead = item.children?.[0];
  if ((item.record || SETS.cellRoles.has(role)) && !(typeof lead === "object" && lead.control))
    markChosen(twin, item);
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

/** Give a list's items the numbers or letters that it draws. @param {HTMLOListElement} list @param {Item} item */
function numberItems(list, item) {
  const drawn = elementsIn(list)
    .map((el) => ({ el, style: getComputedStyle(el) }))
    .filter(({ style }) => style.display === "list-item");
  const entries = new Map(
    (item.children ?? []).flatMap((part) =>
      typeof part === "string" ? [] : [[part.handle, part]],
    ),
  );
  const step = list.reversed ? -1 : 1;
  let number = (list.reversed && !attr(list, "start") ? drawn.length : list.start) - step;
  for (const { el, style } of drawn) {
    const given = parseInt(attr(el, "value") ?? "", 10);
    number = Number.isNaN(given) ? number + step : given;
    const [entry, type] = [entries.get(handleOf(el)), style.listStyleType];
    if (entry?.role !== "listitem") continue;
    if (type === "decimal" && number > 0) entry.level = number;
    else if (/^(decimal|(lower|upper)-(alpha|latin|roman))/.test(type))
      addDetail(entry, "marker", numeral(number, type));
  }
}
