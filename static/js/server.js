// Asks the server for a page, and gives up on one that is late.

const TIMEOUT_MS = 8000;
// The page itself, and not a redirect to it.
const IN_ONE_REQUEST = { Prefer: "return=representation" };

// The cause that the server gave for its latest failure, if it gave one.
export let trouble;

// Gives null if there is no telling what the server did.
export async function ask(address, fields) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const post = fields && { method: "POST", body: fields, headers: IN_ONE_REQUEST };
    const response = await fetch(address, { ...post, signal: abort.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const refusal = page.querySelector("[role=alert]")?.textContent.trim();
    trouble = response.status === 503 && refusal;
    // A proxy's error page, or one that was cut short, says nothing of the game.
    const isOurs = page.querySelector("[data-live] [name=turn], .screen, #recap, #move-form") || refusal;
    return isOurs && response.status < 500 ? { response, page, refusal } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
