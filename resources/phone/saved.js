// What every saved sheet does: remember, keep its tabs in step, undo, and show the facts.
"use strict";
const byId = (id) => document.getElementById(id);
const every = (selector) => document.querySelectorAll(selector);
const made = (name, className, textContent) => Object.assign(document.createElement(name), { className, textContent });
const plain = (n) => String(n).replace("-", "−");
const die = (sides) => 1 + Math.floor(Math.random() * sides);

const MOST_UNDO = 50;
const DOUBLE_TAP = { milliseconds: 450, pixels: 40 };

// `latest` is the result on show, `typed` what the fields remember, and `version` differs after any change.
let state = { facts: tables.start, latest: null, undo: [], typed: {}, version: 0 };
// A message for this tab alone, which is shown in place of the result.
let remark = null;
let lastTap = null;
// A game's script adds to these: what a button does, by its data-tap, and what more to draw.
const TAPS = {};
const DRAWERS = [];

const now = () => reading(state.facts);

function withStorage(act) {
  try {
    act(localStorage);
  } catch (refused) {
    byId("forgets").hidden = false;
  }
}

// Takes up whatever another tab has saved, and returns whether there was anything.
function catchUp() {
  const { version } = state;
  withStorage((storage) => {
    const saved = JSON.parse(storage.getItem(tables.key));
    // If saving has been refused, what is stored is older than what this tab has.
    if (saved && byId("forgets").hidden) state = saved;
  });
  return state.version !== version;
}

function save(changes) {
  state = { ...state, ...changes, version: state.version + 1 };
  withStorage((storage) => storage.setItem(tables.key, JSON.stringify(state)));
}

// Keeps new facts as one step for Undo, and shows `latest` with all that has changed.
// One that replaces a result gives `since`, the facts from before that result.
function change(label, { facts, said = [] }, latest, since) {
  const [before, after] = [kept(state.facts), kept(facts)];
  const differs = Object.keys({ ...before, ...after }).some((fact) => before[fact] !== after[fact]);
  // Undoing a reroll brings back the roll that it replaced, with its offers.
  const step = { label, facts: before, latest: since ? state.latest : null };
  const news = [...said, ...newsBetween(since || before, after)];
  save({
    facts: after,
    latest: latest && { ...latest, news, canUndo: differs },
    undo: differs ? [...state.undo, step].slice(-MOST_UNDO) : state.undo,
  });
}

// Returns whether a move is barred, and if so says why.
function isBarred(move) {
  const why = now().text("why:" + move);
  if (why) remark = { headline: "Nothing changes", lines: [why] };
  return why !== "";
}

const labelOf = (button) => button.dataset.label || button.getAttribute("aria-label") || button.textContent;

TAPS.count = (button) => {
  const { count, by } = button.dataset;
  change(labelOf(button), { facts: { ...state.facts, [count]: added(state.facts, count, Number(by)) } }, null);
};

TAPS.move = (button) => {
  const label = labelOf(button);
  if (!isBarred(button.dataset.move)) change(label, afterMoves(state.facts, button.dataset.move), { headline: label });
};

TAPS.undo = () => {
  const { label, facts, latest } = state.undo.at(-1);
  const lines = newsBetween(state.facts, facts);
  save({ facts, latest, undo: state.undo.slice(0, -1) });
  if (!latest) remark = { headline: "Undone: " + label, lines };
};

TAPS.close = () => save({ latest: null });
TAPS.reset = () => change("Start again", { facts: tables.start }, { headline: "Back to how it was in Keeper" });

function showResult() {
  const shown = remark || state.latest;
  byId("result").hidden = !shown;
  if (!shown) return;
  const { die: face = "", total = "", title = "", headline, tone = "", lines = [], news = [], working = "", chat = "" } = shown;
  Object.assign(byId("result").querySelector(".die"), { textContent: face, hidden: face === "" });
  Object.assign(byId("result").querySelector(".total"), { textContent: total, hidden: total === "" });
  Object.assign(byId("result").querySelector(".headline"), { textContent: headline, className: "headline " + tone });
  for (const [id, textContent] of Object.entries({ title, working, chat })) Object.assign(byId(id), { textContent, hidden: !textContent });
  byId("news").replaceChildren(...[...lines, ...news].filter(Boolean).map((line) => made("p", "", line)));
  byId("undo-this").hidden = !shown.canUndo;
}

function show() {
  const facts = now();
  for (const each of every("[data-counted]")) each.textContent = facts.count(each.dataset.counted);
  for (const each of every("[data-text]")) each.textContent = facts.text(each.dataset.text);
  for (const each of every("[data-if]")) each.hidden = !facts.passes(each.dataset.if);
  for (const each of every("[data-on]")) each.setAttribute(each.matches(".switch") ? "aria-checked" : "aria-pressed", facts.passes(each.dataset.on));
  byId("undo").classList.toggle("ready", state.undo.length > 0);
  if (state.undo.length) byId("undo").setAttribute("aria-label", "Undo: " + state.undo.at(-1).label);
  showResult();
  for (const draw of DRAWERS) draw(facts, remark ? null : state.latest);
  // The page can then be scrolled clear of the result.
  document.body.style.setProperty("--result", byId("result").offsetHeight + "px");
}

// Does something to the sheet, unless another tab has changed what this one was showing.
function act(deed) {
  remark = null;
  if (catchUp()) remark = { headline: "Nothing changes", lines: ["The sheet had changed in another tab. Look again, then tap."] };
  else deed();
  show();
}

// The second half of a double tap lands on whatever the first put there, so it is dropped.
function isSecondTap(event, button) {
  if (!event.detail) return false;
  const last = lastTap;
  if (button) lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY, button };
  if (!last || (last.button === button && button.dataset.repeats)) return false;
  const isNear = Math.hypot(last.x - event.clientX, last.y - event.clientY) < DOUBLE_TAP.pixels;
  return isNear && event.timeStamp - last.at < DOUBLE_TAP.milliseconds;
}

function showTab(chosen) {
  for (const each of every("[role=tab]")) {
    each.setAttribute("aria-selected", each === chosen);
    byId(each.getAttribute("aria-controls")).hidden = each !== chosen;
  }
  scrollTo(0, 0);
}

function onClick(event) {
  const button = event.target.closest("button");
  if (isSecondTap(event, button)) event.preventDefault();
  else if (button?.matches("[role=tab]")) showTab(button);
  else if (button?.dataset.tap) act(() => TAPS[button.dataset.tap](button));
}

function refresh() {
  if (!catchUp()) return;
  remark = null;
  show();
}

function start() {
  catchUp();
  document.body.classList.add("live");
  for (const each of every("button:disabled")) each.disabled = false;
  showTab(document.querySelector("[role=tab]"));
  document.addEventListener("click", onClick);
  document.addEventListener("visibilitychange", refresh);
  for (const name of ["storage", "focus", "pageshow"]) addEventListener(name, refresh);
  show();
}
