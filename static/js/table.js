// Small comforts on a game's page. Everything works without this file.
"use strict";

const table = () => document.getElementById("table");
let before = null;
// Each fold that the player has opened or shut, by its id.
const folds = new Map();

function complain(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  notice.setAttribute("role", "alert");
  document.getElementById("feedback").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

// A quick answer can put another button under the finger before the second half of a double tap lands.
const DOUBLE_TAP = { ms: 600, pixels: 40 };
let touching = false;
let lastTap = null;
document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"), true);
document.addEventListener(
  "click",
  (event) => {
    const tap = { target: event.target, x: event.clientX, y: event.clientY, at: Date.now() };
    const redrawn = lastTap && !lastTap.target.isConnected;
    const near = redrawn && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
    if (near && (touching || event.detail > 1) && tap.at - lastTap.at < DOUBLE_TAP.ms) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.isTrusted) lastTap = tap;
  },
  true,
);

// Order buttons stand outside their form, where htmx does not look for the one that was pressed.
document.addEventListener("htmx:configRequest", (event) => {
  const button = event.detail.triggeringEvent?.submitter;
  if (button?.name) event.detail.parameters[button.name] = button.value;
  if (document.querySelector("#table details[data-fetched][open]")) event.detail.parameters.unfold = "1";
});

// The larger folds come empty, since most turns open none. Opening one fetches them all.
let unfolding = null;
async function unfold(shown) {
  const address = `${document.getElementById("poller").getAttribute("hx-get").split("?")[0]}?unfold=1`;
  const answer = await fetch(address, { redirect: "manual" });
  const whole = new DOMParser().parseFromString(await answer.text(), "text/html");
  const { phase, revision } = whole.getElementById("table").dataset;
  // If the game has moved on, the next poll brings the whole table.
  if (phase !== shown.dataset.phase || revision !== shown.dataset.revision) return;
  for (const fold of shown.querySelectorAll("details[data-fetched]")) {
    const [summary, ...empty] = fold.children;
    const [, ...filled] = whole.getElementById(fold.id).children;
    for (const part of empty) part.remove();
    summary.after(...filled);
    htmx.process(fold);
  }
}
document.addEventListener(
  "toggle",
  ({ target: fold }) => {
    if (!fold.open || !fold.matches("[data-fetched]") || !fold.querySelector(".unfold") || unfolding === table()) return;
    const shown = (unfolding = table());
    shown.classList.add("unfolding");
    // After a failure, the fold's own link is the way to try again.
    unfold(shown).catch(() => (unfolding = null)).finally(() => shown.classList.remove("unfolding"));
  },
  true,
);

// A hidden tab does not poll, so the site does not take it for a player who is looking.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "poller" && document.hidden) event.preventDefault();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) htmx.trigger(document.body, "look");
});

for (const name of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(name, (event) => {
    if (event.detail.requestConfig.verb !== "post") return;
    complain(
      event.detail.xhr.status === 403
        ? "Not saved: this page has expired. Reload it and try again."
        : "Not saved, as far as we can tell: the site did not answer. Try again; it cannot count twice.",
    );
  });
}

document.addEventListener("click", (event) => {
  const fold = event.target.closest("#table summary")?.parentElement;
  if (fold?.id) folds.set(fold.id, !fold.open);
});

// The table is drawn afresh after each step. Keep its folds as they were, and the turn in view.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.xhr.status !== 200 || event.detail.target !== table()) return;
  before = {
    table: table(),
    pressed: event.detail.requestConfig.elt.matches("#orders, .sealed form"),
    sent: event.detail.requestConfig.verb === "post",
  };
});
document.addEventListener("htmx:afterSwap", () => {
  if (!before) return;
  const { table: old, pressed, sent } = before;
  before = null;
  if (old === table()) return;
  showCount(table().dataset.waiting);
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  const typing = document.activeElement.matches("input, textarea");
  if (old.dataset.phase !== table().dataset.phase && !typing) window.scrollTo(0, 0);
  else if (sent) document.querySelector("#feedback .notice:not(.success), .sealed")?.scrollIntoView({ block: "nearest" });
  if (pressed) document.getElementById("turn")?.focus({ preventScroll: true });
});

function showCount(count) {
  document.title = (Number(count) ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}
if (table().dataset.waitingUrl) {
  setInterval(async () => {
    const answer = await fetch(table().dataset.waitingUrl, { redirect: "manual" }).catch(() => null);
    if (answer?.ok) showCount(await answer.text());
  }, 60_000);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).value);
    button.textContent = "Copied";
  });
}
