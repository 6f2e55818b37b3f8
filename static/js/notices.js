// Refusals, and the names of actions that were not made. They outlive redraws until they can have been read.

const READING_MS = 4000;
const LONGEST_MS = 10_000;
const MAX_NOTICES = 3;

// Each is { text, shownAt }, and perhaps the `actionName` that it is about or the `names` that it lists.
let notices = [];
// What the page is waiting for, by the module that waits. These stay until that module clears them.
const waitingMessages = new Map();

function add(notice) {
  const others = notices.filter(({ text, names }) => text !== notice.text && !(names && notice.names));
  const added = { ...notice, shownAt: Date.now() };
  notices = [...others, added].slice(-MAX_NOTICES);
  setTimeout(remove, LONGEST_MS, added);
  drawNotices();
}

function remove(notice) {
  notices = notices.filter((other) => other !== notice);
  drawNotices();
}

export const notify = (text, action) => add({ text, actionName: action?.name });

// The names join those that are being shown already.
export function nameAsNotMade(newNames) {
  if (!newNames.length) return;
  const names = [...new Set([...(notices.find((notice) => notice.names)?.names ?? []), ...newNames])];
  add({ text: `Not made: ${names.join(", ")}.`, names });
}

export function showWaiting(source, text) {
  if (waitingMessages.get(source) === (text ?? undefined)) return;
  if (text) waitingMessages.set(source, text);
  else waitingMessages.delete(source);
  drawNotices();
}

// A roll makes them old.
export function clearNotices() {
  notices = [];
  drawNotices();
}

// An action was answered. The notices from before the player chose it go once they have been read,
// or at once if it was a roll, or the same action made at last.
export function expireNotices(action, wasMade) {
  for (const notice of notices.filter(({ shownAt }) => shownAt < action.queuedAt)) {
    const isOld = wasMade && (action.isOnceOnly || action.faces || notice.actionName === action.name);
    const msLeft = isOld ? 0 : notice.shownAt + READING_MS - Date.now();
    if (msLeft <= 0) remove(notice);
    else setTimeout(remove, msLeft, notice);
  }
}

export function drawNotices() {
  const text = [...waitingMessages.values(), ...notices.map((notice) => notice.text)].join(" ");
  let alert = document.querySelector("#refusal");
  if (!text) return alert?.remove();
  if (!alert) {
    alert = Object.assign(document.createElement("p"), { id: "refusal", className: "alert" });
    alert.setAttribute("role", "alert");
    document.querySelector("#notices").append(alert);
  }
  if (alert.textContent !== text) alert.textContent = text;
}
