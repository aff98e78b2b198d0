// Points at the next thing to touch for the step that the guide or a hint suggests.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const arrow = Object.assign(document.createElement("div"), { id: "pointer", popover: "manual" });
arrow.setAttribute("aria-hidden", "true");
document.body.append(arrow);
let pointed = null;

function stepButton(lines) {
  const buttons = all("#table button[form=orders]").filter((button) => !button.closest("#hint"));
  // A button may go on to answer a question that the step raises, or to end the turn.
  const tests = [(value, line) => value === line, (value, line) => /^[ ,;]/.test(value.slice(line.length)) && value.startsWith(line)];
  for (const fits of tests) {
    for (const line of lines) {
      const found = buttons.filter(({ value }) => fits(value, line));
      if (found.length) return found.find(isShown) ?? found[0];
    }
  }
  return null;
}

// The control itself if it is on show, or else whatever brings it a tap nearer.
function wayTo(control) {
  if (!control || isShown(control)) return control;
  const tray = control.closest("[popover]:not(:popover-open)");
  if (tray) {
    const pieces = all(`[popovertarget="${tray.id}"]:not([popovertargetaction=hide])`);
    return wayTo(pieces.find(isShown) ?? pieces[0]);
  }
  return wayTo(control.closest("details:not([open])")?.querySelector("summary"));
}

function target(tip) {
  if (!tip) return document.getElementById("got-it");
  const lines = tip.dataset.lines.split("|");
  return wayTo(stepButton(lines)) ?? ("final" in tip.dataset ? document.getElementById("main-button") : null);
}

function placeArrow() {
  if (arrow.matches(":popover-open")) arrow.hidePopover();
  if (!pointed?.isConnected || pointed.id === "got-it") return;
  const { left, top, width, height } = pointed.getBoundingClientRect();
  // A sheet, a tray or the edge of a panned board may be in the way.
  if (!pointed.contains(document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 12)))) return;
  Object.assign(arrow.style, { left: `${left + width / 2}px`, top: `${top}px` });
  arrow.showPopover(); // again, so that it lies above a tray that has opened since
}

// A tray covers the dock, so the suggestion is repeated in it.
function repeatInTray(tip) {
  const tray = all(".tray:popover-open").pop();
  if (!tip || !tray || tray.querySelector(".suggested") || tray.id === "whole-hint") return;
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
    pointed?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  placeArrow();
}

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
