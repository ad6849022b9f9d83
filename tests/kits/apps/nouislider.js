import { create } from "nouislider";
import "nouislider/dist/nouislider.css";
import { app } from "./shared/form.js";

function slider(start, ...labels) {
  const element = app.appendChild(document.createElement("div"));
  element.style.margin = "48px";
  const handleAttributes = labels.map((label) => ({ "aria-label": label }));
  return create(element, { start, step: 1, range: { min: 0, max: 100 }, handleAttributes });
}

const volume = slider(20, "Volume");
const price = slider([20, 80], "Lowest price", "Highest price");
window.model = () => ({ volume: Number(volume.get()), price: price.get().map(Number) });
