// The forms of the pages about mazes.

document.getElementById("all")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("[name=version]")) box.checked = target.checked;
});

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

const publishing = document.getElementById("publish");
if (publishing) {
  const { stage, difficulty, position } = publishing.elements;
  const fit = () => {
    difficulty.parentElement.hidden = stage.value === "0";
    position.parentElement.hidden = stage.value !== "0";
  };
  stage.addEventListener("change", () => {
    // Difficulty is relative to the stage.
    difficulty.value = Number(stage.selectedOptions[0].dataset.proposed) || difficulty.value;
    fit();
  });
  fit();
}
