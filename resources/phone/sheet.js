// A Brightline hero's dice. It adds a die, a modifier and terms from the tables, and looks up the rest.
"use strict";
const signed = (n) => (n < 0 ? plain(n) : "+" + n);
const sum = (terms) => terms.reduce((total, [, amount]) => total + amount, 0);
const typedIn = (id) => (byId(id).value === "" ? null : Number(byId(id).value));
const spelled = (terms) => terms.filter(([, n]) => n).map(([label, n]) => `${n < 0 ? "−" : "+"} ${label} ${Math.abs(n)}`).join(" ");

// What the card is asking about: {check: a trait}, {attack: its place} or {hit: true}.
let asking = null;

function termsOf(key, facts = now()) {
  const { parts = [], penalties = [], lowered = [], each } = tables.numbers[key] || {};
  const applying = (terms) => terms.filter(([, , when]) => facts.passes(when));
  const terms = applying(parts);
  const resting = sum(terms);
  terms.push(...applying(penalties));
  for (const [label, taken] of applying(lowered).slice(0, 1)) terms.push([label, taken[Math.max(0, resting)]]);
  if (each) terms.push([each[1], each[2] * facts.count(each[0])]);
  return { resting, terms: terms.map(([label, amount]) => [label, amount]) };
}

// Returns the roll that the card describes, before its die.
function plannedRoll() {
  const modifier = ["modifier", typedIn("modifier") || 0];
  if (asking.check) {
    const { name, move, canFail, steps } = tables.checks[asking.check];
    return { name, move, canFail, steps, trait: asking.check, terms: [...termsOf(asking.check).terms, modifier], against: canFail ? typedIn("difficulty") : null };
  }
  if (asking.attack) {
    const attack = tables.attacks[asking.attack];
    const bonus = "attack-" + asking.attack;
    const terms = bonus in tables.numbers ? [...termsOf(bonus).terms, ...termsOf("first-attack").terms, modifier] : null;
    return { name: attack.name, move: attack.move, attack, terms, against: null, dc: sum(termsOf("dc-" + asking.attack).terms) };
  }
  const kind = byId("kind").value;
  const hit = tables.hits[kind];
  const rank = typedIn("rank") || 0;
  const pierced = byId("piercing").checked ? termsOf(hit.pierced).terms : [];
  return {
    name: `${hit.name}, rank ${plain(rank)}`,
    kind,
    trait: hit.trait,
    terms: [...termsOf(hit.number).terms, ...pierced, modifier],
    against: hit.dc + rank + (byId("critical").checked ? hit.critical : 0),
    immunity: now().text((byId("phase").checked ? "immune-to-phase:" : "immune:") + kind),
  };
}

function needed(face) {
  if (face <= 1) return "Any roll will do.";
  return face > 20 ? "Even a 20 fails, but the higher the better." : `You need ${face} on the die.`;
}

function showPlan() {
  const { name, kind, terms, against, immunity, attack, dc } = plannedRoll();
  const lines = terms ? [`You add ${signed(sum(terms))}${sum(terms) ? ": " + spelled(terms).replace(/^\+ /, "") : ""}.`] : ["No roll to hit."];
  if (against !== null) lines.push(needed(against - sum(terms)));
  if (attack) lines.push(`They resist with ${attack.resisted} against DC ${dc}.`, now().text("costs:" + asking.attack), now().text("warning:" + asking.attack));
  byId("asked").textContent = kind ? `${tables.hits[kind].defence} resistance, DC\u00a0${against}` : name;
  byId("plan").textContent = immunity ? `${immunity} stops it.` : lines.join(" ");
  byId("roll").textContent = terms && !immunity ? "Roll" : "Go on";
}

function ask(what) {
  asking = what;
  byId("asking").reset();
  const check = tables.checks[what.check];
  byId("difficulty").value = state.typed[what.check] ?? check?.difficulty ?? "";
  byId("hit-fields").hidden = byId("hit-fields").disabled = !what.hit;
  byId("difficulty").closest("label").hidden = !check?.canFail;
  byId("die-fields").hidden = !plannedRoll().terms;
  showPlan();
  byId("card").showModal();
  byId("roll").focus();
}

// Returns the facts after those moves, and the die of an Unreliable power. If that fails, nothing changes.
function attempt(...moves) {
  const after = afterMoves(state.facts, ...moves);
  if (!after.facts._failsOn) return after;
  const face = die(20);
  const failed = face <= after.facts._failsOn;
  const said = [`Unreliable: d20 ${face}.`];
  return failed ? { facts: state.facts, said, failed } : { ...after, said: [...said, ...after.said] };
}

// Returns what a roll means, and the move that it lands, if any.
function verdictOn(roll, total, { misses, harder }) {
  const { attack, kind, against, face } = roll;
  if (attack) {
    if (misses) return { headline: `Miss (natural ${face})`, tone: "bad", mayReroll: true };
    const lines = [`${attack.against}. They resist with ${attack.resisted} against DC\u00a0${roll.dc + harder}.`];
    return harder ? { headline: "Critical hit", tone: "good", lines } : { headline: "To hit", lines, mayReroll: true };
  }
  if (against === null) return { headline: roll.name, title: "", mayReroll: roll.canFail };
  const band = tables.bands[Math.max(0, Math.min(tables.bands.length - 1, total - against - tables.lowestMargin))];
  const verdict = { tone: band.good ? "good" : "bad", mayReroll: !band.good };
  const versus = `${plain(total)} against ${kind ? "DC" : "Difficulty"} ${against}`;
  const gives = (band.good && roll.steps?.[band.steps - 1]) || band.about;
  if (!kind) return { ...verdict, headline: band.text, lines: [`${versus}. ${gives}`] };
  if (band.good) return { ...verdict, headline: "Resisted", lines: [versus + "."] };
  return { ...verdict, headline: tables.hits[kind].lands[band.steps - 1], lines: [`${versus}: ${band.text}.`], lands: `land:${kind}:${band.steps}` };
}

// Shows a roll whose die is known, and lands it on `roll.unhurt`: the facts with all else paid for.
function settle(label, roll, since) {
  const outcome = tables.faces[roll.faces || "plain"][roll.face - 1];
  const terms = [["Shine", outcome.gains], ...roll.terms];
  const total = roll.face + sum(terms);
  const verdict = verdictOn(roll, total, outcome);
  const after = verdict.lands ? afterMoves(roll.unhurt, verdict.lands) : { facts: roll.unhurt };
  const chat = "/roll 1d20" + (sum(roll.terms) ? signed(sum(roll.terms)).replace("−", "-") : "");
  const working = `d20 ${roll.face} ${spelled(terms)} = ${plain(total)}`;
  const latest = { title: roll.name, ...verdict, roll, die: roll.face, total: plain(total), working, chat };
  change(label, { facts: after.facts, said: roll.said }, latest, since);
}

function rollAsked() {
  const roll = plannedRoll();
  const { name: title, attack } = roll;
  if (roll.immunity) return change(title, state, { title, headline: `${roll.immunity} stops it`, tone: "good" });
  if (roll.move && isBarred(roll.move)) return;
  const used = attempt(...[roll.move, attack && "attacked"].filter(Boolean));
  if (used.failed) return change(title, used, { title, headline: "Nothing happens", tone: "bad" });
  if (!roll.terms) return change(title, used, { title, headline: `${attack.resisted} DC ${roll.dc}`, lines: ["No roll to hit."] });
  if (asking.check) state.typed = { ...state.typed, [asking.check]: roll.against };
  const real = typedIn("real-die");
  settle(title, { ...roll, face: real ?? die(20), isReal: real !== null, before: state.facts, unhurt: kept(used.facts), said: used.said });
}

TAPS.check = (button) => isBarred(tables.checks[button.dataset.roll].move) || ask({ check: button.dataset.roll });
TAPS.hit = () => ask({ hit: true });
TAPS.cancel = () => byId("card").close();
TAPS.attack = (button) => isBarred(tables.attacks[button.dataset.attack].move) || ask({ attack: button.dataset.attack });

TAPS.power = (button) => {
  const [title, { move }] = [labelOf(button), button.dataset];
  if (isBarred(move)) return;
  const used = attempt(move);
  change(title, used, used.failed ? { title, headline: "Nothing happens", tone: "bad" } : { headline: title });
};

TAPS.reroll = (button) => {
  const { roll } = state.latest;
  const { label, move, faces } = tables.rerolls[button.dataset.offer];
  if (!byId("real-reroll").reportValidity()) return;
  const face = typedIn("real-reroll") ?? die(20);
  byId("real-reroll").value = "";
  settle(label, { ...roll, face, faces, unhurt: kept(afterMoves(roll.unhurt, move).facts) }, roll.before);
};

TAPS.immune = (button) => {
  const { roll } = state.latest;
  change(labelOf(button), { facts: roll.unhurt }, { title: roll.name, headline: labelOf(button), tone: "good" }, roll.before);
};

TAPS.conditions = (button) => button.setAttribute("aria-expanded", byId("conditions").classList.toggle("open"));

let warnedOf = {};

TAPS.cash = (button) => {
  const cents = Math.round(typedIn("amount") * 100) * Number(button.dataset.by);
  if (!byId("amount").reportValidity()) return;
  const held = now().count("cash");
  const debt = cents < 0 ? -(held + cents) : 0;
  const wasWarned = warnedOf.debt === debt && warnedOf.version === state.version;
  if (debt > 0 && !wasWarned) {
    warnedOf = { debt, version: state.version };
    remark = { headline: "Not spent yet", lines: [`That would leave you ${dollars(debt)} in debt. Tap again to do it.`] };
    return;
  }
  const headline = `${button.textContent} ${dollars(Math.abs(cents))}`;
  change(headline, { facts: { ...state.facts, cash: added(state.facts, "cash", cents) } }, { headline });
  byId("amount").value = "";
};

function dollars(cents) {
  const [whole, part] = [Math.trunc(Math.abs(cents) / 100), Math.abs(cents) % 100];
  return `${cents < 0 ? "−" : ""}$${whole.toLocaleString("en-US")}.${String(part).padStart(2, "0")}`;
}

function showOffers(latest) {
  const { roll, mayReroll, lands, tone } = latest || {};
  const facts = reading(roll?.unhurt || {});
  const offer = (tap, label, at) => {
    const button = made("button", tap === "reroll" && tone === "bad" ? "main" : "plain", label);
    Object.assign(button.dataset, { tap, offer: at });
    return [button];
  };
  const mayUse = ({ when, trait }) => mayReroll && !roll.faces && facts.passes(when) && (!trait || trait === roll.trait);
  const rerolls = tables.rerolls.flatMap((each, at) => (mayUse(each) ? offer("reroll", each.label, at) : []));
  const immunities = tables.immunities.flatMap((each, at) => (lands && facts.passes(each.when) ? offer("immune", each.label, at) : []));
  byId("offers").replaceChildren(...rerolls, ...immunities);
  byId("real-reroll").closest("label").hidden = !(rerolls.length && roll.isReal);
  if (!rerolls.length) byId("real-reroll").value = "";
}

DRAWERS.push((facts, latest) => {
  for (const each of every("[data-number]")) {
    const { resting, terms } = termsOf(each.dataset.number, facts);
    each.textContent = (each.dataset.signed ? signed : plain)(sum(terms));
    each.classList.toggle("bad", sum(terms) < resting);
  }
  for (const each of every("[data-listed]")) each.classList.toggle("implied", !facts.passes(each.dataset.listed));
  byId("cash").textContent = dollars(facts.count("cash"));
  document.body.classList.toggle("down", facts.passes("held:down"));
  showOffers(latest);
  if (byId("card").open) showPlan();
});

for (const each of every("[type=number]")) each.addEventListener("focus", () => each.select());
byId("asking").addEventListener("input", showPlan);
byId("asking").addEventListener("submit", () => act(rollAsked));
start();
