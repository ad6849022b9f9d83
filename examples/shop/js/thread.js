// The page that a notification links to. Reading it marks nothing.
/* global sampleNotifications */

const id = Number(new URLSearchParams(location.search).get("id"));
const found = sampleNotifications.find((notification) => notification.id === id);
if (found) {
  document.title = `${found.title} · Shopdesk`;
  document.querySelector("h1").textContent = found.title;
  document.getElementById("source").textContent = `${found.repository}, ${found.reason}`;
  document.getElementById("message").textContent = found.message;
}
