// The player's settings for sound, quick dice and keys. They are stored in the browser, not in the
// game.

const settings = { sound: false, quick: false, keys: true };

try {
  Object.assign(settings, JSON.parse(localStorage.getItem("craps")));
} catch {
  // If storage is blocked, the defaults apply.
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
    // If storage is blocked, the setting lasts until the page is left.
  }
});
