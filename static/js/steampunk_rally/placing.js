// Putting dice on pieces. Every tray lists all its offers; choosing dice only narrows them, and may press one.

const DRAG_PIXELS = 8;
const TWO_LINES = 24;
const PIECES = ".race-board button:is(.tile, .supply)";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const words = (text) => (text ? text.split(" ") : []);
const trayOf = (piece) => document.getElementById(piece.getAttribute("popovertarget"));
const chosenDice = () => all("[data-die][aria-pressed=true]").map((die) => die.dataset.die);

function holds(offer, dice) {
  const left = words(offer.dataset.dice);
  return dice.every((die) => left.includes(die) && left.splice(left.indexOf(die), 1));
}

// The offers that take exactly these dice, and those that take others with them.
function offersFor(tray, dice) {
  const having = dice.length ? all("[data-dice]", tray).filter((offer) => holds(offer, dice)) : [];
  const exact = having.filter((offer) => words(offer.dataset.dice).length === dice.length);
  return { exact, shown: exact.length ? exact : having };
}

function markLandings(offers) {
  const numbers = offers.flatMap((offer) => words(offer.dataset.lands));
  for (const space of all("[data-space]")) space.classList.toggle("lands", numbers.includes(space.dataset.space));
}

function markOpenLandings() {
  const dice = chosenDice();
  const open = document.querySelector(".tray:popover-open:not(.of-die), .question");
  if (open) markLandings(all(".offer", open).filter((offer) => !offer.closest("[hidden], details:not([open])")));
  else markLandings(all(PIECES).flatMap((piece) => offersFor(trayOf(piece), dice).exact));
}

function narrow(tray, shown) {
  const hides = (offers) => shown.length > 0 && !offers.some((offer) => shown.includes(offer));
  for (const part of all(".group, .group .offers, .group .more", tray)) part.hidden = hides(all(".offer", part));
  for (const offer of all(".group .offer", tray)) offer.hidden = hides([offer]);
  for (const more of all(".group .more", tray)) {
    more.open = more.previousElementSibling.hidden;
    more.classList.toggle("alone", more.open);
  }
}

function show() {
  const dice = chosenDice();
  // While it is busy, no poll redraws the table and drops the chosen dice.
  document.querySelector(".race-board")?.toggleAttribute("data-busy", dice.length > 0);
  for (const piece of all(PIECES)) {
    const { exact, shown } = offersFor(trayOf(piece), dice);
    narrow(trayOf(piece), shown);
    piece.classList.toggle("takes", exact.length > 0);
    piece.classList.toggle("wants-more", !exact.length && shown.length > 0);
    piece.querySelector(".yields")?.remove();
    if (!shown.length || !piece.matches(".tile")) continue;
    const textContent = exact.length ? (exact[0].dataset.yields ?? exact[0].querySelector("b").textContent) : "Add a die";
    const label = Object.assign(document.createElement("span"), { className: "yields", textContent });
    label.classList.toggle("long", textContent.length > TWO_LINES);
    label.classList.toggle("harmful", exact.length > 0 && exact.every((offer) => offer.querySelector("em")));
    piece.append(label);
  }
  markOpenLandings();
}

function clear() {
  for (const die of all("[data-die]")) die.setAttribute("aria-pressed", "false");
  show();
}

// A die joins those chosen if anything takes them together. Otherwise the player has changed their mind.
function choose(die) {
  const together = [...chosenDice(), die.dataset.die];
  if (!all(".tray [data-dice]").some((offer) => holds(offer, together))) clear();
  die.setAttribute("aria-pressed", "true");
  show();
}

function closeTrays() {
  for (const tray of all(".tray:popover-open")) tray.hidePopover();
}

function tapDie(die) {
  closeTrays();
  if (die.ariaPressed === "true") {
    die.setAttribute("aria-pressed", "false");
    return show();
  }
  choose(die);
  trayOf(die).showPopover({ source: die });
  // In a machine too large for its box, every part that takes the die may be out of sight.
  const box = document.getElementById("machine").getBoundingClientRect();
  const inSight = (tile) => {
    const { x, y, width, height } = tile.getBoundingClientRect();
    return x + width / 2 > box.left && x + width / 2 < box.right && y + height / 2 > box.top && y + height / 2 < box.bottom;
  };
  const takers = all(".tile.takes");
  if (!takers.some(inSight)) takers[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Plays the chosen dice on the piece, if there is only one way to and it can be undone.
function play(piece) {
  const { exact } = offersFor(trayOf(piece), chosenDice());
  if (exact.length !== 1 || exact[0].querySelector(".final")) return false;
  if (!exact[0].form.matches(".htmx-request")) {
    piece.classList.add("pressed");
    exact[0].click();
  }
  return true;
}

let drag = null;
let justDropped = false;

function pieceAt({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest(".takes, .wants-more");
}

function endDrag() {
  drag?.ghost?.remove();
  drag?.over?.classList.remove("under");
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  justDropped = false;
  const die = event.isPrimary && !event.button && event.target.closest("[data-die]");
  if (die) drag = { die, x: event.clientX, y: event.clientY };
});
document.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  if (!drag.ghost) {
    if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PIXELS) return;
    closeTrays();
    if (drag.die.ariaPressed !== "true") choose(drag.die);
    drag.ghost = Object.assign(document.createElement("div"), { className: "dragged", ariaHidden: "true" });
    drag.ghost.append(...all("[data-die][aria-pressed=true] .die").map((die) => die.cloneNode(true)));
    document.body.append(drag.ghost);
  }
  drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  drag.over?.classList.remove("under");
  drag.over = pieceAt(event);
  drag.over?.classList.add("under");
  if (drag.over) markLandings(offersFor(trayOf(drag.over), chosenDice()).exact);
});
document.addEventListener("pointerup", (event) => {
  const [die, piece] = drag?.ghost ? [drag.die, pieceAt(event)] : [];
  endDrag();
  if (!die) return;
  justDropped = true;
  // A tray opened during this event would be dismissed by it.
  if (!piece || !play(piece)) setTimeout(() => trayOf(piece ?? die).showPopover());
});
document.addEventListener("pointercancel", endDrag);

document.addEventListener("click", (event) => {
  const { target } = event;
  if (justDropped && event.isTrusted && event.detail) return event.preventDefault();
  const [die, piece] = [target.closest("[data-die]"), target.closest(PIECES)];
  if (die) {
    event.preventDefault();
    tapDie(die);
  } else if (!chosenDice().length) return;
  else if (piece?.matches(".takes, .wants-more")) {
    if (play(piece)) event.preventDefault();
  } else if (target.closest(".of-die .close") || !target.closest(".tray, .zoom")) clear();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && chosenDice().length) clear();
});
document.addEventListener("tray", ({ detail: tray }) => {
  for (const tile of all(".tile[data-bulb]")) tile.classList.toggle("fired", tray?.id === "bulb");
  markOpenLandings();
});
for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, ({ target, pointerType }) => {
    if (pointerType === "touch" || drag) return;
    const [offer, piece] = [target.closest("[data-lands]"), target.closest(".takes")];
    if (offer) markLandings([offer]);
    else if (piece) markLandings(offersFor(trayOf(piece), chosenDice()).exact);
    else markOpenLandings();
  });
}

function prepare() {
  endDrag();
  clear();
  // Chromium would take a quick drag for a fling, and swallow the next tap to stop it.
  for (const die of all("[data-die]")) die.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

document.addEventListener("table", prepare);
prepare();
