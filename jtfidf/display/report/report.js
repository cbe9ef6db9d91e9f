"use strict";
// Quotes enter the page through textContent alone, so that none is read as markup.
const contexts = JSON.parse(document.getElementById("contexts").textContent);
const dialog = document.querySelector("dialog");

function element(name, text) {
  const made = document.createElement(name);
  made.textContent = text;
  return made;
}

function show(term) {
  const { title, note, quotes } = contexts[term.dataset.context];
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector(".note").textContent = note;
  dialog.querySelector("ul").replaceChildren(
    ...quotes.map(([source, left, written, right]) => {
      const item = element("li", left);
      item.lang = "ja";
      item.append(element("mark", written), right, element("small", source));
      return item;
    }),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  const term = target.closest("[data-context]");
  if (term) show(term);
  else if (target === dialog || target.closest("#close")) dialog.close();
});

// A label in an SVG figure is no button, so it needs its own keys.
document.addEventListener("keydown", (event) => {
  if (event.target.matches("g[data-context]") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    show(event.target);
  }
});
