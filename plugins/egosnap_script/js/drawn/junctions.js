// Where two texts meet. Markup does not say whether "2" and "15.00" are drawn as one figure or two,
// so their letters are measured.
import { doc } from "../dom/dom.js";
import { PATTERNS } from "../dom/tables.js";
import { SEAM } from "../dom/text.js";
/** @import { Run } from "../dom/mirror.js" */

const STARTS_FIGURE = /[\d+\-−±\p{Sc}]/u;
const IN_FIGURE = /[\d.,+\-−%\p{Sc}]/u;
const IN_WORD = /[\p{L}\p{N}]/u;

/** The box of a run's first or last letter. @param {Run} run @param {boolean} last */
function letterBox({ node }, last) {
  const { data } = node;
  const at = last ? data.trimEnd().length - 1 : data.length - data.trimStart().length;
  const range = doc.createRange();
  range.setStart(node, at);
  range.setEnd(node, at + 1);
  return range.getBoundingClientRect();
}

/** How the later letter stands to the earlier, in heights of the earlier.
 * @param {Run} earlier @param {Run} later */
function measureJunction(earlier, later) {
  const [one, other] = [letterBox(earlier, true), letterBox(later, false)];
  const baseline = (/** @type {DOMRect} */ box) => box.bottom - box.height / 5;
  const shared = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return {
    known: one.height > 0 && other.height > 0,
    inLine: shared > Math.min(one.height, other.height) / 5,
    follows: other.left > one.left,
    gap: Math.max(other.left - one.right, one.left - other.right) / one.height,
    rise: (baseline(one) - baseline(other)) / one.height,
    size: other.height / one.height,
  };
}

/** Whether the ends of two runs that markup keeps apart could be parts of one figure.
 * @param {Run} earlier @param {Run} later */
export const mayBeOneFigure = (earlier, later) =>
  IN_FIGURE.test(earlier.last) && IN_FIGURE.test(later.first);

/** Whether they touch, on one line and in one size. Two numbers stay two even then, unless each
 * digit has a box of its own. @param {Run} earlier @param {Run} later */
export function areDrawnTogether(earlier, later) {
  const digits = /\d\d/.test(earlier.last + later.first);
  if (digits && (/\d\d\s*$/.test(earlier.text) || /^\s*\d\d/.test(later.text))) return false;
  const { known, follows, gap, rise, size } = measureJunction(earlier, later);
  const touching = known && follows && Math.abs(gap) < 0.05 && Math.abs(rise) < 0.1;
  const [ground, other] = [earlier, later].map((run) => styleOfRun(run).backgroundColor);
  return touching && !(digits && (isResized(size) || ground !== other));
}

/** @param {Run} run */
const styleOfRun = ({ node }) => getComputedStyle(node.parentElement ?? doc.documentElement);

const isResized = (/** @type {number} */ size) => Math.abs(size - 1) > 0.07;

/** Whether two runs that markup joins would be misread, if they were drawn apart.
 * @param {Run} earlier @param {Run} later */
export const mayBeMisjoined = (earlier, later) =>
  STARTS_FIGURE.test(later.first) || (IN_WORD.test(earlier.last) && IN_WORD.test(later.first));

/** What to write between two runs that markup joins: a space, `^`, `_` or nothing.
 * @param {Run} earlier @param {Run} later @param {string} following what comes after the later */
export function separatorOf(earlier, later, following) {
  const { known, inLine, gap, rise, size } = measureJunction(earlier, later);
  const digits = /\d\d/.test(earlier.last + later.first);
  if (!known) return "";
  if (!inLine || gap > (digits ? 0.1 : 0.19)) return ` ${SEAM}`;
  // A font may raise or lower its own figures, within boxes that stay level.
  const [was, set] = [earlier, later].map((run) =>
    digits ? styleOfRun(run).fontVariantPosition : "",
  );
  if (was !== set) return set === "super" ? "^" : set === "sub" ? "_" : ` ${SEAM}`;
  const cents = PATTERNS.wholePrice.test(earlier.text);
  if (size < 1.05 && rise > 0.15)
    return cents || PATTERNS.ordinalEnding.test(later.text) ? "" : "^";
  // The count in a formula such as H2O reads rightly with no mark.
  const count = /\p{L}\d/u.test(earlier.last + later.first) && !/^\d/.test(following);
  if (size < 1.05 && rise < -0.1 && !count && !isRaised(earlier)) return "_";
  return digits && (isResized(size) || Math.abs(rise) > 0.1) ? ` ${SEAM}` : "";
}

/** Whether a run is itself raised, so that what follows it only returns to the line.
 * @param {Run} run */
const isRaised = ({ node }) => Boolean(node.parentElement?.closest("sup"));
