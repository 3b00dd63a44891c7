// The board: looking round it, picking a target, and choosing a square. The laptop checks every move.
"use strict";
(() => {
  const { byId, all, onClick } = seat;
  // In squares, across the screen.
  const FIRST_SPAN = 13;
  const MARGIN = 3;
  const CLOSEST_SPAN = 5;
  const ZOOM_STEP = 1.4;
  const DRAG_PIXELS = 8;
  const map = byId("map");
  // The middle of what is in sight, and its span. Until the player moves it, it has their token and the nearest foe.
  let sight = null;
  let goal = null;
  let moverKey = null;

  const within = (value, low, high) => Math.min(Math.max(value, low), high);
  const squareOf = (element) => element.dataset.square.split(" ").map(Number);
  const squaresBetween = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
  const tokenWith = (key) => all("#tokens > g").find((each) => each.dataset.key === key);
  const movers = () => all("[data-mover]");
  const mover = () => movers().find((each) => each.dataset.key === moverKey) ?? movers()[0];

  function say(text) {
    // A screen reader would read even the same words again.
    if (byId("map-says").textContent !== text) byId("map-says").textContent = text;
  }

  function floor() {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((e) => Number(byId("floor").getAttribute(e)));
    return { x, y, width, height };
  }

  function ownSight() {
    const { x, y, width, height } = floor();
    const chips = ["self", "foe"].map((who) => document.querySelector(`#targets [data-${who}][data-token]`));
    const squares = chips.map((each) => tokenWith(each?.dataset.token)).filter(Boolean).map(squareOf);
    const [own = [x + width / 2, y + height / 2], foe = own] = squares;
    const span = Math.max(FIRST_SPAN, squaresBetween(own, foe) + MARGIN);
    return { x: (own[0] + foe[0] + 1) / 2, y: (own[1] + foe[1] + 1) / 2, span };
  }

  // Return a sight that is kept to the board.
  function fitted({ x, y, span }) {
    const box = floor();
    const across = within(span, CLOSEST_SPAN, Math.max(box.width, box.height, CLOSEST_SPAN));
    const middle = (at, start, length) =>
      across >= length ? start + length / 2 : within(at, start + across / 2, start + length - across / 2);
    return { x: middle(x, box.x, box.width), y: middle(y, box.y, box.height), span: across };
  }

  const inSight = () => fitted(sight ?? ownSight());

  function look(change) {
    if (change) sight = fitted({ ...inSight(), ...change });
    const { x, y, span } = inSight();
    map.setAttribute("viewBox", `${x - span / 2} ${y - span / 2} ${span} ${span}`);
  }

  function chooseSquare(square) {
    goal = square;
    if (!goal && byId("moving").contains(document.activeElement)) mover()?.focus({ preventScroll: true });
    byId("moving").hidden = !goal;
    byId("ghost").toggleAttribute("hidden", !goal);
    for (const each of movers()) each.setAttribute("aria-pressed", Boolean(goal) && each === mover());
    if (!goal) return say(mover() ? "Tap a square to move there." : "");
    byId("ghost").setAttribute("transform", `translate(${goal})`);
    const { columns, feet } = byId("floor").dataset;
    say(`To ${columns.split(" ")[goal[0]]}${goal[1] + 1}, ${feet * squaresBetween(squareOf(mover()), goal)} ft away`);
  }

  function chooseOnFloor(column, row) {
    const { x, y, width, height } = floor();
    chooseSquare([within(column, x, x + width - 1), within(row, y, y + height - 1)]);
  }

  function tapAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
    const [column, row] = [Math.floor(point.x), Math.floor(point.y)];
    const there = all("#tokens > g:not([data-down])").filter((e) => e.dataset.square === `${column} ${row}`);
    const token = there.pop();
    if (!token) return mover() && chooseOnFloor(column, row);
    if (movers().some((each) => each.dataset.key === token.dataset.key)) moverKey = token.dataset.key;
    chooseSquare(null);
    const chip = all("#targets [data-foe]").find((each) => each.dataset.token === token.dataset.key);
    if (chip) seat.aimAt(chip);
    say(chip ? `Target: ${token.dataset.says}` : token.dataset.says);
  }

  // One finger drags, and two pinch.
  const fingers = new Map();
  let travelled = 0;

  function grip() {
    const [first, second = first] = fingers.values();
    const apart = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    return { x: (first.clientX + second.clientX) / 2, y: (first.clientY + second.clientY) / 2, apart };
  }

  map.addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, event);
    travelled = fingers.size > 1 ? Infinity : 0;
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, event);
    const now = grip();
    travelled += Math.hypot(now.x - before.x, now.y - before.y);
    if (travelled < DRAG_PIXELS) return;
    const { x, y, span } = inSight();
    const pixels = map.getScreenCTM().a;
    const closer = before.apart && now.apart ? now.apart / before.apart : 1;
    look({ x: x - (now.x - before.x) / pixels, y: y - (now.y - before.y) / pixels, span: span / closer });
  });
  map.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && travelled < DRAG_PIXELS) tapAt(event);
  });
  map.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));

  onClick("[data-zoom]", ({ dataset }) => look({ span: inSight().span * (dataset.zoom === "in" ? 1 / ZOOM_STEP : ZOOM_STEP) }));
  onClick("#find-me", () => {
    sight = null;
    look();
  });
  onClick("[data-mover]", (button) => {
    moverKey = button.dataset.key;
    chooseSquare(squareOf(button));
  });
  onClick("[data-nudge]", (button) => {
    const [across, down] = button.dataset.nudge.split(" ").map(Number);
    chooseOnFloor(goal[0] + across, goal[1] + down);
  });
  onClick("#stay", () => chooseSquare(null));
  onClick("#move", async () => {
    if (seat.counted(await seat.send({ kind: "move", mover: mover().dataset.mover, to: goal }))) chooseSquare(null);
  });

  seat.onSwap(({ detail: swapped }) => {
    byId("map-card").hidden = !byId("floor");
    if (swapped.includes("movers")) chooseSquare(null);
    if (!byId("floor")) return (sight = null);
    const pointer = swapped.includes("pointer") && byId("pointer").firstChild;
    look(pointer && { x: pointer.cx.baseVal.value, y: pointer.cy.baseVal.value });
  });

  // The tab has a dot while there is something on it that the GM wants seen.
  function showNews(event) {
    const isNew = (id) => event.detail?.includes(id) && byId(id).querySelector("circle, img, .portrait, .prose");
    if (document.body.dataset.tab === "board") byId("board-tab").classList.remove("news");
    else if (["pointer", "on-show"].some(isNew)) byId("board-tab").classList.add("news");
  }

  seat.onSwap(showNews);
  document.addEventListener("seat:tab", showNews);
})();
