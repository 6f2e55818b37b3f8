// Turns the submits of the game's forms into presses, and a double click or held key into one.
import { enqueue } from "./queue.js";

const DOUBLE_CLICK_MS = 500;
let lastSingle = -Infinity;

function nameOf(button) {
  const label = button?.getAttribute("aria-label") ?? button?.textContent;
  return label?.split(/[,.] /)[0].replace(/\s+/g, " ").trim() || "That press";
}

export function press(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  if (button?.hasAttribute("data-paced")) fields.set("paced", "yes");
  if (button?.matches("[data-once], [data-single]")) lastSingle = performance.now();
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const once = Boolean(button?.hasAttribute("data-once"));
  const isTyped = Boolean(button?.closest("#pad"));
  enqueue({ form, button, action, fields, once, isTyped, name: nameOf(button) });
}

document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-play")) return;
  event.preventDefault();
  press(event.target, event.submitter);
});

// A quick server answers between the two clicks of a double click, and between a held key's repeats.
document.addEventListener("click", (event) => {
  const isSecond = event.detail > 1 && performance.now() - lastSingle < DOUBLE_CLICK_MS;
  if (isSecond && event.target.closest("[data-live] :is(button, a)")) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("[data-play]")) {
    event.preventDefault();
  }
});
