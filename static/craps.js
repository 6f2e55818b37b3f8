// Small improvements to forms on every page. The game's own scripts are in js/.
"use strict";

const BYTES_PER_MB = 1024 * 1024;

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

// Stops a form whose text or file is larger than the server accepts, before it is uploaded.
function refuseOversize(form, event) {
  const maxBytes = Number(form.dataset.maxBytes);
  const texts = [...form.querySelectorAll("textarea")].map((area) => new Blob([area.value]));
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if (![...texts, ...files].some((blob) => blob.size > maxBytes)) return;
  event.preventDefault();
  form.querySelector("#refusal")?.remove();
  const alert = Object.assign(document.createElement("p"), { id: "refusal", className: "alert" });
  alert.setAttribute("role", "alert");
  alert.textContent =
    `That is more than ${Math.floor(maxBytes / BYTES_PER_MB)} MB, the limit of this page, so it was not sent. ` +
    "The command craps-web score takes a list of any length.";
  form.prepend(alert);
  alert.scrollIntoView({ block: "nearest" });
}

let submittedForm;
document.addEventListener("submit", (event) => {
  submittedForm = event.target;
  if (submittedForm.dataset.maxBytes) refuseOversize(submittedForm, event);
});

// The browser asks before the player leaves unsaved text in a form that has data-guard-typing.
addEventListener("beforeunload", (event) => {
  const fields = [...document.querySelectorAll("[data-guard-typing] :is(input:not([type]), [type=date], textarea)")];
  if (fields.some((field) => field.form !== submittedForm && field.value !== field.defaultValue)) {
    event.preventDefault();
  }
});

// A private link has its key after the #, which browsers never send. This copies the link into the
// form's field, and removes the key from the address bar.
const linkField = document.querySelector("[data-from-address]");
if (linkField && location.hash) {
  linkField.value = location.href;
  history.replaceState(null, "", location.pathname);
}
