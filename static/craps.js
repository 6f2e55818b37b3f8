// What forms on any page gain from a script. The game's own scripts are in js/.
"use strict";

// The server dates games and saved lists in the player's time zone, which it reads from this cookie.
function reportTimeZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;
  // This script is in static/, directly under the root of the site.
  const root = new URL("..", document.currentScript.src).pathname;
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `craps_zone=${zone}; Path=${root}; Max-Age=${400 * 24 * 60 * 60}; SameSite=Lax${secure}`;
}
reportTimeZone();

function refuseOversize(form, event) {
  const maxBytes = Number(form.dataset.mostBytes);
  const texts = [...form.querySelectorAll("textarea")].map((area) => new Blob([area.value]));
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if (![...texts, ...files].some((blob) => blob.size > maxBytes)) return;
  event.preventDefault();
  form.querySelector("#refusal")?.remove();
  const alert = Object.assign(document.createElement("p"), { id: "refusal", className: "alert" });
  alert.setAttribute("role", "alert");
  alert.textContent =
    `That is more than ${maxBytes >> 20} MB, the limit of this page, so it was not sent. ` +
    "The command craps-web score takes a list of any length.";
  form.prepend(alert);
  alert.scrollIntoView({ block: "nearest" });
}

let submittedForm;
document.addEventListener("submit", (event) => {
  submittedForm = event.target;
  if (submittedForm.dataset.mostBytes) refuseOversize(submittedForm, event);
});

// The browser asks before text that was typed into such a form is left behind.
addEventListener("beforeunload", (event) => {
  const fields = [...document.querySelectorAll("[data-guard-typing] :is(input:not([type]), [type=date], textarea)")];
  if (fields.some((field) => field.form !== submittedForm && field.value !== field.defaultValue)) {
    event.preventDefault();
  }
});

// A private link's key follows its #, which reaches no server but through this field.
const linkField = document.querySelector("[data-from-address]");
if (linkField && location.hash) {
  linkField.value = location.href;
  history.replaceState(null, "", location.pathname);
}
