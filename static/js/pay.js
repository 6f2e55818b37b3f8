// The call, then the money. The page already shows the end, and says what befell each bet in
// data-of and data-fate. Copies of the chips act it out, so no rule of the game is here.
import { between, ghost, isHurried, move } from "./motion.js";
import { sounds } from "./sound.js";

const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const boxOf = (element) => element?.getBoundingClientRect();

function remember(pile) {
  const copy = pile.cloneNode(true);
  copy.style.fontSize = getComputedStyle(pile).fontSize;
  // A line bet has its total on the left, as its odds lean on its right.
  const facesLeft = boxOf(pile.nextElementSibling).right <= boxOf(pile).left;
  return [pile.parentNode.dataset.bet, { copy, box: boxOf(pile), facesLeft }];
}

// Where things lay before the page is redrawn.
export function rememberChips() {
  return {
    piles: new Map(all("[data-bet] .pile").filter((pile) => pile.offsetParent).map(remember)),
    puck: boxOf(find(".felt .puck")),
    bankroll: find("#bankroll")?.textContent,
  };
}

export function pay(before) {
  if (find("#said .up")) sounds.win();
  else if (find("#said .down")) sounds.loss();
  if (isHurried()) return;

  for (const call of all("#said, .rolled")) move(call, { opacity: [0, 1], scale: [0.85, 1] }, 0, 140, "ease-out");
  const puck = find(".felt .puck");
  if (puck?.offsetParent && before.puck?.width) slide(puck, before.puck);
  if (!find("#bankroll")) return;
  for (const result of all("main [data-fate]")) settle(result, before.piles.get(result.dataset.of));
  countUp(find("#bankroll"), before.bankroll);
}

function settle(result, pile) {
  const { of, fate, to } = result.dataset;
  if (!pile) return;
  const stays = find(`[data-bet="${to ?? of}"]`);
  if (fate === "moved") return stays && slide(stays, pile.box);

  const felt = boxOf(find(".felt"));
  const dealer = new DOMRect(felt.left + felt.width / 2, felt.top);
  const home = boxOf(find("#bankroll"));
  move(result, { opacity: [0, 1], scale: [0.6, 1] }, fate === "lost" ? 240 : 520, 140, "ease-out");
  if (fate === "lost") return carry([pile.copy], pile.box, [{}, away(pile.box, dealer)], 110, 300);
  if (!stays) carry([pile.copy], pile.box, [{}, away(pile.box, home)], 500, 200);
  if (fate !== "won") return;

  const amount = result.cloneNode(true);
  const winnings = amount.querySelector(".pile");
  winnings.style.fontSize = pile.copy.style.fontSize;
  amount.style.fontSize = getComputedStyle(result).fontSize;
  const { left, top, width, height } = stays ? boxOf(stays.firstElementChild) : pile.box;
  const beside = new DOMRect(left + width * (pile.facesLeft ? -1 : 1), top, width, height);
  const still = { translate: "0 0", opacity: 1, scale: 1, easing: "ease-in" };
  const path = [
    { ...away(beside, dealer), opacity: 0, easing: "ease-out" },
    { ...still, offset: 0.28 },
    { ...still, offset: 0.67 },
    away(beside, home),
  ];
  carry([winnings, amount], beside, path, 100, 600, "linear");
}

const away = (from, to) => ({ translate: between(from, to), opacity: 0.35, scale: 0.8 });

async function carry(pieces, box, keyframes, delay, duration, easing = "ease-in") {
  // By its foot, as a pile of winnings may be taller than the bet beside it.
  const holder = ghost(pieces, { left: box.left, top: box.bottom });
  holder.classList.add("standing");
  await move(holder, keyframes, delay, duration, easing);
  holder.remove();
}

function slide(element, from) {
  move(element, { translate: [between(boxOf(element), from), "0 0"] }, 220, 380);
}

// The old amount stays in view until the chips are home.
async function countUp(bankroll, was) {
  if (was === bankroll.textContent) return;
  bankroll.dataset.was = was;
  await move(bankroll, {}, 0, 660);
  delete bankroll.dataset.was;
}
