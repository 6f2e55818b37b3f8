// A key presses the control that names it in aria-keyshortcuts, so a page chooses its own keys.
import { setting } from "./settings.js";

const TEXT_FIELDS = "textarea, select, input:not([type=radio], [type=checkbox])";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // The bet's field has the focus between rolls, and no amount begins with a letter.
  const isLetterInEmptyAmount = target.matches("#bet-form #amount") && !target.value && /^[a-z]$/i.test(key);
  if ((target.matches(TEXT_FIELDS) && !isLetterInEmptyAmount) || !setting("keys")) return;
  if (key === "?") return toggleKeyList();
  const matching = [...document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)];
  const controls = matching.filter((candidate) => candidate.offsetParent && (!isLetterInEmptyAmount || candidate.form === target.form));
  // The pad's second die is a button, which lies over the first.
  const control = controls.find((candidate) => candidate.matches("button")) ?? controls[0];
  if (!control) return;
  event.preventDefault();
  control.click();
});

function toggleKeyList() {
  const list = document.querySelector("#keys");
  if (!list) return;
  list.open = !list.open;
  if (!list.offsetParent) document.querySelector("[name=view][value=history]").click();
  list.scrollIntoView({ block: "nearest" });
}
