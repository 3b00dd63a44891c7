// Reads the tables of sharing/phone/lookups.py. It knows no rule of any game.
"use strict";
const tables = JSON.parse(document.getElementById("tables").textContent);

// Answers tests and finds texts for one set of facts. `before` is the same for the tap's start.
function reading(facts, before) {
  const known = new Map();
  const OPERATORS = {
    all: (...tests) => tests.every(passes),
    any: (...tests) => tests.some(passes),
    not: (test) => !passes(test),
    among: (fact, ...values) => values.includes(facts[fact] || 0),
    was: (test) => before.passes(test),
    text: (key) => text(key) !== "",
  };

  function passes(test) {
    if (typeof test === "boolean") return test;
    if (typeof test !== "string") return OPERATORS[test[0]](...test.slice(1));
    if (!(test in tables.meanings)) return Boolean(facts[test]);
    if (!known.has(test)) known.set(test, passes(tables.meanings[test]));
    return known.get(test);
  }

  function text(key) {
    for (const [when, words, see] of tables.texts[key] || []) {
      const found = passes(when) && (words || text(see));
      if (found) return found;
    }
    return "";
  }

  return { passes, text, count: (fact) => facts[fact] || 0 };
}

// A count that is already past its limit stays there until it is spent.
function added(facts, fact, amount) {
  const now = facts[fact] || 0;
  const [least, most] = tables.limits[fact];
  return Math.max(least, Math.min(Math.max(most, now), now + amount));
}

// Returns the facts after those moves, and what their steps said.
function afterMoves(start, ...moves) {
  const facts = { ...start };
  const before = reading(start);
  const said = [];

  function make(move) {
    for (const step of tables.moves[move]) {
      if (step.when && !reading(facts, before).passes(step.when)) continue;
      Object.assign(facts, step.put);
      for (const [fact, amount] of Object.entries(step.add || {})) facts[fact] = added(facts, fact, amount);
      for (const [fact, least] of Object.entries(step.raise_to || {})) facts[fact] = Math.max(facts[fact] || 0, least);
      if (step.say) said.push(step.say);
      (step.then || []).forEach(make);
    }
  }

  moves.forEach(make);
  return { facts, said: [...new Set(said)] };
}

// Returns the facts without those that are 0 or that last for one tap.
function kept(facts) {
  return Object.fromEntries(Object.entries(facts).filter(([fact, value]) => value && !fact.startsWith("_")));
}

// Returns a sentence for each kind of thing that differs between two sets of facts.
function newsBetween(earlier, later) {
  const [before, after] = [reading(earlier), reading(later)];
  const lines = [];
  for (const [started, stopped, names] of tables.news) {
    const changed = Object.keys(names).filter((test) => before.passes(test) !== after.passes(test));
    for (const [lead, passing] of [[started, true], [stopped, false]]) {
      const listed = changed.filter((test) => after.passes(test) === passing).map((test) => names[test]);
      if (listed.length) lines.push(`${lead}: ${listed.join(", ")}.`);
    }
  }
  for (const [fact, label] of Object.entries(tables.counts)) {
    if (before.count(fact) === after.count(fact)) continue;
    lines.push(after.text("count:" + fact) || `${label}: ${after.count(fact)}, from ${before.count(fact)}.`);
  }
  return lines;
}
