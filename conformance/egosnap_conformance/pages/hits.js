// Notes each click that the page's own handlers receive, in the top page's `hits`.
// An element is known by its data-probe, else its id, else its tag.
window.hits = [];
window.$ = (selector) => document.querySelector(selector);
window.$$ = (selector) => [...document.querySelectorAll(selector)];
window.hit = (what) => (window === top ? hits.push(what) : top.postMessage({ hit: what }, "*"));
addEventListener("message", ({ data }) => "hit" in data && hits.push(data.hit));
addEventListener("click", (event) => {
  const path = event.composedPath();
  const known = path.find((node) => node.dataset?.probe || node.id);
  hit(known ? known.dataset.probe || known.id : path[0].localName);
});
