// The tray, Enter in the table's fields, and the ways to a bet's menu.
import { focus } from "./page.js";
import { submit } from "./actions.js";

const LONG_PRESS_MS = 450;
const find = (selector) => document.querySelector(selector);

// A chip and a typed amount are one choice.
document.addEventListener("input", ({ target }) => {
  for (const input of target.closest("#tray")?.querySelectorAll("input") ?? []) {
    if (input === target) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "total") {
    event.preventDefault();
    focus(find("#set-inside"));
  } else if (event.key === "Enter" && event.target.id === "count") {
    event.preventDefault();
    find("#play").click();
  }
});

// A right click or a long press on a bet opens its menu, and puts no chip down.
let longPressTimer;
let openedByLongPress = false;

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
  if (pointerType !== "mouse") longPressTimer = setTimeout(() => (openedByLongPress = openBetMenu(target)), LONG_PRESS_MS);
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => clearTimeout(longPressTimer));
}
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
