// Animates the result of a roll: first the stickman's call, then the chips. The page already shows the
// final state, and marks each bet's outcome with data-of and data-fate. Only copies of the chips move,
// so this module needs no rule of the game.
import { translationBetween, createGhost, isSkipped, animate } from "./motion.js";
import { sounds } from "./sound.js";

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const boxOf = (element) => element?.getBoundingClientRect();

function rememberPile(pile) {
  const copy = pile.cloneNode(true);
  copy.style.fontSize = getComputedStyle(pile).fontSize;
  return [pile.parentNode.dataset.bet, { copy, box: boxOf(pile) }];
}

// Returns the positions of the chips and the puck, and the bankroll. Call it before the page is
// redrawn.
export function rememberPositions() {
  return {
    piles: new Map(findAll("[data-bet] .pile").filter((pile) => pile.offsetParent).map(rememberPile)),
    puck: boxOf(find(".felt .puck")),
    bankroll: find("#bankroll")?.textContent,
  };
}

// `before` comes from rememberPositions(). The pairs of numbers below are a delay and a duration in ms.
export function animatePayouts(before) {
  if (find("#said .up")) sounds.win();
  else if (find("#said .down")) sounds.loss();
  if (isSkipped()) return;

  for (const call of findAll("#said, .rolled")) {
    animate(call, { opacity: [0, 1], scale: [0.85, 1] }, 0, 140, "ease-out");
  }
  const puck = find(".felt .puck");
  if (puck?.offsetParent && before.puck?.width) slide(puck, before.puck);
  if (!find("#bankroll")) return;
  for (const result of findAll("main [data-fate]")) animateResult(result, before.piles.get(result.dataset.of));
  delayBankroll(find("#bankroll"), before.bankroll);
}

function animateResult(result, pile) {
  const { of: betName, fate, to: newBetName } = result.dataset;
  if (!pile) return;
  const remainingBet = find(`[data-bet="${newBetName ?? betName}"]`);
  if (fate === "moved") return remainingBet && slide(remainingBet, pile.box);

  const felt = boxOf(find(".felt"));
  const dealer = new DOMRect(felt.left + felt.width / 2, felt.top);
  const bankroll = boxOf(find("#bankroll"));
  animate(result, { opacity: [0, 1], scale: [0.6, 1] }, fate === "lost" ? 240 : 520, 140, "ease-out");
  if (fate === "lost") return moveChips([pile.copy], pile.box, [{}, fadeToward(pile.box, dealer)], 110, 300);
  if (!remainingBet) moveChips([pile.copy], pile.box, [{}, fadeToward(pile.box, bankroll)], 500, 200);
  if (fate !== "won") return;

  const amount = result.cloneNode(true);
  const winnings = amount.querySelector(".pile");
  winnings.style.fontSize = pile.copy.style.fontSize;
  amount.style.fontSize = getComputedStyle(result).fontSize;
  const { left, top, width, height } = remainingBet ? boxOf(remainingBet.firstElementChild) : pile.box;
  const beside = new DOMRect(left + width, top, width, height);
  const atRest = { translate: "0 0", opacity: 1, scale: 1, easing: "ease-in" };
  const path = [
    { ...fadeToward(beside, dealer), opacity: 0, easing: "ease-out" },
    { ...atRest, offset: 0.28 },
    { ...atRest, offset: 0.67 },
    fadeToward(beside, bankroll),
  ];
  moveChips([winnings, amount], beside, path, 100, 600, "linear");
}

const fadeToward = (from, to) => ({ translate: translationBetween(from, to), opacity: 0.35, scale: 0.8 });

async function moveChips(pieces, box, keyframes, delay, duration, easing = "ease-in") {
  // The chips are positioned by their bottom edge, because winnings may be taller than the bet beside
  // them.
  const holder = createGhost(pieces, { left: box.left, top: box.bottom });
  holder.classList.add("standing");
  await animate(holder, keyframes, delay, duration, easing);
  holder.remove();
}

function slide(element, from) {
  animate(element, { translate: [translationBetween(boxOf(element), from), "0 0"] }, 220, 380);
}

// Keeps the old bankroll in view until the moving chips have reached it.
async function delayBankroll(bankroll, oldAmount) {
  if (oldAmount === bankroll.textContent) return;
  bankroll.dataset.was = oldAmount;
  await animate(bankroll, {}, 0, 660);
  delete bankroll.dataset.was;
}
