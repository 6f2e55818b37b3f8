// Follows a shared table. It polls for what is new, and shows it only when the player's hands are still.
import { clearNotices, notify, showWaiting } from "./notices.js";
import { gameElement, showPage, versionOf } from "./page.js";
import { patch } from "./patch.js";
import { isSending } from "./queue.js";
import { request } from "./server.js";

const POLL_MS = 800;
const HIDDEN_POLL_MS = 15_000;
// The server takes a player for away unless their page is drawn now and then.
const KEEP_ALIVE_MS = 65_000;
const QUIET_MS = 500;
const SAME_ROLL_MS = 12_000;
const OFFLINE_MESSAGE = "No word from the table. Trying again…";

const find = (selector) => document.querySelector(selector);
let etag = "";
let news = null;
let drawnAt = Date.now();
let touchedAt = 0;
let isTouching = false;
let failures = 0;
let serverMessage = "";
// The roll that a neighbour has just entered.
let neighborsRoll = null;
let timer;
let isPolling = false;

async function poll() {
  if (isPolling) return;
  isPolling = true;
  clearTimeout(timer);
  try {
    await fetchNews();
    if (!document.hidden) await applyNews();
    failures = 0;
    showWaiting("news", null);
    serverMessage = "";
  } catch {
    if (++failures > 2) showWaiting("news", serverMessage || OFFLINE_MESSAGE);
  }
  isPolling = false;
  const isPostponed = news && !failures && !document.hidden;
  timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : isPostponed ? QUIET_MS / 2 : POLL_MS);
}

async function fetchNews() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 5000);
  const headers = etag ? { "If-None-Match": etag } : {};
  const response = await fetch(gameElement().dataset.news, { headers, signal: abort.signal, cache: "no-store" });
  if (response.status === 304) return;
  if (response.status === 404) return location.reload();
  const isFromThisSite = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (response.status === 503 && isFromThisSite) serverMessage = await response.text();
  news = await response.json();
  etag = response.headers.get("ETag");
}

// A click may come well after its finger has lifted, and a second tap after that.
const isPlayerActive = (since) => isSending() || isTouching || touchedAt > since;

async function applyNews() {
  const { me, pageHash } = gameElement().dataset;
  const needsRedraw = (news && news.page_hashes[me] !== pageHash) || Date.now() - drawnAt > KEEP_ALIVE_MS;
  if (!needsRedraw) return updatePlayers();
  const since = Date.now() - QUIET_MS;
  if (isPlayerActive(since)) return;
  const answer = await request(currentViewUrl());
  if (!answer?.response.ok) throw new Error(OFFLINE_MESSAGE);
  if (isPlayerActive(since)) return;
  if (!gameElement(answer.page)) return location.replace(location.pathname);
  const hasRolled = gameElement(answer.page).dataset.rolls !== gameElement().dataset.rolls;
  [news, drawnAt] = [null, Date.now()];
  if (hasRolled) {
    history.replaceState(null, "", answer.response.url);
    clearNotices();
    clearFirstDie();
    const faces = [...answer.page.querySelectorAll("#dice img")].map((die) => die.dataset.face);
    const isNew = Number(gameElement(answer.page).dataset.rolls) > Number(gameElement().dataset.rolls);
    neighborsRoll = isNew ? { faces: faces.sort().join(" and "), time: Date.now() } : null;
  }
  await showPage(answer.page, { isFromPoll: true });
}

function updatePlayers() {
  const parts = new DOMParser().parseFromString(news?.parts ?? "", "text/html").body.children;
  for (const part of [...parts]) if (find(`#${part.id}`)) patch(find(`#${part.id}`), part);
  news = null;
}

// This page's address, with any menu or lesson that is open. A roll ends whatever else was being said.
function currentViewUrl() {
  const query = new URLSearchParams(location.search);
  const menu = find("[name=menu]")?.value;
  const isExplaining = find("[name=tool][value=explain]:checked");
  const hasRolled = news && String(news.dice_version) !== versionOf()?.split(".").at(-1);
  for (const name of [...query.keys()]) {
    const stays = name === "leaving" || (name === "at" && (menu || isExplaining));
    if (name === "menu" || (hasRolled && !stays)) query.delete(name);
  }
  if (menu) query.set("menu", menu);
  if (isExplaining) query.set("tool", "explain");
  return `${location.pathname}?${query}`;
}

// The host and the shooter may both be typing the same roll.
function clearFirstDie() {
  const noFirstDie = find("#pad .again input:not(:checked)");
  if (!noFirstDie) return;
  noFirstDie.checked = true;
  notify("Someone else has just entered a roll, so your first die was put back.");
}

function refuseDuplicateRoll(event) {
  if (!neighborsRoll || !event.submitter?.closest("#pad")) return;
  const [{ faces, time }, typed] = [neighborsRoll, event.submitter.value.split(" ").slice(1)];
  neighborsRoll = null;
  if (typed.sort().join(" and ") !== faces || Date.now() - time > SAME_ROLL_MS) return;
  event.preventDefault();
  event.stopPropagation();
  find("#pad .again input").checked = true;
  notify(`Someone else has just entered ${faces}. If they came twice, enter them again.`);
}

addEventListener("submit", refuseDuplicateRoll, true);
const touchListener = (isDown) => () => ([isTouching, touchedAt] = [isDown, Date.now()]);
addEventListener("pointerdown", touchListener(true), true);
for (const type of ["pointerup", "pointercancel", "contextmenu", "click"]) addEventListener(type, touchListener(false), true);
addEventListener("blur", () => (isTouching = false));
for (const type of ["visibilitychange", "online"]) addEventListener(type, poll, true);
// A press's answer is newer than any news that was put off.
document.addEventListener("settled", () => ([etag, news] = ["", null]));
setInterval(() => {
  const wait = find("[data-wait]");
  if (wait) wait.textContent = Math.max(Number(wait.textContent) - 1, 1);
}, 1000);
poll();
