// The first look at each element of a walk: its role, and whether it can be seen.
import { attr, is } from "../dom/dom.js";
import { listening, listeningForAll } from "../dom/observed.js";
import { SELECTORS, SETS } from "../dom/tables.js";
import { delegatedItems } from "../drawn/delegates.js";
import { isLive, sightByBarrier } from "./modal.js";
import { sightOf } from "./sight.js";
import { Spot } from "./types.js";
/** @import { Twin } from "../dom/mirror.js" */
/** @import { Barrier, Sight } from "./types.js" */

/** @param {Twin} twin @param {Sight} outer
 * @param {Barrier | null} barrier @returns {Spot} */
export function spotOf(twin, outer, barrier, display = twin.style.display) {
  const spot = new Spot(twin, outer, display);
  const { el, tag, role, marked } = spot;
  // Some comboboxes give the role textbox to the plain text that shows their choice.
  if (
    role === "textbox" &&
    outer.control === "combobox" &&
    !is(el, `input, textarea, ${SELECTORS.editable}`)
  )
    spot.role = "generic";
  spot.sight = sightOf(spot);
  if (barrier && outer.behind) spot.sight = sightByBarrier(spot, barrier);
  if (spot.sight.behind && !outer.aloud && (marked || tag === "output") && isLive(el)) {
    spot.sight = { ...spot.sight, aloud: true };
    if (role === "generic") spot.role = attr(el, "aria-live") === "assertive" ? "alert" : "status";
  }
  const floats = outer.opener && /absolute|fixed/.test(spot.style.position);
  if (floats || (marked && role === "menu" && is(el, SELECTORS.opensItself)))
    spot.sight = { ...spot.sight, opener: !floats };
  const listens = listening.has(el) || (marked && is(el, SELECTORS.handlesPointer));
  if (
    (listens || (spot.sight.pointer && !outer.pointer)) &&
    !listeningForAll.has(el) &&
    mayDelegate(spot)
  ) {
    const items = el.firstElementChild && delegatedItems(el, spot.sight.pointer);
    spot.sight = { ...spot.sight, heard: outer.heard || listens, items: items ?? outer.items };
  }
  return spot;
}

/** @param {Spot} spot */
const mayDelegate = (spot) =>
  !spot.outer.control &&
  !spot.sight.opener &&
  !isControl(spot) &&
  !/^(html|body|label)$/.test(spot.tag);

/** Whether it is a control by its role or its tag. @param {Spot} spot */
export const isControl = ({ role, tag }) =>
  SETS.controlRoles.has(role) || tag === "select" || tag === "input";

/** How an element's content is seen. A transparent control is marked once, not for each text.
 * @param {Spot} spot @returns {Sight} */
export const sightInside = (spot) =>
  isControl(spot) ? { ...spot.sight, control: spot.role, faded: false } : spot.sight;
