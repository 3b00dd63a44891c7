// A Burn Bryte character's dice. Each pool's size, odds and Nova tick are in the tables.
"use strict";

TAPS.skill = (button) => {
  const { name, die: sides, pools } = tables.skills[button.dataset.roll];
  const { count, working } = pools[state.facts.complexity];
  const faces = Array.from({ length: count }, () => die(sides));
  const doubles = [...new Set(faces.filter((face, at) => faces.indexOf(face) !== at))].sort((a, b) => a - b);
  const verdict = doubles.length
    ? { headline: "Failure: doubles of " + doubles.join(" and "), tone: "bad", lines: [tables.failure] }
    : { headline: "Success", tone: "good" };
  const dice = `${count}d${sides}`;
  change(name, afterMoves(state.facts, "tick:" + sides), { ...verdict, title: `${name}, ${dice}`, faces, doubles, working, chat: "/roll " + dice });
};

DRAWERS.push((facts, latest) => {
  const { faces = [], doubles } = latest || {};
  byId("faces").replaceChildren(...faces.map((face) => made("b", doubles.includes(face) ? "die matched" : "die", face)));
});

start();
