// A seat's page: tabs, targets, cards and plain taps. It holds no rule; the laptop works everything out.
// A swap resets a fragment's attributes, so what the player has picked is kept here and shown again.
"use strict";
const seat = (() => {
  const BUZZ = [120, 60, 120];
  const TICK = 250;
  // The kinds of tap whose whole result shows where the finger is.
  const PLAIN_TO_SEE = ["cash", "gear", "resource", "add-gear", "remove-gear"];
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  function remembered(key) {
    try {
      return localStorage.getItem(key);
    } catch (storageIsOff) {
      return null;
    }
  }

  function remember(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch (storageIsOff) {
      console.info("This browser won't remember", key);
    }
  }

  function onClick(selector, handle) {
    document.addEventListener("click", (event) => {
      const control = event.target.closest(selector);
      if (control) handle(control, event);
    });
  }

  const onSwap = (handle) => document.addEventListener("link:swapped", handle);

  // Sending

  let secrecy = remembered("secrecy") === "secret" ? "secret" : "open";

  function showSecrecy() {
    for (const each of all("[data-secrecy]")) each.setAttribute("aria-pressed", each.dataset.secrecy === secrecy);
  }

  onClick("[data-secrecy]", (button) => {
    remember("secrecy", (secrecy = button.dataset.secrecy));
    showSecrecy();
  });

  function send(tap, rolls = false) {
    const secret = rolls || tap.kind === "offer" ? { secret: secrecy === "secret" } : {};
    return link.send({ ...tap, ...secret, turn: byId("stamp")?.dataset.stamp ?? "" }, PLAIN_TO_SEE.includes(tap.kind));
  }

  const counted = (reply) => reply.outcome === "done" || reply.outcome === "already";

  function valuesIn(element) {
    const valueOf = (field) => {
      if (field.type === "checkbox") return field.checked;
      return field.type === "number" && field.value !== "" ? field.valueAsNumber : field.value;
    };
    return Object.fromEntries(all("input, select", element).map((each) => [each.name, valueOf(each)]));
  }

  onClick("[data-tap]", (button) => send(JSON.parse(button.dataset.tap), "rolls" in button.dataset));

  // A form is sent from its button's click, which Enter makes too, so that a double tap is noticed.
  document.addEventListener("submit", (event) => event.preventDefault());
  onClick("[data-form] [type=submit]", async ({ form, dataset }, event) => {
    event.preventDefault();
    if (!form.reportValidity()) return;
    const tap = { ...JSON.parse(form.dataset.form), ...JSON.parse(dataset.adds ?? "{}"), ...valuesIn(form) };
    if (!counted(await send(tap))) return;
    form.reset();
    form.closest("details")?.removeAttribute("open");
  });

  // Tabs

  const scrolled = {};
  const tabs = all("[role=tab]");

  function showTab(name) {
    scrolled[document.body.dataset.tab] = scrollY;
    document.body.dataset.tab = name;
    for (const each of tabs) {
      const panel = byId(each.getAttribute("aria-controls"));
      panel.hidden = panel.id !== name;
      each.setAttribute("aria-selected", !panel.hidden);
      each.tabIndex = panel.hidden ? -1 : 0;
    }
    byId("latest").classList.remove("fresh");
    scrollTo(0, cardId ? 0 : (scrolled[name] ?? 0));
    document.dispatchEvent(new CustomEvent("seat:tab"));
  }

  onClick("[role=tab]", (tab) => showTab(tab.getAttribute("aria-controls")));
  document.querySelector("nav").addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const shown = tabs.filter((each) => !each.hidden);
    const next = shown.at((shown.indexOf(event.target) + by) % shown.length);
    next.focus();
    next.click();
  });
  onClick("[data-goes-to]", (button) => {
    showTab("hero");
    byId(button.dataset.goesTo).scrollIntoView({ block: "center" });
  });

  function showBoardTab() {
    const tab = byId("board-tab");
    tab.hidden = !document.querySelector("#floor, #order > *, #on-show > *");
    tab.lastChild.textContent = byId("floor") ? "Board" : "Turn order";
    if (tab.hidden && document.body.dataset.tab === "board") showTab("now");
  }

  // A reply goes above a result that lies over the foot of another tab.
  new ResizeObserver(() => {
    const isOver = document.body.dataset.tab !== "now";
    document.body.style.setProperty("--result", `${isOver ? byId("latest").offsetHeight : 0}px`);
  }).observe(byId("latest"));

  // The target

  let chosen = null;
  const foes = () => all("#targets [data-foe]");

  // Until the player picks, it is the first foe, who is the nearest.
  const target = () => foes().find((each) => each.dataset.target === chosen) ?? foes()[0];

  function showTarget() {
    const chip = target();
    byId("target-card").hidden = !chip;
    for (const each of foes()) each.setAttribute("aria-pressed", each === chip);
    for (const each of all("#tokens > g")) each.classList.toggle("aimed", each.dataset.key === chip?.dataset.token);
    for (const each of all(".attack > .row")) {
      const note = JSON.parse(each.dataset.notes ?? "{}")[chip?.dataset.target];
      each.querySelector(".words").dataset.note = note ?? "";
    }
  }

  function aimAt(chip) {
    chosen = chip.dataset.target;
    showTarget();
  }

  onClick("#targets [data-target]", aimAt);

  // What is new: a card, the player's turn, a result

  let cardId = null;
  let countdown = { of: "", ends: 0 };
  let scrollBeforeCard = 0;
  let wasMyTurn = false;
  let resultId;
  let lastSeen = {};

  function buzz() {
    // A browser refuses until the page has been touched.
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ);
  }

  function showTimeLeft() {
    const timer = document.querySelector(".timer");
    if (!timer) return;
    const of = `${cardId} ${timer.dataset.seconds}`;
    if (countdown.of !== of) countdown = { of, ends: Date.now() + 1000 * timer.dataset.seconds };
    const left = Math.ceil((countdown.ends - Date.now()) / 1000);
    const whom = document.body.classList.contains("alone") ? "the laptop" : "the GM";
    const text = left > 0 ? `This passes to ${whom} in ${left} s.` : `This is passing to ${whom}.`;
    if (timer.textContent !== text) timer.textContent = text;
  }

  function noticeCard() {
    const card = document.querySelector("#card [data-asks]");
    const before = cardId;
    cardId = card?.dataset.key ?? null;
    if (card && !before) scrollBeforeCard = scrollY;
    document.body.classList.toggle("asked", Boolean(card));
    showTimeLeft();
    if (cardId === before) return;
    if (card) {
      for (const each of all("dialog[open]")) each.close();
      buzz();
    }
    scrollTo(0, card || document.body.dataset.tab === "now" ? 0 : scrollBeforeCard);
  }

  function noticeTurn() {
    const isMyTurn = "mine" in (byId("stamp")?.dataset ?? {});
    if (isMyTurn && !wasMyTurn) {
      buzz();
      byId("latest").classList.remove("fresh");
      if (document.body.dataset.tab === "now") scrollTo(0, 0);
    }
    wasMyTurn = isMyTurn;
    document.body.classList.toggle("my-turn", isMyTurn);
  }

  function noticeResult() {
    const id = document.querySelector("#latest .result")?.dataset.key ?? null;
    const seen = {
      result: byId("latest").textContent,
      turn: byId("stamp")?.dataset.stamp,
      roll: document.querySelector(":is(#just-now, #table-rolls) .line")?.textContent,
    };
    const isOvertaken = seen.turn !== lastSeen.turn || (seen.roll !== lastSeen.roll && seen.result === lastSeen.result);
    if (id && resultId !== undefined && id !== resultId) {
      byId("latest").className = "fresh";
      if (document.body.dataset.tab === "now") scrollTo(0, 0);
    } else if (isOvertaken && byId("order").children.length) {
      byId("latest").className = "old";
    }
    [resultId, lastSeen] = [id ?? resultId ?? null, seen];
  }

  onClick("[data-closes]", (button) => {
    button.closest("dialog")?.close();
    button.closest("#latest")?.classList.remove("fresh");
  });
  onClick("dialog", (dialog, event) => event.target === dialog && dialog.close());

  // The focus. A browser drops it when its control goes, and a screen reader then starts again from the top.

  let focused = null;
  let focusedOnPage = null;
  const isShown = (element) => element?.getClientRects().length > 0;

  document.addEventListener("focusin", ({ target }) => {
    focused = target;
    if (!target.closest("#card, #latest, #moving, dialog")) focusedOnPage = target;
  });

  function keepFocus() {
    if (!focused || isShown(focused) || document.querySelector("dialog[open]")) return;
    const tab = document.querySelector("[role=tab][aria-selected=true]");
    const places = [document.querySelector("#card [data-asks] button:enabled"), focusedOnPage, tab];
    places.find(isShown)?.focus({ preventScroll: true });
  }

  // It waits for every other script to have hidden what it will.
  for (const name of ["click", "link:swapped"]) document.addEventListener(name, () => setTimeout(keepFocus));

  onSwap(() => {
    const header = document.querySelector("header");
    document.title = header?.querySelector("h1").textContent ?? "Keeper";
    document.body.style.setProperty("--hero", header?.style.getPropertyValue("--hero") ?? "");
    document.body.classList.toggle("is-frozen", Boolean(document.querySelector(".frozen")));
    document.body.classList.toggle("alone", !byId("order").children.length);
    showBoardTab();
    showSecrecy();
    showTarget();
    noticeTurn();
    noticeResult();
    noticeCard();
  });
  setInterval(showTimeLeft, TICK);
  showTab("now");

  return { byId, all, onClick, onSwap, send, counted, valuesIn, target, aimAt };
})();
