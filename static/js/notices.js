// Shows refusals, and names the actions that were not made. A notice survives redraws of the page until
// the player has had time to read it.

const READING_MS = 4000;
const LONGEST_MS = 10_000;
const MAX_NOTICES = 3;
// On a phone, the notices may be this much taller than their row without covering the tabs or tools.
const ROW_MARGINS_PX = 16;

// Each notice has `text` and `shownAt`. It may also have `actionName`, the action that it is about, or
// `names`, the actions that it lists as not made.
let notices = [];
// Messages about waiting for the server, by source ("action" or "news"). Each stays until its source
// clears it.
const waitingMessages = new Map();

function add(notice) {
  const isReplaced = ({ text, names, isRefusal, actionName }) =>
    text === notice.text || (names && notice.names) || (isRefusal && actionName === notice.actionName);
  const others = notices.filter((other) => !isReplaced(other));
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

export const notifyRefusal = (text, action) => add({ text, actionName: action.name, isRefusal: true });

const notMadeText = (names) => `Not made: ${names.join(", ")}.`;

// Adds the names to the "Not made" notice, which keeps any names that it already shows.
export function nameAsNotMade(newNames) {
  if (!newNames.length) return;
  const names = [...new Set([...(notices.find((notice) => notice.names)?.names ?? []), ...newNames])];
  add({ text: notMadeText(names), names });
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

// Returns a shorter text, which names every action that was not made but explains only the last refusal.
function shortText() {
  const refusals = notices.filter(({ isRefusal }) => isRefusal);
  const listed = notices.flatMap(({ names }) => names ?? []);
  const names = [...new Set([...refusals.map(({ actionName }) => actionName), ...listed])];
  const parts = [...waitingMessages.values()];
  if (listed.length || refusals.length > 1) parts.push(notMadeText(names));
  const others = notices.filter((notice) => !notice.names && !refusals.slice(0, -1).includes(notice));
  return [...parts, ...others.map(({ text }) => text)].join(" ");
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
  const shownText = fitsItsRow(alert, text) ? text : shortText();
  // A screen reader announces every change of the text, so an unchanged text is not set again.
  if (alert.textContent !== shownText) alert.textContent = shownText;
  // If even the short text is too tall, the CSS makes it scroll.
  alert.toggleAttribute("data-scrolls", !fitsItsRow(alert, shownText));
}

// Measures `text` in a copy of the alert, which screen readers do not announce.
function fitsItsRow(alert, text) {
  const row = alert.closest(".hint .notices");
  if (!row) return true;
  const copy = Object.assign(document.createElement("p"), { className: "alert", textContent: text });
  row.append(copy);
  const fits = copy.offsetHeight <= row.offsetHeight + ROW_MARGINS_PX;
  copy.remove();
  return fits;
}
