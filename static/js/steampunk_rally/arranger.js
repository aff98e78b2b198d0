// Arranging a machine by hand: tap a part, then where it should go. It only writes the order line.

const SIDES = { top: [0, -1, "bottom"], right: [1, 0, "left"], bottom: [0, 1, "top"], left: [-1, 0, "right"] };

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function open() {
  const arranger = document.querySelector("#arranger[hidden]");
  if (!arranger) return;
  const parts = [...arranger.querySelectorAll("data")].map(({ value, textContent, dataset }) => {
    const [x, y] = dataset.cell.split(" ").map(Number);
    return { x, y, name: textContent, number: value, valves: dataset.valves.split(" "), deck: dataset.deck };
  });
  const [plot, status] = [".plot", "[role=status]"].map((part) => arranger.querySelector(part));
  const keep = document.getElementById("keep-layout");
  let held = null;
  const at = (x, y) => parts.find((part) => part.x === x && part.y === y);

  function neighbour(part, side) {
    const [dx, dy, facing] = SIDES[side];
    const other = at(part.x + dx, part.y + dy);
    return other?.valves.includes(facing) ? other : null;
  }

  function press(x, y) {
    const there = at(x, y);
    if (held && there) Object.assign(there, { x: held.x, y: held.y });
    if (held) Object.assign(held, { x, y });
    const moved = held ?? there;
    held = held ? null : there;
    draw();
    if (moved) plot.querySelector(`[data-part="${moved.number}"]`).focus({ preventScroll: true });
  }

  function cell(x, y) {
    const part = at(x, y);
    const button = element("button", part ? `tile ${part.deck}` : "vacant");
    button.type = "button";
    button.addEventListener("click", () => press(x, y));
    if (!part) {
      button.disabled = !held;
      button.ariaLabel = `Empty place, column ${x + 1}, row ${y + 1}`;
      return button;
    }
    button.dataset.part = part.number;
    button.ariaPressed = String(part === held);
    button.append(element("small", "", part.name));
    for (const side of part.valves) button.append(element("i", `valve ${side}${neighbour(part, side) ? " joined" : ""}`));
    return button;
  }

  function draw() {
    // Keep one empty place all round, to move parts into.
    const [left, top] = ["x", "y"].map((axis) => Math.min(...parts.map((part) => part[axis])) - 1);
    for (const part of parts) Object.assign(part, { x: part.x - left, y: part.y - top });
    const [width, height] = ["x", "y"].map((axis) => Math.max(...parts.map((part) => part[axis])) + 2);
    plot.style.gridTemplateColumns = `repeat(${width}, minmax(4.4em, 6em))`;
    plot.replaceChildren(...Array.from({ length: width * height }, (_, i) => cell(i % width, Math.floor(i / width))));

    const joined = new Set([parts.find((part) => part.deck === "cockpit")]);
    for (const part of joined) for (const side of part.valves) joined.add(neighbour(part, side) ?? part);
    const unjoined = parts.flatMap((part) => part.valves.filter((side) => !neighbour(part, side))).length;
    const loose = parts.filter((part) => !joined.has(part)).map((part) => part.name);
    const state = loose.length ? `Not joined to the cockpit: ${loose.join(", ")}.` : `Open valves: ${unjoined}.`;
    status.textContent = held ? `Now tap where ${held.name} should go.` : `${state} Tap a part to move it.`;
    keep.disabled = loose.length > 0;
    const cells = parts.map((part) => `${part.number}:${String.fromCharCode(96 + part.x)}${part.y}`);
    keep.value = `arrange ${cells.join(" ")}`;
  }

  arranger.hidden = keep.hidden = false;
  draw();
}

for (const name of ["sheet", "htmx:afterSettle"]) document.addEventListener(name, open);
open();
