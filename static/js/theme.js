// Changes the theme in place, since the form's reload would lose whatever is half typed.
"use strict";

document.addEventListener("submit", (event) => {
  if (event.target.id !== "theme") return;
  const chosen = event.submitter;
  event.preventDefault();
  document.cookie = `rally_theme=${chosen.value}; path=/; max-age=31536000; samesite=lax`;
  document.documentElement.dataset.theme = chosen.value;
  for (const button of event.target.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button === chosen);
  }
});
