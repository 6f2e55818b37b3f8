// Draws "Not entered yet", the list of typed rolls that the server has not accepted. The list stays in
// view because the player cannot throw those rolls again.

const box = document.querySelector("#unsent");

// The list normally appears after a delay. If `isStalled`, it appears at once, with its buttons.
export function drawUnsent(rolls, isStalled) {
  box.hidden = !rolls.length;
  box.toggleAttribute("data-stalled", isStalled);
  const items = rolls.map((faces) => {
    return Object.assign(document.createElement("li"), { textContent: faces.replace(" ", "-") });
  });
  box.querySelector("ol").replaceChildren(...items);
  items.at(-1)?.scrollIntoView({ block: "nearest" });
}
