// At /, the bet button says the amount that is typed beside it.
function showTypedAmount() {
  const button = document.querySelector("#bet-offer");
  if (!button) return;
  const typed = button.form.elements.amount.value.replace(/[$,]/g, "").trim();
  if (!typed) button.textContent = button.dataset.label;
  else if (/^\d{1,9}$/.test(typed)) button.textContent = `Bet $${Number(typed).toLocaleString("en-US")}`;
  else button.textContent = Number(typed) < 0 ? "Cash out" : "Bet";
}

for (const type of ["input", "redrawn"]) document.addEventListener(type, showTypedAmount);
