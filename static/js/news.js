// Follows a shared table. It polls for what is new, and shows it only when the player's hands are still.
import { clearNotices, notify, showWaiting } from "./notices.js";
import { live, show, versionOf } from "./page.js";
import { patch } from "./patch.js";
import { isSending } from "./queue.js";
import { request } from "./server.js";

const POLL_MS = 800;
const HIDDEN_POLL_MS = 15_000;
// The server takes a player for away unless their page is drawn now and then.
const SEEN_MS = 65_000;
const STILL_MS = 500;
const SAME_ROLL_MS = 12_000;
const OFFLINE = "No word from the table. Trying again…";

const find = (selector) => document.querySelector(selector);
let tag = "";
let news = null;
let drawnAt = Date.now();
let touchedAt = 0;
let isTouching = false;
let failures = 0;
let cause = "";
// The roll that a neighbour has just entered.
let theirs = null;
let timer;
let isPolling = false;

async function poll() {
  if (isPolling) return;
  isPolling = true;
  clearTimeout(timer);
  try {
    await listen();
    if (!document.hidden) await catchUp();
    failures = 0;
    showWaiting("news", null);
    cause = "";
  } catch {
    if (++failures > 2) showWaiting("news", cause || OFFLINE);
  }
  isPolling = false;
  const isPutOff = news && !failures && !document.hidden;
  timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : isPutOff ? STILL_MS / 2 : POLL_MS);
}

async function listen() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 5000);
  const headers = tag ? { "If-None-Match": tag } : {};
  const response = await fetch(live().dataset.news, { headers, signal: abort.signal, cache: "no-store" });
  if (response.status === 304) return;
  if (response.status === 404) return location.reload();
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (response.status === 503 && isOurs) cause = await response.text();
  news = await response.json();
  tag = response.headers.get("ETag");
}

// A click may come well after its finger has lifted, and a second tap after that.
const isBusy = (since) => isSending() || isTouching || touchedAt > since;

async function catchUp() {
  const { me, pageHash } = live().dataset;
  const isBehind = (news && news.page_hashes[me] !== pageHash) || Date.now() - drawnAt > SEEN_MS;
  if (!isBehind) return showCompany();
  const since = Date.now() - STILL_MS;
  if (isBusy(since)) return;
  const answer = await request(sameView());
  if (!answer?.response.ok) throw new Error(OFFLINE);
  if (isBusy(since)) return;
  if (!live(answer.page)) return location.replace(location.pathname);
  const hasRolled = live(answer.page).dataset.rolls !== live().dataset.rolls;
  [news, drawnAt] = [null, Date.now()];
  if (hasRolled) {
    history.replaceState(null, "", answer.response.url);
    clearNotices();
    forgetHalfARoll();
    const faces = [...answer.page.querySelectorAll("#dice img")].map((die) => die.dataset.face);
    const isNew = Number(live(answer.page).dataset.rolls) > Number(live().dataset.rolls);
    theirs = isNew ? { faces: faces.sort().join(" and "), at: Date.now() } : null;
  }
  await show(answer.page, { isUnasked: true });
}

function showCompany() {
  const parts = new DOMParser().parseFromString(news?.parts ?? "", "text/html").body.children;
  for (const part of [...parts]) if (find(`#${part.id}`)) patch(find(`#${part.id}`), part);
  news = null;
}

// This page's address, with any menu or lesson that is open. A roll ends whatever else was being said.
function sameView() {
  const told = new URLSearchParams(location.search);
  const menu = find("[name=menu]")?.value;
  const isExplaining = find("[name=tool][value=explain]:checked");
  const hasRolled = news && String(news.dice_version) !== versionOf()?.split(".").at(-1);
  for (const name of [...told.keys()]) {
    const stays = name === "leaving" || (name === "at" && (menu || isExplaining));
    if (name === "menu" || (hasRolled && !stays)) told.delete(name);
  }
  if (menu) told.set("menu", menu);
  if (isExplaining) told.set("tool", "explain");
  return `${location.pathname}?${told}`;
}

// The host and the shooter may both be typing the same roll.
function forgetHalfARoll() {
  const again = find("#pad .again input:not(:checked)");
  if (!again) return;
  again.checked = true;
  notify("Someone else has just entered a roll, so your first die was put back.");
}

function askIfEnteredAlready(event) {
  if (!theirs || !event.submitter?.closest("#pad")) return;
  const [{ faces, at }, typed] = [theirs, event.submitter.value.split(" ").slice(1)];
  theirs = null;
  if (typed.sort().join(" and ") !== faces || Date.now() - at > SAME_ROLL_MS) return;
  event.preventDefault();
  event.stopPropagation();
  find("#pad .again input").checked = true;
  notify(`Someone else has just entered ${faces}. If they came twice, enter them again.`);
}

addEventListener("submit", askIfEnteredAlready, true);
const touch = (isDown) => () => ([isTouching, touchedAt] = [isDown, Date.now()]);
addEventListener("pointerdown", touch(true), true);
for (const type of ["pointerup", "pointercancel", "contextmenu", "click"]) addEventListener(type, touch(false), true);
addEventListener("blur", () => (isTouching = false));
for (const type of ["visibilitychange", "online"]) addEventListener(type, poll, true);
// A press's answer is newer than any news that was put off.
document.addEventListener("settled", () => ([tag, news] = ["", null]));
setInterval(() => {
  const wait = find("[data-wait]");
  if (wait) wait.textContent = Math.max(Number(wait.textContent) - 1, 1);
}, 1000);
poll();
