// The player's switches. They belong to the browser, not to the game.

const settings = { sound: false, quick: false, keys: true };

try {
  Object.assign(settings, JSON.parse(localStorage.getItem("craps")));
} catch {
  // Storage may be blocked, and then the switches last for this page alone.
}

export const setting = (name) => settings[name];

export function showSettings() {
  document.querySelector("#settings")?.removeAttribute("hidden");
  for (const box of document.querySelectorAll("[data-setting]")) {
    box.checked = settings[box.dataset.setting];
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.setting) return;
  settings[target.dataset.setting] = target.checked;
  try {
    localStorage.setItem("craps", JSON.stringify(settings));
  } catch {
    // As above.
  }
});
