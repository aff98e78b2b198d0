// The race's bench. The page lists every offer; tapping dice and parts only narrows that list.
"use strict";

(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const words = (text) => (text ? text.split(" ") : []);
  const DICE = ".turn.race > .supplies .die";
  const TILES = ".bench .machine .tile";
  const DOUBLE_TAP_MS = 500;
  const ENDING_AND_A_MOVE_PX = 180;

  function holds(dice, chosen) {
    const left = [...dice];
    return chosen.every((die) => left.includes(die) && left.splice(left.indexOf(die), 1));
  }

  function markLandings(offers) {
    const spaces = offers.map((offer) => offer.dataset.lands);
    for (const space of all("[data-space]")) space.classList.toggle("lands", spaces.includes(space.dataset.space));
  }

  // Exactly the chosen dice if they fire the part, or else the offers that add others to them.
  function fitting(group, chosen) {
    if (!chosen.length) return all(".offer", group);
    const having = all(".offer", group).filter((offer) => holds(words(offer.dataset.dice), chosen));
    const exact = having.filter((offer) => words(offer.dataset.dice).length === chosen.length);
    return exact.length ? exact : having;
  }

  // A menu holds every run, so the chosen dice can set it even where no button has them.
  function setMenu(group, chosen) {
    const option = all(".menu option", group).find((run) => {
      const dice = words(run.value).slice(1);
      return dice.length === chosen.length && holds(dice, chosen);
    });
    if (option) option.selected = true;
    return Boolean(option);
  }

  function narrow() {
    const bench = document.querySelector(".bench");
    const chosen = all(`${DICE}[aria-pressed=true]`).map((die) => die.textContent.trim());
    const tile = document.querySelector(`${TILES}[aria-pressed=true]`);
    const narrowed = Boolean(chosen.length || tile);
    const takers = new Set();
    const shown = [];
    let runs = 0;
    for (const group of all(".offers [data-parts]", bench)) {
      const parts = words(group.dataset.parts);
      const offers = tile && !parts.includes(tile.dataset.part) ? [] : fitting(group, chosen);
      for (const offer of all(".offer", group)) offer.hidden = !offers.includes(offer);
      for (const more of all(".more", group)) more.open = narrowed;
      const isRun = !tile && setMenu(group, chosen);
      for (const menu of all(".menu", group)) menu.hidden = narrowed && !isRun;
      group.hidden = !offers.length && !isRun;
      runs += isRun;
      if (offers.length) parts.forEach((part) => takers.add(part));
      shown.push(...offers);
    }
    for (const other of all(TILES)) {
      other.classList.toggle("takes", narrowed && (other === tile || takers.has(other.dataset.part)));
    }
    const tinkering = document.getElementById("tinkering");
    if (tinkering) {
      for (const row of all("[data-die]", tinkering)) row.hidden = narrowed && !chosen.includes(row.dataset.die);
      tinkering.hidden = narrowed && !chosen.length;
      tinkering.open ||= Boolean(chosen.length);
    }
    bench.classList.toggle("narrowed", narrowed);
    bench.querySelector(".chosen").hidden = !narrowed;
    bench.querySelector(".chosen b").textContent = narrowed ? heading(chosen, tile, shown.length + runs) : "";
    markLandings(narrowed ? shown : []);
  }

  function heading(chosen, tile, found) {
    const dice = chosen.join(" and ");
    if (found) return dice ? `With ${dice}` : "With this part";
    if (!dice) return `${tile.title} It can do nothing just now.`;
    return `${tile ? "This part cannot" : "No part can"} fire with ${dice}.`;
  }

  // The tray sticks to the top, so it is the road under it that says where the bench begins.
  function diceToTop() {
    const [tray, road] = [".turn > .supplies", ".turn > .ahead"].map((part) => document.querySelector(part));
    if (tray && road) scrollBy(0, road.getBoundingClientRect().top - tray.offsetHeight - 8);
  }

  function toggle(piece) {
    const pressed = piece.getAttribute("aria-pressed") === "true";
    if (piece.matches(TILES)) for (const tile of all(TILES)) tile.setAttribute("aria-pressed", "false");
    piece.setAttribute("aria-pressed", String(!pressed));
    narrow();
    if (piece.matches(DICE) && piece.getBoundingClientRect().top > innerHeight / 4) diceToTop();
    document.querySelector(".tile.takes")?.scrollIntoView({ block: "nearest" });
  }

  function clear() {
    for (const piece of all(`${DICE}, ${TILES}`)) piece.setAttribute("aria-pressed", "false");
    narrow();
  }

  function showMoves() {
    for (const motion of all(".track animateMotion")) motion.beginElement();
  }

  // A tall machine pushes the moves off a phone's screen, so the bar at its foot points to them.
  const movesWatcher = new IntersectionObserver(
    (seen) => {
      const { isIntersecting, boundingClientRect } = seen.at(-1);
      document.querySelector(".to-moves")?.toggleAttribute("hidden", isIntersecting || boundingClientRect.top < 0);
    },
    { rootMargin: `0px 0px -${ENDING_AND_A_MOVE_PX}px` },
  );

  function prepare() {
    movesWatcher.disconnect();
    if (document.querySelector(".to-moves")) movesWatcher.observe(document.getElementById("moves"));
    const working = document.querySelector(".bench") && !document.querySelector(".question");
    for (const piece of working ? all(`:is(${DICE}, ${TILES}):not([role])`) : []) {
      piece.tabIndex = 0;
      piece.setAttribute("role", "button");
      piece.setAttribute("aria-pressed", "false");
    }
    const again = document.querySelector(".course .again[hidden]");
    if (!again) return;
    again.hidden = false;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const watcher = new IntersectionObserver(
      (seen) => {
        if (!seen.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        showMoves();
      },
      { threshold: 0.4 },
    );
    watcher.observe(document.querySelector(".course .track"));
  }

  document.addEventListener("click", (event) => {
    const piece = event.target.closest(`:is(${DICE}, ${TILES})[role]`);
    if (piece) toggle(piece);
    else if (event.target.closest(".chosen button")) clear();
    else if (event.target.closest(".course .again")) showMoves();
    else if (event.target.closest(".rivals a")) document.querySelector(event.target.closest("a").hash).closest("details").open = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && document.querySelector(".narrowed")) clear();
    if (![" ", "Enter"].includes(event.key) || !event.target.matches(`${DICE}, ${TILES}`)) return;
    event.preventDefault();
    toggle(event.target);
  });
  for (const name of ["pointerover", "focusin"]) {
    document.addEventListener(name, (event) => {
      const offer = event.target.closest?.(".offer, .spot");
      markLandings(offer ? [offer] : all(".narrowed .group:not([hidden]) .offer:not([hidden])"));
    });
  }
  // After a step the page above the bench changes height, so go back to where the next is made.
  let pressedIn = null;
  document.addEventListener("submit", (event) => (pressedIn = event.submitter?.closest("#guide, .bench")), true);
  document.addEventListener("htmx:afterSettle", () => {
    const from = pressedIn;
    if (!from || from.isConnected) return;
    pressedIn = null;
    if (!document.querySelector(".latest") || document.querySelector("#feedback .error")) return;
    if (from.id === "guide") document.querySelector(".suggestion")?.scrollIntoView({ block: "center" });
    else if (matchMedia("(max-width: 56rem)").matches) diceToTop();
  });

  // An express turn's next stage puts its button under the finger that ended the last. A double tap must not press it.
  const stage = () => `${document.getElementById("table").dataset.phase} ${document.querySelector(".stages")?.dataset.stage}`;
  let shownStage = stage();
  let express = false;
  let held = null;
  document.addEventListener("submit", ({ submitter }) => {
    express ||= Boolean(document.querySelector(".stages"));
    const anchor = !pressedIn && submitter?.closest(".places button, #turn:has(> .cards)");
    held = anchor && { id: anchor.id, top: anchor.getBoundingClientRect().top, stage: stage() };
  }, true);
  function turnStage() {
    if (stage() === shownStage) return;
    shownStage = stage();
    if (!express) return;
    document.body.classList.add("turning");
    setTimeout(() => document.body.classList.remove("turning"), DOUBLE_TAP_MS);
    const turn = document.getElementById("turn");
    if (turn?.getBoundingClientRect().top < 0) turn.scrollIntoView();
  }
  // Using a card or changing a ranking must leave the cards where they were, whatever grew or shrank above them.
  document.addEventListener("htmx:afterSettle", () => {
    const anchor = held?.stage === stage() && document.getElementById(held.id);
    if (anchor && !document.querySelector("#feedback .notice:not(.success)")) scrollBy(0, anchor.getBoundingClientRect().top - held.top);
    held = null;
  });
  document.addEventListener("htmx:afterSwap", turnStage);
  document.addEventListener("htmx:afterSwap", prepare);
  prepare();
})();
