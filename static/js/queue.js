// Sends presses one at a time and in order: two in flight would carry the same cookie, and one
// would be lost. Every press is either made or named as not made.
import { setBusy } from "./busy.js";
import { notify, settleNotices, withdraw } from "./notices.js";
import { live, show, turnOf } from "./page.js";
import { ask, trouble } from "./server.js";
import { drawUnsent, forget, isStalled, unsent } from "./unsent.js";

const RETRY_MS = 3000;
const UNKNOWN = "The server did not answer, so the state of your game is unknown. Checking…";
const NO_SIGNAL = "The server did not answer. Go on typing: your rolls are kept.";

let waiting = [];
let current = null;
let retryNow = null;

export const isSending = () => Boolean(current);

// A press is { form, button, action, fields, name, once, roll }. One that is `once`, such as Roll,
// is made only on a table that the player could foresee. A typed `roll` is never lost or overtaken.
export function enqueue(press) {
  const { roll } = press;
  if (roll && !unsent.includes(roll)) {
    const mustWait = isStalled();
    unsent.push(roll);
    if (mustWait) return drawUnsent();
  } else if (!roll && isStalled() && document.querySelector("#pad")) {
    return notify(`${press.name} was not made. First enter the rolls that are waiting.`, press);
  }
  const ahead = [retryNow ? null : current, ...waiting].find((other) => other?.once);
  if (press.once && ahead) {
    const which = ahead.name === press.name ? `A second ${press.name}` : press.name;
    notify(`${which} was not made, as the press before it had not been answered yet.`, press);
    return;
  }
  waiting.push({ ...press, at: performance.now() });
  markPending();
  retryNow?.();
  if (!current) sendAll();
}

async function sendAll() {
  setBusy("queue", true);
  try {
    while ((current = waiting.shift())) {
      markPending();
      await send(current);
    }
  } finally {
    current = null;
    markPending();
    setBusy("queue", false);
    document.dispatchEvent(new Event("settled"));
  }
}

async function send(press) {
  const { roll } = press;
  // The try that was in doubt when this one was queued had been made after all.
  if (roll && !unsent.includes(roll)) return;
  if (!press.form.isConnected) {
    notify(`${press.name} was not made, as the game had moved on.`, press);
    if (roll) drop();
    return;
  }
  press.fields.set("turn", turnOf());
  if (roll) roll.sentOn = turnOf();
  markPending();
  const dealt = press.fields.get("dealt");
  const answer = (await ask(press.action, press.fields)) ?? (dealt && (await insist(press)));
  if (!answer) return recover(press);

  const { response, page, refusal } = answer;
  // The dice are out: a Roll from now on is for the next throw.
  current = { ...press, once: false, roll: null };
  if (roll) roll.sentOn = null;
  // At a shared table, a roll that comes too late is one that a neighbour has entered.
  if (response.ok || (dealt && response.status === 409)) forget(roll);
  if (dealt && response.ok) followOwnRoll(press);
  settleNotices(press, Boolean(refusal));
  if (refusal) notify(refusal, press);
  if (response.status === 422 && !roll) drop((other) => other.once);
  else if (!response.ok) drop();
  markPending();

  if (live(page)) await show(page);
  else if (dealt && page.querySelector("#recap, #move-form")) return location.replace(location.pathname);
  else if (response.status === 409) await show(await truePage());
  const address = response.redirected ? response.url : response.headers.get("Content-Location");
  if (address) history.replaceState(null, "", address);
}

// What comes behind the player's own roll was meant to follow it, even while its dice are in the
// air. No other roll is forgiven so.
function followOwnRoll({ fields: made }) {
  if (!/^(roll|throw|unthrow)/.test(made.get("do"))) return;
  const [was, now] = [made.get("dealt"), Number(made.get("dealt")) + 1];
  for (const { fields } of waiting) if (fields.get("dealt") === was) fields.set("dealt", now);
  const field = live().querySelector("[name=dealt]");
  if (field.value === was) field.value = now;
}

// A shared table makes a press once however often it comes, so it is sent until it is answered.
async function insist(press) {
  for (;;) {
    const said = `${trouble || "The table has not answered yet."} Your press is being sent again…`;
    notify(said, press);
    const answer = await ask(press.action, press.fields);
    if (answer) {
      withdraw(said);
      return answer;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS / 2));
    withdraw(said);
  }
}

// The press may or may not have been made. Only the server's own page can tell.
async function recover(press) {
  const { roll } = press;
  current = { ...press, roll: null };
  notify(roll ? NO_SIGNAL : UNKNOWN, press);
  drop((other) => roll || other.once);
  const page = await truePage();
  withdraw(roll ? NO_SIGNAL : UNKNOWN);
  if (roll) roll.sentOn = null;
  if (turnOf(page) !== turnOf()) {
    forget(roll);
    drop((other) => other.once);
  } else if (!roll) {
    notify(`The server did not answer, and ${press.name} was not made. Try again.`, press);
    if (waiting.some((other) => other.roll)) drop();
  }
  markPending();
  await show(page);
}

async function truePage() {
  for (;;) {
    // A press made during this attempt waits for its outcome.
    retryNow = () => {};
    const answer = await ask(location.pathname);
    retryNow = null;
    if (answer && live(answer.page)) return answer.page;
    if (answer) location.reload();
    drop();
    await new Promise((resolve) => {
      retryNow = resolve;
      setTimeout(resolve, RETRY_MS);
    });
  }
}

// A typed roll is not named, as it stays in its list.
function drop(isDropped = () => true) {
  const names = new Set(waiting.filter((press) => isDropped(press) && !press.roll).map((press) => press.name));
  waiting = waiting.filter((press) => !isDropped(press));
  markPending();
  if (names.size) notify(`Not made: ${[...names].join(", ")}.`);
}

function markPending() {
  const presses = [current, ...waiting];
  for (const button of document.querySelectorAll("[data-pending]")) delete button.dataset.pending;
  for (const press of presses) press?.button?.toggleAttribute("data-pending", true);
  for (const roll of unsent) roll.isQueued = presses.some((press) => press?.roll === roll);
  drawUnsent();
}

addEventListener("online", () => retryNow?.());
