// Opens sheets without leaving the table. On a phone, Back closes one.

const frame = document.getElementById("sheet");
const wide = matchMedia("(min-width: 60rem)");
const body = () => document.getElementById("sheet-body");
const isShown = () => wide.matches || frame.classList.contains("open");
let wanted = body().dataset.name;
let opener = null;

function markTabs() {
  for (const tab of document.querySelectorAll("#tabs a")) {
    if (isShown() && tab.id === `tab-${wanted}`) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

async function open(address) {
  const name = (wanted = address.searchParams.get("sheet"));
  if (!wide.matches && !history.state?.sheet) history.pushState({ sheet: true }, "");
  for (const tray of document.querySelectorAll(":popover-open")) tray.hidePopover();
  frame.classList.add("open", "loading");
  frame.classList.remove("failed");
  markTabs();
  const options = { source: frame, target: "#sheet-body", swap: "outerHTML settle:0ms" };
  await htmx.ajax("GET", address.pathname + address.search, options).catch(() => {});
  if (name !== wanted) return;
  frame.classList.remove("loading");
  frame.classList.toggle("failed", body().dataset.name !== name);
  const place = address.hash && body().querySelector(`#${CSS.escape(address.hash.slice(1))}`);
  if (place) {
    place.closest("details")?.setAttribute("open", "");
    body().querySelector(".contents").scrollTop = place.offsetTop;
  }
  document.getElementById("sheet-heading").focus({ preventScroll: true });
  document.dispatchEvent(new CustomEvent("sheet", { detail: name }));
}

function hide() {
  frame.classList.remove("open");
  markTabs();
  (opener?.id ? document.getElementById(opener.id) : opener)?.focus({ preventScroll: true });
  document.dispatchEvent(new CustomEvent("sheet-closed"));
}

function close() {
  hide();
  if (history.state?.sheet) history.back();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest('a[href^="?sheet="], [data-closes]');
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.href) event.preventDefault();
  if (control.matches("[data-closes]") || (!wide.matches && control.matches("#tabs [aria-current]"))) close();
  else {
    if (!frame.contains(control)) opener = control;
    open(new URL(control.href));
  }
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !wide.matches && isShown()) close();
});
addEventListener("popstate", () => {
  if (!history.state?.sheet) hide();
});

// The open sheet comes back with the table, unless that would wipe something typed.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target.id !== "table") return;
  if (isShown() && !body().querySelector("[data-typing]")) detail.parameters.sheet ??= wanted;
});
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const sent = detail.fragment.querySelector?.("#sheet-body");
  if (sent && sent.dataset.name !== wanted) detail.shouldSwap = false;
});
document.addEventListener("table", () => {
  const { dataset } = document.getElementById("table");
  for (const field of frame.querySelectorAll("[name=phase], [name=revision]")) field.value = dataset[field.name];
});
document.addEventListener("htmx:afterSettle", markTabs);
wide.addEventListener("change", markTabs);

// A reload should show the table, and not the sheet that a link once opened.
if (new URLSearchParams(location.search).has("sheet")) history.replaceState(null, "", location.pathname);
markTabs();

// Half-typed text is still there after a look at another sheet.
const unsent = new Map();
const fields = () => frame.querySelectorAll("form[data-typing] :is(textarea, input)[id]");
document.addEventListener("htmx:beforeSwap", () => {
  for (const { id, value } of fields()) unsent.set(id, value);
});
document.addEventListener("sheet", () => {
  for (const field of fields()) field.value = unsent.get(field.id) || field.value;
});
