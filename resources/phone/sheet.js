// It knows no rule. Every number, band and effect is in the tables, and this adds and looks up.
"use strict";
const byId = (id) => document.getElementById(id);
const every = (selector) => document.querySelectorAll(selector);
const tables = JSON.parse(byId("tables").textContent);
const fresh = () => ({
  ...JSON.parse(JSON.stringify(tables.start)),
  on: tables.powers.map((each) => each.on),
  knockedOff: tables.powers.map((each) => each.knockedOff),
  formOff: tables.forms.map((each) => each.off),
});
const plain = (n) => String(n).replace("-", "−");
const signed = (n) => (n < 0 ? plain(n) : "+" + n);
const sum = (terms) => terms.reduce((total, [, amount]) => total + amount, 0);
const clamp = (n, least, most) => Math.max(least, Math.min(most, n));

let state = fresh();
let latest = null;

function withStorage(act) {
  try {
    act(localStorage);
  } catch (refused) {
    byId("forgets").hidden = false;
  }
}

function isSwitchedOn(at) {
  const { form } = tables.powers[at];
  const isTakenOff = form !== null && state.formOff[form] && tables.forms[form].members.includes(Number(at));
  return state.on[at] && !isTakenOff;
}

function hasPool(at) {
  const needs = tables.powers[at].needs;
  return !needs || needs.some(isSwitchedOn);
}

// A file can have two loadouts switched on, and then the first has the pool.
function isPaidFor(at) {
  const { needs, form } = tables.powers[at];
  const first = needs && tables.powers.find((each, place) => each.needs && isSwitchedOn(place));
  return hasPool(at) && (!first || first.form === form);
}

function isOn(at) {
  return isSwitchedOn(at) && isPaidFor(at);
}

const hasEveryPowerOff = (form) => !tables.forms[form].members.some((at) => state.on[at] || state.knockedOff[at]);
const isFormOn = (form) => !state.formOff[form] && !hasEveryPowerOff(form);

// A switch is named by a power's index, or by a form's such as "form-0".
function formNamed(name) {
  return name.startsWith("form-") ? Number(name.replace("form-", "")) : null;
}

function saysOn(name) {
  const form = formNamed(name);
  return form === null ? isOn(name) : isFormOn(form) && isPaidFor(tables.forms[form].members[0]);
}

function held() {
  const brought = tables.powers.flatMap((power, at) => (isOn(at) ? power.brings : []));
  return new Set([...state.conditions, ...brought].flatMap((id) => tables.conditions[id].holds));
}

function termsOf(key) {
  const number = tables.numbers[key];
  const terms = number.terms.filter(([, , power]) => power === undefined || isOn(power));
  const resting = sum(terms);
  const changes = [...held()].map((id) => {
    const { name, penalty, dodge } = tables.conditions[id];
    if (number.dodge && dodge) return [name, dodge[resting - tables.lowestDodge] - resting];
    return [name, number.check ? penalty : 0];
  });
  const worst = changes.sort((a, b) => a[1] - b[1]).slice(0, 1);
  return { resting, terms: [...terms, ...worst, ["Dinged", number.hit ? -state.dinged : 0]] };
}

function setSwitch(at, on) {
  for (const each of on ? [...tables.powers[at].rivals, at] : [at]) {
    state.on[each] = false;
    state.knockedOff[each] = false;
  }
  state.on[at] = on;
}

function putOn(form) {
  const { members, startsWith, rivals } = tables.forms[form];
  if (!isFormOn(form)) {
    const afresh = hasEveryPowerOff(form);
    const isTaken = (at) => tables.powers[at].rivals.some((each) => state.on[each] && tables.powers[each].form !== form);
    for (const at of startsWith) if (afresh || isTaken(at)) setSwitch(at, true);
    state.formOff[form] = false;
  }
  for (const rival of rivals) state.formOff[rival] = true;
  const pool = members.length && !hasPool(members[0]) ? tables.powers[members[0]].needs[0] : undefined;
  if (pool === undefined) return;
  if (tables.powers[pool].form !== null) state.formOff[tables.powers[pool].form] = false;
  setSwitch(pool, true);
}

function switchOn(at) {
  if (tables.powers[at].form !== null) putOn(tables.powers[at].form);
  setSwitch(at, true);
}

function flipSwitch(name) {
  const form = formNamed(name);
  if (form !== null && saysOn(name)) state.formOff[form] = true;
  else if (form !== null) putOn(form);
  else if (saysOn(name)) setSwitch(Number(name), false);
  else switchOn(Number(name));
}

function flipCondition(id) {
  const rules = tables.conditions;
  if (held().has(id)) {
    // Whatever brings it goes too.
    state.conditions = state.conditions.filter((each) => !rules[each].holds.includes(id));
    return;
  }
  state.conditions = [...state.conditions.filter((each) => !rules[id].replaces.includes(each)), id];
  for (const each of rules[id].stops.filter(isSwitchedOn)) {
    state.on[each] = false;
    state.knockedOff[each] = true;
  }
}

function d20() {
  return 1 + Math.floor(Math.random() * 20);
}

function roll(key) {
  latest = { name: tables.numbers[key].name, key, terms: termsOf(key).terms, face: d20() };
}

function rollAttack(place) {
  const attack = tables.attacks[place];
  const reliability = attack.failsOn ? d20() : null;
  latest = { name: attack.name, attack, reliability, failed: reliability && reliability <= attack.failsOn };
  if (latest.failed) return;
  if (attack.power !== null && !isOn(attack.power)) switchOn(attack.power);
  latest.dc = sum(termsOf("dc-" + place).terms);
  if (tables.numbers["attack-" + place]) latest = { ...latest, terms: termsOf("attack-" + place).terms, face: d20() };
}

function verdictOn(total) {
  const { attack, face, key, rerolled } = latest;
  if (latest.failed) return { text: "Nothing happens", good: false };
  if (attack) {
    const { misses, harder } = face ? (rerolled ? attack.rerolledFaces : attack.faces)[face - 1] : { harder: 0 };
    if (misses) return { text: "Miss (natural " + face + ")", good: false };
    const start = harder ? "Critical hit" : face ? attack.against : "No roll to hit";
    return { text: `${start} · ${attack.resisted} DC\u00a0${latest.dc + harder}`, good: harder ? true : undefined };
  }
  if (!tables.numbers[key].banded) return { text: "", good: true };
  return tables.bands[clamp(total - state.difficulty - tables.lowestMargin, 0, tables.bands.length - 1)];
}

function showResult() {
  byId("result").hidden = !latest;
  if (!latest) return;
  const { face, rerolled, reliability, key } = latest;
  const terms = (latest.terms || []).filter(([, amount]) => amount);
  const lifted = rerolled ? [["Shine", tables.rerolled[face - 1] - face]].filter(([, amount]) => amount) : [];
  const total = face + sum(lifted) + sum(terms);
  const verdict = verdictOn(total);
  const parts = [...lifted, ...terms].map(([label, n]) => `${n < 0 ? "−" : "+"} ${label} ${Math.abs(n)}`);
  const lines = [
    reliability ? `Unreliable: d20 ${reliability}.` : "",
    face ? `d20 ${face} ${parts.join(" ")}` : "",
    key && tables.numbers[key].check ? verdict.about : "",
  ];
  byId("die").textContent = face || reliability || "–";
  byId("title").textContent = latest.name;
  byId("total").textContent = face ? plain(total) : "";
  byId("verdict").textContent = verdict.text;
  byId("verdict").className = verdict.good === undefined ? "" : verdict.good ? "good" : "bad";
  byId("working").textContent = lines.filter(Boolean).join("\n");
  byId("chat").textContent = face ? "/roll 1d20" + (sum(terms) ? signed(sum(terms)).replace("−", "-") : "") : "";
  byId("against").hidden = !(key && tables.numbers[key].banded);
  byId("reroll").hidden = !face || rerolled || verdict.good === true || !state.shine;
}

function show() {
  const conditions = held();
  for (const each of every("[data-number]")) {
    const { resting, terms } = termsOf(each.dataset.number);
    each.textContent = (each.dataset.signed ? signed : plain)(sum(terms));
    each.classList.toggle("bad", sum(terms) < resting);
  }
  for (const each of every("[data-counted]")) each.textContent = state[each.dataset.counted];
  for (const each of every("[data-condition]")) each.setAttribute("aria-pressed", conditions.has(each.dataset.condition));
  for (const each of every("[data-form-text]")) {
    // A form's figures were worked out for its powers' switches as the page began.
    const { members } = tables.forms[each.dataset.formText];
    const began = members.map((at) => tables.powers[at].on);
    each.hidden = began.includes(true) && members.some((at, place) => state.on[at] !== began[place]);
  }
  for (const each of every("[data-switch]")) {
    const on = saysOn(each.dataset.switch);
    each.textContent = on ? "On" : "Off";
    each.setAttribute("aria-pressed", on);
  }
  document.body.classList.toggle("down", conditions.has("down"));
  showResult();
}

const BY_ID = {
  close: () => (latest = null),
  reset: () => confirm("Go back to how the hero was in Keeper?") && ((state = fresh()), (latest = null)),
  reroll: () => {
    state.shine -= 1;
    latest = { ...latest, face: d20(), rerolled: true };
  },
  more: (button) => {
    const open = byId("conditions").classList.toggle("open");
    button.setAttribute("aria-expanded", open);
    button.textContent = open ? "Done" : "+ Condition";
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { count, by, condition, attack } = button.dataset;
  if (count) state[count] = clamp(state[count] + Number(by), 0, tables.most[count]);
  else if (condition) flipCondition(condition);
  else if (attack) rollAttack(Number(attack));
  else if (button.dataset.roll) roll(button.dataset.roll);
  else if (button.dataset.switch) flipSwitch(button.dataset.switch);
  else BY_ID[button.id](button);
  withStorage((storage) => storage.setItem(tables.key, JSON.stringify(state)));
  show();
});

withStorage((storage) => Object.assign(state, JSON.parse(storage.getItem(tables.key))));
document.body.classList.add("live");
show();
