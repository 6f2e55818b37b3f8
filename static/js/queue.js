// Sends actions to the server one at a time, in order. Two requests in flight would carry the same
// cookie, and one action would be lost. Every action is made once, or the player is told that it was
// not made.
import { setBusy } from "./busy.js";
import { expireNotices, nameAsNotMade, notify, notifyRefusal } from "./notices.js";
import { gameElement, showPage, versionOf } from "./page.js";
import { request, retryNow, retryUntilAnswered } from "./server.js";
import { drawUnsent } from "./unsent.js";

// After a reload, an action older than this is not sent. Typed rolls have no such limit, because real
// dice cannot be thrown again.
const RESUME_MS = 60_000;
// Each shared table has its own stored queue. / and /table share one, because they show the same game.
const STORAGE_KEY = `craps-actions ${gameElement()?.dataset.news ?? ""}`;

// The actions that have no answer yet. The first one is being sent.
let waiting = [];
// The dice of typed rolls that were not entered. They are held until the player enters or forgets them.
let heldRolls = [];
let isRunning = false;
let isRetrying = false;
// The form and the button of each action. Actions that were restored after a reload have none.
const controls = new WeakMap();

export const isSending = () => isRunning;

export function enqueue(action, form, button) {
  const unanswered = waiting.find((other) => other.isOnceOnly);
  if (heldRolls.length && action.faces) {
    heldRolls.push(action.faces);
  } else if (heldRolls.length && document.querySelector("#pad")) {
    notify(`${action.name} was not made. First enter the rolls that are waiting.`, action);
  } else if (action.isOnceOnly && unanswered) {
    const subject = unanswered.name === action.name ? `A second ${action.name}` : action.name;
    notify(`${subject} was not made, because ${unanswered.name} had not been answered yet.`, action);
  } else {
    controls.set(action, { form, button });
    waiting.push(action);
  }
  queueChanged();
  retryNow();
  sendAll();
}

async function sendAll() {
  if (isRunning || !waiting.length) return;
  isRunning = true;
  setBusy("queue", true);
  try {
    while (waiting.length) await sendFirst();
  } finally {
    isRunning = false;
    setBusy("queue", false);
    document.dispatchEvent(new Event("settled"));
  }
}

async function sendFirst() {
  const [action] = waiting;
  // An earlier answer removed this action's form from the page, so the action no longer applies.
  if (controls.get(action)?.form.isConnected === false) {
    // One Roll too many needs no notice, because the final standings say that the game is over.
    if (action.fields.do === "roll" && document.querySelector("#standings")) waiting.shift();
    return giveUp((other) => other === action || action.faces);
  }
  const answer = await retryUntilAnswered(action, () => {
    isRetrying = true;
    queueChanged();
  });
  isRetrying = false;
  expireNotices(action, answer.response.ok);
  if (answer.response.ok) wasMade(action, answer.response.headers.get("Seat-Version"));
  else if (answer.response.status >= 500) await serverFailed(action);
  else wasRefused(action, answer);
  await showAnswer(action, answer);
}

// Actions that the player chose while this one was in flight were meant to follow it, so they get the
// version that it led to. If another player rolls, the version changes again and they are refused.
function wasMade(action, newVersion) {
  waiting.shift();
  const oldVersion = action.fields.turn;
  if (newVersion) {
    for (const { fields } of waiting) if (fields.turn === oldVersion) fields.turn = newVersion;
    // The forms need the new version now, because the page is redrawn only after the dice have landed.
    for (const field of gameElement().querySelectorAll("[name=turn]")) {
      if (field.value === oldVersion) field.value = newVersion;
    }
  }
  queueChanged();
}

function wasRefused(action, { response, refusal }) {
  notifyRefusal(refusal ?? "The server refused that.", action);
  const isAgainstTheRules = response.status === 422;
  // At a shared table, a typed roll that comes too late is one that a neighbor has entered.
  const isEnteredAlready = action.faces && response.status === 409 && gameElement().dataset.news;
  // These refusals explain themselves, so the action is not also listed as not made, or held.
  if ((isAgainstTheRules && !action.faces) || isEnteredAlready) waiting.shift();
  // The actions behind it, such as Undo or Roll, assumed that it would be made, so they are dropped.
  // Plain bets and typed rolls are still sent if the rules refused something other than a typed roll.
  const isIndependent = (other) => other.isBet || other.faces;
  giveUp((other) => !isAgainstTheRules || action.faces || !isIndependent(other));
}

// An action that caused a server error is not sent again, because it would probably fail again.
async function serverFailed(action) {
  const page = (await request(location.pathname))?.page;
  const isUnchanged = page && gameElement(page) && versionOf(page) === action.fields.turn;
  const outcome = isUnchanged ? "was not made" : "may not have been made";
  notify(`The server had an error, so ${action.name} ${outcome}.`, action);
  if (!action.faces) waiting.shift();
  giveUp(() => true);
}

async function showAnswer(action, { response, page }) {
  // The shared table has closed, or the player no longer has a seat at it.
  if (gameElement().dataset.news && page.querySelector("#recap, #move-form")) {
    giveUp(() => true);
    return location.replace(location.pathname);
  }
  // The answer is an error page, or the action was queued on the game's other page.
  if (!gameElement(page) || action.page !== location.pathname) {
    const current = (await request(location.pathname))?.page;
    return current && gameElement(current) && showPage(current);
  }
  await showPage(page);
  const address = response.redirected ? response.url : response.headers.get("Content-Location");
  if (address) history.replaceState(null, "", address);
}

// Removes the matching actions from the queue. Typed rolls are held, and the rest are named as not
// made.
function giveUp(isGivenUp) {
  const givenUp = waiting.filter(isGivenUp);
  waiting = waiting.filter((action) => !givenUp.includes(action));
  heldRolls.unshift(...givenUp.filter(({ faces }) => faces).map(({ faces }) => faces));
  nameAsNotMade(givenUp.filter(({ faces }) => !faces).map(({ name }) => name));
  queueChanged();
}

// Returns the held rolls and stops holding them, so that the caller can submit them again.
export function releaseHeldRolls() {
  retryNow();
  return heldRolls.splice(0);
}

// Forgets the last typed roll if it has not been sent, and returns whether there was such a roll.
export function forgetLastRoll() {
  if (heldRolls.length) heldRolls.pop();
  else if (waiting.length > 1 && waiting.at(-1).faces) waiting.pop();
  else return false;
  queueChanged();
  return true;
}

// Marks the waiting buttons, lists the waiting rolls, and stores the queue in case of a reload.
function queueChanged() {
  for (const button of document.querySelectorAll("[data-pending]")) delete button.dataset.pending;
  for (const action of waiting) controls.get(action)?.button?.toggleAttribute("data-pending", true);
  const rolls = [...waiting.map(({ faces }) => faces).filter(Boolean), ...heldRolls];
  drawUnsent(rolls, isRetrying || heldRolls.length > 0);
  try {
    const state = { game: gameOf(versionOf()), waiting, heldRolls };
    if (waiting.length || heldRolls.length) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(state));
    else sessionStorage.removeItem(STORAGE_KEY);
  } catch {
    // If storage is blocked, the queue does not survive a reload.
  }
}

// A version token begins with the id of its game.
const gameOf = (version) => version?.split(".")[0];

// Resumes the actions that were waiting when the page was reloaded or left.
export function resumeQueue() {
  let state;
  try {
    state = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    // If storage is blocked, there is nothing to resume.
  }
  // The big screen has no seat, and so no version.
  if (!state || !versionOf()) return;
  waiting = state.waiting;
  heldRolls = state.game === gameOf(versionOf()) ? state.heldRolls : [];
  dropExpiredActions();
  queueChanged();
  sendAll();
}

// Gives up the first action that is too old to send, and everything behind it. Typed rolls ahead of it
// are still sent: the first may have been entered already, which only the server can tell.
function dropExpiredActions() {
  const index = waiting.findIndex(({ faces, queuedAt }) => !faces && Date.now() - queuedAt > RESUME_MS);
  if (index < 0) return;
  const expired = waiting.slice(index);
  if (index === 0 && waiting[0].fields.turn !== versionOf()) {
    notify(`${waiting.shift().name} may not have been made. Check your bets.`);
  }
  giveUp((action) => expired.includes(action));
}
