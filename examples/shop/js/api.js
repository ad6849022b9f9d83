// What the pages share: sending a change, filling a template and asking in a dialog.

window.shop = {
  /** The changes made in this tab, so that a reload keeps them and a new tab starts afresh. */
  changes() {
    return JSON.parse(sessionStorage.getItem("changes") ?? "[]");
  },

  /** Post a change, if there is a server to post it to, and resolve to whether it was taken. */
  async send(action, id, fields = {}) {
    if (location.protocol !== "file:") {
      const request = { method: "POST", body: new URLSearchParams(fields) };
      const response = await fetch(`/api/${action}/${id}`, request).catch(() => null);
      if (!response?.ok) {
        this.toast("The server did not take that. Nothing was changed.");
        return false;
      }
    }
    sessionStorage.setItem("changes", JSON.stringify([...this.changes(), { action, id, fields }]));
    return true;
  },

  toast(message) {
    const toast = document.getElementById("toast");
    toast.textContent = message;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => toast.replaceChildren(), 4000);
  },

  cloneTemplate(id) {
    return document.getElementById(id).content.firstElementChild.cloneNode(true);
  },

  /** Write each of `values` into the element that names it in `data-field`. */
  fill(element, values) {
    for (const slot of element.querySelectorAll("[data-field]")) {
      slot.textContent = values[slot.dataset.field];
    }
  },

  /** Open a dialog, and call `onConfirm` with its form's fields unless it is cancelled. */
  ask(dialog, onConfirm) {
    const form = dialog.querySelector("form");
    form.onsubmit = () => {
      onConfirm(Object.fromEntries(new FormData(form)));
    };
    dialog.querySelector(".cancel").onclick = () => dialog.close();
    dialog.showModal();
  },
};
