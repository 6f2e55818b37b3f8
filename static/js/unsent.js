// Typed rolls that the server has not taken yet, in order. The player cannot throw them again, so
// they stay in view, and outlast a reload.
import { live, turnOf } from "./page.js";

const KEY = "craps-unsent";
const box = document.querySelector("#unsent");

// Each is { faces, isQueued, sentOn }. `sentOn` is the turn of a try whose fate is unknown.
export const unsent = [];

// Some roll waits for the player's press, and so must all that come after it.
export const isStalled = () => unsent.some((roll) => !roll.isQueued);

export function forget(roll) {
  if (unsent.includes(roll)) unsent.splice(unsent.indexOf(roll), 1);
}

export function drawUnsent() {
  box.hidden = !unsent.length;
  box.toggleAttribute("data-stalled", isStalled());
  const items = unsent.map(({ faces }) => {
    return Object.assign(document.createElement("li"), { textContent: faces.replace(" ", "-") });
  });
  box.querySelector("ol").replaceChildren(...items);
  items.at(-1)?.scrollIntoView({ block: "nearest" });
  try {
    if (unsent.length) sessionStorage.setItem(KEY, JSON.stringify({ turn: turnOf(), unsent }));
    else sessionStorage.removeItem(KEY);
  } catch {
    // Storage may be blocked, and then they last for this page alone.
  }
}

const gameOf = (turn) => turn.split(".")[0];

try {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  if (kept && live() && gameOf(kept.turn) === gameOf(turnOf())) {
    const notMade = kept.unsent.filter(({ sentOn }) => !sentOn || sentOn === turnOf());
    unsent.push(...notMade.map(({ faces }) => ({ faces })));
    drawUnsent();
  }
} catch {
  // As above.
}
