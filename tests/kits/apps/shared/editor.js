// What the editor pages share. Each has `model()`, the document as plain text, and `selected()`.
export const START = "alpha beta gamma\ndelta epsilon zeta";
export const PARAGRAPHS = START.split("\n");

document.getElementById("app").innerHTML = `
  <h1>Editor</h1>
  <div id="host" style="width: 700px; height: 300px; border: 1px solid gray"></div>
  <p><button>Save</button></p>`;
export const host = document.getElementById("host");

export function expose(model, selected) {
  Object.assign(window, { model, selected });
}

export function style(css) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
}
