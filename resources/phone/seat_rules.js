// The rules, which the laptop searches and lays out when they are asked for.
"use strict";
(() => {
  const { byId, onClick } = seat;
  const TYPING_PAUSE = 250;
  const [dialog, page, search] = ["rules", "rules-page", "rules-search"].map(byId);
  // The places that have been read since the rules were opened. "" is the list of chapters.
  let trail = [];
  let typing;

  async function show() {
    const place = trail.at(-1);
    let html = '<p class="notice">The laptop didn\'t answer. Try again.</p>';
    try {
      const response = await fetch(`look-up?for=${encodeURIComponent(place)}`);
      if (response.ok) html = await response.text();
    } catch (error) {
      console.info("The rules didn't load:", error);
    }
    if (place !== trail.at(-1)) return;
    page.innerHTML = html;
    dialog.scrollTop = 0;
  }

  onClick("[data-reads]", (button) => {
    if (!dialog.open) {
      trail = [];
      search.value = "";
      page.replaceChildren();
      dialog.showModal();
    }
    trail.push(button.dataset.reads);
    page.focus();
    show();
  });
  onClick("#rules-back", () => {
    trail.pop();
    if (trail.length) show();
    else dialog.close();
  });
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      trail = [search.value];
      show();
    }, TYPING_PAUSE);
  });
})();
