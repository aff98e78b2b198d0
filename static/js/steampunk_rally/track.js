// Moves the pawns from where they were when the player last looked.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
// A sheet is drawn again with the table, which must not play the same moves again.
const played = new Set();
const motions = (course) => [...course.querySelectorAll("animateMotion")];

function play(course) {
  for (const motion of motions(course)) motion.beginElement();
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      const moves = motions(target).map((motion) => motion.getAttribute("path"));
      const key = [document.getElementById("table").dataset.phase, ...moves].join();
      if (!played.has(key) && !calm.matches) play(target);
      played.add(key);
    }
  },
  { threshold: 0.4 },
);

function watch() {
  watcher.disconnect();
  for (const again of document.querySelectorAll(".course .again")) {
    again.hidden = calm.matches;
    watcher.observe(again.closest(".course"));
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".course .again")) play(target.closest(".course"));
});
document.addEventListener("htmx:afterSettle", watch);
watch();
