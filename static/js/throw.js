// The dice fly from the shooter's end, tumble over the felt, and land where the page keeps them.
import { begin, ghost, move, pace } from "./motion.js";
import { sounds } from "./sound.js";

const FLIGHT_MS = 500;
const SIDES = ["", "rotateY(180deg)", "rotateY(90deg)", "rotateY(-90deg)", "rotateX(90deg)", "rotateX(-90deg)"];

const element = (tag, className) => Object.assign(document.createElement(tag), { className });

// A die with `face` at the front. Opposite faces add up to 7.
function cube(face) {
  const others = [1, 2, 3].filter((low) => low !== face && low !== 7 - face);
  const die = element("span", "cube");
  [face, ...others].flatMap((one) => [one, 7 - one]).forEach((pips, side) => {
    const square = die.appendChild(element("i", `die f${pips}`));
    square.style.transform = `${SIDES[side]} translateZ(0.5em)`;
  });
  return die;
}

async function fly(rest, face, n, felt) {
  const size = rest.offsetWidth;
  const box = rest.getBoundingClientRect();
  const left = box.left + (box.width - size) / 2;
  const top = box.top + (box.height - size) / 2;
  const die = cube(face);
  const holder = ghost([die], { left, top });
  holder.style.fontSize = `${size}px`;

  const x = felt.right - left - size * (3.6 - 2.2 * n);
  const y = Math.min(felt.bottom, innerHeight) - top - size * (1.1 + 1.2 * n + Math.random() * 0.4);
  const at = (along, lift, scale, offset, easing) => {
    return { translate: `${x * along}px ${y * along - lift * size}px`, scale, offset, easing };
  };
  const path = [
    at(1, 0, 1.25, 0, "linear"),
    at(0.68, 0.5 + 0.9 * n, 1.45, 0.18, "linear"),
    at(0.38, 0, 1.05, 0.38, "linear"),
    at(0.16, 0.2 + 0.5 * n, 1.25, 0.55, "linear"),
    at(0, 0.3, 1, 0.76, "ease-out"),
    at(0, 0, 1, 1),
  ];
  const spin = (turns) => `rotateX(${turns * (1.7 - n * 0.4)}turn) rotateY(${turns * (1.1 + n * 0.5)}turn)`;
  const tilt = getComputedStyle(rest).rotate;
  const tumble = { transform: [`rotateZ(140deg) ${spin(-1)}`, `rotateZ(${tilt}) ${spin(0)}`] };
  await Promise.all([
    move(holder, path, 0, FLIGHT_MS, "linear"),
    move(die, tumble, 0, FLIGHT_MS, "cubic-bezier(0.3, 0.5, 0.5, 1)"),
  ]);
  holder.remove();
}

// Resolves when the dice that `page` shows have landed.
export async function throwDice(page) {
  const faces = [...page.querySelectorAll("#dice img")].map((die) => Number(die.dataset.face));
  const dice = document.querySelector("#dice");
  const isSeen = begin();
  sounds.dice(isSeen ? (FLIGHT_MS * pace()) / 1000 : 0.15);
  if (!isSeen) return;
  const felt = dice.closest(".felt");
  felt.classList.add("dice-out");
  await Promise.all(faces.map((face, n) => fly(dice.children[n], face, n, felt.getBoundingClientRect())));
  felt.classList.remove("dice-out");
}
