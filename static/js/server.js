// Requests to the server, and the one way to recover from a lost answer: send it again.
import { showWaiting } from "./notices.js";

const TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 4000;
// This asks for the next page itself, and not for a redirect to it.
const NO_REDIRECT_HEADERS = { Prefer: "return=representation" };
// The server or its proxy is away for the moment.
const UNAVAILABLE_STATUSES = [502, 503, 504];

let endPause = null;

// Gives { response, page, refusal }, or null if there is no telling what the server did.
export async function request(url, fields) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const post = fields && { method: "POST", body: new URLSearchParams(fields), headers: NO_REDIRECT_HEADERS };
    const response = await fetch(url, { ...post, signal: abort.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const refusal = page.querySelector("[role=alert]")?.textContent.trim();
    // A page that was cut short, or a hotel's login page, says nothing about the game.
    const isFromThisSite = page.querySelector("[data-live] [name=turn], .screen, #recap, #move-form");
    return isFromThisSite || !response.ok ? { response, page, refusal } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// This is safe because the server makes an action only once. An error such as 500 is an answer too.
export async function retryUntilAnswered(action, onRetry) {
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, SLOWEST_RETRY_MS)) {
    const answer = await request(action.url, action.fields);
    if (answer && !UNAVAILABLE_STATUSES.includes(answer.response.status)) {
      showWaiting("action", null);
      return answer;
    }
    const cause = answer?.refusal ?? "The server has not answered.";
    const meanwhile = action.faces ? "Go on typing: your rolls are kept." : `Sending ${action.name} again…`;
    showWaiting("action", `${cause} ${meanwhile}`);
    onRetry();
    await new Promise((resolve) => {
      endPause = resolve;
      setTimeout(resolve, pause);
    });
  }
}

export const retryNow = () => endPause?.();

addEventListener("online", retryNow);
