// The second half of a double tap must do nothing, whatever has come under the finger by then.

const QUICK_MS = 500;
// On a slow connection a player taps again just as the answer arrives.
const AFTER_REDRAW_MS = 350;
const NEAR_PIXELS = 40;
const CONTROL = "a, button, summary, label, [role=button]";

let touching = false;
let last = null;
let timer;

function guard(ms) {
  clearTimeout(timer);
  document.documentElement.dataset.guarded = "";
  timer = setTimeout(() => delete document.documentElement.dataset.guarded, ms);
}

function isSecondHalf(event) {
  if (!last || !("guarded" in document.documentElement.dataset)) return false;
  if (Math.hypot(event.clientX - last.x, event.clientY - last.y) >= NEAR_PIXELS) return false;
  const control = event.target.closest(CONTROL);
  if (control?.matches("[data-repeats]") && control === last.control) return false;
  return !control || control === last.control || !last.neighbours.has(control);
}

function remember(event) {
  const isShown = (control) => control.checkVisibility?.({ visibilityProperty: true });
  // What lies under a tray counts as visible, but comes under the finger only when the tray closes.
  const layer = event.target.closest("[popover]") ?? document;
  const shown = [...layer.querySelectorAll(CONTROL)].filter(isShown);
  const control = event.target.closest(CONTROL);
  last = { x: event.clientX, y: event.clientY, at: performance.now(), control, neighbours: new Set(shown) };
  guard(QUICK_MS);
}

document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"), true);
document.addEventListener(
  "click",
  (event) => {
    // A key press has no position, and a label's click is passed on to its input.
    if (!event.isTrusted || !event.detail || event.target.matches("input, textarea")) return;
    if ((touching || event.detail > 1) && isSecondHalf(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else remember(event);
  },
  true,
);
document.addEventListener("table", () => {
  if (last) guard(Math.max(AFTER_REDRAW_MS, last.at + QUICK_MS - performance.now()));
});
