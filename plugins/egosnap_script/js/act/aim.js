// Finding a point where input really reaches an element, or what stands in its way.
import {
  all,
  attr,
  boxOf,
  closest,
  doc,
  elementAt,
  encloses,
  is,
  isRendered,
  lineageOf,
  rootOf,
  tagOf,
} from "../dom/dom.js";
import { drawnBox, frameMatrix, mapPoint, partInView } from "../dom/geometry.js";
import { handleOf } from "../dom/handles.js";
import { labelsOf, standInLabels } from "../dom/labels.js";
import { knownControls } from "../read/controls.js";
/** @import { Point } from "../dom/geometry.js" */

/** @typedef {{obstacle: string, by?: number[], witness?: number, detail?: string}} Obstacle */

const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.5],
  [0.92, 0.5],
  [0.08, 0.15],
  [0.92, 0.15],
  [0.08, 0.85],
  [0.92, 0.85],
];
/** @type {(ScrollLogicalPosition)[]} */
const ALIGNMENTS = ["center", "end", "start"];
const MOVING_PROPERTIES =
  /transform|translate|scale|rotate|^(top|left|right|bottom|inset)|margin|height|width/i;

/** Whether input that lands on `hit` goes to `target`, and not to another control inside it.
 * @param {Element | null} hit @param {Element} target */
export function belongsTo(hit, target) {
  const labels = /** @type {Element[]} */ (labelsOf(target));
  let other = false;
  for (const el of lineageOf(hit)) {
    // A plain wrapper that a selector names stands for the one control in it.
    if (el === target) return !other || (!knownControls.has(target) && controlsIn(target) <= 1);
    if (labels.includes(el)) return !other;
    other ||= knownControls.has(el);
  }
  return false;
}

/** @param {Element} el */
const controlsIn = (el) => all(el, "*").filter((inner) => knownControls.has(inner)).length;

/** The image that draws an <area>. @param {Element} area */
function imageOf(area) {
  const name = attr(area.closest("map") ?? area, "name") ?? "";
  return rootOf(area).querySelector(`img[usemap="#${CSS.escape(name)}"]`);
}

/** The elements through which a person reaches `el`. @param {Element} el @returns {Element[]} */
export function surfacesOf(el) {
  const own = tagOf(el) === "area" ? imageOf(el) : el;
  return [...(own && isRendered(own) ? [own] : []), ...standInLabels(el)];
}

/** The boxes that may belong to an element: one for each line, then its children's.
 * @param {Element} surface @param {Element} target */
function boxesOf(surface, target) {
  if (tagOf(target) === "area") {
    const { left, top } = boxOf(surface);
    const numbers = (attr(target, "coords") ?? "").split(/[\s,]+/).map(Number);
    const pairs = attr(target, "shape")?.startsWith("circ") ? numbers.slice(0, 2) : numbers;
    const [xs, ys] = [0, 1].map((axis) => pairs.filter((_, index) => index % 2 === axis));
    const [x, y] = [Math.min(...xs) - 1, Math.min(...ys) - 1];
    return [
      new DOMRect(left + x, top + y, Math.max(...xs) + 1 - x, Math.max(...ys) + 1 - y),
      boxOf(surface),
    ];
  }
  return [
    ...[...surface.getClientRects()].slice(0, 12).map((line) => drawnBox(surface, line)),
    ...all(surface, "*")
      .slice(0, 12)
      .map((inner) => drawnBox(inner)),
  ];
}

/** @param {Element} target @param {(hit: Element | null) => boolean} accepts
 * @returns {{point?: Point, cover?: Element}} */
function probe(target, accepts) {
  let cover;
  for (const box of surfacesOf(target).flatMap((surface) => boxesOf(surface, target))) {
    const { left, top, width, height } = partInView(box);
    if (width < 1 || height < 1) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: Math.floor(left + width * across), y: Math.floor(top + height * down) };
      const hit = elementAt(point.x, point.y);
      if (accepts(hit)) return { point };
      cover ??= hit ?? undefined;
    }
  }
  return { cover };
}

/** A field's own placeholder or ornament may lie over it without keeping the keyboard from it.
 * @param {Element | null} hit @param {Element} field */
function isOrnament(hit, field) {
  const limit = Math.max(2 * boxOf(field).height, 64);
  const wrapper = lineageOf(field)
    .slice(1, 4)
    .findLast((el) => boxOf(el).height <= limit && !is(el, "body, html"));
  return Boolean(
    hit && wrapper && encloses(wrapper, hit) && getComputedStyle(hit).position !== "fixed",
  );
}

/** @param {Element} el */
function isMoving(el) {
  const around = new Set(lineageOf(el));
  const moves = (/** @type {KeyframeEffect} */ { target, pseudoElement }) =>
    target && around.has(target) && !pseudoElement;
  return doc.getAnimations().some((animation) => changes(animation, MOVING_PROPERTIES, moves));
}

/** Whether an animation that will end is now changing one of some properties.
 * @param {Animation} animation @param {RegExp} properties
 * @param {(effect: KeyframeEffect) => unknown} matters whether its target is of interest */
export function changes(animation, properties, matters) {
  const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
  if (!effect || !matters(effect) || animation.playState !== "running") return false;
  const names = effect.getKeyframes().flatMap((frame) => Object.keys(frame));
  const ends = Number(effect.getComputedTiming().endTime) < 5000;
  return ends && names.some((name) => properties.test(name));
}

/** @param {Element} el @param {ScrollLogicalPosition} block */
export function scrollTo(el, block) {
  Element.prototype.scrollIntoView.call(el, {
    block,
    inline: block === "center" ? block : "nearest",
    behavior: "instant",
  });
}

/** @param {Element | null | undefined} cover @returns {Obstacle} */
const coveredBy = (cover) =>
  cover
    ? { obstacle: "covered", by: lineageOf(cover).map(handleOf), detail: sketch(cover) }
    : { obstacle: "out-of-view" };

/** An element as its author would know it: div#veil. @param {Element} el */
function sketch(el) {
  const [id, className] = [attr(el, "id"), attr(el, "class")?.trim().split(/\s+/)[0]];
  return tagOf(el) + (id ? `#${id}` : className ? `.${className}` : "");
}

/** Scroll `target` clear if need be, and find a point that belongs to it.
 * @param {Element} target @param {{keyboard: boolean, scroll: boolean}} how @returns {Point | Obstacle} */
export function aimAt(target, { keyboard, scroll }) {
  const surfaces = surfacesOf(target);
  if (!surfaces.length) return { obstacle: "hidden" };
  if (isMoving(surfaces[0])) return { obstacle: "moving" };
  const accepts = (/** @type {Element | null} */ hit) =>
    belongsTo(hit, target) || (keyboard && (encloses(target, hit) || isOrnament(hit, target)));
  const surface = surfaces.find((el) => boxOf(el).width > 1) ?? surfaces[0];
  if (scroll) scrollTo(surface, "center");
  let found = probe(target, accepts);
  for (const alignment of ALIGNMENTS) {
    if (found.point) break;
    scrollTo(surface, alignment);
    found = probe(target, accepts);
  }
  if (found.point) return found.point;
  if (found.cover && encloses(found.cover, target)) {
    if (closest(target, "[inert]")) return { obstacle: "inert" };
    return {
      obstacle: getComputedStyle(target).pointerEvents === "none" ? "untouchable" : "hidden",
    };
  }
  return boxOf(surface).width * boxOf(surface).height || found.cover
    ? coveredBy(found.cover)
    : { obstacle: "hidden" };
}

/** Where a point of a frame's own viewport lies in the viewport around the frame.
 * @param {Element} el @param {Point} inner @param {number} width that of the frame's own viewport
 * @returns {Point | Obstacle} */
export function throughFrame(el, inner, width) {
  if (!isRendered(el)) return { obstacle: "hidden" };
  if (isMoving(el)) return { obstacle: "moving" };
  const locate = () => mapPoint(frameMatrix(el, width), inner);
  const isShown = () => elementAt(locate().x, locate().y) !== null;
  // WebKit's scrollIntoView stops at the edge of another site's frame.
  if (!isShown()) scrollTo(el, "center");
  if (!isShown()) {
    const { x, y } = locate();
    scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: "instant" });
  }
  const point = locate();
  const hit = elementAt(point.x, point.y);
  return hit === el ? point : coveredBy(hit);
}
