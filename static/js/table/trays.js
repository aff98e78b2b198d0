// Marks the piece whose tray is open, and keeps that tray open when a rival's move redraws the table.

let open = null;

function mark(tray) {
  open = tray;
  for (const piece of document.querySelectorAll("[popovertarget]:not([popovertargetaction=hide])")) {
    piece.classList.toggle("chosen", piece.getAttribute("popovertarget") === tray?.id);
  }
  document.dispatchEvent(new CustomEvent("tray", { detail: tray }));
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".tray")) mark([...document.querySelectorAll(".tray:popover-open")].pop() ?? null);
  },
  true,
);

document.addEventListener("table", ({ detail: { old, sent } }) => {
  if (!open) return;
  const now = document.getElementById("table").dataset;
  // In a new turn of the player's own, the same id may be another card.
  const stillReading = !sent && (old.dataset.awaited === "no" || old.dataset.phase === now.phase);
  const same = stillReading && document.getElementById(open.id);
  if (same && same.firstElementChild.textContent === open.firstElementChild.textContent) same.showPopover();
  else mark(null);
});
