// Scales a machine or a floor to fit its box. Without this file it is full size, and scrolls.

const ENLARGED = 1.15;
const enlarged = new Set();
const seenWhole = new Set();
// How much wider than usual the pieces may be laid out, so that the whole has the shape of its box.
const SPREADS = [1, 1.5, 2, 2.5, 3, 3.6];
// By id, the last scale and the sizes at it. Measuring afresh lays the pieces out twice more.
const fits = new Map();

function sizes(viewport) {
  const content = viewport.firstElementChild;
  return [viewport.offsetWidth, viewport.offsetHeight, content.offsetWidth, content.offsetHeight].join();
}

function show(viewport, fitted) {
  const button = viewport.nextElementSibling;
  button.hidden = fitted >= 0.95;
  const isEnlarged = enlarged.has(viewport.id) && !button.hidden;
  button.setAttribute("aria-pressed", isEnlarged);
  viewport.firstElementChild.style.zoom = isEnlarged ? ENLARGED : fitted;
}

function scaleOfWhole(viewport) {
  const content = viewport.firstElementChild;
  return Math.min(viewport.offsetWidth / content.offsetWidth, viewport.offsetHeight / content.offsetHeight);
}

function showWhole(viewport) {
  const content = viewport.firstElementChild;
  content.style.zoom = 1;
  const usual = content.offsetWidth;
  viewport.classList.add("whole");
  const scales = SPREADS.map((spread) => {
    content.style.width = `${usual * spread}px`;
    return scaleOfWhole(viewport);
  });
  const best = Math.max(...scales);
  content.style.width = `${usual * SPREADS[scales.indexOf(best)]}px`;
  // Borders do not shrink below a pixel, so the result is a little larger than was measured.
  content.style.zoom = Math.min(best * 0.95, viewport.dataset.least);
  viewport.nextElementSibling.hidden = true;
}

function fit(viewport) {
  const overview = viewport.parentElement.querySelector(":scope > .overview");
  const isWhole = seenWhole.has(viewport.id);
  viewport.classList.remove("whole");
  viewport.firstElementChild.style.width = "";
  if (isWhole && viewport.clientWidth) showWhole(viewport);
  else fitLegibly(viewport);
  if (!overview) return;
  overview.setAttribute("aria-pressed", isWhole);
  overview.hidden = !isWhole && (enlarged.has(viewport.id) || viewport.scrollHeight <= viewport.clientHeight);
}

function fitLegibly(viewport) {
  const [content, last] = [viewport.firstElementChild, fits.get(viewport.id)];
  if (last) show(viewport, last.fitted);
  if (!viewport.clientWidth || last?.sizes === sizes(viewport)) return;
  content.style.zoom = 1;
  const whole = scaleOfWhole(viewport);
  // Rounding down leaves no scroll bar, and the same scale after a small change.
  const fitted = Math.min(Math.max(Math.floor(whole * 50 - 0.1) / 50, viewport.dataset.least), viewport.dataset.most);
  show(viewport, fitted);
  fits.set(viewport.id, { fitted, sizes: sizes(viewport) });
}

function refit(viewport) {
  const middle = (start, seen, all) => (start + seen / 2) / all;
  const x = middle(viewport.scrollLeft, viewport.clientWidth, viewport.scrollWidth);
  const y = middle(viewport.scrollTop, viewport.clientHeight, viewport.scrollHeight);
  fit(viewport);
  viewport.scrollTo(x * viewport.scrollWidth - viewport.clientWidth / 2, y * viewport.scrollHeight - viewport.clientHeight / 2);
}

const resized = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const viewport = target.firstElementChild;
    const { scrollLeft, scrollTop } = viewport;
    fit(viewport);
    viewport.scrollTo(scrollLeft, scrollTop);
  }
});

function fitAll() {
  resized.disconnect();
  for (const box of document.querySelectorAll(".zoomable")) {
    fit(box.firstElementChild);
    resized.observe(box);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".zoomable > .zoom");
  if (!button) return;
  const viewport = button.parentElement.firstElementChild;
  const chosen = button.matches(".overview") ? seenWhole : enlarged;
  if (!chosen.delete(viewport.id)) chosen.add(viewport.id);
  refit(viewport);
});
document.addEventListener("table-drawn", fitAll);
document.addEventListener("sheet", fitAll);
fitAll();
