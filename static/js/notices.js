// Shows refusals, and names the actions that were not made. A notice survives redraws of the page until
// the player has had time to read it.

const READING_MS = 4000;
const LONGEST_MS = 10_000;
const MAX_NOTICES = 3;

// Each notice has `text` and `shownAt`. It may also have `actionName`, the action that it is about, or
// `names`, the actions that it lists as not made.
let notices = [];
// Messages about waiting for the server, by source ("action" or "news"). Each stays until its source
// clears it.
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

// Adds the names to the "Not made" notice, which keeps any names that it already shows.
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

// Called when another player rolls, which makes every notice out of date.
export function clearNotices() {
  notices = [];
  drawNotices();
}

// Called when an action is answered. Notices that are older than the action go once they have been
// shown for READING_MS. They go at once if the action was made and was a roll, another once-only
// action, or the action that they are about.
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
