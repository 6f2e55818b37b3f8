// Refusals and presses that were not made. They outlive redraws, until they can have been read.

const READING_MS = 4000;
const MOST = 3;

let notices = [];

export function notify(text, press) {
  const others = notices.filter((notice) => notice.text !== text && !notice.isLeaving);
  notices = [...others, { text, name: press?.name, at: performance.now() }].slice(-MOST);
  drawNotices();
}

export function withdraw(text) {
  notices = notices.filter((notice) => notice.text !== text);
  drawNotices();
}

// A press was answered. What was said before it was made gives way at once to a refusal or a result,
// and to that same press. Otherwise it goes when it has been read.
export function settleNotices(press, isRefused) {
  const hasNews = isRefused || press.once || press.roll;
  for (const notice of notices.filter(({ at }) => at < press.at)) {
    const left = hasNews || notice.name === press.name ? 0 : notice.at + READING_MS - performance.now();
    notice.isLeaving = true;
    if (left <= 0) forget(notice);
    else setTimeout(forget, left, notice);
  }
}

function forget(gone) {
  notices = notices.filter((notice) => notice !== gone);
  drawNotices();
}

export function drawNotices() {
  let alert = document.querySelector("#refusal");
  if (!notices.length) return alert?.remove();
  if (!alert) {
    alert = Object.assign(document.createElement("p"), { id: "refusal", className: "alert" });
    alert.setAttribute("role", "alert");
    document.querySelector("#notices").append(alert);
  }
  const text = notices.map((notice) => notice.text).join("\n");
  if (alert.textContent !== text) alert.textContent = text;
}
