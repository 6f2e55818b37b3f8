// The pad for own dice, and the buttons of the rolls that wait to be entered.
import { notify } from "./notices.js";
import { focus } from "./page.js";
import { press } from "./presses.js";
import { drawUnsent, forget, isStalled, unsent } from "./unsent.js";

const find = (selector) => document.querySelector(selector);

// The pad is ready for the next roll at once, however long this one takes to be answered.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.closest("#pad")) return;
  find("#pad .again input").checked = true;
  focus(find("#pad"));
});

function enterUnsent() {
  if (!find("#pad")) return notify("The table cannot take a roll just now.");
  for (const roll of unsent.filter(({ isQueued }) => !isQueued)) {
    const button = find(`#pad [value$=" ${roll.faces}"]`);
    press(button.form, button, roll);
  }
}

// Undo and Undo roll forget the last thing typed, if the server has not had it: a die, or a roll.
document.addEventListener("click", (event) => {
  const { target } = event;
  const again = find("#pad .again input:not(:checked)");
  if (again && target.closest("#undo, #unthrow")) {
    event.preventDefault();
    again.checked = true;
  } else if (isStalled() && target.closest("#unthrow, #forget-unsent")) {
    event.preventDefault();
    if (unsent.at(-1).sentOn) notify("That roll may have been entered. It can go once the server answers.");
    else forget(unsent.at(-1));
    drawUnsent();
  } else if (target.closest("#enter-unsent")) {
    enterUnsent();
  }
});
