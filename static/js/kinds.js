// Preselects the kind of game that suits who is playing, until the host chooses one.
"use strict";

(() => {
  const suggested = document.querySelector("[name=kind_suggested]");
  const { form, dataset } = suggested;
  const kinds = suggested.closest("fieldset");

  function suggest() {
    if (!suggested.checked) return;
    const { friends, open_seats: openSeats, bots } = form.elements;
    const invites = friends.value.trim() || form.querySelector("[name=known]:checked");
    const againstBots = bots.value !== "0" && openSeats.value === "0" && !invites;
    kinds.querySelector(`[type=radio][value="${againstBots ? dataset.againstBots : dataset.amongPeople}"]`).checked = true;
  }

  // A click on the kind that is already selected is a choice too, though it changes nothing.
  kinds.addEventListener("click", (event) => {
    if (event.target.type === "radio") suggested.checked = false;
  });
  // `input` comes before the `change` on which htmx asks for the likely length.
  form.addEventListener("input", (event) => {
    if (kinds.contains(event.target)) suggested.checked = false;
    suggest();
  });
  suggest();
})();
