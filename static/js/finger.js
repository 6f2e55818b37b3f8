// A finger presses twice. Whatever comes to lie where it has just pressed is shielded for a moment,
// on this page or the next. The same control again is a second press, unless it is `data-once`.
import { setBusy } from "./busy.js";

const MOMENT_MS = 500;
// What a slow answer brings is shielded for this long, as the player may be pressing again.
const LATE_MS = 300;
const CONTROLS = "a, button, summary, label, input, select, textarea";
const KEY = "craps-finger";

const shield = Object.assign(document.createElement("div"), { id: "shield", className: "shield" });
const changes = new MutationObserver(cover);
let last = null;
let timer;

// What a press on `element` does. Empty where there is no control.
function meaningOf(element) {
  const found = element?.closest(CONTROLS);
  const control = found?.control ?? found;
  if (!control) return "";
  // A double is entered by two presses on one face.
  const isFace = control.matches("#pad :is(button, :not(.again) > input)");
  if (isFace) return `die ${control.getAttribute("aria-keyshortcuts")}`;
  const does = control.matches("button, [type=radio]") ? control.value : control.getAttribute("href");
  return [control.tagName, control.id, control.name, does, control.closest("details")?.id].join();
}

// Even a gap that has come there counts, as a browser moves a tap to the nearest control.
const isUnmeant = (element) => last.isSpent || meaningOf(element) !== last.meaning;

function watch(press) {
  release();
  last = press;
  timer = setTimeout(expire, press.at + MOMENT_MS - Date.now());
  changes.observe(document.body, { subtree: true, childList: true, attributes: true });
}

function expire() {
  const isAwaited = last?.isFinger && !shield.isConnected && document.querySelector("[data-pending]");
  if (isAwaited) timer = setTimeout(expire, LATE_MS);
  else release();
}

function release() {
  clearTimeout(timer);
  changes.disconnect();
  last = null;
  shield.remove();
  setBusy(shield, false);
}

// A mouse needs no shield, as it tells a double click from two clicks.
function cover() {
  if (!last?.isFinger || shield.isConnected || !isUnmeant(document.elementFromPoint(last.x, last.y))) return;
  Object.assign(shield.style, { left: `${last.x}px`, top: `${last.y}px` });
  document.body.append(shield);
  setBusy(shield, true);
  clearTimeout(timer);
  timer = setTimeout(release, Math.max(LATE_MS, last.at + MOMENT_MS - Date.now()));
}

function swallow(event) {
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
    if (target === shield || (last && !last.isFinger && detail > 1 && isUnmeant(target))) return swallow(event);
    const isFinger = event.pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
    // After a roll's second die, the same face would begin another roll.
    const isSpent = Boolean(target.closest("[data-once], #pad button"));
    watch({ x, y, isFinger, isSpent, meaning: meaningOf(target), at: Date.now() });
    queueMicrotask(cover);
  },
  true,
);
// A radio button changes what is shown without changing the markup.
addEventListener("change", cover);
// The focus stays where the first press left it.
shield.addEventListener("mousedown", (event) => event.preventDefault());

try {
  const before = JSON.parse(sessionStorage.getItem(KEY));
  const since = Date.now() - before?.at;
  if (since >= 0 && since < MOMENT_MS) watch(before);
  cover();
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(last)));
} catch {
  // Storage may be blocked, and then each page looks after itself.
}
