"""+ From pack: find a power or an Edge and add it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.build import building
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.model.hero import Gear, Hero
from keeper.brightline.model.pack import Entry, RankedRule
from keeper.brightline.text.descriptions import rule_details
from keeper.core.words import counted, dotted
from keeper.ui.brightline.builder.build_dialog import BuildDialog, EdgeDialog
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.layout import Card, Scroll, column, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

NOUNS = {"powers": "Power", "edges": "Edge", "gear": "Gear"}


class PackPicker(Dialog):
    def __init__(self, parent: QWidget, draft: HeroEditor, first: str, loadout: str = "") -> None:
        super().__init__(parent, f"Add to {loadout}" if loadout else "Add from a pack", 780, 560)
        self._loadout = loadout
        self._draft = draft
        self._sections = [first] if loadout else sorted(NOUNS, key=lambda section: section != first)
        self.list = PickList("Search powers and Edges", self._add)
        self._name = Text(kind="number", wrap=True)
        self._price = Text(tone="muted", wrap=True)
        self._about = Text(wrap=True)
        self._added = Text(tone="good")
        self._card = Card("", (Scroll(column(self._name, self._price, self._about, None)), 1))
        self.add(row((self.list, 3), (self._card, 2)))
        self._build = button("Add and build…", self._add_and_build)
        self.foot.insertWidget(0, self._added)
        self.foot.addWidget(button("Close", self.reject))
        self.foot.addWidget(self._build)
        self._main = self.add_main("Add", self.list.pick)
        self.list.moved.connect(self._describe)
        self._offer()
        self.present(self.list.search)

    def _taken(self, section: str, ref: str) -> bool:
        return section == "edges" and any(edge.edge == ref for edge in self._hero.edges)

    def _entries(self, section: str) -> list[tuple[str, str, Entry]]:
        """Each with its pack: Brightline Core first, then homebrew."""
        if section == "gear":
            return [(f"Homebrew: {p.name}", p.name, e) for p in self._draft.packs() for e in p.gear]
        catalog = self._hero.catalog
        found = [
            (catalog.origin(ref), ref, rule) for ref, rule in getattr(catalog, section).items()
        ]
        return sorted(found, key=lambda each: (each[0], each[2].name))

    def _offer(self) -> None:
        def pick(section: str, pack: str, ref: str, rule: Entry) -> Pick:
            price = f"{rule.cost} a rank" if isinstance(rule, RankedRule) else ""
            tag = dotted(NOUNS[section], "taken" if self._taken(section, ref) else price)
            return Pick(rule.name, tag, dotted(pack, rule.summary), (section, ref, rule, pack))

        self._hero = self._draft.value
        self.list.offer(
            [pick(section, *each) for section in self._sections for each in self._entries(section)]
        )

    def _describe(self) -> None:
        why_not = "Pick one from the list"
        words = ("", "", "", "")
        if pick := self.list.current:
            section, ref, rule, pack = pick.value
            why_not = "An Edge is taken once" if self._taken(section, ref) else ""
            price = ""
            if isinstance(rule, RankedRule):
                price = f"{counted(rule.cost, 'point')} a rank · rank {ranks_text(rule)}"
            about = dotted(pack or "Brightline Core", price, why_not)
            does = rule_details(rule) if pack else ()
            text = "\n\n".join(filter(None, (rule.description or rule.summary, "\n".join(does))))
            words = (NOUNS[section], rule.name, about, text)
            show_if(self._build, section != "gear")
        labels = (self._card.title, self._name, self._price, self._about)
        for label, text in zip(labels, words, strict=True):
            label.say(text)
        allow(self._main, why_not)
        allow(self._build, why_not)

    def _add(self, pick: Pick) -> bool:
        section, ref, rule, _ = pick.value

        def add(hero: Hero, ref: str) -> Hero:
            if section == "gear":
                note = " ".join(dotted(rule.summary, rule.description, rule.reminder).split())
                gear = Gear(name=rule.name, note=note[:2_000], pack=ref)
                return hero.but(gear=(*hero.gear, gear))
            if section == "edges":
                return building.add_edge(hero, ref)
            return building.add_power(hero, ref, self._loadout)

        if self._taken(section, ref) or not self._draft.apply(
            f"Add {pick.name}", lambda hero: add(hero, ref)
        ):
            return False
        self._added.say(f"Added {pick.name}.")
        self._offer()
        self.list.search.selectAll()
        return True

    def _add_and_build(self) -> None:
        if (pick := self.list.current) and self._add(pick):
            self.accept()
            hero, window = self._draft.value, self.parentWidget()
            assert window
            if pick.value[0] == "powers":
                BuildDialog(window, self._draft, len(hero.powers) - 1)
            else:
                EdgeDialog(window, self._draft, len(hero.edges) - 1)
