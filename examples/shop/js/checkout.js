// The checkout page: once the payment frame has a card, ask for the final confirmation.
/* global shop */

const orderId = 1201;
const frame = document.querySelector("iframe");

function showPaid() {
  frame.remove();
  document.getElementById("progress").textContent = `Order #${orderId} is paid. Thank you.`;
}

window.addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow || !data?.lastDigits) return;
  document.getElementById("last-digits").textContent = data.lastDigits;
  shop.ask(document.querySelector("dialog"), async () => {
    if (await shop.send("pay", orderId, { card: data.lastDigits })) showPaid();
  });
});
if (shop.changes().some((change) => change.action === "pay")) showPaid();
