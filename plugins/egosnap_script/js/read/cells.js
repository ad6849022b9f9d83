// Where a cell, row or item stands among all that there are, drawn or not.
import { attr, elementsIn, isRendered, parentOf, tagOf } from "../dom/dom.js";
import { SETS } from "../dom/tables.js";
/** @import { Item } from "./content.js" */

const WIDEST_SPAN = 1000;

/** @param {Element} el @param {string} name */
const countIn = (el, name) => parseInt(attr(el, name) ?? "", 10) || 0;

/** How many rows with content a cell reaches over. It ends with its group of rows.
 * @param {Element} cell */
function rowsSpanned(cell) {
  if (!(cell instanceof HTMLTableCellElement) || attr(cell, "rowspan") === null)
    return Math.max(1, countIn(cell, "aria-rowspan"));
  let [left, count] = [cell.rowSpan || Infinity, 1];
  for (
    let row = parentOf(cell)?.nextElementSibling;
    row && left > 1;
    row = row.nextElementSibling
  ) {
    if (tagOf(row) !== "tr" || !isRendered(row)) continue;
    left--;
    if (elementsIn(row).length) count++;
  }
  return count;
}

/** @param {Element} el @param {Item} item */
export function readPlacing(el, item) {
  if (SETS.cellRoles.has(item.role)) {
    const columns = countIn(el, "colspan") || countIn(el, "aria-colspan");
    const span = [Math.min(Math.max(1, columns), WIDEST_SPAN), rowsSpanned(el)];
    if (span[0] > 1 || span[1] > 1) item.span = span;
    item.index = countIn(el, "aria-colindex") || undefined;
  } else if (item.role === "row") item.index = countIn(el, "aria-rowindex") || undefined;
  else if (SETS.tableRoles.has(item.role)) {
    const total = [countIn(el, "aria-rowcount"), countIn(el, "aria-colcount")];
    if (total.some(Boolean)) item.total = total;
  } else if (SETS.countedRoles.has(item.role) && countIn(el, "aria-setsize")) {
    item.index = countIn(el, "aria-posinset") || undefined;
    item.total = [countIn(el, "aria-setsize"), 0];
  }
}
