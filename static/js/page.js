// Puts the server's answer on the screen, and keeps the keyboard's place in it.
import { showBusy } from "./busy.js";
import { drawNotices } from "./notices.js";
import { patch } from "./patch.js";
import { showSettings } from "./settings.js";
import { sounds } from "./sound.js";
import { pay, rememberChips } from "./pay.js";
import { throwDice } from "./throw.js";

export const live = (page = document) => page.querySelector("[data-live]");
export const versionOf = (page = document) => live(page).querySelector("[name=turn]")?.value;

const rollsOf = (page) => Number(live(page).dataset.rolls);

let latest;
let shownVersion = versionOf();

// After a roll the dice land first, so that nothing gives the result away. A page that `isUnasked`
// is another player's doing, and leaves the focus alone.
export async function show(page, { isUnasked = false } = {}) {
  latest = page;
  if (isUnasked) for (const eager of page.querySelectorAll("[autofocus]")) eager.autofocus = false;
  if (rollsOf(page) > rollsOf(document)) {
    await throwDice(page);
    // A press was answered while these dice were in the air.
    if (latest !== page) return;
    const before = rememberChips();
    redraw(page, isUnasked);
    pay(before);
  } else {
    if (versionOf(page) !== shownVersion) sounds.chip();
    redraw(page, isUnasked);
  }
}

function redraw(page, isUnasked) {
  const focused = document.activeElement;
  const list = focused.closest("#bets");
  const menuWas = document.querySelector("[name=menu]")?.value;
  shownVersion = versionOf(page);
  patch(live(), live(page));
  showBusy();
  showSettings();
  drawNotices();
  if (isUnasked && (focused.isConnected || focused === document.body)) return;

  const menu = document.querySelector("[name=menu]");
  const lostFocus = !focused.isConnected || focused === document.body;
  if (menu && (lostFocus || menu.value !== menuWas)) focus(menu.closest("#menu"));
  else if (!lostFocus) return;
  else if (list?.isConnected) focus(list);
  else if (menuWas) focus(document.querySelector(".spot.at"));
  else focusNext();
}

export const focus = (element) => element?.focus({ preventScroll: true });

export function focusNext() {
  const next = live().querySelector("[autofocus]") ?? live().querySelector("#roll, #pad, #ready");
  // On a phone, focusing the field would raise the keyboard over the dice.
  const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  focus(next?.id === "amount" && !hasKeyboard ? document.querySelector("#bet-offer") : next);
}
