// Keyboard shortcuts. A key clicks the control that lists it in aria-keyshortcuts, so the templates
// decide which keys exist.
import { openCalls } from "./calls.js";
import { setting } from "./settings.js";

const TEXT_FIELDS = "textarea, select, input:not([type=radio], [type=checkbox])";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // At /, the amount field has the focus between rounds. No amount begins with a letter, so a letter
  // typed into the empty field is a shortcut.
  const isLetterInEmptyAmount = target.matches("#bet-form #amount") && !target.value && /^[a-z]$/i.test(key);
  if ((target.matches(TEXT_FIELDS) && !isLetterInEmptyAmount) || !setting("keys")) return;
  if (key === "?") return toggleKeyList();
  if (key === "/" && document.querySelector("#dealer")) {
    event.preventDefault();
    return openCalls();
  }
  if (key.toLowerCase() === "m") return readOutMoney();
  const matching = [...document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)];
  const controls = matching.filter(({ offsetParent, form }) => {
    return offsetParent && (!isLetterInEmptyAmount || form === target.form);
  });
  // A digit matches both dice of the pad. The second die, a button, is preferred whenever it is shown.
  const control = controls.find((candidate) => candidate.matches("button")) ?? controls[0];
  if (!control) return;
  event.preventDefault();
  control.click();
});

function readOutMoney() {
  const parts = document.querySelectorAll("#point .sr-only, #money p, #bets li > p:first-child, #bets > p");
  const sentences = [...parts].map((part) => part.textContent.replace(/\s+/g, " ").trim().replace(/\.?$/, "."));
  const text = Object.assign(document.createElement("p"), { textContent: sentences.join(" ") });
  document.querySelector("#announcement")?.replaceChildren(text);
}

function toggleKeyList() {
  const list = document.querySelector("#keys");
  if (!list) return;
  list.open = !list.open;
  if (!list.offsetParent) document.querySelector("[name=view][value=history]").click();
  list.scrollIntoView({ block: "nearest" });
}
