// Runs autoplay slowly enough to watch, by submitting "Play on" for as long as the page offers it.
import { durationFactor } from "./motion.js";
import { submit } from "./actions.js";

// The pause is long enough for the payout animation, and for the player to read the result.
const PAUSE_MS = 1100;
const find = (selector) => document.querySelector(selector);
const { classList } = document.body;
let timer;

function stop() {
  clearTimeout(timer);
  classList.remove("playing");
}

// Any click stops autoplay. If the click was on an autoplay button, the submit listener restarts it.
document.addEventListener("click", stop, true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
document.addEventListener("submit", ({ submitter }) => {
  classList.toggle("playing", Boolean(submitter?.hasAttribute("data-paced")));
  if (submitter?.hasAttribute("data-watch")) find("[name=view][value='']").checked = true;
});

document.addEventListener("settled", () => {
  const next = find("#play-on");
  if (!next || find("#refusal") || document.hidden) stop();
  else if (classList.contains("playing")) {
    timer = setTimeout(submit, PAUSE_MS * durationFactor(), next.form, next);
  }
});
