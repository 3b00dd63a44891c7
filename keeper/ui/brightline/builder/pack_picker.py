"""+ From pack: find a power or an Edge and add it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from pydantic import ValidationError
from PySide6.QtCore import QTimer

from keeper.brightline.build import building
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.build.ready_built import ReadyBuilt, add_ready_built, ready_built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Gear, Hero
from keeper.brightline.model.pack import Entry, RankedRule
from keeper.brightline.text.descriptions import power_text, rule_details
from keeper.core.words import counted, dotted
from keeper.ui.brightline.builder.build_dialog import BuildDialog, EdgeDialog
from keeper.ui.brightline.builder.hero_editor import HeroEditor, PendingEditor
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import UndoableDraft
from keeper.ui.widgets.fields import Choice, leave_undo_alone
from keeper.ui.widgets.layout import Card, Scroll, column, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

NOUNS = {"powers": "Power", "edges": "Edge", "gear": "Gear", "ready": "Ready-built"}


class PackPicker(Dialog):
    def __init__(self, parent: QWidget, draft: HeroEditor, first: str, loadout: str = "") -> None:
        super().__init__(parent, f"Add to {loadout}" if loadout else "Add from a pack", 780, 560)
        self._loadout = loadout
        self._draft = draft
        self._sections = (
            [first] if loadout else sorted(NOUNS, key=lambda e: (e != first, e != "ready"))
        )
        self.list = PickList("A name or an idea, such as laser", self._add)
        self._category = Choice("Category", [])
        self._category.currentIndexChanged.connect(self._offer)
        self.head.addWidget(self._category)
        self._name = Text(kind="number", wrap=True)
        self._price = Text(tone="muted", wrap=True)
        self._about = Text(wrap=True)
        self._added = Text(tone="good")
        self._breaks = Text(tone="bad", wrap=True)
        about = column(self._name, self._price, self._breaks, self._about, None)
        self._card = Card("", (Scroll(about), 1))
        self._card.setAccessibleName("About the chosen entry")
        self.add(row((self.list, 3), (self._card, 2)))
        self._build = button("Add and build…", self._add_and_build)
        self.foot.insertWidget(0, self._added)
        self.foot.addWidget(button("Close", self.reject))
        self.foot.addWidget(self._build)
        self._main = self.add_main("Add", self.list.pick)
        self.list.moved.connect(self._describe)
        self._hero = draft.value
        found = {rule.category for each in self._sections for *_, rule in self._entries(each)}
        self._category.offer([("", "Every category"), *((e, e) for e in sorted(found - {""}))])
        self._offer()
        draft.draft.changed.connect(self._catch_up)
        if isinstance(draft.draft, UndoableDraft):
            leave_undo_alone(self.list.search)
            draft.draft.bind_undo_keys(self)
        self.first_focus = self.list.search

    def _catch_up(self) -> None:
        self._added.say("")
        self._offer()

    def _taken(self, section: str, ref: str) -> bool:
        return section == "edges" and any(edge.edge == ref for edge in self._hero.edges)

    def _entries(self, section: str) -> list[tuple[str, str, Entry]]:
        """Each with its pack: Brightline Core first, then homebrew."""
        if section == "ready":
            return [("", each.id, each) for each in sorted(ready_built(), key=lambda e: e.name)]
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
            about, words = dotted(pack, rule.summary), f"{rule.category} {rule.words}"
            return Pick(rule.name, tag, about, (section, ref, rule, pack), words)

        self._hero = self._draft.value
        every = (
            pick(section, *each) for section in self._sections for each in self._entries(section)
        )
        self.list.offer(
            [each for each in every if self._category.value in ("", None, each.value[2].category)]
        )

    def _as_it_would_arrive(self, ready: ReadyBuilt) -> tuple[str, str, str]:
        """Its price, its powers, and the rules that it would break."""
        before = sheet_of(at_rest(self._hero))
        after = sheet_of(add_ready_built(before.hero, ready))
        lines = [f"{e.built.name}: {power_text(e)}" for e in after.powers[len(before.built) :]]
        breaks = [each for each in after.problems if each not in before.problems]
        price = counted(after.ledger.spent - before.ledger.spent, "point")
        if after.caps.excess > before.caps.excess:
            breaks.insert(0, "Your caps leave no room for it, even at its lowest rank.")
        else:
            price += ", fitted to your caps"
        again = any(ready.name in (e.label, e.form, e.suite) for e in self._hero.powers)
        return f"Another for {price}" if again else price, "\n\n".join(lines), "\n".join(breaks)

    def _describe(self) -> None:
        why_not = "Pick one from the list"
        words, breaks = ("", "", "", ""), ""
        if pick := self.list.current:
            section, ref, rule, pack = pick.value
            why_not = "An Edge is taken once" if self._taken(section, ref) else ""
            price = ""
            if isinstance(rule, RankedRule):
                price = f"{counted(rule.cost, 'point')} a rank · rank {ranks_text(rule)}"
            does: Iterable[str] = rule_details(rule) if pack else ()
            if isinstance(rule, ReadyBuilt):
                price, powers, breaks = self._as_it_would_arrive(rule)
                pack, does = "Keeper's own", [powers]
            about = dotted(pack or "Brightline Core", price, why_not)
            text = "\n\n".join(filter(None, (rule.description or rule.summary, "\n".join(does))))
            words = (NOUNS[section], rule.name, about, text)
            show_if(self._build, section != "gear")
        labels = (self._card.title, self._name, self._price, self._about)
        for label, text in zip(labels, words, strict=True):
            label.say(text)
        self._breaks.say_or_hide(breaks)
        allow(self._main, why_not)
        allow(self._build, why_not)

    def _adding(self, pick: Pick) -> Callable[[Hero], Hero]:
        section, ref, rule, _ = pick.value
        if section == "gear":
            note = " ".join(dotted(rule.summary, rule.description, rule.reminder).split())
            gear = Gear(name=rule.name, note=note[:2_000], pack=ref)
            return lambda hero: hero.but(gear=(*hero.gear, gear))
        if section == "ready":
            return partial(add_ready_built, ready=rule)
        if section == "edges":
            return partial(building.add_edge, ref=ref)
        return partial(building.add_power, ref=ref, loadout=self._loadout)

    def _note_added(self, pick: Pick, before: Hero) -> None:
        if self._draft.value != before:
            self._added.say(f"Added {pick.name}.")
        self.list.search.setFocus()
        self.list.search.selectAll()

    def _add(self, pick: Pick) -> None:
        if not self._taken(*pick.value[:2]):
            before = self._hero
            self._draft.apply(f"Add {pick.name}", self._adding(pick))
            self._note_added(pick, before)

    def _add_and_build(self) -> None:
        if (pick := self.list.current) is None:
            return
        pending = PendingEditor(self._draft, f"Add {pick.name}", self._adding(pick))
        dialog: Dialog
        try:
            if pick.value[0] == "edges":
                dialog = EdgeDialog(self, pending, len(self._hero.edges))
            else:
                dialog = BuildDialog(self, pending, len(self._hero.powers))
        except ValidationError:
            # There is no room for another. Adding it says so.
            self._add(pick)
            return
        dialog.present()
        # Its Save acts just after it closes.
        note = partial(self._note_added, pick, self._hero)
        dialog.finished.connect(lambda: QTimer.singleShot(0, self, note))
