// Closes the pop-up panels: a bet's menu, More and "Point on?". Each panel has a backdrop, which
// catches any tap outside it.
import { focus } from "./page.js";

const find = (selector) => document.querySelector(selector);

function closePanels() {
  if (document.activeElement.closest("#menu, #backdrop")) focus(find(".spot.at"));
  find("#menu")?.remove();
  find("#backdrop")?.remove();
  const panel = find("#more[open], #join[open]");
  if (!panel) return;
  const hadFocus = document.activeElement.closest("#more, #join, .sweeps");
  panel.open = false;
  if (hadFocus && !document.activeElement.offsetParent) focus(panel.querySelector("summary"));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-close]")) {
    event.preventDefault();
    return closePanels();
  }
  // A panel closes when one of its buttons is used. Set inside and Set across leave it open, because
  // the typed total may need correcting.
  const isInPanel = target.closest("#more, #join") && !target.closest("button:not([id^=set-])");
  if (!isInPanel && !target.closest("#menu")) closePanels();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanels());
