// Sends the game's own forms in the background and patches the answer into the page, so that
// focus and scroll stay put. Everything also works without this script.
"use strict";

const DOUBLE_CLICK_MS = 500;
const queue = [];
let lastOnce = -Infinity;

const live = (page) => page.querySelector("[data-live]");

const isTwin = (a, b) => a.nodeName === b.nodeName && a.id === b.id;

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// Make `old` look like `fresh` while keeping its nodes: a button that is replaced between the
// press and the release of a fast click would lose that click.
function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  if (old.matches("details")) fresh.open = old.open;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const child of [...old.children]) {
    if (child.id && ![...fresh.children].some((other) => isTwin(child, other))) child.remove();
  }
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    // An element with an id never moves, which would cost it the focus. The rest give way.
    while (next && child.nodeType === Node.ELEMENT_NODE && !isTwin(next, child)) {
      if (next.id || (child.id && !old.querySelector(`:scope > #${child.id}`))) break;
      next = drop(next);
    }
    if (next && isTwin(next, child)) {
      patch(next, child);
      next = next.nextSibling;
    } else {
      old.insertBefore(child, next);
    }
  }
  while (next) next = drop(next);
}

function warn(form, message) {
  form.querySelector("#refusal")?.remove();
  const alert = Object.assign(document.createElement("p"), { id: "refusal", className: "alert" });
  alert.setAttribute("role", "alert");
  alert.textContent = message;
  (form.querySelector(".dock") ?? form).prepend(alert);
  alert.scrollIntoView({ block: "nearest" });
}

function show(page) {
  const main = live(document);
  const rolled = Number(live(page).dataset.rolls) > Number(main.dataset.rolls);
  const focused = document.activeElement;
  const list = focused.closest("#bets");
  live(page).toggleAttribute("data-busy", true);
  patch(main, live(page));
  if (!focused.isConnected || focused === document.body) {
    if (list?.isConnected) list.focus({ preventScroll: true });
    else focusNext(main);
  }
  if (rolled && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    for (const die of main.querySelectorAll("#dice img")) {
      const tumble = { rotate: ["-200deg", "0deg"], scale: [0.5, 1] };
      die.animate(tumble, { duration: 260, easing: "ease-out" });
    }
  }
}

function focusNext(main) {
  let next = main.querySelector("[autofocus]") ?? main.querySelector("#roll");
  // On a phone, focusing the field would raise the keyboard over the dice.
  if (next?.id === "amount" && matchMedia("(pointer: coarse)").matches) next = next.form.bet;
  next?.focus({ preventScroll: true });
  next?.select?.();
}

// One request at a time: two in flight would carry the same cookie, and one would be lost.
async function sendQueue() {
  while (queue.length) {
    const { form, fields } = queue[0];
    fields.set("turn", live(document).querySelector("[name=turn]").value);
    try {
      const response = await fetch(form.getAttribute("action"), { method: "POST", body: fields });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (live(page)) show(page);
      else warn(form, page.querySelector("[role=alert]").textContent);
      if (response.redirected) history.replaceState(null, "", response.url);
      // After a refusal the dice wait, so that the player sees it. On a stale page, everything does.
      if (!response.ok && (response.status !== 422 || queue.at(-1).once)) queue.length = 1;
    } catch {
      warn(form, "The server did not answer, and your game is as it was. Try again.");
      queue.length = 1;
    }
    queue.shift();
  }
  live(document).removeAttribute("data-busy");
}

function play(form, button) {
  // Nothing waits behind a roll: it would land on a table that the player has not seen.
  if (queue.some((press) => press.once)) return;
  const once = Boolean(button?.hasAttribute("data-once"));
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  if (once || button?.hasAttribute("data-single")) lastOnce = performance.now();
  live(document).setAttribute("data-busy", "");
  if (queue.push({ form, fields, once }) === 1) sendQueue();
}

function refuseOversize(form, event) {
  const most = Number(form.dataset.mostBytes);
  const texts = [...form.querySelectorAll("textarea")].map((area) => new Blob([area.value]));
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if ([...texts, ...files].some((blob) => blob.size > most)) {
    event.preventDefault();
    warn(form, `That is more than ${most >> 20} MB, the limit of this page, so it was not sent. ` +
      "The command craps-web score takes a list of any length.");
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.mostBytes) refuseOversize(form, event);
  if (!form.hasAttribute("data-play")) return;
  event.preventDefault();
  play(form, event.submitter);
});

// A quick server answers between the two clicks of a double click, and between a held key's repeats.
document.addEventListener("click", (event) => {
  const isSecond = event.detail > 1 && performance.now() - lastOnce < DOUBLE_CLICK_MS;
  if (isSecond && event.target.closest("[data-live] :is(button, a)")) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("[data-play]")) {
    event.preventDefault();
  }
});

// A chip and a typed amount are one choice.
document.addEventListener("input", ({ target }) => {
  for (const input of target.closest("#tray")?.querySelectorAll("input") ?? []) {
    if (input === target) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
});

if (document.querySelector("#bet-form")) focusNext(live(document));
