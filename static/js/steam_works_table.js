// Steam Works' board: which of the floor and the belts a narrow screen shows, and the tile in a tray.
"use strict";

{
  const show = (pane) => {
    const choice = document.getElementById(`w-show-${pane}`);
    if (choice) choice.checked = true;
  };

  // The server picks the pane that a decision needs. Until it needs another, the player's own choice stands.
  document.addEventListener("table", ({ detail: { old, sent } }) => {
    const [before, now] = [old.querySelector("#works"), document.getElementById("works")];
    if (!before || !now) return;
    const isNew = now.dataset.needs && (sent || now.dataset.needs !== before.dataset.needs);
    if (!isNew) show(before.querySelector("#w-show-belts:checked") ? "belts" : "floor");
  });

  // What a turn has just changed swells for a moment: a count in the purse, or a worker on its space.
  const watched = (table) => [...(table?.querySelectorAll(".w-purse > *, .w-floor .w-worker") ?? [])];
  const stateOf = (thing) => `${thing.closest("[id]").id} ${thing.textContent}`;
  document.addEventListener("table", ({ detail: { old } }) => {
    const known = new Set(watched(old).map(stateOf));
    for (const thing of watched(document)) thing.classList.toggle("w-changed", known.size > 0 && !known.has(stateOf(thing)));
  });

  document.addEventListener("click", ({ target }) => show(target.closest("[data-pane]")?.dataset.pane));

  // A turn that was left half made opens on the device in use.
  const reveal = () => document.querySelector("#floor .lit[popovertarget^=ask]")?.scrollIntoView({ block: "nearest" });
  addEventListener("load", reveal);

  // A tray shows its tile large. Copying it here spares every answer a second drawing of each.
  document.addEventListener(
    "beforetoggle",
    ({ target: tray }) => {
      if (!/^(tile|slot)-/.test(tray.id) || tray.querySelector(".w-tile")) return;
      const tile = document.querySelector(`[popovertarget="${tray.id}"] > .w-tile`)?.cloneNode(true);
      if (!tile) return;
      tile.setAttribute("aria-hidden", "true");
      tray.firstElementChild.after(tile);
    },
    true,
  );
}
