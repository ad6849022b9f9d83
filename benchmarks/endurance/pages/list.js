// A list that changes in the ways that real ones do, and keeps a ledger of the clicks that it gets.
// Which record a row stands for is known only here: the DOM has no id or key to help egosnap.

const options = new URLSearchParams(location.search);
const option = (name) => Number(options.get(name));

let state = option("seed") + 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];

const BUTTONS = "<button>Edit</button> <button><span>Delete</span></button>";
const [container, rowTag, rowHtml, labelOf] = {
  table: [
    "<table><thead><tr><th>Order<th>Customer<th>Age<th>Actions<tbody id=rows></table>",
    "tr",
    `<td class=label><td class=who><td class=age><td>${BUTTONS}`,
    (number) => `#${number}`,
  ],
  list: [
    "<ul id=rows></ul>",
    "li",
    `${BUTTONS} <b class=who></b> <span class=label></span> <small class=age></small>`,
    (number) => `Invoice ${number}`,
  ],
  cards: [
    "<div id=rows></div>",
    "article",
    `<h3><a class=label></a></h3><p><span class=who></span> <i class=age></i></p>${BUTTONS}`,
    (number) => `चाय ${number}`,
  ],
}[options.get("layout") ?? "table"];
document.querySelector("main").innerHTML = container;
const list = document.getElementById("rows");
const SIZE = 14;

const recordOf = new WeakMap();
let made = 0;
let ledger = { clicks: [], changed: [], gone: [] };
let discarded = [];

// Each label is new, but many are the beginning of another: #7, #70, #700.
function newRecord() {
  const number = ++made % 10 ? made * 10 ** Math.floor(random() * 3) : `${made}-1`;
  return { label: labelOf(number), who: pick(["Asha", "Asha Rao", "Ben", "Chen Wei"]), made };
}

/** What happens after the click has arrived is no excuse for anything. */
function note(kind, row) {
  if (!ledger.clicks.length && recordOf.has(row)) ledger[kind].push(recordOf.get(row).label);
}

function show(row, record) {
  if (recordOf.get(row) === record) return row;
  note("changed", row);
  recordOf.set(row, record);
  row.querySelector(".label").textContent = record.label;
  row.querySelector(".who").textContent = record.who;
  row.querySelector("a")?.setAttribute("href", `#order-${record.made}`);
  return row;
}

function newRow(record) {
  const row = document.createElement(rowTag);
  row.innerHTML = rowHtml;
  for (const button of row.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      ledger.clicks.push([recordOf.get(row).label, button.textContent]);
    });
  }
  return show(row, record);
}

function discard(row) {
  note("changed", row);
  if (option("weigh")) discarded.push(new WeakRef(row));
  row.remove();
}

function redraw(row) {
  row.after(newRow(recordOf.get(row)));
  discard(row);
}

const rows = () => [...list.children];
const shuffled = (items) =>
  items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

const CHANGES = {
  insert(row) {
    row.before(newRow(newRecord()));
    if (list.children.length > SIZE) CHANGES.remove(list.lastElementChild);
  },
  remove(row) {
    note("gone", row);
    discard(row);
    if (list.children.length < SIZE - 2) list.prepend(newRow(newRecord()));
  },
  sort: () => list.append(...shuffled(rows())),
  redraw,
  redrawAll: () => rows().forEach(redraw),
  recycle(row) {
    note("gone", row);
    show(row, newRecord());
  },
  // As a list keyed by index sorts: the elements stay, and the records move through them.
  recycleAll() {
    const records = shuffled(rows().map((row) => recordOf.get(row)));
    rows().forEach((row, index) => show(row, records[index]));
  },
};
const change = (row = pick(rows()), kind = pick(Object.keys(CHANGES))) => CHANGES[kind](row);

for (let count = 0; count < SIZE; count++) list.append(newRow(newRecord()));
document.getElementById("refresh").addEventListener("click", CHANGES.redrawAll);

function changeLater() {
  setTimeout(() => (change(), changeLater()), 2 * option("period") * random());
}
if (option("period")) changeLater();

// A change from within the input's own events falls between egosnap's last check and the click.
let trap = null;
for (const type of ["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup"]) {
  list.addEventListener(type, ({ target }) => {
    const row = target.closest(rowTag);
    if (trap?.event !== type || row?.parentNode !== list) return;
    change(row, trap.kind);
    trap = null;
  });
}

function tick() {
  const now = Math.floor(performance.now() / 100);
  const clock = new Date(now * 1000).toISOString().slice(11, 19);
  document.querySelector("h1").textContent = `Orders at ${clock}`;
  for (const row of rows()) {
    const { made } = recordOf.get(row);
    row.querySelector(".age").innerHTML =
      `<time>${made % 2 ? `${now + made} s ago` : clock}</time>`;
  }
}
if (option("clocks")) {
  tick();
  setInterval(tick, 100);
}

window.orders = {
  change: () => void change(),
  setTrap: (event, kind) => void (trap = { event, kind }),
  takeLedger() {
    const taken = ledger;
    [ledger, trap] = [{ clicks: [], changed: [], gone: [] }, null];
    return taken;
  },
  /** How many discarded rows something still holds. */
  survivors: () => (discarded = discarded.filter((row) => row.deref())).length,
};
