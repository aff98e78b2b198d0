// Points at the next thing to touch for the step that the guide or a hint suggests.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const openTray = () => all(".tray:popover-open").pop();
const arrow = Object.assign(document.createElement("div"), { id: "pointer", popover: "manual" });
arrow.setAttribute("aria-hidden", "true");
document.body.append(arrow);
let pointed = null;

function stepButton(lines) {
  const buttons = all("#table button[form=orders]").filter((button) => !button.closest("#hint"));
  for (const line of lines) {
    // Of two alike, the later is on the step's own piece: the bulb, and not a part that it fires.
    const exact = buttons.filter(({ value }) => value === line);
    // A button may also answer a question that the step raises, or end the turn after it.
    const longer = buttons.find(({ value }) => [", ", "; "].some((joint) => value.startsWith(line + joint)));
    const found = exact.find(isShown) ?? exact.at(-1) ?? longer;
    if (found) return found;
  }
  return null;
}

// Where dice go on a piece, they are tapped first.
function nextDie(step) {
  const chosen = all("[data-die][aria-pressed=true]").map((die) => die.dataset.die);
  for (const name of step.dataset.dice?.split(" ") ?? []) {
    if (chosen.includes(name)) chosen.splice(chosen.indexOf(name), 1);
    else return document.querySelector(`[data-die="${name}"]:not([aria-pressed=true])`);
  }
  return null;
}

// The control itself if it is on show, or else whatever brings it a tap nearer.
function wayTo(control) {
  if (!control || isShown(control)) return control;
  const tray = control.closest("[popover]:not(:popover-open)");
  if (tray) {
    const pieces = all(`[popovertarget="${tray.id}"]:not([popovertargetaction=hide])`);
    return nextDie(control) ?? wayTo(pieces.find(isShown) ?? pieces[0]);
  }
  const fold = control.closest("details:not([open])")?.querySelector("summary");
  const pane = document.getElementById(control.closest("[data-shown-by]")?.dataset.shownBy);
  return (fold && isShown(fold) ? fold : pane?.labels[0]) ?? openTray()?.querySelector(".close");
}

// The furthest button on the way to a step that takes several taps, as building on a grid does.
function furthestOn(way) {
  const offered = all("#table button[value]:not([form=orders])");
  return way.map((value) => offered.find((button) => button.value === value)).findLast(Boolean);
}

function target(tip) {
  if (!tip) return document.getElementById("got-it");
  const { lines, way, final } = tip.dataset;
  const main = final === undefined ? null : document.getElementById("main-button");
  const next = wayTo(stepButton(lines.split("|")) ?? furthestOn(way.split("|")) ?? main);
  const tray = openTray();
  return next && tray && !tray.contains(next) && tray.contains(atMiddleOf(next)) ? tray.querySelector(".close") : next;
}

function atMiddleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return document.elementFromPoint(left + width / 2, top + height / 2);
}

function placeArrow() {
  if (arrow.matches(":popover-open")) arrow.hidePopover();
  // Among words the arrow would hide some, and the ring is enough.
  if (!pointed?.closest("#board") || pointed.closest(".tray")) return;
  if (!pointed.contains(atMiddleOf(pointed))) return; // It is under a sheet, or panned out of sight.
  const { left, top, width } = pointed.getBoundingClientRect();
  Object.assign(arrow.style, { left: `${left + width / 2}px`, top: `${top}px` });
  arrow.showPopover(); // again, so that it lies above a tray that has opened since
}

// A tray that covers the suggestion repeats it.
function repeatInTray(tip) {
  const tray = openTray();
  if (!tip || !tray || tray.querySelector(".suggested") || tray.id === "whole-hint") return;
  if (tray.getBoundingClientRect().top >= tip.getBoundingClientRect().bottom) return;
  const copy = tip.cloneNode(true);
  copy.removeAttribute("role");
  tray.firstElementChild.after(copy);
}

function point() {
  const tip = document.querySelector(".advice > .suggested");
  repeatInTray(tip);
  const next = target(tip);
  if (next !== pointed) {
    pointed?.classList.remove("pointed");
    pointed = next;
    pointed?.classList.add("pointed");
    // Pan the board or the tray, but never the page.
    const { scrollX, scrollY } = window;
    pointed?.scrollIntoView({ block: "nearest", inline: "nearest" });
    scrollTo(scrollX, scrollY);
    // A die that is still rolling has yet to reach its place.
    for (const moving of pointed?.getAnimations({ subtree: true }) ?? []) moving.finished.then(soon, soon);
  }
  placeArrow();
}

// "Got it" goes away once pressed, which would drop the keyboard back at the top of the page.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  const lost = target.id === "guide" && document.activeElement === document.body;
  if (lost) document.getElementById("turn").focus({ preventScroll: true });
});

let due = 0;
function soon() {
  cancelAnimationFrame(due);
  due = requestAnimationFrame(point);
}
for (const name of ["htmx:afterSettle", "tray", "sheet", "click", "change", "toggle", "scroll", "animationend"]) {
  document.addEventListener(name, soon, true);
}
for (const name of ["resize", "popstate", "load"]) addEventListener(name, soon);
soon();
