// Guards against accidental double taps. If a different control appears where the player has just
// tapped, on this page or the next, an invisible shield covers that place for a moment. A second tap on
// the same control does count, unless the control has `data-once`.
import { setBusy } from "./busy.js";

const DOUBLE_TAP_MS = 500;
// The shield stays for at least this long, because a player may tap again just as a slow answer
// arrives.
const SLOW_ANSWER_MS = 300;
const CONTROLS = "a, button, summary, label, input, select, textarea";
const STORAGE_KEY = "craps-finger";

const shield = Object.assign(document.createElement("div"), { id: "shield", className: "shield" });
const pageObserver = new MutationObserver(shieldIfNeeded);
// The latest tap, for as long as another one could be the second half of a double tap.
let lastTap = null;
let timer;

// Returns a string that identifies the control at `element`, or "" if there is no control.
function describeControl(element) {
  const closest = element?.closest(CONTROLS);
  const control = closest?.control ?? closest;
  if (!control) return "";
  // A double such as 3-3 takes two taps on one face, so a face's two controls count as the same one.
  const isDieFace = control.matches("#pad :is(button, :not(.again) > input)");
  if (isDieFace) return `die ${control.getAttribute("aria-keyshortcuts")}`;
  const valueOrLink = control.matches("button, [type=radio]") ? control.value : control.getAttribute("href");
  return [control.tagName, control.id, control.name, valueOrLink, control.closest("details")?.id].join();
}

// Empty space counts as a change too, because a browser moves a tap to the nearest control.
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

// A mouse needs no shield, because its events say whether a click is part of a double click.
function shieldIfNeeded() {
  if (!lastTap?.isTouch || shield.isConnected) return;
  if (!isAccidental(document.elementFromPoint(lastTap.x, lastTap.y))) return;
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
    // A click with no `detail` came from a key or a script.
    if (!detail) return;
    const isDoubleClick = lastTap && !lastTap.isTouch && detail > 1;
    if (target === shield || (isDoubleClick && isAccidental(target))) return ignoreTap(event);
    const isTouch = event.pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
    // The pad's buttons enter a roll's second die, so another tap there would begin a new roll.
    const isOnceOnly = Boolean(target.closest("[data-once], #pad button"));
    const isButton = Boolean(target.closest("button"));
    watchTap({ x, y, isTouch, isButton, isOnceOnly, control: describeControl(target), time: Date.now() });
    queueMicrotask(shieldIfNeeded);
  },
  true,
);
// A radio button changes what is shown without changing the markup.
addEventListener("change", shieldIfNeeded);
// A tap on the shield must not move the focus.
shield.addEventListener("mousedown", (event) => event.preventDefault());

// The first tap of a double tap may have been on the previous page.
try {
  const previousTap = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  const age = Date.now() - previousTap?.time;
  if (age >= 0 && age < DOUBLE_TAP_MS) {
    // A button that loaded this page counts once. In a drill, for example, it now answers a new question.
    watchTap({ ...previousTap, isOnceOnly: previousTap.isOnceOnly || previousTap.isButton });
  }
  shieldIfNeeded();
  addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(lastTap)));
} catch {
  // If storage is blocked, the guard does not carry over from one page to the next.
}
