// Small improvements to today's table.
"use strict";

// On a first visit the server has not yet learned the time zone, so /today may have led to the wrong date.
function goToOwnDate() {
  const guessedDay = document.querySelector("[data-guessed-day][data-rolls='0']")?.dataset.guessedDay;
  const wasRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (!guessedDay || !wasRedirected || location.search || !location.pathname.endsWith(guessedDay)) return;
  const now = new Date();
  const ownDay = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (ownDay !== guessedDay) location.replace(ownDay);
}
goToOwnDate();

// Copies the line to share. A page without HTTPS has no clipboard, and there the line is only selected.
document.addEventListener("click", async (event) => {
  if (event.target.id !== "copy-share") return;
  const line = document.querySelector("#share");
  getSelection().selectAllChildren(line);
  try {
    await navigator.clipboard.writeText(line.textContent);
    event.target.textContent = "Copied";
  } catch {
    event.target.textContent = "Selected";
  }
});
