// Keeps a shared table's page up to date. It polls the server for news, and redraws the page only while
// the player is not touching it. The page is either a game (a seat or the big screen) or a waiting page,
// such as a recap that waits for the next table.
import { clearNotices, notify, showWaiting } from "./notices.js";
import { gameElement, showPage, versionOf } from "./page.js";
import { patch } from "./patch.js";
import { isSending } from "./queue.js";
import { request } from "./server.js";

const POLL_MS = 800;
const WAITING_POLL_MS = 2000;
const HIDDEN_POLL_MS = 15_000;
// The server marks a player as away unless their page is fetched from time to time.
const KEEP_ALIVE_MS = 65_000;
// A redraw waits until the player has not touched the page for this long.
const QUIET_MS = 500;
// Equal dice that two players type within this time are probably one roll.
const SAME_ROLL_MS = 12_000;
const POLL_TIMEOUT_MS = 5000;
const FAILURES_BEFORE_NOTICE = 3;
// An element of each kind of waiting page: a recap, and the page of a visitor who may not sit down.
const WAITING_PAGES = ["#recap", "#waiting"];
const OFFLINE_MESSAGE = "The server has not answered. Trying again…";

const find = (selector) => document.querySelector(selector);
const pollingElement = (page = document) => page.querySelector("[data-news]");
let etag = "";
let news = null;
let drawnAt = Date.now();
let touchedAt = 0;
let isTouching = false;
let failures = 0;
let serverMessage = "";
// The roll that another player has just entered, as { faces, time }.
let neighborsRoll = null;
let timer;
let isPolling = false;

async function poll() {
  // A recap stops polling once it has been redrawn with the next table.
  if (isPolling || !pollingElement()) return;
  isPolling = true;
  clearTimeout(timer);
  try {
    await fetchNews();
    if (!document.hidden) await applyNews();
    failures = 0;
    showWaiting("news", null);
    serverMessage = "";
  } catch {
    failures += 1;
    if (failures >= FAILURES_BEFORE_NOTICE && gameElement()) showWaiting("news", serverMessage || OFFLINE_MESSAGE);
  }
  isPolling = false;
  timer = setTimeout(poll, nextPollDelay());
}

function nextPollDelay() {
  if (document.hidden) return HIDDEN_POLL_MS;
  const isPostponed = news && !failures;
  if (isPostponed) return QUIET_MS / 2;
  return gameElement() ? POLL_MS : WAITING_POLL_MS;
}

async function fetchNews() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), POLL_TIMEOUT_MS);
  const headers = etag ? { "If-None-Match": etag } : {};
  const url = pollingElement().dataset.news;
  const response = await fetch(url, { headers, signal: abort.signal, cache: "no-store" });
  if (response.status === 304) return;
  if (response.status === 404) return location.replace(pollingElement().dataset.address);
  const isFromThisSite = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (response.status === 503 && isFromThisSite) serverMessage = await response.text();
  news = await response.json();
  etag = response.headers.get("ETag");
}

// A recent touch counts as activity, because its click, or a second tap, may still be on the way.
const isPlayerActive = (since) => isSending() || isTouching || touchedAt > since;

async function applyNews() {
  const { me, pageHash } = pollingElement().dataset;
  const isCheckInDue = gameElement() && Date.now() - drawnAt > KEEP_ALIVE_MS;
  const needsRedraw = (news && news.page_hashes[me] !== pageHash) || isCheckInDue;
  if (!needsRedraw) return updatePlayers();
  const since = Date.now() - QUIET_MS;
  if (isPlayerActive(since)) return;
  const answer = await request(currentViewUrl());
  if (!answer?.response.ok) throw new Error(OFFLINE_MESSAGE);
  if (isPlayerActive(since)) return;
  news = null;
  drawnAt = Date.now();
  if (gameElement() && gameElement(answer.page)) return redrawGame(answer);
  const isSameKind = WAITING_PAGES.some((marker) => find(marker) && answer.page.querySelector(marker));
  if (isSameKind) return patch(find("main"), answer.page.querySelector("main"));
  // Another kind of page has other styles and scripts, so the browser must load it.
  location.replace(pollingElement().dataset.address);
}

async function redrawGame(answer) {
  const hasRolled = gameElement(answer.page).dataset.rolls !== gameElement().dataset.rolls;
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

// Updates the parts of the page that show other players, which the news itself contains.
function updatePlayers() {
  const parts = new DOMParser().parseFromString(news?.parts ?? "", "text/html").body.children;
  for (const part of [...parts]) if (find(`#${part.id}`)) patch(find(`#${part.id}`), part);
  news = null;
}

// Returns this page's address, including any menu or explanation that is open. After a roll, the
// parameters that describe the previous action are dropped.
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
  // The browser's own path may be that of a refused form, such as /t/CODE/again, which shows no table.
  return `${pollingElement().dataset.address}?${query}`;
}

// The host and the shooter may both be typing the same roll, so a half-typed roll is discarded when
// another player's roll arrives.
function clearFirstDie() {
  const noFirstDie = find("#pad .again input:not(:checked)");
  if (!noFirstDie) return;
  noFirstDie.checked = true;
  notify("Someone else has just entered a roll, so your first die was cleared.");
}

function refuseDuplicateRoll(event) {
  if (!neighborsRoll || !event.submitter?.closest("#pad")) return;
  const { faces, time } = neighborsRoll;
  // The button's value is, for example, "throw 3 4".
  const typed = event.submitter.value.split(" ").slice(1);
  neighborsRoll = null;
  if (typed.sort().join(" and ") !== faces || Date.now() - time > SAME_ROLL_MS) return;
  event.preventDefault();
  event.stopPropagation();
  find("#pad .again input").checked = true;
  notify(`Someone else has just entered ${faces}. If that was rolled twice, enter it again.`);
}

addEventListener("submit", refuseDuplicateRoll, true);

const touchListener = (isDown) => () => {
  isTouching = isDown;
  touchedAt = Date.now();
};
addEventListener("pointerdown", touchListener(true), true);
for (const type of ["pointerup", "pointercancel", "contextmenu", "click"]) {
  addEventListener(type, touchListener(false), true);
}
addEventListener("blur", () => (isTouching = false));
for (const type of ["visibilitychange", "online"]) addEventListener(type, poll, true);
// The answer to an action is newer than any news that was postponed.
document.addEventListener("settled", () => {
  etag = "";
  news = null;
});

// Counts down the seconds until the shooter may roll.
setInterval(() => {
  const wait = find("[data-wait]");
  if (wait) wait.textContent = Math.max(Number(wait.textContent) - 1, 1);
}, 1000);
poll();
