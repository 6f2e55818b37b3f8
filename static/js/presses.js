// Turns the submits of the game's forms into presses, and a held key into one.
import { enqueue } from "./queue.js";

function nameOf(button) {
  const label = button?.getAttribute("aria-label") ?? button?.textContent;
  return label?.split(/[,.] /)[0].replace(/\s+/g, " ").trim() || "That press";
}

// `unsent` is the typed roll that this press tries again.
export function press(form, button, unsent) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  if (button?.hasAttribute("data-paced")) fields.set("paced", "yes");
  // By its name, a shared table knows a press that is sent again.
  if (fields.has("dealt")) fields.set("press", `${Date.now()}-${Math.random().toString(36).slice(2)}`);
  // Made or refused, this amount must not become the first digits of the next.
  if (form.id === "bet-form") form.elements.amount.value = "";
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const once = Boolean(button?.hasAttribute("data-once"));
  const roll = unsent ?? (button?.closest("#pad") ? { faces: button.value.slice(-3) } : null);
  enqueue({ form, button, action, fields, once, roll, name: nameOf(button) });
}

document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-play")) return;
  event.preventDefault();
  press(event.target, event.submitter);
});

// A quick server answers between a held key's repeats.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("[data-play]")) {
    event.preventDefault();
  }
});
