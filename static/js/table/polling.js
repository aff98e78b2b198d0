// Keeps an open table up to date, and the count of waiting games in the tab's title.

// Milliseconds between polls, by the pace that the site gives with each table.
const PACE = { imminent: 500, brisk: 500, calm: 3000 };
// Where only the site is awaited, the first polls come sooner still.
const FIRST_LOOKS = [100, 250];
// After so long with no touch, key or pointer, polls are calm, and the time between them keeps doubling.
const UNATTENDED_AFTER = 180_000;
const DOUBLES_EVERY = 120_000;
const SLOWEST = 30_000;
const GIVE_UP_AFTER = 15_000;

const table = () => document.getElementById("table");
const poller = () => document.getElementById("poller");
const isBehind = () => document.querySelector("#glance.behind") !== null;

let touchedAt = Date.now();
let pressing = false;
let insisting = false;
let waking = false;
let looks = 0;
let timer;

const unattendedFor = () => Date.now() - touchedAt - UNATTENDED_AFTER;

// While this holds, a poll may change only the bar, the standings and the chat.
export const isBusy = () =>
  !insisting && table().querySelector(":popover-open, [data-busy], :is(textarea, select, [type=text]):focus") !== null;

function delay() {
  if (unattendedFor() >= 0) return Math.min(PACE.calm * 2 ** Math.floor(unattendedFor() / DOUBLES_EVERY), SLOWEST);
  const { pace } = poller().dataset;
  return (pace === "imminent" && FIRST_LOOKS[looks]) || PACE[pace];
}

function schedule() {
  clearTimeout(timer);
  if (poller()) timer = setTimeout(poll, delay());
}

export function poll() {
  looks += 1;
  // A hidden tab does not poll, so the site does not take it for a player who is looking.
  if (!document.hidden) htmx.trigger(document.body, "look");
  schedule();
}

function attend() {
  waking = unattendedFor() >= 0;
  touchedAt = Date.now();
  if (waking) poll();
  waking = false;
}
for (const name of ["pointerdown", "pointermove", "keydown", "wheel"]) {
  document.addEventListener(name, attend, { capture: true, passive: true });
}
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  [touchedAt, pressing] = [Date.now(), false];
  poll();
});
addEventListener("online", poll);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt !== poller()) return;
  detail.timeout = GIVE_UP_AFTER;
  if (unattendedFor() >= 0) detail.parameters.idle = "1";
  // What came to an open sheet while nobody was looking is read now, and the site must look to learn that.
  if (waking && document.querySelector("#tabs [aria-current] .unread")) detail.parameters.others = "";
  if (isBusy()) detail.parameters.busy = "1";
  // The poller has the game's latest version, which the table has yet to show.
  else if (isBehind()) detail.parameters.turn = "";
});

// An answer that would take a piece from under a finger is dropped, and the next poll brings it again.
document.addEventListener("pointerdown", () => (pressing = true), true);
for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(name, () => (pressing = false), true);
}
document.addEventListener("pointermove", ({ buttons }) => (pressing &&= buttons > 0), true);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt !== poller()) return;
  if (pressing || (isBusy() && !detail.requestConfig.parameters.busy)) detail.shouldSwap = false;
});

document.addEventListener("tray", ({ detail: tray }) => {
  if (!tray && isBehind()) poll();
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#glance button")) return;
  insisting = true;
  poll();
});

let scheduledFor = poller();
document.addEventListener("htmx:afterSettle", () => {
  if (scheduledFor === poller()) return;
  [scheduledFor, looks] = [poller(), 0];
  schedule();
});
schedule();

function showCount(count) {
  navigator.setAppBadge?.(Number(count)).catch(() => {});
  document.title = (Number(count) ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}
document.addEventListener("table", () => {
  insisting = false;
  showCount(table().dataset.waiting);
});
if (table().dataset.waitingUrl) {
  setInterval(async () => {
    const answer = await fetch(table().dataset.waitingUrl, { redirect: "manual" }).catch(() => null);
    if (answer?.ok) showCount(await answer.text());
  }, 60_000);
}
