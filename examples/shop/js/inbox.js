// The inbox page: mark as read and archive, by button or by a single key.
/* global shop, sampleNotifications */

const list = document.getElementById("notifications");

function createRow(notification) {
  const { id } = notification;
  const did = (action) => shop.changes().some((it) => it.action === action && it.id === id);
  if (did("archive")) return [];

  const row = shop.cloneTemplate("notification-row");
  shop.fill(row, notification);
  row.querySelector("a").href = `thread.html?id=${id}`;
  row.querySelector(".badge").dataset.kind = notification.reason;
  setUnread(row, notification.unread && !did("mark"));
  row.querySelector(".mark").addEventListener("click", () => markAsRead(row, id));
  row.querySelector(".archive").addEventListener("click", () => archive(row, id));
  return [row];
}

function setUnread(row, unread) {
  row.classList.toggle("unread", unread);
  row.querySelector(".mark").disabled = !unread;
}

async function markAsRead(row, id) {
  if (!(await shop.send("mark", id))) return;
  setUnread(row, false);
  showCount();
  shop.toast("Marked as read.");
}

async function archive(row, id) {
  if (!(await shop.send("archive", id))) return;
  if (row === currentRow()) makeCurrent(row.nextElementSibling ?? row.previousElementSibling);
  row.remove();
  showCount();
  shop.toast("Archived.");
}

function showCount() {
  const unread = list.querySelectorAll(".unread").length;
  document.getElementById("count").textContent = `${unread} unread of ${list.children.length}.`;
}

/** The row that the shortcuts act on. */
function currentRow() {
  return list.querySelector("[aria-current]");
}

function makeCurrent(row) {
  if (!row) return;
  currentRow()?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "true");
}

const shortcuts = {
  j: (row) => makeCurrent(row.nextElementSibling),
  k: (row) => makeCurrent(row.previousElementSibling),
  o: (row) => row.querySelector("a").click(),
  m: (row) => row.querySelector(".mark").click(),
  e: (row) => row.querySelector(".archive").click(),
};

document.addEventListener("keydown", (event) => {
  const row = currentRow();
  if (row && !event.ctrlKey && !event.metaKey && !event.altKey) shortcuts[event.key]?.(row);
});
list.append(...sampleNotifications.flatMap(createRow));
makeCurrent(list.firstElementChild);
showCount();
