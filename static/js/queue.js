// Sends presses one at a time and in order: two in flight would carry the same cookie, and one
// would be lost. Every press is either made or named as not made.
import { notify, settleNotices, withdraw } from "./notices.js";
import { live, show, turnOf } from "./page.js";
import { ask } from "./server.js";

const RETRY_MS = 3000;
const UNKNOWN = "The server did not answer, so the state of your game is unknown. Checking…";

let waiting = [];
let current = null;
let retryNow = null;

// A press is { form, button, action, fields, name, once, isTyped }. One that is `once`, such as
// Roll, is made only on a table that the player could foresee. Typed rolls only keep their order.
export function enqueue(press) {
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
  live().toggleAttribute("data-busy", true);
  try {
    while ((current = waiting.shift())) {
      markPending();
      await send(current);
    }
  } finally {
    current = null;
    markPending();
    live().removeAttribute("data-busy");
    document.dispatchEvent(new Event("settled"));
  }
}

async function send(press) {
  if (!press.form.isConnected) {
    notify(`${press.name} was not made, as the game had moved on.`, press);
    return;
  }
  press.fields.set("turn", turnOf());
  const answer = await ask(press.action, press.fields);
  if (!answer) return recover(press);

  const { response, page, refusal } = answer;
  // The dice are out: a Roll from now on is for the next throw.
  current = { ...press, once: false };
  if (refusal) notify(refusal, press);
  else settleNotices(press);
  if (response.status === 422) drop((other) => other.once);
  else if (!response.ok) drop();

  if (live(page)) await show(page);
  else if (response.status === 409) await show(await truePage());
  if (response.redirected) history.replaceState(null, "", response.url);
}

// The press may or may not have been made. Only the server's own page can tell.
async function recover(press) {
  notify(UNKNOWN, press);
  drop((other) => other.once);
  const page = await truePage();
  withdraw(UNKNOWN);
  if (turnOf(page) === turnOf()) {
    notify(`The server did not answer, and ${press.name} was not made. Try again.`, press);
    drop((other) => other.isTyped);
  } else {
    drop((other) => other.once);
  }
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

function drop(isDropped = () => true) {
  const names = new Set(waiting.filter(isDropped).map((press) => press.name));
  waiting = waiting.filter((press) => !isDropped(press));
  markPending();
  if (names.size) notify(`Not made: ${[...names].join(", ")}.`);
}

function markPending() {
  for (const button of document.querySelectorAll("[data-pending]")) delete button.dataset.pending;
  for (const press of [current, ...waiting]) press?.button?.toggleAttribute("data-pending", true);
}

addEventListener("online", () => retryNow?.());
