// Draws the tags of a trial as a framework would: an element is kept while its path is. The record
// that a control serves is known only here.

let elements = new Map();
let container = null;
let hits = [];
const served = new WeakMap();

function draw(tag, kept) {
  const el = elements.get(tag.path) ?? container.ownerDocument.createElement(tag.name);
  kept.set(tag.path, el);
  for (const name of el.getAttributeNames()) if (!(name in tag.attributes)) el.removeAttribute(name);
  for (const [name, value] of Object.entries(tag.attributes)) {
    if (name === "value") el.value = value;
    else if (name !== "data-of") el.setAttribute(name, value);
  }
  served.set(el, tag.serves);
  if (tag.serves !== null) el.onclick = () => void hits.push(served.get(el));
  const children = tag.children.map((each) => (typeof each === "string" ? each : draw(each, kept)));
  const same = (each, at) => each === el.childNodes[at] || each === el.childNodes[at]?.data;
  if (children.length !== el.childNodes.length || !children.every(same)) el.replaceChildren(...children);
  return el;
}

window.stage = {
  async open(wrapping) {
    [elements, hits] = [new Map(), []];
    history.replaceState(null, "", "?id=1");
    const host = document.createElement(wrapping === "frame" ? "iframe" : "div");
    document.body.replaceChildren(host);
    container = wrapping === "shadow" ? host.attachShadow({ mode: "open" }) : host;
    if (wrapping !== "frame") return;
    host.style = "width: 1200px; height: 680px";
    await new Promise((loaded) => Object.assign(host, { onload: loaded, srcdoc: "<body>" }));
    container = host.contentDocument.body;
  },
  show(tag, route) {
    const kept = new Map();
    const root = draw(tag, kept);
    elements = kept;
    if (!root.isConnected) container.append(root);
    if (route) history.replaceState(null, "", route);
  },
  takeHits: () => hits.splice(0),
};
