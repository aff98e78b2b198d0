// The workshop: tap tiles in place of choosing from a menu. The menu's options are the legal plans.
"use strict";

function openWorkshop(picker) {
  const bench = picker.querySelector(".w-bench");
  const plans = [...picker.querySelectorAll("option")].map((option) => ({
    line: option.value,
    tiles: option.dataset.tiles.split(" "),
    device: option.dataset.device,
  }));
  const buttons = [...bench.querySelectorAll("[data-tile]")];
  const adding = plans[0].device !== "0";
  const copies = (tiles, tile) => tiles.filter((each) => each === tile).length;
  const within = (some, plan) => some.every((tile) => copies(some, tile) <= copies(plan.tiles, tile));
  const possible = (some) => plans.some((plan) => within(some, plan));
  let picked = plans.every((plan) => String(plan.tiles) === String(plans[0].tiles)) ? plans[0].tiles : [];

  function show() {
    const names = [];
    for (const button of buttons) {
      const { tile, name } = button.dataset;
      const held = copies(picked, tile);
      button.disabled = !held && !possible(adding ? [tile] : [...picked, tile]);
      button.setAttribute("aria-pressed", held > 0);
      button.querySelector(".w-picked").textContent = held > 1 ? `✓ ${held}` : held ? "✓" : "";
      names.push(...Array(held).fill(name));
    }
    const whole = plans.filter((plan) => plan.tiles.length === picked.length && within(picked, plan));
    for (const button of bench.querySelectorAll("button[data-device]")) {
      button.value = whole.find((plan) => plan.device === button.dataset.device)?.line ?? "";
      button.disabled = !button.value;
      button.hidden = adding && !button.value;
    }
    bench.querySelector("[role=status]").textContent = adding
      ? (whole.length ? `${names[0]}: now tap a device.` : "Tap the tile to add.")
      : (names.length ? names.join(" + ") + (whole.length ? "" : "\u00a0+\u00a0…") : "Tap the tiles to build with.");
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      const { tile } = button.dataset;
      // A tap takes one more copy while that can be built, and then puts them all back.
      if (adding) picked = picked[0] === tile ? [] : [tile];
      else picked = possible([...picked, tile]) ? [...picked, tile] : picked.filter((each) => each !== tile);
      show();
    });
  }
  picker.querySelector("form").hidden = true;
  bench.hidden = false;
  show();
}

function openWorkshops() {
  for (const picker of document.querySelectorAll(".w-picker:has(.w-bench[hidden])")) openWorkshop(picker);
}
openWorkshops();

// A step may be sent from far down the page, and the next question is at its top.
document.addEventListener("htmx:afterSwap", (event) => {
  openWorkshops();
  if (!event.detail.requestConfig?.elt.matches("#orders, .w-turn form")) return;
  const next = document.querySelector("#feedback .notice") ?? document.getElementById("turn");
  if (next?.getBoundingClientRect().top < 0) next.scrollIntoView();
});
