// The forms of the pages about mazes.

import { byId } from "./dom.js";

byId("all")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[name=version]")) box.checked = target.checked;
});

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

const publishing = byId("publish");
if (publishing?.elements.stage) {
  const { stage, difficulty, position } = publishing.elements;
  const fit = () => {
    const tutorial = stage.value === "0";
    for (const part of [difficulty.parentElement, byId("for-stages")]) part?.toggleAttribute("hidden", tutorial);
    for (const part of [position.parentElement, byId("for-tutorials")]) part?.toggleAttribute("hidden", !tutorial);
  };
  stage.addEventListener("change", () => {
    // Difficulty is relative to the stage.
    difficulty.value = Number(stage.selectedOptions[0].dataset.proposed) || difficulty.value;
    fit();
  });
  // The page reloads when its prediction is ready, and must not forget what was chosen.
  publishing.addEventListener("change", () => {
    const query = new URLSearchParams(location.search);
    for (const { name, value } of [stage, difficulty]) query.set(name, value);
    history.replaceState(null, "", `?${query}`);
  });
  fit();
}
