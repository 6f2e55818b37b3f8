// Turns each submit of the game's forms into an action for the queue.
import { enqueue } from "./queue.js";

// What the player is told an action is called, such as "Field" or "Roll".
function nameOf(button) {
  const label = button?.getAttribute("aria-label") ?? button?.textContent;
  return label?.split(/[,.] /)[0].replace(/\s+/g, " ").trim() || "That action";
}

export function submit(form, button) {
  const fields = Object.fromEntries(new FormData(form));
  if (button?.name) fields[button.name] = button.value;
  if (button?.hasAttribute("data-paced")) fields.paced = "yes";
  // The server makes an action once, however often it is sent with this id.
  fields.action_id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  // Whether it is made or refused, this amount must not become the first digits of the next.
  if (form.id === "bet-form") form.elements.amount.value = "";
  const action = {
    url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields,
    name: nameOf(button),
    // An action such as Roll is made only on a table that the player could foresee.
    isOnceOnly: Boolean(button?.hasAttribute("data-once")),
    // A chip on a spot means the same, whatever became of the actions before it.
    isBet: fields.tool === "bet" && Boolean(fields.do?.startsWith("spot ")),
    // The dice of a typed roll, such as "3 4".
    faces: button?.closest("#pad") ? button.value.slice(-3) : null,
    page: location.pathname,
    queuedAt: Date.now(),
  };
  enqueue(action, form, button);
}

document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-play")) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

// A key that is held down counts once, although a quick server answers between its repeats.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("[data-play]")) {
    event.preventDefault();
  }
});
