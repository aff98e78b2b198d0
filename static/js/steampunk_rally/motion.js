// Shows what changed between two drawings of the table: dice roll, the pawn travels, and lost parts fall.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const TILES = ".machine.playing .tile:not(.ghost)";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const dieKey = (die) => die.className + die.textContent;
const partKey = (tile) => tile.getAttribute("popovertarget") + tile.querySelector(".emblem use").getAttribute("href");

// Those of `these` that `those` lacks, counting repeats.
function without(these, those, key) {
  const left = those.map(key);
  return these.filter((each) => !(left.includes(key(each)) && left.splice(left.indexOf(key(each)), 1)));
}

function rollDice(old) {
  const rolled = ".at-hand .pool .die:not(:empty)";
  without(all(rolled), all(rolled, old), dieKey).forEach((die, index) => {
    const frames = { rotate: ["-300deg", "20deg", "0deg"], translate: ["-1.5em -1em", "0 .1em", "0 0"], opacity: [0, 1, 1] };
    die.animate(frames, { duration: 420, delay: index * 40, easing: "ease-out", fill: "backwards" });
  });
}

function movePawn(old) {
  const spaceOf = (root) => root.querySelector(".road-strip .pawn.me")?.closest("[data-space]");
  const [was, now] = [spaceOf(old), spaceOf(document)];
  if (!was || !now || was.dataset.space === now.dataset.space) return;
  const road = now.parentElement;
  const from = road.querySelector(`[data-space="${was.dataset.space}"]`) ?? road.querySelector("[data-space]");
  const gained = now.getBoundingClientRect().left - from.getBoundingClientRect().left;
  // The pawn runs along the road as it was, and then the road slides back under it.
  now.querySelector(".me").animate({ translate: [`${-gained}px`, "0px"] }, { duration: 400, easing: "ease-in-out" });
  const slide = { translate: [`${gained}px`, "0px"] };
  road.animate(slide, { duration: 350, delay: 400, easing: "ease-in-out", fill: "backwards" });
}

let places = new Map();

function dropParts(old) {
  for (const tile of without(all(TILES, old), all(TILES), partKey)) {
    const { left, top, width } = places.get(tile) ?? {};
    if (!width) continue;
    const falling = Object.assign(document.createElement("div"), { className: "machine playing falling", inert: true });
    tile.removeAttribute("popovertarget");
    falling.append(tile);
    document.body.append(falling);
    Object.assign(falling.style, { left: `${left}px`, top: `${top}px`, scale: width / tile.offsetWidth });
    const frames = { translate: ["0 0", "1rem 9rem"], rotate: ["0deg", "25deg"], opacity: [1, 1, 0] };
    falling.animate(frames, { duration: 650, easing: "ease-in" }).finished.finally(() => falling.remove());
  }
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "table" || detail.xhr.status !== 200 || still.matches) return;
  places = new Map(all(TILES).map((tile) => [tile, tile.getBoundingClientRect()]));
});
document.addEventListener("table", ({ detail: { old } }) => {
  const seatOf = (root) => root.querySelector(".machine.playing[data-seat]")?.dataset.seat;
  if (still.matches || !seatOf(old) || seatOf(old) !== seatOf(document)) return;
  rollDice(old);
  movePawn(old);
  dropParts(old);
});
