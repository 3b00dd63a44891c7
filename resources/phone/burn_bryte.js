// A Burn Bryte character's page. Each pool's size and odds are in the tables.
"use strict";
const byId = (id) => document.getElementById(id);
const every = (selector) => document.querySelectorAll(selector);
const tables = JSON.parse(byId("tables").textContent);
const fresh = () => JSON.parse(JSON.stringify(tables.start));

let state = fresh();
let latest = null;

function withStorage(act) {
  try {
    act(localStorage);
  } catch (refused) {
    byId("forgets").hidden = false;
  }
}

// A file can hold more than its maximum, and that is kept until it is spent.
function step(count, by) {
  const [least, most] = tables.limits[count];
  if (by > 0 ? state[count] < most : state[count] > least) state[count] += by;
}

// Returns what the tick did, in a sentence.
function tick(die) {
  if (state.ticks.includes(die)) return "";
  state.ticks.push(die);
  if (state.ticks.length < tables.sizes.length) return `The d${die} is ticked for Nova.`;
  const before = state.nova;
  state.ticks = [];
  step("nova", 1);
  return state.nova > before ? "Every die size is ticked: a Nova point!" : "Every die size is ticked, but Nova points are at their maximum.";
}

function flipTick(die) {
  if (state.ticks.includes(die)) state.ticks = state.ticks.filter((each) => each !== die);
  else tick(die);
}

function roll(skill) {
  const { name, die, pools } = tables.skills[skill];
  const { count, working } = pools[state.complexity];
  const faces = Array.from({ length: count }, () => 1 + Math.floor(Math.random() * die));
  latest = { name, dice: `${count}d${die}`, faces, working, news: tick(die) };
}

function showResult() {
  byId("result").hidden = !latest;
  if (!latest) return;
  const { name, dice, faces, working, news } = latest;
  const doubles = [...new Set(faces.filter((face, at) => faces.indexOf(face) !== at))].sort((a, b) => a - b);
  const shown = (face) => Object.assign(document.createElement("b"), { textContent: face, className: doubles.includes(face) ? "die matched" : "die" });
  byId("title").textContent = `${name}, ${dice}`;
  byId("verdict").textContent = doubles.length ? "Failure: doubles of " + doubles.join(" and ") : "Success";
  byId("verdict").className = doubles.length ? "bad" : "good";
  byId("faces").replaceChildren(...faces.map(shown));
  byId("working").textContent = [doubles.length ? tables.failure : "", news, working].filter(Boolean).join("\n");
  byId("chat").textContent = "/roll " + dice;
}

function show() {
  for (const each of every("[data-counted]")) each.textContent = state[each.dataset.counted];
  for (const each of every("[data-tick]")) each.setAttribute("aria-pressed", state.ticks.includes(Number(each.dataset.tick)));
  for (const each of every("[data-odds]")) each.textContent = tables.skills[each.dataset.odds].pools[state.complexity].odds;
  showResult();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (dataset.count) step(dataset.count, Number(dataset.by));
  else if (dataset.tick) flipTick(Number(dataset.tick));
  else if (dataset.roll) roll(dataset.roll);
  else if (button.id === "close") latest = null;
  else if (button.id === "reset" && confirm("Go back to how the character was in Keeper?")) [state, latest] = [fresh(), null];
  withStorage((storage) => storage.setItem(tables.key, JSON.stringify(state)));
  show();
});

withStorage((storage) => Object.assign(state, JSON.parse(storage.getItem(tables.key))));
document.body.classList.add("live");
show();
