// Makes the felt one Tab stop, inside which the arrow keys move to the spot that is visibly next.
// The server draws no tabindex, so without this script Tab reaches every spot.
const SPOTS = "#layout :is(button.spot:enabled, summary)";
// For each key: the edge to leave by, the edge to enter by, and the two edges that run alongside.
const ARROWS = {
  ArrowLeft: ["left", "right", "top", "bottom"],
  ArrowRight: ["right", "left", "top", "bottom"],
  ArrowUp: ["top", "bottom", "left", "right"],
  ArrowDown: ["bottom", "top", "left", "right"],
};
const visibleSpots = () => [...document.querySelectorAll(SPOTS)].filter((spot) => spot.offsetParent);

let lastFocused;

// The stop is the spot that last had the focus, or else the first in view, which is the pass line.
function markTabStop() {
  const spots = visibleSpots();
  const stop = spots.includes(lastFocused) ? lastFocused : spots[0];
  for (const control of document.querySelectorAll("#layout :is(button, summary)")) {
    control.tabIndex = control === stop ? 0 : -1;
  }
}

function neighborOf(spot, [exit, entry, start, end]) {
  const from = spot.getBoundingClientRect();
  const forward = Math.sign(from[exit] - from[entry]);
  let nearest;
  let shortest = Infinity;
  for (const other of visibleSpots()) {
    const to = other.getBoundingClientRect();
    const gap = (to[entry] - from[exit]) * forward;
    const overlap = Math.min(from[end], to[end]) - Math.max(from[start], to[start]);
    // Of spots that are equally near, the one that is most nearly straight ahead wins.
    const distance = gap + Math.abs(to[start] + to[end] - from[start] - from[end]) / 1000;
    if (gap > -2 && overlap > 2 && distance < shortest) [nearest, shortest] = [other, distance];
  }
  return nearest;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Another part of the felt may have come into view since the stop was marked.
  if (key === "Tab") markTabStop();
  if (!target.matches(SPOTS) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) {
    event.preventDefault();
    neighborOf(target, ARROWS[key])?.focus();
  } else if (key === "Enter" && event.shiftKey && target.form?.hasAttribute("data-play")) {
    event.preventDefault();
    if (!event.repeat) target.parentNode.querySelector(".handle")?.click();
  }
});
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(SPOTS)) return;
  lastFocused = target;
  markTabStop();
});
document.addEventListener("redrawn", markTabStop);
markTabStop();
