// Sends steps, and keeps the player's place when the table is drawn again.

const table = () => document.getElementById("table");

function complain(text) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  notice.setAttribute("role", "alert");
  document.getElementById("feedback").replaceChildren(notice);
}

// Step buttons stand outside their form, where htmx does not look for the one that was pressed.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.parameters[button.name] = button.value;
  button?.classList.add("pressed");
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  detail.requestConfig?.triggeringEvent?.submitter?.classList.remove("pressed");
});

for (const name of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail }) => {
    if (detail.requestConfig.verb !== "post") return;
    complain(
      detail.xhr.status === 403
        ? "Not saved: this page has expired. Reload it and try again."
        : "Not saved, as far as we can tell: the site did not answer. Try again; it cannot count twice.",
    );
  });
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#feedback :is(a, button)")) document.getElementById("feedback").replaceChildren();
});

let before = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 200 || detail.target !== table()) return;
  const all = (selector) => [...document.querySelectorAll(selector)];
  before = {
    old: table(),
    sent: detail.requestConfig.verb === "post",
    focus: document.activeElement,
    scrolls: all("[id][data-keep-scroll]").map(({ id, scrollLeft, scrollTop }) => [id, scrollLeft, scrollTop]),
    folds: all("main details[id]").map(({ id, open }) => [id, open]),
    notices: [...document.getElementById("feedback").children],
  };
  if (detail.requestConfig.elt.id === "poller") return;
  // Taking away an open tray or the focus would make the browser lay out both tables at once.
  for (const tray of all("#table :popover-open")) tray.hidePopover();
  if (table().contains(document.activeElement)) document.activeElement.blur();
});
// htmx would send an event from each of the old table's elements, which is slow. They are put back below.
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
  if (target !== before?.old) return;
  before.parts = [...target.childNodes];
  target.replaceChildren();
});
document.addEventListener("htmx:afterSwap", () => {
  if (!before || before.old === table()) return;
  const { old, sent, focus, scrolls, folds, notices, parts } = before;
  before = null;
  old.append(...parts);
  // A poll must not wipe a refusal that has not been read yet.
  if (!sent) document.getElementById("feedback").append(...notices.filter((notice) => notice.matches(".error")));
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  // Listeners scale the board, which must come before scrolling it.
  document.dispatchEvent(new CustomEvent("table-drawn"));
  for (const [id, left, top] of scrolls) document.getElementById(id)?.scrollTo(left, top);
  if (!focus.isConnected) {
    const again = focus.id && document.getElementById(focus.id);
    (again && !again.disabled ? again : table().querySelector(".dock"))?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new CustomEvent("table", { detail: { old, sent } }));
});
