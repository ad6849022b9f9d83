// What the sortable pages share. Each has `model()`, which maps a list's name to its items.
import "./lists.css";

export const LISTS = {
  todo: ["Alpha", "Bravo", "Charlie", "Delta", "Echo"],
  done: ["Xray", "Yankee", "Zulu"],
};
export const app = document.getElementById("app");

export function drawLists() {
  const item = (name) => `<li data-id="${name}">${name}</li>`;
  app.innerHTML = Object.entries(LISTS)
    .map(([id, names]) => `<ul id="${id}" aria-label="${id}">${names.map(item).join("")}</ul>`)
    .join("");
  return [...app.children];
}

export function moved(lists, name, to, index) {
  const next = Object.fromEntries(
    Object.entries(lists).map(([id, names]) => [id, names.filter((other) => other !== name)]),
  );
  next[to].splice(index, 0, name);
  return next;
}
