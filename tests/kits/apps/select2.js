import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import { CITIES, COLOURS, FRUITS, SIZES, app } from "./shared/form.js";

select2(window, $);
const field = (label, options, attributes = "") => `
  <p><label for="${label}">${label}</label>
  <select id="${label}" style="width: 300px" ${attributes}>
    ${options.map((option) => `<option>${option}</option>`).join("")}
  </select></p>`;
app.innerHTML = `
  ${field("Fruit", FRUITS)} ${field("City", ["", ...CITIES])}
  ${field("Colours", COLOURS, "multiple")} ${field("Tags", [], "multiple")}
  <button>Choose a size</button>
  <dialog aria-label="Order" style="height: 240px">${field("Size", SIZES)}</dialog>`;

$("#Fruit").select2({ minimumResultsForSearch: Infinity });
$("#City").select2({ placeholder: "Choose" });
$("#Colours").select2();
$("#Tags").select2({ tags: true });
$("#Size").select2({ dropdownParent: $("dialog") });
$("button").on("click", () => $("dialog")[0].showModal());
window.model = () =>
  Object.fromEntries(
    [...$("select")].map((select) => [select.id.toLowerCase(), $(select).val() || null]),
  );
