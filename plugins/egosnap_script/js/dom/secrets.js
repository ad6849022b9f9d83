// Which fields hold a secret. Their values never leave the page.
import { attr } from "./dom.js";
import { SETS } from "./tables.js";

/** @type {WeakSet<Node>} */
const secretFields = new WeakSet();

/** @param {MutationRecord[]} changes */
function noteFormerPasswords(changes) {
  for (const { oldValue, target } of changes) {
    if (oldValue?.toLowerCase() === "password") secretFields.add(target);
  }
}

// "Show password" changes the type, perhaps before any snapshot has seen the field.
const typeObserver = new MutationObserver(noteFormerPasswords);

/** @param {Document | ShadowRoot} root */
export function watchForSecrets(root) {
  typeObserver.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** The autocomplete token that marks a field as secret. @param {Element} el */
export function secretPurpose(el) {
  const purposes = attr(el, "autocomplete")?.toLowerCase().split(/\s+/) ?? [];
  return purposes.find((purpose) => SETS.secretAutocomplete.has(purpose));
}

/** @param {Element} el */
export function isSecret(el) {
  noteFormerPasswords(typeObserver.takeRecords());
  const dotted = getComputedStyle(el).getPropertyValue("-webkit-text-security");
  if (
    /** @type {HTMLInputElement} */ (el).type === "password" ||
    secretPurpose(el) ||
    (dotted && dotted !== "none")
  ) {
    secretFields.add(el);
  }
  return secretFields.has(el);
}
