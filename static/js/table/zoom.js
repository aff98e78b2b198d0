// Scales a machine or a floor to fit its box. Without this file it is full size, and scrolls.

const ENLARGED = 1.15;
const enlarged = new Set();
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

function fit(viewport) {
  const [content, last] = [viewport.firstElementChild, fits.get(viewport.id)];
  if (last) show(viewport, last.fitted);
  if (!viewport.clientWidth || last?.sizes === sizes(viewport)) return;
  content.style.zoom = 1;
  const whole = Math.min(viewport.offsetWidth / content.offsetWidth, viewport.offsetHeight / content.offsetHeight);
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
  const viewport = target.closest(".zoomable > .zoom")?.previousElementSibling;
  if (!viewport) return;
  if (!enlarged.delete(viewport.id)) enlarged.add(viewport.id);
  refit(viewport);
});
document.addEventListener("table-drawn", fitAll);
document.addEventListener("sheet", fitAll);
fitAll();
