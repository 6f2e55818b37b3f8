// Runs every scripted animation of the game, so that any tap or key can finish them all at once.
import { setting } from "./settings.js";

const QUICK_DICE_FACTOR = 0.35;
const runningAnimations = new Set();
let skipped = false;

export const durationFactor = () => (setting("quick") ? QUICK_DICE_FACTOR : 1);

// Finishes the previous throw's animations, and returns whether the new throw should be animated.
export function beginThrow() {
  skipAnimations();
  skipped = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  return !skipped;
}

export const isSkipped = () => skipped;

// `delay` and `duration` are in milliseconds at normal speed. The promise resolves when the animation
// ends, even if it was skipped or canceled.
export function animate(element, keyframes, delay, duration, easing = "ease-in-out") {
  const factor = durationFactor();
  const timing = { delay: delay * factor, duration: duration * factor, easing, fill: "backwards" };
  const animation = element.animate(keyframes, timing);
  runningAnimations.add(animation);
  return animation.finished.catch(() => {}).then(() => runningAnimations.delete(animation));
}

// Shows `pieces` above the page at `box`, and returns the element that holds them. That element is
// outside the game's markup, so animations never change the game itself.
export function createGhost(pieces, box) {
  const holder = Object.assign(document.createElement("div"), { className: "ghost" });
  holder.setAttribute("aria-hidden", "true");
  Object.assign(holder.style, { left: `${box.left}px`, top: `${box.top}px` });
  holder.append(...pieces);
  return document.body.appendChild(holder);
}

// Returns the CSS translation from the center of one box to the center of another.
export function translationBetween(from, to) {
  const x = to.left + to.width / 2 - from.left - from.width / 2;
  const y = to.top + to.height / 2 - from.top - from.height / 2;
  return `${x}px ${y}px`;
}

function skipAnimations() {
  skipped = true;
  for (const animation of runningAnimations) animation.finish();
}

// A tap on a control skips the animations only after its click, so that the click applies to the page
// that the player saw.
addEventListener("pointerdown", ({ target }) => target.closest("button, a, label") || skipAnimations());
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => runningAnimations.size && setTimeout(skipAnimations), true);
}
