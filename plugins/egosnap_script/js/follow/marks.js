// The marks that an action leaves which a capture does not show: a class, a style, a caret.
import { sketch } from "../act/aim.js";
import { attr, closest, doc, focusedElement, is, isElement, isRendered } from "../dom/dom.js";
import { lineageOf, parentOf, textOf } from "../dom/dom.js";
import { handleOf } from "../dom/handles.js";
import { isSecret } from "../dom/secrets.js";
import { clipped, collapse } from "../dom/text.js";
import { calledMessages, isPressing } from "../drawn/urgency.js";

/** @typedef {{kind: string, lineage: number[], detail: string, sketch: string}} Mark egosnap.backend.Mark */

const MOST_TRACKED = 300;
const MOST_MARKS = 8;
const LONGEST_DETAIL = 200;
const UNDRAWN = "head, script, style, link, meta, template";
const PAINT = ["color", "background-color", "border-color", "box-shadow", "text-decoration-line"];

/** What each attribute was before the action first changed it.
 * @type {Map<Element, Map<string, string | null>>} */
const formerAttributes = new Map();
/** The nodes that it has added, each with its text then, and the parents that have lost some. */
const [addedTexts, losers] = [/** @type {Map<Node, string>} */ (new Map()), new Set()];
/** @type {Map<Element, string>} */
const stirredBy = new Map();
let selectionBefore = { text: "", place: "" };
/** @type {{el: Element, paint: string} | null} */
let paintBefore = null;

function selectionNow() {
  const field = /** @type {HTMLInputElement | null} */ (focusedElement());
  if (field && is(field, "input, textarea")) {
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    const text = start < end && isSecret(field) ? "(hidden)" : field.value.slice(start, end);
    return { text, place: field.selectionStart === null ? "" : `${handleOf(field)} ${end}` };
  }
  const selection = getSelection();
  const holder = field?.isContentEditable && selection?.focusNode;
  const line = holder && (isElement(holder) ? holder : holder.parentElement);
  return {
    text: String(selection ?? ""),
    place: line ? `${handleOf(line)} ${selection.focusOffset}` : "",
  };
}

/** @param {Element} el */
const paintAround = (el) =>
  lineageOf(el, 3)
    .map((box) => getComputedStyle(box))
    .flatMap((style) => [...PAINT, "opacity", "transform"].map((n) => style.getPropertyValue(n)))
    .join();

/** Style alone may answer a pointer that comes to rest. @param {Element} el */
export function notePaint(el) {
  paintBefore = { el, paint: paintAround(el) };
}

export function forgetMarks() {
  for (const each of [formerAttributes, addedTexts, losers, stirredBy]) each.clear();
  paintBefore = null;
}

export function beginMarks() {
  forgetMarks();
  selectionBefore = selectionNow();
}

/** @param {MutationRecord[]} records */
export function noteMutations(records) {
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (formerAttributes.size + addedTexts.size + losers.size > MOST_TRACKED) return;
    if (type === "characterData") addedTexts.set(target, textOf(target));
    if (attributeName && isElement(target)) {
      const former = formerAttributes.get(target) ?? new Map();
      if (!former.has(attributeName)) former.set(attributeName, oldValue);
      formerAttributes.set(target, former);
    }
    for (const node of addedNodes) addedTexts.set(node, drawnWords(node));
    for (const node of removedNodes)
      if (!addedTexts.has(node) && isElement(node) && !is(node, UNDRAWN)) losers.add(target);
  }
}

/** The text of a small new node, if it is drawn. @param {Node} node */
function drawnWords(node) {
  const el = isElement(node) ? node : node.parentElement;
  const small = el && el.childElementCount < 4 && addedTexts.size < MOST_MARKS;
  if (!small || is(el, "textarea, [contenteditable] *") || !isRendered(el)) return "";
  return el === node ? (/** @type {HTMLElement} */ (el).innerText ?? "") : textOf(node);
}

/** A box has scrolled, a popover has turned, or a field has changed. @param {Event} event */
export function noteStir({ type, target }) {
  const el = target instanceof Element ? target : doc.documentElement;
  if (type === "scroll") stirredBy.set(el, "scrolled");
  else if (is(el, "[type=checkbox], [type=radio], [popover]")) stirredBy.set(el, "turned");
  else if (is(el, "[type=file]") || isSecret(el)) stirredBy.set(el, "edited");
}

/** @param {string | null} before @param {string | null} after @param {RegExp} divider */
function partsGained(before, after, divider) {
  const had = new Set((before ?? "").split(divider).map((part) => part.trim()));
  return (after ?? "")
    .split(divider)
    .flatMap((part) => (had.has(part.trim()) ? [] : part.trim() || []));
}

/** @param {Element} el @param {string} name @param {string | null} before
 * @returns {[kind: string, detail: string][]} */
function attributeMarks(el, name, before) {
  const after = attr(el, name);
  if ((before ?? "") === (after ?? "") && (name === "class" || name === "style")) return [];
  if (name === "class")
    return /** @type {[string, string][]} */ ([
      ["gained", partsGained(before, after, /\s+/).join(" ")],
      ["lost", partsGained(after, before, /\s+/).join(" ")],
    ]).filter(([, names]) => names);
  if (name !== "style") return before === after ? [] : [["attribute", name]];
  // Setting one property rewrites the whole attribute in the browser's own spacing.
  const [was, now] = [before, after].map((rules) => (rules ?? "").replace(/\s/g, ""));
  const rules = [...partsGained(was, now, /;/), ...partsGained(now, was, /;/)];
  const names = new Set(rules.flatMap((rule) => /^[\w-]+(?=:)/.exec(rule) ?? []));
  return names.size ? [["style", [...names].join(" ")]] : [];
}

/** @returns {Generator<[Element | null, string, string]>} */
function* foundMarks() {
  for (const [node, text] of addedTexts)
    if (collapse(text) && !(node.isConnected && textOf(node).includes(text.trim())))
      yield [doc.documentElement, "flashed", collapse(text)];
  for (const [el, former] of formerAttributes)
    for (const [name, before] of addedTexts.has(el) ? [] : former)
      for (const mark of attributeMarks(el, name, before)) yield [el, ...mark];
  for (const node of addedTexts.keys())
    if (isElement(node) && !is(node, UNDRAWN) && node.isConnected)
      yield [parentOf(node), "parts", ""];
  for (const el of losers) yield [el, "parts", ""];
  for (const [el, kind] of stirredBy) yield [el, kind, ""];
  if (paintBefore && paintBefore.paint !== paintAround(paintBefore.el))
    yield [paintBefore.el, "style", ""];
}

/** @returns {Mark[]} */
export function marksLeft() {
  /** @type {Mark[]} */
  const marks = [];
  /** @param {Element} el @param {string} kind @param {string} detail */
  const add = (el, kind, detail) =>
    marks.push({
      kind,
      sketch: clipped(sketch(el), 40),
      lineage: lineageOf(el).map(handleOf),
      detail: clipped(detail, LONGEST_DETAIL),
    });
  const { text, place } = selectionNow();
  const focused = focusedElement() ?? doc.documentElement;
  if (text !== selectionBefore.text) add(focused, "selected", text);
  else if (place && place !== selectionBefore.place) add(focused, "caret", "");
  for (const [el, kind, detail] of foundMarks()) {
    if (marks.length >= MOST_MARKS) break;
    if (!el || !isElement(el) || !el.isConnected || closest(el, UNDRAWN)) continue;
    // What has just been hidden has changed its look too.
    if (isRendered(parentOf(el) ?? el)) add(el, kind, detail);
  }
  return marks;
}

/** The new texts that a person could not miss, though no role says so.
 * @param {boolean} loaded whether the whole document is new */
export function pressingTexts(loaded) {
  const touched = [...addedTexts.keys(), ...formerAttributes.keys()];
  const isMany = loaded || touched.length > 20;
  const likely = isMany ? [...calledMessages().slice(0, 40), ...touched.slice(-20)] : touched;
  /** @type {Set<string>} */
  const texts = new Set();
  let left = MOST_TRACKED;
  for (const node of likely) {
    if (!node.isConnected || textOf(node).length > 4 * LONGEST_DETAIL) continue;
    const runs = doc.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    for (
      let run = isElement(node) ? runs.nextNode() : node;
      run && left > 0;
      run = runs.nextNode()
    ) {
      const [el, text] = [run.parentElement, collapse(textOf(run))];
      if (el && text && left-- && isPressing(el, getComputedStyle(el), text)) texts.add(text);
    }
  }
  return [...texts];
}
