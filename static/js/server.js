// Makes requests to the server. If an action gets no answer, it is sent again.
import { showWaiting } from "./notices.js";

const TIMEOUT_MS = 8000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 4000;
// This header asks the server to answer with the next page itself, instead of a redirect to it.
const NO_REDIRECT_HEADERS = { Prefer: "return=representation" };
// These statuses mean that the server or its proxy is temporarily unavailable.
const UNAVAILABLE_STATUSES = [502, 503, 504];

let endPause = null;

// Sends a POST if there are `fields`, and otherwise a GET. Returns { response, page, refusal }, or null
// if no usable answer came, in which case the server may or may not have handled the request.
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

// Sends the action until it is answered, and returns the answer. Repeating it is safe, because the
// server makes an action only once. An error such as 500 counts as an answer.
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
