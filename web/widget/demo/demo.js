/** @typedef {Window & { Sahayak?: { ask: (text: string) => void } }} Shop */

for (const button of document.querySelectorAll("button")) {
  const question = button.dataset.ask || button.innerText;
  button.addEventListener("click", () => /** @type {Shop} */ (window).Sahayak?.ask(question));
}

document.querySelector("#address")?.append(new URL("widget.js", location.href).href);
