import Sortable from "sortablejs";
import { LISTS, drawLists } from "./lists.js";

export function start(forceFallback) {
  // The order is saved when a drag ends, so one that is left hanging does not count.
  let saved = LISTS;
  const onEnd = () =>
    (saved = Object.fromEntries(lists.map((list) => [list.el.id, list.toArray()])));
  const lists = drawLists().map(
    (list) => new Sortable(list, { group: "tasks", animation: 150, forceFallback, onEnd }),
  );
  window.model = () => saved;
}
