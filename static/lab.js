// What the lab, the planner and the pocket card gain from a script.
"use strict";

// A form whose answer takes seconds says so. Back brings the page out of the cache as it was left.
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

// The lab's presets are searched as the player types, by the rule of its Find button.
const search = document.querySelector("#find");
search?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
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
