// Updates a draft's provisional score whenever a switch changes. Without this script, the player
// taps the Update button instead.
"use strict";

// A longer list is too slow to send again after every tap.
const MAX_LIVE_LENGTH = 500_000;
const TYPING_DELAY_MS = 400;
let pendingRequest;

function updatesLive(form) {
  return [...form.querySelectorAll("textarea")].every((area) => area.value.length < MAX_LIVE_LENGTH);
}

// Switches both faces of a pair on or off together. A checkbox's value is "LINE.INDEX".
function syncPair(input) {
  const [line, indexText] = input.value.split(".");
  const find = (name, index) => input.form.elements[name] &&
    document.querySelector(`#draft [name=${name}][value="${line}.${index}"]`);
  const index = Number(indexText);
  const first = [index, index - 1].find((start) => find("joined", start)?.checked);
  if (first === undefined || (input.name === "joined" && !input.checked)) return;
  for (const face of [first, first + 1]) {
    const other = find("on", face);
    if (other) other.checked = input.checked;
  }
}

// Sends the form, and replaces the parts marked data-live, or the whole draft if `replacesCards`.
async function update(form, replacesCards) {
  pendingRequest?.abort();
  pendingRequest = new AbortController();
  const body = new FormData(form);
  for (const file of form.querySelectorAll("[type=file]")) body.delete(file.name);
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: pendingRequest.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("#draft")) throw new Error("The text has changed.");
    if (replacesCards) document.querySelector("#draft").replaceWith(page.querySelector("#draft"));
    for (const part of document.querySelectorAll("#draft [data-live]")) {
      part.replaceChildren(...(page.getElementById(part.id) ?? part).childNodes);
    }
    document.querySelector("#update").hidden = true;
  } catch (error) {
    if (error.name !== "AbortError") document.querySelector("#update").hidden = false;
  }
}

document.addEventListener("change", ({ target }) => {
  const form = document.querySelector("#update")?.form;
  if (!form || target.form !== form || !target.name || target.type === "file") return;
  if (["on", "joined"].includes(target.name)) syncPair(target);
  if (updatesLive(form)) update(form, target.name === "apart");
});

// An added roll is counted while it is typed, because the player's next tap may be Confirm.
let typingTimer;
document.addEventListener("input", ({ target }) => {
  if (!target.matches("#draft .adding input") || !updatesLive(target.form)) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(update, TYPING_DELAY_MS, target.form, false);
});

function hideUpdateButton() {
  const button = document.querySelector("#update");
  if (button) button.hidden = updatesLive(button.form);
}

hideUpdateButton();
document.addEventListener("draftdrawn", hideUpdateButton);
