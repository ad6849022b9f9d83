// The payment frame. Of the card, only the last four digits leave it.

const form = document.querySelector("form");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const lastDigits = form.elements.card.value.replaceAll(" ", "").slice(-4);
  // A page opened as a file has no origin to address.
  parent.postMessage({ lastDigits }, "*");
});
