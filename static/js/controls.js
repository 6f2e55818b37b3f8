// The tray, the dice pad, a bet's menu and the place bets' panel.
import { focus } from "./page.js";
import { press } from "./presses.js";

const HOLD_MS = 450;
const find = (selector) => document.querySelector(selector);

// A chip and a typed amount are one choice.
document.addEventListener("input", ({ target }) => {
  for (const input of target.closest("#tray")?.querySelectorAll("input") ?? []) {
    if (input === target) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
});

// The pad is ready for the next roll at once, however long this one takes to be answered.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.closest("#pad")) return;
  find("#pad .again input").checked = true;
  focus(find("#pad"));
});

// With one die entered, Undo and Undo roll forget that die and do nothing else.
document.addEventListener("click", (event) => {
  const again = find("#pad .again input:not(:checked)");
  if (!again || !event.target.closest("#undo, #unthrow")) return;
  event.preventDefault();
  again.checked = true;
});

function closeMenu() {
  if (find("#menu")?.contains(document.activeElement)) focus(find(".spot.at"));
  find("#menu")?.remove();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-close]")) event.preventDefault();
  if (target.closest("[data-close]") || !target.closest("#menu")) closeMenu();
  // The panel closes once it is used, but a typed total may still need putting right.
  const staysOpen = target.closest("#more") && !target.closest("button:not([id^=set-])");
  if (!staysOpen) closePanel();
});

function closePanel() {
  const panel = find("#more[open]");
  if (!panel) return;
  const hadFocus = document.activeElement.closest("#more, .sweeps");
  panel.open = false;
  if (hadFocus && !document.activeElement.offsetParent) focus(find("#more summary"));
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    closeMenu();
    closePanel();
  } else if (event.key === "Enter" && event.target.id === "total") {
    event.preventDefault();
    focus(find("#set-inside"));
  } else if (event.key === "Enter" && event.target.id === "count") {
    event.preventDefault();
    find("#play").click();
  }
});

// A right click or a long press on a bet opens its menu, and puts no chip down.
let holding;
let held = false;

function adjust(target) {
  const handle = target.closest(".cell")?.querySelector(".handle");
  if (handle && !held) press(handle.form, handle);
  return Boolean(handle);
}

document.addEventListener("contextmenu", (event) => {
  clearTimeout(holding);
  if (adjust(event.target)) event.preventDefault();
});
document.addEventListener("pointerdown", ({ pointerType, target }) => {
  held = false;
  if (pointerType !== "mouse") holding = setTimeout(() => (held = adjust(target)), HOLD_MS);
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => clearTimeout(holding));
}
document.addEventListener(
  "click",
  (event) => {
    if (!held || !event.detail) return;
    held = false;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
