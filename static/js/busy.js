// Sets data-busy on <main> while the page is not ready for a tap. Programs that drive the browser, such
// as the tests, wait until the attribute is gone.

const reasons = new Set();

export const showBusy = () => document.querySelector("main")?.toggleAttribute("data-busy", reasons.size > 0);

export function setBusy(reason, isBusy) {
  if (isBusy) reasons.add(reason);
  else reasons.delete(reason);
  showBusy();
}
