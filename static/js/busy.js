// main[data-busy] tells a program that drives the browser when the page is ready for a press.

const reasons = new Set();

export const showBusy = () => document.querySelector("main")?.toggleAttribute("data-busy", reasons.size > 0);

export function setBusy(reason, isBusy) {
  if (isBusy) reasons.add(reason);
  else reasons.delete(reason);
  showBusy();
}
