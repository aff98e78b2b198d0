// Join each entrant's place in one round of the bracket to their place in the next.
// The links beside their names say the same without this.
(() => {
  const bracket = document.querySelector(".bracket");
  if (!bracket) return;
  const make = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
  const svg = bracket.appendChild(make("svg"));
  svg.setAttribute("aria-hidden", "true");

  const lastSeen = new Map();
  const lines = [];
  for (const to of bracket.querySelectorAll("[data-entrant]")) {
    const from = lastSeen.get(to.dataset.entrant);
    lastSeen.set(to.dataset.entrant, to);
    if (!from) continue;
    const path = svg.appendChild(make("path"));
    path.classList.toggle("mine", to.classList.contains("mine"));
    lines.push({ from, to, path });
  }

  function draw() {
    // Or its old size would count as part of the bracket's.
    svg.setAttribute("width", 0);
    svg.setAttribute("height", bracket.clientHeight);
    svg.setAttribute("width", bracket.scrollWidth);
    const frame = bracket.getBoundingClientRect();
    const edge = (row, side) => {
      const { top, height } = row.getBoundingClientRect();
      const x = row.closest("li").getBoundingClientRect()[side];
      return [x - frame.left + bracket.scrollLeft, top + height / 2 - frame.top];
    };
    // Everything is measured before anything is changed, so the page is laid out once.
    const ends = lines.map(({ from, to }) => [...edge(from, "right"), ...edge(to, "left")]);
    ends.forEach(([x1, y1, x2, y2], n) => {
      const middle = (x1 + x2) / 2;
      lines[n].path.setAttribute("d", `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`);
    });
  }

  function follow(event) {
    const entrant = event.target.closest("[data-entrant]")?.dataset.entrant;
    for (const { to, path } of lines) path.classList.toggle("followed", to.dataset.entrant === entrant);
  }

  new ResizeObserver(draw).observe(bracket);
  bracket.addEventListener("pointerover", follow);
  bracket.addEventListener("focusin", follow);
})();
