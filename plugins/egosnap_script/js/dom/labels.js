// Which labels belong to which field. `field.labels` searches the document for each field, so
// this is worked out once for each call into the script.
import { attr, hasArea, isRendered, rootOf } from "./dom.js";

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
const labelsByRoot = new Map();

export const forgetLabels = () => labelsByRoot.clear();

/** @param {Element} el @returns {HTMLLabelElement[]} */
export function labelsOf(el) {
  const root = rootOf(el);
  let labels = labelsByRoot.get(root);
  if (!labels) {
    labelsByRoot.set(root, (labels = new Map()));
    for (const label of root.querySelectorAll("label")) {
      const { control } = label;
      if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
    }
  }
  return labels.get(el) ?? [];
}

/** The labels that hold or point to an element which HTML does not let them label.
 * @param {Element} el @returns {HTMLLabelElement[]} */
export function looseLabelsOf(el) {
  const id = attr(el, "id");
  const pointing = id ? rootOf(el).querySelectorAll(`label[for="${CSS.escape(id)}"]`) : [];
  const labels = /** @type {(HTMLLabelElement | null)[]} */ ([...pointing, el.closest("label")]);
  return labels.flatMap((label) => (label && !label.control ? label : []));
}

/** The labels through which a person works a box that may itself be out of sight.
 * @param {Element} el */
export function standInLabels(el) {
  const { type } = /** @type {HTMLInputElement} */ (el);
  const boxed = type === "checkbox" || type === "radio" || type === "file";
  return boxed ? labelsOf(el).filter((label) => isRendered(label) && hasArea(label)) : [];
}
