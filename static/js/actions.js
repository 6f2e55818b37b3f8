// Intercepts the game's forms, and queues each submission as an action.
import { enqueue } from "./queue.js";

// Returns the name that notices use for a button's action, such as "Field" or "Roll".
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
  // The field is cleared at once, so that this amount cannot become the first digits of the next one.
  if (form.id === "bet-form") form.elements.amount.value = "";
  const action = {
    url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields,
    name: button?.id === "say" ? "The call" : nameOf(button),
    // Only one action such as Roll may wait at a time, since the player must see its result first.
    // data-once="tap" is only for finger.js.
    isOnceOnly: button?.dataset.once === "",
    // A plain bet still makes sense if an action before it is refused.
    isBet: fields.tool === "bet" && Boolean(fields.do?.startsWith("spot ")),
    // For a roll typed on the pad, these are its two dice, such as "3 4".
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

// Holding Enter down submits once. Otherwise a fast server would accept every repeat of the key.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("[data-play]")) {
    event.preventDefault();
  }
});
