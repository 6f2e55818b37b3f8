// Optional extras for the lab, the planner and the pocket card. The pages work without them.
"use strict";

// A slow form changes its button to the text in data-busy-label while it waits. The label is reset
// on pageshow, because the Back button restores a page exactly as it was left.
document.addEventListener("submit", ({ target: form }) => {
  if (!form.dataset.busyLabel) return;
  const button = form.querySelector("button");
  const label = button.textContent;
  if (label === form.dataset.busyLabel) return;
  button.textContent = form.dataset.busyLabel;
  addEventListener("pageshow", () => (button.textContent = label), { once: true });
});

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// Filter the presets as the player types. This must match `matches_search` in web/lab/filters.py.
const search = document.querySelector("#find");
search?.addEventListener("keydown", (event) => {
  // Enter would submit the form and start a run.
  if (event.key === "Enter") event.preventDefault();
});
search?.addEventListener("input", () => {
  const words = search.value.toLowerCase().replace(/['’]/g, "").split(/\s+/).filter(Boolean);
  for (const family of document.querySelectorAll(".family")) {
    for (const preset of family.querySelectorAll(".preset")) {
      preset.hidden = !words.every((word) => preset.dataset.words.includes(word));
    }
    family.hidden = !family.querySelector(".preset:not([hidden])");
    family.open = words.length > 0;
  }
  document.querySelector("#none-found").hidden = !!document.querySelector(".family:not([hidden])");
});

// Show a table's house rules as soon as it is chosen. Without this, the server fills them in.
const tableMenu = document.querySelector("#lab-form [name=table]");
tableMenu?.addEventListener("change", () => {
  const fields = tableMenu.form.elements;
  const rules = JSON.parse(tableMenu.selectedOptions[0].dataset.rules ?? "{}");
  for (const [name, value] of Object.entries(rules)) {
    fields[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  fields.table_was.value = tableMenu.value;
});
