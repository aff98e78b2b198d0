// A form on a page that Back has brought up again is a new sending, however soon it is sent.
// Without this file the site tells that from a second tap too, after two seconds.
"use strict";

window.addEventListener("pageshow", (event) => {
  if (!event.persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  for (const token of document.querySelectorAll("form[method=post] [name=csrfmiddlewaretoken]")) {
    token.form.querySelector("[name=shown_again]")?.remove();
    token.after(Object.assign(document.createElement("input"), { type: "hidden", name: "shown_again", value: Math.random() }));
  }
});
