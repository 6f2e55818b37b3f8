// Keeps the scorer's page in step with its form. A browser may refill a form after Back, or empty
// it at a reload, while the score and the draft on the page stay as the server drew them.
"use strict";

const LONGEST_REMEMBERED = 500_000;
const scoreForm = () => document.querySelector("#score-form");
const hasResult = () => Boolean(document.querySelector("#answer, #draft"));
// The list that this page was drawn for names what is remembered of it.
const memoryKey = `score ${scoreForm().elements.rolls_digest.value}`;

function typedFields() {
  const isTyped = ([name, value]) => typeof value === "string" && name !== "csrf_token";
  return [...new FormData(scoreForm())].filter(isTyped);
}

function remember() {
  if (scoreForm().elements.rolls.value.length > LONGEST_REMEMBERED) return;
  try {
    sessionStorage.setItem(memoryKey, JSON.stringify(typedFields()));
  } catch {
    // Storage is full or switched off. The browser's own memory of the form remains.
  }
}

function recall() {
  try {
    const [{ type }] = performance.getEntriesByType("navigation");
    if (type === "navigate") sessionStorage.removeItem(memoryKey);
    return JSON.parse(sessionStorage.getItem(memoryKey));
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

async function redraw(fields) {
  const form = scoreForm();
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  body.append("csrf_token", form.elements.csrf_token.value);
  const text = form.elements.rolls.value;
  const answer = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  // The player may have typed on while the answer was on its way.
  if (page.querySelector("#score-form") && form.elements.rolls.value === text) {
    document.querySelector("main").replaceWith(page.querySelector("main"));
    document.dispatchEvent(new Event("draftdrawn"));
  }
}

addEventListener("pageshow", ({ persisted }) => {
  const fields = persisted ? isEdited() && typedFields() : recall();
  if (fields) scoreForm().elements.rolls.value = new Map(fields).get("rolls");
  markIfStale();
  // If this fails, the page goes on saying that its score is for the list before the edit.
  if (fields && hasResult()) redraw(fields).catch(() => {});
});

document.addEventListener("input", ({ target }) => {
  if (target.form !== scoreForm()) return;
  // A tap on one face of a pair changes the other's switch a moment later.
  setTimeout(remember);
  markIfStale();
});
