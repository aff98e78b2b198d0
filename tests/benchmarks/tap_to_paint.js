// Times taps and redrawings from inside a game's page, for tap_to_paint.py. It suits either release.

// Long enough that the page takes no tap for the second half of a double one.
const BETWEEN_TAPS_MS = 650;
const GIVE_UP_MS = 30_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const table = () => document.getElementById("table");
const clock = () => performance.timeOrigin + performance.now();
const nextFrame = () => new Promise(requestAnimationFrame);
// A task that is posted from a frame's callback runs once that frame is painted, and this one runs first.
const afterPaint = () => scheduler.postTask(clock, { priority: "user-blocking" });

window.paintedOnce = (hasChanged) =>
  new Promise((resolve, reject) => {
    setTimeout(reject, GIVE_UP_MS, new Error("The table was not drawn again."));
    const observer = new MutationObserver(() => {
      if (!hasChanged(table())) return;
      observer.disconnect();
      resolve(nextFrame().then(afterPaint));
    });
    observer.observe(table().parentElement, { childList: true });
  });

function looks(button) {
  const { filter, opacity, transform, backgroundColor, boxShadow } = getComputedStyle(button);
  return [filter, opacity, transform, backgroundColor, boxShadow].join();
}

// Brings a step into view, from its tray if need be. Gives the point to tap, if a finger can reach it.
async function reveal(button) {
  button.closest("[popover]:not(:popover-open)")?.showPopover();
  if (!button.checkVisibility()) return null;
  button.scrollIntoView({ block: "center", behavior: "instant" });
  await pause(BETWEEN_TAPS_MS);
  const { x, y, width, height } = button.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  return button.contains(document.elementFromPoint(...point)) ? point : null;
}

window.aimAt = async (pattern) => {
  const steps = [...document.querySelectorAll("button[form=orders]:enabled")].filter(({ value }) => value.match(pattern));
  for (const button of steps.sort((one, other) => other.checkVisibility() - one.checkVisibility())) {
    const point = await reveal(button);
    if (!point) continue;
    timeTapOn(button);
    return point;
  }
  return null;
};

function timeTapOn(button) {
  const [old, before] = [table(), looks(button)];
  const tapped = new Promise((resolve) => addEventListener("pointerdown", resolve, { capture: true, once: true }));
  const redrawn = paintedOnce((now) => now !== old);
  window.timing = tapped.then(async ({ timeStamp }) => {
    const began = performance.timeOrigin + timeStamp;
    do await nextFrame();
    while (button.isConnected && looks(button) === before && clock() - began < GIVE_UP_MS);
    const acknowledged = await afterPaint();
    const paint = (await redrawn) - began;
    const answer = performance.getEntriesByType("resource").findLast(({ name }) => name.endsWith("/orders/"));
    return { paint, acknowledged: acknowledged - began, wire: answer.transferSize, markup: answer.decodedBodySize };
  });
  performance.clearResourceTimings();
}
