// The race's draft and ranking. Both work without this file.

const byId = (id) => document.getElementById(id);

// A large machine is panned, so bring the place where a card would go into view.
document.addEventListener("tray", () => {
  const ghost = [...document.querySelectorAll(".ghost")].find((one) => getComputedStyle(one).visibility === "visible");
  const viewport = ghost?.closest(".viewport");
  if (!viewport) return;
  const [part, box] = [ghost, viewport].map((one) => one.getBoundingClientRect());
  const beyond = (low, high) => Math.min(part[low] - box[low] - 8, 0) + Math.max(part[high] - box[high] + 8, 0);
  viewport.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
});

// Cards are tapped faster than the site answers. Each tap is numbered at once, and sent in its turn.
let taps = [];

function number(card) {
  const hand = card.closest("[data-needed]");
  const tapped = hand.querySelectorAll(".tapped").length;
  const goesOn = tapped < hand.dataset.needed && !card.matches(".tapped");
  for (const other of hand.querySelectorAll(goesOn ? ".small-card:not(.tapped)" : ".small-card")) {
    other.classList.remove("tapped");
    other.querySelector(".place").textContent = "";
  }
  card.classList.add("tapped");
  card.querySelector(".place").textContent = goesOn ? tapped + 1 : 1;
}

document.addEventListener("click", (event) => {
  const card = event.target.closest("#wishes .small-card");
  if (!card) return;
  number(card);
  if (!taps.length && !byId("orders").matches(".htmx-request")) return;
  event.preventDefault();
  taps.push(card.id);
});

document.addEventListener("table", ({ detail: { old } }) => {
  if (old.querySelector("#pane-machine:checked") && byId("pane-machine")) byId("pane-machine").checked = true;
  if (old.dataset.phase !== byId("table").dataset.phase || !byId("wishes")) taps = [];
  for (const id of taps) number(byId(id));
  // htmx has yet to wire up the new form.
  if (taps.length) setTimeout(() => byId("orders").requestSubmit(byId(taps.shift())));
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) document.addEventListener(failure, () => (taps = []));
