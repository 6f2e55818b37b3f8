// Shows a page that the server sent, and keeps the keyboard focus in a sensible place.
import { showBusy } from "./busy.js";
import { drawNotices } from "./notices.js";
import { patch } from "./patch.js";
import { showSettings } from "./settings.js";
import { sounds } from "./sound.js";
import { animatePayouts, rememberPositions } from "./pay.js";
import { throwDice } from "./throw.js";

// Returns the element that holds the game, which is the part of the page that is redrawn.
export const gameElement = (page = document) => page.querySelector("[data-live]");
// Returns the seat's version token, which forms send in the field `turn`.
export const versionOf = (page = document) => gameElement(page)?.querySelector("[name=turn]")?.value;

const rollsOf = (page) => Number(gameElement(page).dataset.rolls);

let latestPage;
let shownVersion = versionOf();

// After a roll, the dice land before the page changes, so that nothing gives the result away.
// `isFromPoll` means that another player caused the change, and then the focus is not moved.
export async function showPage(page, { isFromPoll = false } = {}) {
  latestPage = page;
  if (isFromPoll) for (const element of page.querySelectorAll("[autofocus]")) element.autofocus = false;
  if (rollsOf(page) > rollsOf(document)) {
    await throwDice(page);
    // A newer page arrived while the dice were in the air, and replaces this one.
    if (latestPage !== page) return;
    const before = rememberPositions();
    redraw(page, isFromPoll);
    animatePayouts(before);
  } else {
    if (versionOf(page) !== shownVersion) sounds.chip();
    redraw(page, isFromPoll);
  }
}

// Only a game on real dice loads the pad's style sheet, and another tab may have started such a game.
function addMissingStyles(page) {
  let previous;
  for (const link of page.querySelectorAll("link[rel=stylesheet]")) {
    const [path] = link.getAttribute("href").split("?");
    const loaded = document.querySelector(`link[href^="${path}"]`);
    if (!loaded) previous.after(link);
    previous = loaded ?? link;
  }
}

function redraw(page, isFromPoll) {
  const focused = document.activeElement;
  const betList = focused.closest("#bets");
  const previousMenu = document.querySelector("[name=menu]")?.value;
  shownVersion = versionOf(page);
  addMissingStyles(page);
  // The focused control repeats the live region only for a page that has just loaded, where the region is silent.
  page.querySelector("[aria-describedby=announcement]")?.removeAttribute("aria-describedby");
  patch(gameElement(), gameElement(page));
  showBusy();
  showSettings();
  drawNotices();
  document.dispatchEvent(new Event("redrawn"));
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

// Focuses the control that the player is most likely to use next.
export function focusNextControl() {
  const next = gameElement().querySelector("[autofocus]") ?? gameElement().querySelector("#roll, #pad, #ready");
  // On a phone, focusing the field would raise the keyboard over the dice.
  const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  focus(next?.id === "amount" && !hasKeyboard ? document.querySelector("#bet-offer") : next);
}
