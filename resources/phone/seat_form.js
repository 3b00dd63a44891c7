// Taking an offer: at once where nothing more is needed, and otherwise through the one form.
"use strict";
(() => {
  const { byId, all, onClick, valuesIn } = seat;
  const dialog = byId("form");
  const form = dialog.querySelector("form");
  // What the button that opened the form said of its offer.
  let opened = {};

  function chipsFor(offer) {
    if (!offer.most) return [];
    const among = offer.among && JSON.parse(offer.among);
    const isAllowed = ({ dataset }) => (among ? among.includes(dataset.target) : !("self" in dataset));
    return all("#targets [data-target]").filter(isAllowed);
  }

  const switches = () => (byId("edge-switches") ? valuesIn(byId("edge-switches")) : {});

  // Return a copy of an offer's fields, with the Edges set as they are under the attacks.
  function fieldsFor(offer) {
    const fields = byId(offer.fields)?.cloneNode(true) ?? document.createElement("div");
    fields.removeAttribute("id");
    const on = switches();
    for (const each of all("[type=checkbox]", fields)) each.checked ||= on[each.name] ?? false;
    return fields;
  }

  async function take(offer, targets, fields, face) {
    const tap = { kind: "offer", offer: offer.offer, targets, values: valuesIn(fields), face };
    const reply = await seat.send(tap);
    const used = all("#edge-switches input").filter((each) => tap.values[each.name]);
    if (seat.counted(reply)) for (const each of used) each.checked = false;
    return reply;
  }

  function showChips(offer) {
    const notes = JSON.parse(offer.notes ?? "{}");
    const allowed = chipsFor(offer);
    const chips = allowed.map((each) => {
      const chip = each.cloneNode(true);
      const isLikeliest = offer.neediest ? each.dataset.target === offer.neediest : each === seat.target();
      chip.setAttribute("aria-pressed", isLikeliest || allowed.length === 1);
      chip.firstChild.dataset.note = notes[each.dataset.target] ?? "";
      return chip;
    });
    byId("form-targets").replaceChildren(...chips);
  }

  // An open form's chips say how everyone stands now, and keep their picks.
  seat.onSwap(() => {
    const live = all("#targets [data-target]");
    for (const chip of all("#form-targets [data-target]")) {
      const now = live.find((each) => each.dataset.target === chip.dataset.target);
      if (now) chip.firstChild.replaceChildren(...now.firstChild.cloneNode(true).childNodes);
      else chip.remove();
    }
  });

  const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

  function open(button) {
    const more = button.nextElementSibling?.matches(".more") ? button.nextElementSibling.children : [];
    const helper = button.closest(".helper")?.getAttribute("aria-label");
    opened = { ...button.dataset };
    const canBeTaken = "offer" in opened && !opened.whyNot;
    byId("form-title").textContent = helper && helper !== opened.title ? `${helper}: ${opened.title}` : opened.title;
    const lines = opened.about?.split("\n") ?? [];
    byId("form-about").replaceChildren(...lines.map(paragraph));
    byId("form-explains").classList.toggle("last", canBeTaken && lines.length > 1);
    byId("form-explains").hidden = !lines.length && !opened.rule;
    byId("form-why-not").textContent = opened.whyNot ?? "";
    byId("form-rule").hidden = !opened.rule;
    byId("form-rule").dataset.reads = opened.rule ?? "";
    byId("form-go").hidden = !canBeTaken;
    byId("form-go").textContent = opened.verb ?? "";
    byId("form-dice").hidden = !(canBeTaken && "rolls" in opened);
    form.querySelector(".real").open = false;
    byId("form-more").replaceChildren(...[...more].map((each) => each.cloneNode(true)));
    byId("form-fields").replaceChildren(...(canBeTaken ? fieldsFor(opened).children : []));
    showChips(canBeTaken ? opened : {});
    if (!dialog.open) dialog.showModal();
    byId("form-title").focus();
  }

  onClick("[data-title]", (button) => {
    const offer = button.dataset;
    const target = seat.target();
    const needsNoMore = !offer.most || (offer.most === "1" && chipsFor(offer).includes(target));
    if ("sends" in offer && needsNoMore) take(offer, offer.most ? [target.dataset.target] : [], fieldsFor(offer));
    else open(button);
  });

  const picked = () => all("#form-targets [aria-pressed=true]");

  onClick("#form-targets [data-target]", (chip) => {
    const wasPicked = picked().includes(chip);
    byId("form-why-not").textContent = "";
    if (opened.most === "1") for (const each of picked()) each.setAttribute("aria-pressed", false);
    if (!wasPicked && picked().length >= Number(opened.most)) {
      byId("form-why-not").textContent = `Pick no more than ${opened.most}.`;
    } else {
      chip.setAttribute("aria-pressed", !wasPicked);
    }
  });

  onClick("[data-step]", (button) => {
    const field = button.parentElement.querySelector("input");
    if (button.dataset.step === "up") field.stepUp();
    else field.stepDown();
  });

  // A browser can't point at a wrong field that is folded away.
  form.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);

  onClick("#form-go, [data-face]", async (button, event) => {
    event.preventDefault();
    if (!form.reportValidity()) return;
    const offer = opened;
    const targets = picked().map((each) => each.dataset.target);
    const face = button.dataset.face && Number(button.dataset.face);
    const reply = await take(offer, targets, byId("form-fields"), face);
    if (offer !== opened) return;
    if (seat.counted(reply)) dialog.close();
    else byId("form-why-not").textContent = reply.text;
  });
})();
