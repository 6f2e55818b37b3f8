// Keeps the builder's worked examples and sentences up to date. Without it, a button does that.
"use strict";

const QUIET_MILLISECONDS = 400;
const form = document.querySelector("#build-form");
let timer;
let latestRequest;

async function update() {
  latestRequest?.abort();
  latestRequest = new AbortController();
  try {
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(form.action, { method: "POST", body, signal: latestRequest.signal });
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of form.querySelectorAll("[data-refreshed]")) {
      part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
    }
    // A field that has been corrected loses its error. New errors wait until a button is pressed.
    for (const fault of form.querySelectorAll(".fault")) {
      if (page.getElementById(fault.id)) continue;
      form.querySelector(`[aria-describedby="${fault.id}"]`)?.removeAttribute("aria-invalid");
      fault.remove();
    }
    form.toggleAttribute("data-updates-itself", true);
  } catch (error) {
    // The buttons come back, because what is shown is now out of date.
    if (error.name !== "AbortError") form.toggleAttribute("data-updates-itself", false);
  }
}

form.toggleAttribute("data-updates-itself", true);
form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, QUIET_MILLISECONDS);
});
// Back restores the fields after the page has loaded, so what the server wrote is out of date.
addEventListener("pageshow", () => {
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") setTimeout(update);
});
form.addEventListener("submit", () => clearTimeout(timer));
