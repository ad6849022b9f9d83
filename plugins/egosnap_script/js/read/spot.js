// What the walk reads of every element, once.
import { attr, is } from "../dom/dom.js";
import { BEHAVIOUR, mayHave } from "../dom/mirror.js";
import { isLive, sightByBlock } from "./modal.js";
import { CONTROL_ROLES, EDITABLE, implicitRole, roleOf } from "../dom/roles.js";
import { sightOf } from "./sight.js";

/** @typedef {import("./sight.js").Sight} Sight */

/**
 * @typedef {object} Spot
 * @property {import("../dom/mirror.js").Twin} twin
 * @property {Element} el
 * @property {string} tag
 * @property {string} role
 * @property {CSSStyleDeclaration} style
 * @property {boolean} boxed it is not inline
 * @property {boolean} marked it has an attribute that matters
 * @property {boolean} spread it is out of the flow, and spreads over the window from its corner
 * @property {Sight} outer how its parent's content is seen
 * @property {Sight} sight how it is seen
 * @property {"plain" | "bold" | "none" | ""} ink how its own text is drawn, once that is known
 * @property {import("./content.js").Item | null} item what the walk made of it
 */

export const HANDLER_ATTRIBUTES =
  "[onclick], [ondblclick], [onmousedown], [onmouseup], [draggable=true]";

/** @param {import("../dom/mirror.js").Twin} twin @param {Sight} outer
 * @param {import("./modal.js").Block | null} block @returns {Spot} */
export function spotOf(twin, outer, block, display = twin.style.display) {
  const { el, tag, style } = twin;
  const boxed = display !== "inline" && display !== "contents";
  const marked = mayHave(twin, BEHAVIOUR);
  const role = marked ? roleOf(el, tag) : implicitRole(el, tag);
  /** @type {Spot} */
  const spot = {
    twin,
    el,
    tag,
    role,
    style,
    boxed,
    marked,
    outer,
    sight: outer,
    spread: false,
    ink: "",
    item: null,
  };
  // Select2 and its kind call the text that shows a combobox's choice a text box.
  if (role === "textbox" && outer.control === "combobox" && !is(el, `input, textarea, ${EDITABLE}`))
    spot.role = "generic";
  spot.sight = sightOf(spot);
  if (block && outer.behind) spot.sight = sightByBlock(spot, block);
  if (spot.sight.behind && !outer.aloud && (marked || tag === "output") && isLive(el)) {
    spot.sight = { ...spot.sight, aloud: true };
    if (role === "generic") spot.role = attr(el, "aria-live") === "assertive" ? "alert" : "status";
  }
  return spot;
}

/** Whether it is a control by its role or its tag. @param {Spot} spot */
export const isControl = ({ role, tag }) =>
  CONTROL_ROLES.has(role) || tag === "select" || tag === "input";

/** How an element's content is seen. A transparent control is marked once, not for each text.
 * @param {Spot} spot @returns {Sight} */
export const sightInside = (spot) =>
  isControl(spot) ? { ...spot.sight, control: spot.role, faded: false } : spot.sight;
