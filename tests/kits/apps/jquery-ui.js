import $ from "jquery";
import { LISTS, drawLists } from "./shared/lists.js";

// jQuery UI looks for jQuery on the window as it loads.
window.jQuery = $;
require("jquery-ui/dist/jquery-ui.js");

// The order is saved when a drag ends, so one that is left hanging does not count.
let saved = LISTS;
const lists = drawLists();
const order = (list) => [list.id, $(list).sortable("toArray", { attribute: "data-id" })];
$(lists).sortable({
  connectWith: "ul",
  stop: () => (saved = Object.fromEntries(lists.map(order))),
});
window.model = () => saved;
