// Opens the news for a player who comes back to an open page, and tells the site what has been read.

import { isBusy, poll } from "./polling.js";

const shown = (selector) => [...document.querySelectorAll(selector)].find((element) => element.offsetParent);
const welcoming = () => shown("#sheet [data-read]")?.dataset.read;
const dueTab = () => document.querySelector("#tab-news[data-due]");

// Each is the phase that was open when the news of an absence was drawn.
let reading = welcoming();
let read;
let wasDue = dueTab() !== null;

function followSheet({ detail: name }) {
  const before = reading;
  reading = welcoming();
  if (before && !reading) read = before;
  // The poll's answer takes the marks off the bar.
  if (read || name === "news" || name === "chat") poll();
}
for (const name of ["sheet", "sheet-closed"]) document.addEventListener(name, followSheet);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target.id !== "table") return;
  if (read && detail.verb === "get") detail.parameters.read = read;
  if (shown("#remarks")) detail.parameters.chat = "1";
});

const isOccupied = () =>
  isBusy() || shown("#sheet [data-typing]") || getComputedStyle(document.getElementById("board")).visibility === "hidden";

document.addEventListener("htmx:afterSettle", () => {
  const tab = dueTab();
  if (tab && !wasDue && !isOccupied()) tab.click();
  wasDue = tab !== null;
  [reading, read] = tab ? [welcoming() ?? reading, read] : [];
});
