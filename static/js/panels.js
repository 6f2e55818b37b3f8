// A bet's menu, More and "Point on?". Each lies on a backdrop, which takes any tap outside it.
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
  // A panel closes once it is used, but a typed total may still need putting right.
  const isInPanel = target.closest("#more, #join") && !target.closest("button:not([id^=set-])");
  if (!isInPanel && !target.closest("#menu")) closePanels();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanels());
