// The sheet of the dealer's calls. The key / opens it, typing narrows its list, and the arrow keys move
// through the list. The server decides what a typed call means.
import { focus } from "./page.js";

const find = (selector) => document.querySelector(selector);
const wordsOf = (text) => text.toLowerCase().replaceAll("$", "").split(/[\s,]+/).filter(Boolean);

export function openCalls() {
  find("#dealer").open = true;
  focus(find("#call"));
}

// A call stays in the list if each typed word begins one of its words.
function narrow() {
  const typed = wordsOf(find("#call")?.value ?? "");
  for (const button of document.querySelectorAll("#call-list section:not(#closest) button")) {
    const words = wordsOf(button.firstChild.textContent);
    button.hidden = !typed.every((start) => words.some((word) => word.startsWith(start)));
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "call") return;
  find("#closest")?.remove();
  narrow();
});

// On a phone, focusing the field would raise the keyboard over the list.
document.addEventListener("click", (event) => {
  if (!event.target.closest("#dealer:not([open])")) return;
  event.preventDefault();
  find("#dealer").open = true;
  focus(find(event.detail && matchMedia("(pointer: coarse)").matches ? "#call-form" : "#call"));
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.closest("#call-form")) return;
  event.preventDefault();
  const stops = [...document.querySelectorAll("#call, #call-list button:not([hidden])")];
  stops[stops.indexOf(event.target) + step]?.focus();
});

// The sheet closes as soon as a call is sent. If a typed call is refused, it opens again with the text.
document.addEventListener("redrawn", () => {
  const refused = find("#call[aria-invalid]");
  if (refused) {
    refused.value ||= refused.defaultValue;
    openCalls();
  }
  if (find("#dealer[open]")) narrow();
});

export function resetCalls() {
  find("#call").value = "";
  for (const old of document.querySelectorAll("#closest, #call-list #refusal")) old.remove();
  find("#call-list").scrollTop = 0;
  narrow();
}
