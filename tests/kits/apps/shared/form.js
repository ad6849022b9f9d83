// What the form pages share. Each has `model()`, an object with the fields that its kit can draw.
export const FRUITS = ["Apple", "Banana", "Blackberry", "Blueberry", "Cherry"];
export const COLOURS = ["Red", "Green", "Blue", "Yellow"];
export const SIZES = ["Small", "Medium", "Large"];

const STEMS =
  "Ash Birch Cedar Dun Elm Fern Glen Hazel Iron Kings Lake Mill North Oak Pine Red Stone Thorn West York";
const ENDS =
  "bridge brook bury dale field ford gate ham haven hill hurst land mouth port stead ton vale ville wick wood";
export const CITIES = STEMS.split(" ").flatMap((stem) => ENDS.split(" ").map((end) => stem + end));

const node = (title, ...children) =>
  children.length ? { title, key: title, children } : { title, key: title };
export const TREE = [node("Documents", node("Invoices"), node("Letters")), node("Pictures")];
export const leaves = (keys) => keys.filter((key) => key !== "Documents");

export const labelled = (labels) => labels.map((label) => ({ label, value: label }));

const START = {
  fruit: "Apple",
  city: null,
  colours: [],
  size: "Small",
  date: "2024-03-05",
  volume: 20,
  price: [20, 80],
  rating: 2,
  alerts: false,
  folders: [],
  code: "",
  tags: [],
};

export const start = (fields) =>
  Object.fromEntries(fields.split(" ").map((field) => [field, START[field]]));

export const app = document.getElementById("app");
app.style.cssText = "width: 800px; margin: 24px";
export const GRID = {
  display: "grid",
  gridTemplateColumns: "1fr 1fr",
  gap: "20px 48px",
  alignItems: "start",
};
