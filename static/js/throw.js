// Animates a throw. The dice fly from the shooter's end, tumble over the felt, and land in their place.
import { beginThrow, createGhost, animate, durationFactor } from "./motion.js";
import { sounds } from "./sound.js";

const FLIGHT_MS = 500;
const SIDE_ROTATIONS = [
  "",
  "rotateY(180deg)",
  "rotateY(90deg)",
  "rotateY(-90deg)",
  "rotateX(90deg)",
  "rotateX(-90deg)",
];

const createElement = (tag, className) => Object.assign(document.createElement(tag), { className });

// Returns a 3D die with `face` at the front. Opposite faces add up to 7.
function createCube(face) {
  const others = [1, 2, 3].filter((low) => low !== face && low !== 7 - face);
  const die = createElement("span", "cube");
  [face, ...others].flatMap((pips) => [pips, 7 - pips]).forEach((pips, side) => {
    const square = die.appendChild(createElement("i", `die f${pips}`));
    square.style.transform = `${SIDE_ROTATIONS[side]} translateZ(0.5em)`;
  });
  return die;
}

// `index` is 0 or 1, and gives the two dice different paths. `felt` is the felt's bounding box.
async function throwDie(restingDie, face, index, felt) {
  const size = restingDie.offsetWidth;
  const box = restingDie.getBoundingClientRect();
  const left = box.left + (box.width - size) / 2;
  const top = box.top + (box.height - size) / 2;
  const die = createCube(face);
  const holder = createGhost([die], { left, top });
  holder.style.fontSize = `${size}px`;

  const x = felt.right - left - size * (3.6 - 2.2 * index);
  const y = Math.min(felt.bottom, innerHeight) - top - size * (1.1 + 1.2 * index + Math.random() * 0.4);
  // `distanceLeft` falls from 1 to 0 during the throw, and `lift` is a height in widths of a die.
  const keyframe = (distanceLeft, lift, scale, offset, easing) => {
    return { translate: `${x * distanceLeft}px ${y * distanceLeft - lift * size}px`, scale, offset, easing };
  };
  const path = [
    keyframe(1, 0, 1.25, 0, "linear"),
    keyframe(0.68, 0.5 + 0.9 * index, 1.45, 0.18, "linear"),
    keyframe(0.38, 0, 1.05, 0.38, "linear"),
    keyframe(0.16, 0.2 + 0.5 * index, 1.25, 0.55, "linear"),
    keyframe(0, 0.3, 1, 0.76, "ease-out"),
    keyframe(0, 0, 1, 1),
  ];
  const spin = (turns) =>
    `rotateX(${turns * (1.7 - index * 0.4)}turn) rotateY(${turns * (1.1 + index * 0.5)}turn)`;
  const tilt = getComputedStyle(restingDie).rotate;
  const tumble = { transform: [`rotateZ(140deg) ${spin(-1)}`, `rotateZ(${tilt}) ${spin(0)}`] };
  await Promise.all([
    animate(holder, path, 0, FLIGHT_MS, "linear"),
    animate(die, tumble, 0, FLIGHT_MS, "cubic-bezier(0.3, 0.5, 0.5, 1)"),
  ]);
  holder.remove();
}

// Resolves when the dice that `page` shows have landed.
export async function throwDice(page) {
  const faces = [...page.querySelectorAll("#dice img")].map((die) => Number(die.dataset.face));
  const dice = document.querySelector("#dice");
  const isAnimated = beginThrow();
  sounds.dice(isAnimated ? (FLIGHT_MS * durationFactor()) / 1000 : 0.15);
  if (!isAnimated) return;
  const felt = dice.closest(".felt");
  felt.classList.add("dice-out");
  const feltBox = felt.getBoundingClientRect();
  await Promise.all(faces.map((face, index) => throwDie(dice.children[index], face, index, feltBox)));
  felt.classList.remove("dice-out");
}
