// Keeps a draft's provisional score in step with its switches. Without this, Update does.
"use strict";

const LONGEST_RESENT = 500_000;
let asking;

function isLive(form) {
  return [...form.querySelectorAll("textarea")].every((area) => area.value.length < LONGEST_RESENT);
}

// A pair's faces go on and off together.
function follow(input) {
  const [line, place] = input.value.split(".");
  const find = (name, at) => input.form.elements[name] &&
    document.querySelector(`#draft [name=${name}][value="${line}.${at}"]`);
  const at = Number(place);
  const first = [at, at - 1].find((start) => find("joined", start)?.checked);
  if (first === undefined || (input.name === "joined" && !input.checked)) return;
  for (const face of [first, first + 1]) {
    const other = find("on", face);
    if (other) other.checked = input.checked;
  }
}

// Only the provisional score is replaced, unless the cards themselves may have changed.
async function update(form, isWhole) {
  asking?.abort();
  asking = new AbortController();
  const body = new FormData(form);
  for (const file of form.querySelectorAll("[type=file]")) body.delete(file.name);
  try {
    const answer = await fetch(form.action, { method: "POST", body, signal: asking.signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!page.querySelector("#draft")) throw new Error("The text has changed.");
    if (isWhole) document.querySelector("#draft").replaceWith(page.querySelector("#draft"));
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
  if (["on", "joined"].includes(target.name)) follow(target);
  if (isLive(form)) update(form, target.name === "apart");
});

// A roll that is being typed counts before its field is left, as the next tap may be Confirm.
let typing;
document.addEventListener("input", ({ target }) => {
  if (!target.matches("#draft .adding input") || !isLive(target.form)) return;
  clearTimeout(typing);
  typing = setTimeout(update, 400, target.form, false);
});

function hideUpdateButton() {
  const button = document.querySelector("#update");
  if (button) button.hidden = isLive(button.form);
}

hideUpdateButton();
document.addEventListener("draftdrawn", hideUpdateButton);
