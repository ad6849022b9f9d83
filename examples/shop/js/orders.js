// The orders page: filter, edit, delete and export.
/* global shop, sampleOrders */

const filter = document.getElementById("filter");
const orders = new Map(sampleOrders().map((order) => [order.id, order]));
for (const { action, id, fields } of shop.changes()) {
  if (action === "edit") Object.assign(orders.get(id), fields);
  if (action === "delete") orders.delete(id);
}
const rows = new Map([...orders.values()].map((order) => [order.id, createRow(order)]));

function createRow(order) {
  const row = shop.cloneTemplate("order-row");
  row.querySelector(".edit").addEventListener("click", () => edit(order));
  row.querySelector(".delete").addEventListener("click", () => remove(order));
  fillRow(row, order);
  return row;
}

function fillRow(row, order) {
  shop.fill(row, { ...order, order: `#${order.id}`, total: `₹${order.total}` });
  row.querySelector(".badge").dataset.kind = order.status;
}

function filteredOrders() {
  const query = filter.elements.q.value.trim().toLowerCase();
  const date = filter.elements.date.value;
  return [...orders.values()].filter((order) => {
    const text = `#${order.id} ${order.customer} ${order.item} ${order.status}`.toLowerCase();
    return text.includes(query) && (!date || order.date === date);
  });
}

function render() {
  const shown = filteredOrders();
  document.getElementById("orders").replaceChildren(...shown.map((order) => rows.get(order.id)));
  document.getElementById("count").textContent =
    `Showing ${shown.length} of ${orders.size} orders.`;
}

function edit(order) {
  const dialog = document.getElementById("edit-dialog");
  dialog.querySelector("h2").textContent = `Edit order #${order.id}`;
  dialog.querySelector("[name=customer]").value = order.customer;
  dialog.querySelector("[name=status]").value = order.status;
  shop.ask(dialog, async (fields) => {
    if (!(await shop.send("edit", order.id, fields))) return;
    fillRow(rows.get(order.id), Object.assign(order, fields));
    render();
    shop.toast(`Order #${order.id} saved.`);
  });
}

function remove(order) {
  const dialog = document.getElementById("delete-dialog");
  dialog.querySelector("h2").textContent = `Delete order #${order.id}?`;
  shop.ask(dialog, async () => {
    if (!(await shop.send("delete", order.id))) return;
    orders.delete(order.id);
    render();
    shop.toast(`Order #${order.id} deleted.`);
  });
}

function csvLine(cells) {
  const quote = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return `${cells.map(String).map(quote).join(",")}\r\n`;
}

function exportCsv() {
  const columns = ["id", "date", "customer", "item", "status", "total"];
  const records = filteredOrders().map((order) => columns.map((column) => order[column]));
  const file = new Blob([columns, ...records].map(csvLine), { type: "text/csv;charset=utf-8" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "orders.csv";
  link.click();
}

for (const [name, value] of new URLSearchParams(location.search)) {
  if (name === "q" || name === "date") filter.elements[name].value = value;
}
filter.addEventListener("input", render);
filter.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("clear").addEventListener("click", () => {
  filter.reset();
  render();
});
document.getElementById("export").addEventListener("click", exportCsv);
render();
