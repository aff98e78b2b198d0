// Ticking many lines at once, and finding a name. Everything works without this file.
"use strict";

(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  function tally() {
    for (const label of all("[data-ticked]")) {
      label.textContent = `${all(`[name=${label.dataset.ticked}]:checked`).length} ticked`;
    }
  }

  for (const control of all(".ticks, [data-tick], [data-sieve]")) control.hidden = false;
  tally();
  document.addEventListener("change", tally);
  document.addEventListener("click", (event) => {
    const wanted = event.target.closest("[data-tick]")?.dataset.tick;
    if (wanted === undefined) return;
    for (const row of all(".progress > li, .roll > li")) {
      row.querySelector("input").checked = Boolean(wanted) && !row.hidden && row.matches(wanted);
    }
    tally();
    if (wanted) document.querySelector(":is(.progress, .roll) :checked")?.scrollIntoView({ block: "center" });
  });
  document.getElementById("sieve")?.addEventListener("input", (event) => {
    const words = event.target.value.trim().toLowerCase();
    for (const row of all(".roll > li")) {
      row.hidden = !row.textContent.toLowerCase().includes(words) && !row.querySelector(":checked");
    }
  });
})();
