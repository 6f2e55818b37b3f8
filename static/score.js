// Keeps the score and the draft consistent with the form. A browser may refill the form after Back,
// or reset it on a reload, while the rest of the page stays as the server rendered it.
"use strict";

const MAX_SAVED_LENGTH = 500_000;
const scoreForm = () => document.querySelector("#score-form");
const hasResult = () => Boolean(document.querySelector("#answer, #draft"));
// The saved fields are keyed by a digest of the list that the page was rendered for.
const storageKey = `score ${scoreForm().elements.rolls_digest.value}`;

function typedFields() {
  const isTyped = ([name, value]) => typeof value === "string" && name !== "csrf_token";
  return [...new FormData(scoreForm())].filter(isTyped);
}

function saveFields() {
  if (scoreForm().elements.rolls.value.length > MAX_SAVED_LENGTH) return;
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(typedFields()));
  } catch {
    // Storage is full or switched off. The browser may still restore the form by itself.
  }
}

// Returns the fields that were saved before a reload or Back, or null on a fresh visit.
function loadFields() {
  try {
    const [{ type }] = performance.getEntriesByType("navigation");
    if (type === "navigate") sessionStorage.removeItem(storageKey);
    return JSON.parse(sessionStorage.getItem(storageKey));
  } catch {
    return null;
  }
}

function isEdited() {
  const { rolls, crapless, reading } = scoreForm().elements;
  const isRetyped = rolls.value !== rolls.defaultValue;
  return isRetyped || crapless.checked !== crapless.defaultChecked || reading.value !== "";
}

function markIfStale() {
  document.querySelector("main").classList.toggle("is-stale", isEdited());
}

async function renderAgain(fields) {
  const form = scoreForm();
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  body.append("csrf_token", form.elements.csrf_token.value);
  const text = form.elements.rolls.value;
  const response = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The player may have typed more while the request was under way.
  if (page.querySelector("#score-form") && form.elements.rolls.value === text) {
    document.querySelector("main").replaceWith(page.querySelector("main"));
    document.dispatchEvent(new Event("draftdrawn"));
  }
}

addEventListener("pageshow", ({ persisted }) => {
  let fields = null;
  if (!persisted) fields = loadFields();
  else if (isEdited()) fields = typedFields();
  if (fields) scoreForm().elements.rolls.value = new Map(fields).get("rolls");
  markIfStale();
  // If this fails, the page goes on saying that its score is for the list before the edit.
  if (fields && hasResult()) renderAgain(fields).catch(() => {});
});

document.addEventListener("input", ({ target }) => {
  if (target.form !== scoreForm()) return;
  // Saving waits a moment, because draft.js has yet to switch the other face of a pair.
  setTimeout(saveFields);
  markIfStale();
});
