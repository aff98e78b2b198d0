// Marks the piece whose tray is open.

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

// Only the player's own step redraws the table under an open tray. A poll waits for it to close.
document.addEventListener("table", () => {
  const again = open?.matches(".stays") && document.querySelector(`#${CSS.escape(open.id)}.stays`);
  if (again) again.showPopover();
  else if (open) mark(null);
});
