// Handles the pad on which real dice are typed, and the buttons beside the "Not entered yet" list.
import { submit } from "./actions.js";
import { notify } from "./notices.js";
import { focus } from "./page.js";
import { forgetLastRoll, releaseHeldRolls } from "./queue.js";

const find = (selector) => document.querySelector(selector);

// The pad is reset at once, so the next roll can be typed before this one is answered.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.closest("#pad")) return;
  find("#pad .again input").checked = true;
  focus(find("#pad"));
});

function enterHeldRolls() {
  if (!find("#pad")) return notify("The table cannot take a roll just now.");
  for (const faces of releaseHeldRolls()) {
    const button = find(`#pad [value$=" ${faces}"]`);
    submit(button.form, button);
  }
}

// Undo and Undo roll first discard a half-typed roll. Undo roll then discards rolls that have not been
// sent. Only after that does either button send an action.
document.addEventListener("click", (event) => {
  const { target } = event;
  const noFirstDie = find("#pad .again input:not(:checked)");
  if (noFirstDie && target.closest("#undo, #unthrow")) {
    event.preventDefault();
    noFirstDie.checked = true;
  } else if (target.closest("#unthrow")) {
    if (forgetLastRoll()) event.preventDefault();
  } else if (target.closest("#forget-unsent")) {
    if (!forgetLastRoll()) notify("That roll may have been entered. You can undo it once the server answers.");
  } else if (target.closest("#enter-unsent")) {
    enterHeldRolls();
  }
});
