// Puts the server's answer on the screen, and keeps the keyboard's place in it.
import { showBusy } from "./busy.js";
import { drawNotices } from "./notices.js";
import { patch } from "./patch.js";
import { showSettings } from "./settings.js";
import { sounds } from "./sound.js";
import { animatePayouts, rememberPositions } from "./pay.js";
import { throwDice } from "./throw.js";

export const gameElement = (page = document) => page.querySelector("[data-live]");
export const versionOf = (page = document) => gameElement(page).querySelector("[name=turn]")?.value;

const rollsOf = (page) => Number(gameElement(page).dataset.rolls);

let latestPage;
let shownVersion = versionOf();

// After a roll the dice land first, so that nothing gives the result away. A page that `isUnasked`
// is another player's doing, and leaves the focus alone.
export async function showPage(page, { isFromPoll = false } = {}) {
  latestPage = page;
  if (isFromPoll) for (const element of page.querySelectorAll("[autofocus]")) element.autofocus = false;
  if (rollsOf(page) > rollsOf(document)) {
    await throwDice(page);
    // A press was answered while these dice were in the air.
    if (latestPage !== page) return;
    const before = rememberPositions();
    redraw(page, isFromPoll);
    animatePayouts(before);
  } else {
    if (versionOf(page) !== shownVersion) sounds.chip();
    redraw(page, isFromPoll);
  }
}

function redraw(page, isFromPoll) {
  const focused = document.activeElement;
  const betList = focused.closest("#bets");
  const previousMenu = document.querySelector("[name=menu]")?.value;
  shownVersion = versionOf(page);
  patch(gameElement(), gameElement(page));
  showBusy();
  showSettings();
  drawNotices();
  if (isFromPoll && (focused.isConnected || focused === document.body)) return;

  const menu = document.querySelector("[name=menu]");
  const lostFocus = !focused.isConnected || focused === document.body;
  if (menu && (lostFocus || menu.value !== previousMenu)) focus(menu.closest("#menu"));
  else if (!lostFocus) return;
  else if (betList?.isConnected) focus(betList);
  else if (previousMenu) focus(document.querySelector(".spot.at"));
  else focusNextControl();
}

export const focus = (element) => element?.focus({ preventScroll: true });

export function focusNextControl() {
  const next = gameElement().querySelector("[autofocus]") ?? gameElement().querySelector("#roll, #pad, #ready");
  // On a phone, focusing the field would raise the keyboard over the dice.
  const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  focus(next?.id === "amount" && !hasKeyboard ? document.querySelector("#bet-offer") : next);
}
