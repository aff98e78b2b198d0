// Keeps an open table up to date, and the count of waiting games in the tab's title.

const table = () => document.getElementById("table");

// A hidden tab does not poll, so the site does not take it for a player who is looking.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "poller" && document.hidden) event.preventDefault();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) htmx.trigger(document.body, "look");
});

function showCount(count) {
  document.title = (Number(count) ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}
document.addEventListener("table", () => showCount(table().dataset.waiting));
if (table().dataset.waitingUrl) {
  setInterval(async () => {
    const answer = await fetch(table().dataset.waitingUrl, { redirect: "manual" }).catch(() => null);
    if (answer?.ok) showCount(await answer.text());
  }, 60_000);
}
