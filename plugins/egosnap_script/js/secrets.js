// Which fields hold a secret. Their values never leave the page.
import TABLES from "./tables.json" with { type: "json" };
import { attr } from "./dom.js";

const SECRET_AUTOCOMPLETE = new Set(TABLES.secretAutocomplete);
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

/** @param {Element} el */
export function isSecret(el) {
  noteFormerPasswords(typeObserver.takeRecords());
  const purposes = attr(el, "autocomplete")?.toLowerCase().split(/\s+/) ?? [];
  const dotted = getComputedStyle(el).getPropertyValue("-webkit-text-security");
  if (
    /** @type {HTMLInputElement} */ (el).type === "password" ||
    purposes.some((purpose) => SECRET_AUTOCOMPLETE.has(purpose)) ||
    (dotted && dotted !== "none")
  ) {
    secretFields.add(el);
  }
  return secretFields.has(el);
}
