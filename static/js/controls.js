// Handles the chip tray, the Enter key in the table's fields, and the gestures that open a bet's menu.
import { submit } from "./actions.js";

const LONG_PRESS_MS = 450;
const find = (selector) => document.querySelector(selector);

// Choosing a chip clears the typed amount, and typing an amount deselects the chip.
document.addEventListener("input", ({ target }) => {
  for (const input of target.closest("#tray")?.querySelectorAll("input") ?? []) {
    if (input === target) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "count") {
    event.preventDefault();
    find("#play").click();
  }
});

// A right click or a long press on a bet opens its menu, and does not add a chip.
let longPressTimer;
let openedByLongPress = false;

// Returns whether `target` is part of a bet that has a menu.
function openBetMenu(target) {
  const handle = target.closest(".cell")?.querySelector(".handle");
  if (handle && !openedByLongPress) submit(handle.form, handle);
  return Boolean(handle);
}

document.addEventListener("contextmenu", (event) => {
  clearTimeout(longPressTimer);
  if (openBetMenu(event.target)) event.preventDefault();
});
document.addEventListener("pointerdown", ({ pointerType, target }) => {
  openedByLongPress = false;
  if (pointerType !== "mouse") {
    longPressTimer = setTimeout(() => (openedByLongPress = openBetMenu(target)), LONG_PRESS_MS);
  }
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => clearTimeout(longPressTimer));
}
// Lifting the finger after a long press causes a click, which must not place a bet.
document.addEventListener(
  "click",
  (event) => {
    if (!openedByLongPress || !event.detail) return;
    openedByLongPress = false;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
