// All that moves goes through here, so that any press can finish it at once.
import { setting } from "./settings.js";

const QUICK_DICE_FACTOR = 0.35;
const runningAnimations = new Set();
let skipped = false;

export const durationFactor = () => (setting("quick") ? QUICK_DICE_FACTOR : 1);

// A throw begins. Gives whether it is to be seen.
export function beginThrow() {
  skipAnimations();
  skipped = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  return !skipped;
}

export const isSkipped = () => skipped;

// Times are milliseconds at the usual pace. Resolves when it ends, however it ends.
export function animate(element, keyframes, delay, duration, easing = "ease-in-out") {
  const timing = { delay: delay * durationFactor(), duration: duration * durationFactor(), easing, fill: "backwards" };
  const animation = element.animate(keyframes, timing);
  runningAnimations.add(animation);
  return animation.finished.catch(() => {}).then(() => runningAnimations.delete(animation));
}

// Sets `pieces` over the page at `box`. They are outside the game's markup, which is never touched.
export function createGhost(pieces, box) {
  const holder = Object.assign(document.createElement("div"), { className: "ghost" });
  holder.setAttribute("aria-hidden", "true");
  Object.assign(holder.style, { left: `${box.left}px`, top: `${box.top}px` });
  holder.append(...pieces);
  return document.body.appendChild(holder);
}

// The translation that takes the middle of one box to the middle of another.
export function translationBetween(from, to) {
  const x = to.left + to.width / 2 - from.left - from.width / 2;
  const y = to.top + to.height / 2 - from.top - from.height / 2;
  return `${x}px ${y}px`;
}

function skipAnimations() {
  skipped = true;
  for (const animation of runningAnimations) animation.finish();
}

// A button is let go first, so that its press is made on the page that the player saw.
addEventListener("pointerdown", ({ target }) => target.closest("button, a, label") || skipAnimations());
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => runningAnimations.size && setTimeout(skipAnimations), true);
}
