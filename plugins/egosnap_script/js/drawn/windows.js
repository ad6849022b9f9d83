// Lists, logs and editors that draw only the part of their content that is in view. They keep room
// for the rest, so that their scroll bar is true, and that empty room gives them away.
import { all, boxOf, doc, elementsIn, first, is, tagOf, textBox, textOf } from "../dom/dom.js";

const LEAST_ROOM = 400;
const MOST_MEASURED = 3000;
const WORDLESS = "img, canvas, svg, video, iframe, input, textarea";

/** Whether a pane starts at its far end, and counts its offset backwards from there.
 * @param {Element} pane @param {boolean} sideways */
export function startsAtEnd(pane, sideways) {
  const offset = sideways ? pane.scrollLeft : pane.scrollTop;
  if (offset) return offset < 0;
  const { display, flexDirection, direction } = getComputedStyle(pane);
  const reversed = display.endsWith("flex") && flexDirection;
  if (!sideways) return reversed === "column-reverse";
  return (reversed === "row-reverse") !== (direction === "rtl");
}

/** How many pixels of a pane's content lie before and after its view: above and below, or left and
 * right. @param {Element} pane @param {boolean} sideways */
export function beyondView(pane, sideways) {
  const passed = Math.abs(sideways ? pane.scrollLeft : pane.scrollTop);
  const extra = sideways
    ? pane.scrollWidth - pane.clientWidth
    : pane.scrollHeight - pane.clientHeight;
  const rest = Math.max(0, extra - passed);
  return extra > 0 && startsAtEnd(pane, sideways) ? [rest, passed] : [passed, rest];
}

/** The boxes of the texts in an element, from one end. @param {Element} el @param {boolean} backwards */
function* textBoxesIn(el, backwards) {
  const walker = doc.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  while (backwards && walker.currentNode.lastChild)
    walker.currentNode = walker.currentNode.lastChild;
  let node = backwards ? walker.currentNode : walker.nextNode();
  for (; node; node = backwards ? walker.previousNode() : walker.nextNode()) {
    const box = node instanceof Text && node.data.trim() ? textBox(node) : null;
    if (box?.height) yield box;
  }
}

/** The sides on which a stretch of the page is far longer than what is drawn in it.
 * @param {Element} el @param {number} top @param {number} bottom @param {number} view its height
 * @returns {string[]} "above" and "below" */
export function emptySides(el, top, bottom, view) {
  const room = Math.max(LEAST_ROOM, view);
  if (bottom - top < view + room) return [];
  const [[head], [tail]] = [textBoxesIn(el, false), textBoxesIn(el, true)];
  if (!head) return [];
  let [from, to] = [Math.min(head.top, tail.top), Math.max(head.bottom, tail.bottom)];
  const empty = () => [from - top > room && "above", bottom - to > room && "below"];
  if (!empty().some(Boolean)) return [];
  // Rows may be reused in any order, and what is drawn need not be text.
  const boxes = all(el, WORDLESS).map(boxOf);
  for (const box of textBoxesIn(el, false)) if (boxes.push(box) > MOST_MEASURED) return [];
  const hosts = all(el, ":not(:has(*))").filter((leaf) => leaf.shadowRoot);
  for (const box of [...boxes, ...hosts.map(boxOf)].filter(({ height }) => height > 0))
    [from, to] = [Math.min(from, box.top), Math.max(to, box.bottom)];
  // A pinned header is drawn at the edge of the view, so it hides no empty room beyond that.
  return to - from > view / 2 ? empty().filter((side) => side !== false) : [];
}

/** @param {Element} pane */
export function undrawnInPane(pane) {
  const [above, below] = beyondView(pane, false);
  const { top, bottom } = boxOf(pane);
  return emptySides(pane, top - above, bottom + below, pane.clientHeight);
}

/** The boxes that the page itself scrolls, and that a script has given room for undrawn rows.
 * @returns {Map<Element, string[]>} each with its empty sides */
export function windowsInPage() {
  const found = new Map();
  if (doc.documentElement.scrollHeight < innerHeight + 2 * LEAST_ROOM) return found;
  for (const sized of doc.querySelectorAll("[style*=height], [style*=padding]")) {
    if (
      !/(?<!m..-)(height|padding[\w-]*): [^;]*\d{4}(\.\d+)?px/.test(
        sized.getAttribute("style") ?? "",
      )
    )
      continue;
    const box = textOf(sized).trim() ? sized : sized.parentElement;
    const rows = box && !is(box, "html, body") ? rowsOfWindow(box) : [];
    if (!box || rows.length < 5 || new Set(rows.map(tagOf)).size > 1) continue;
    const { top, bottom } = boxOf(box);
    const sides = emptySides(box, top, bottom, innerHeight);
    if (sides.length) found.set(box, sides);
  }
  return found;
}

/** The rows that a window draws: the children of the box in it that has the most with text.
 * @param {Element} el */
export function rowsOfWindow(el) {
  /** @type {Element[]} */
  let most = [];
  let level = [el];
  for (let depth = 0; depth < 8 && level.length && most.length < 5; depth++) {
    const families = level.map((each) => elementsIn(each).filter((row) => textOf(row).trim()));
    for (const rows of families) {
      const stacked = rows.length > 1 && boxOf(rows[0]).top !== boxOf(rows[1]).top;
      if (stacked && rows.length > most.length) most = rows;
    }
    level = families.flat();
  }
  return most;
}

/** The sides on which an editor has lines that it does not draw.
 * @param {Element} face @param {DOMRect[]} lines those that it draws, from top to bottom */
export function undrawnInEditor(face, lines) {
  if (!lines.length || !first(face, "*")) return [];
  const view = boxOf(face);
  const [head, tail] = [lines[0], lines[lines.length - 1]];
  const slack = 3 * Math.min(...lines.map(({ height }) => height));
  const sheets = all(face, "div").map(boxOf);
  const above = head.top < view.top + slack && sheets.some(({ top }) => top < head.top - slack / 2);
  const below =
    tail.bottom > view.bottom - slack &&
    sheets.some(({ bottom }) => bottom > Math.max(tail.bottom, view.bottom) + slack);
  return [...(above ? ["above"] : []), ...(below ? ["below"] : [])];
}
