// Closes the pop-up panels: a bet's menu, the dealer's calls and "Point on?". Each panel has a backdrop,
// which catches any tap outside it. The focus returns to the control that opened the panel.
import { resetCalls } from "./calls.js";
import { focus } from "./page.js";

const find = (selector) => document.querySelector(selector);

function closePanels() {
  if (document.activeElement.closest("#menu, #backdrop")) focus(find(".spot.at"));
  find("#menu")?.remove();
  find("#backdrop")?.remove();
  const panel = find("#dealer[open], #join[open]");
  if (!panel) return;
  panel.open = false;
  if (panel.id === "dealer") resetCalls();
  focus(panel.querySelector("summary"));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-close]")) {
    event.preventDefault();
    closePanels();
  } else if (!target.closest("#dealer, #join, #call-form, #menu") || target.closest("#join button")) {
    closePanels();
  }
});

// actions.js has read the form by the time that the event reaches the window.
addEventListener("submit", ({ target }) => target.id === "call-form" && closePanels());

document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanels());
