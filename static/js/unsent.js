// The list of typed rolls that the server has not taken yet. The player cannot throw them again, so
// they stay in view.

const box = document.querySelector("#unsent");

// `isStalled` shows the list at once, with its buttons.
export function drawUnsent(rolls, isStalled) {
  box.hidden = !rolls.length;
  box.toggleAttribute("data-stalled", isStalled);
  const items = rolls.map((faces) => {
    return Object.assign(document.createElement("li"), { textContent: faces.replace(" ", "-") });
  });
  box.querySelector("ol").replaceChildren(...items);
  items.at(-1)?.scrollIntoView({ block: "nearest" });
}
