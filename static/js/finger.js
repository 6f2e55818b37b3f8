// A finger presses twice. Whatever comes to lie where it has just pressed is shielded for a moment,
// on this page or the next. The same control again is a second press, unless it is `data-once`.
import { setBusy } from "./busy.js";

const DOUBLE_TAP_MS = 500;
// What a slow answer brings is shielded for this long, as the player may be pressing again.
const SLOW_ANSWER_MS = 300;
const CONTROLS = "a, button, summary, label, input, select, textarea";
const STORAGE_KEY = "craps-finger";

const shield = Object.assign(document.createElement("div"), { id: "shield", className: "shield" });
const pageObserver = new MutationObserver(shieldIfNeeded);
let lastTap = null;
let timer;

// What a press on `element` does. Empty where there is no control.
function describeControl(element) {
  const closest = element?.closest(CONTROLS);
  const control = closest?.control ?? closest;
  if (!control) return "";
  // A double is entered by two presses on one face.
  const isDieFace = control.matches("#pad :is(button, :not(.again) > input)");
  if (isDieFace) return `die ${control.getAttribute("aria-keyshortcuts")}`;
  const valueOrLink = control.matches("button, [type=radio]") ? control.value : control.getAttribute("href");
  return [control.tagName, control.id, control.name, valueOrLink, control.closest("details")?.id].join();
}

// Even a gap that has come there counts, as a browser moves a tap to the nearest control.
const isAccidental = (element) => lastTap.isOnceOnly || describeControl(element) !== lastTap.control;

function watchTap(tap) {
  stopWatching();
  lastTap = tap;
  timer = setTimeout(stopUnlessWaiting, tap.time + DOUBLE_TAP_MS - Date.now());
  pageObserver.observe(document.body, { subtree: true, childList: true, attributes: true });
}

function stopUnlessWaiting() {
  const isAwaitingAnswer = lastTap?.isTouch && !shield.isConnected && document.querySelector("[data-pending]");
  if (isAwaitingAnswer) timer = setTimeout(stopUnlessWaiting, SLOW_ANSWER_MS);
  else stopWatching();
}

function stopWatching() {
  clearTimeout(timer);
  pageObserver.disconnect();
  lastTap = null;
  shield.remove();
  setBusy(shield, false);
}

// A mouse needs no shield, as it tells a double click from two clicks.
function shieldIfNeeded() {
  if (!lastTap?.isTouch || shield.isConnected || !isAccidental(document.elementFromPoint(lastTap.x, lastTap.y))) return;
  Object.assign(shield.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px` });
  document.body.append(shield);
  setBusy(shield, true);
  clearTimeout(timer);
  timer = setTimeout(stopWatching, Math.max(SLOW_ANSWER_MS, lastTap.time + DOUBLE_TAP_MS - Date.now()));
}

function ignoreTap(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  document.querySelector("#swallowed")?.remove();
  const sign = Object.assign(document.createElement("p"), { id: "swallowed", className: "swallowed" });
  sign.setAttribute("role", "status");
  sign.textContent = "Tapped twice: the second tap was not made.";
  sign.addEventListener("animationend", () => sign.remove());
  document.body.append(sign);
}

addEventListener(
  "click",
  (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    // A key or a script pressed it.
    if (!detail) return;
    if (target === shield || (lastTap && !lastTap.isTouch && detail > 1 && isAccidental(target))) return ignoreTap(event);
    const isTouch = event.pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
    // After a roll's second die, the same face would begin another roll.
    const isOnceOnly = Boolean(target.closest("[data-once], #pad button"));
    watchTap({ x, y, isTouch, isOnceOnly, control: describeControl(target), time: Date.now() });
    queueMicrotask(shieldIfNeeded);
  },
  true,
);
// A radio button changes what is shown without changing the markup.
addEventListener("change", shieldIfNeeded);
// The focus stays where the first press left it.
shield.addEventListener("mousedown", (event) => event.preventDefault());

try {
  const previousTap = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  const age = Date.now() - previousTap?.time;
  if (age >= 0 && age < DOUBLE_TAP_MS) watchTap(previousTap);
  shieldIfNeeded();
  addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(lastTap)));
} catch {
  // Storage may be blocked, and then each page looks after itself.
}
