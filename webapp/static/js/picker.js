// Narrows a long list of checkboxes to those that match what is typed. Ticked ones stay.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const filter = document.getElementById("filter");
const labels = [...document.querySelectorAll(".picker label")].map((label) => [label, plain(label.textContent)]);

filter.addEventListener("input", () => {
  const words = plain(filter.value).split(/\s+/);
  for (const [label, text] of labels) label.hidden = !label.control.checked && !words.every((word) => text.includes(word));
});
filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
