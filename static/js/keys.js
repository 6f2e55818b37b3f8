// A key presses the control that names it in aria-keyshortcuts, so a page chooses its own keys.
import { setting } from "./settings.js";

const FIELDS = "textarea, select, input:not([type=radio], [type=checkbox])";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (target.matches(FIELDS) || !setting("keys")) return;
  if (key === "?") return listKeys();
  const named = [...document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}" i]`)];
  const controls = named.filter((one) => one.offsetParent);
  // The pad's second die is a button, which lies over the first.
  const control = controls.find((one) => one.matches("button")) ?? controls[0];
  if (!control) return;
  event.preventDefault();
  control.click();
});

function listKeys() {
  const list = document.querySelector("#keys");
  if (!list) return;
  list.open = !list.open;
  if (!list.offsetParent) document.querySelector("[name=view][value=history]").click();
  list.scrollIntoView({ block: "nearest" });
}
