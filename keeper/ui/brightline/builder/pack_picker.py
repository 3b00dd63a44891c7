"""The + From pack dialog, which finds a power, an Edge or gear and adds it to a hero."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pydantic import ValidationError
from PySide6.QtCore import QTimer

from keeper.brightline.build import building
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.problems import ranks_text
from keeper.brightline.build.ready_built import ReadyBuilt, add_ready_built, costs_for, ready_built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Gear, Hero
from keeper.brightline.model.pack import Entry, RankedRule
from keeper.brightline.text.descriptions import power_text, rule_details
from keeper.core.record import LONGEST_REMARK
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
from keeper.ui.widgets.rule_links import RuleText

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

NOUNS = {"powers": "Power", "edges": "Edge", "gear": "Gear", "ready": "Ready-built"}
# How the keys of a section's rules begin, where it has rules.
_RULE_NOUNS = {"powers": "power", "edges": "edge"}


class _Listing(NamedTuple):
    """An entry in the list, and where it comes from."""

    # A key of NOUNS.
    section: str
    # How a hero refers to it. For gear, this is its pack's name.
    ref: str
    rule: Entry
    # Its homebrew pack as the list names it, or "" for Keeper's own.
    origin: str


class PackPicker(Dialog):
    """A searchable list of what a hero can add, which starts with the section called `first`.

    With a `loadout`, only that section is listed, and powers are added to that loadout.
    """

    def __init__(self, parent: QWidget, draft: HeroEditor, first: str, loadout: str = "") -> None:
        super().__init__(parent, f"Add to {loadout}" if loadout else "Add from a pack", 780, 560)
        self._loadout = loadout
        self._draft = draft
        # The section that was asked for leads, and the ready-built powers come next.
        in_order = sorted(NOUNS, key=lambda section: (section != first, section != "ready"))
        self._sections = [first] if loadout else in_order
        self.list = PickList("A name or an idea, such as laser", self._add)
        self._category = Choice("Category", [])
        self._category.currentIndexChanged.connect(self._fill_list)
        self.head.addWidget(self._category)
        self._name = RuleText(kind="number")
        self._price = Text(tone="muted", wrap=True)
        self._about = RuleText()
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
        self._read_hero()
        found = {each.rule.category for each in self._listings()}
        self._category.offer([("", "Every category"), *((e, e) for e in sorted(found - {""}))])
        self._fill_list()
        draft.draft.changed.connect(self._show_changed_hero)
        if isinstance(draft.draft, UndoableDraft):
            leave_undo_alone(self.list.search)
            draft.draft.bind_undo_keys(self)
        self.first_focus = self.list.search

    def _show_changed_hero(self) -> None:
        """Clear the note of what was added and list the entries again, after an edit or Undo."""
        self._added.say("")
        self._read_hero()
        self._fill_list()

    def _read_hero(self) -> None:
        """Take the hero as they now are, and price the ready-built powers for them."""
        self._hero = self._draft.value
        offered = ready_built() if "ready" in self._sections else []
        self._ready_costs = costs_for(self._hero, offered)

    def _is_taken(self, listing: _Listing) -> bool:
        """Return whether this is an Edge that the hero has already."""
        has_it = any(edge.edge == listing.ref for edge in self._hero.edges)
        return listing.section == "edges" and has_it

    def _listings(self) -> list[_Listing]:
        """Return the entries of every section that is on offer."""
        return [each for section in self._sections for each in self._listings_in(section)]

    def _listings_in(self, section: str) -> list[_Listing]:
        """Return one section's entries, by name and with Brightline Core's before any homebrew.

        Gear comes only from the packs, in their own order.
        """
        if section == "ready":
            by_name = sorted(ready_built(), key=lambda each: each.name)
            return [_Listing(section, each.id, each, origin="") for each in by_name]
        if section == "gear":
            return [
                _Listing(section, pack.name, gear, origin=f"Homebrew: {pack.name}")
                for pack in self._draft.packs()
                for gear in pack.gear
            ]
        catalog = self._hero.catalog
        found = [
            _Listing(section, ref, rule, origin=catalog.origin(ref))
            for ref, rule in getattr(catalog, section).items()
        ]
        return sorted(found, key=lambda each: (each.origin, each.rule.name))

    def _pick_for(self, listing: _Listing) -> Pick:
        """Return the list's row for an entry."""
        rule = listing.rule
        price = f"{rule.cost} a rank" if isinstance(rule, RankedRule) else ""
        if isinstance(rule, ReadyBuilt):
            price = counted(self._ready_costs[rule.id], "point")
        return Pick(
            name=rule.name,
            tag=dotted(NOUNS[listing.section], "taken" if self._is_taken(listing) else price),
            about=dotted(listing.origin, rule.summary),
            value=listing,
            words=f"{rule.category} {rule.words}",
        )

    def _fill_list(self) -> None:
        """List the entries of the chosen category."""
        listings = self._listings()
        if category := self._category.value:
            listings = [each for each in listings if each.rule.category == category]
        self.list.offer([self._pick_for(each) for each in listings])

    def _preview_ready_built(self, ready: ReadyBuilt) -> tuple[str, str, str]:
        """Return the price, the powers and the broken rules, as text, if the hero added this."""
        before = sheet_of(at_rest(self._hero))
        after = sheet_of(add_ready_built(before.hero, ready))
        lines = [f"{e.built.name}: {power_text(e)}" for e in after.powers[len(before.built) :]]
        breaks = [each for each in after.problems if each not in before.problems]
        price = counted(self._ready_costs[ready.id], "point")
        if after.caps.excess > before.caps.excess:
            breaks.insert(0, "Your caps leave no room for it, even at its lowest rank.")
        else:
            price += ", fitted to your caps"
        again = any(ready.name in (e.label, e.form, e.suite) for e in self._hero.powers)
        return f"Another for {price}" if again else price, "\n\n".join(lines), "\n".join(breaks)

    def _show_entry(self, listing: _Listing, why_not: str) -> None:
        """Fill the card beside the list with an entry's price and what it does.

        `why_not` is the reason that it can't be added, or "".
        """
        rule = listing.rule
        origin = listing.origin or "Brightline Core"
        price = breaks = ""
        if isinstance(rule, RankedRule):
            price = f"{counted(rule.cost, 'point')} a rank · rank {ranks_text(rule)}"
        does = "\n".join(rule_details(rule)) if listing.origin else ""
        if isinstance(rule, ReadyBuilt):
            price, does, breaks = self._preview_ready_built(rule)
            origin = "Keeper's own"
        show_if(self._build, listing.section != "gear")
        self._card.title.say(NOUNS[listing.section])
        noun = _RULE_NOUNS.get(listing.section)
        self._name.say_linked(rule.name, {rule.name: f"{noun}:{listing.ref}"} if noun else {})
        self._price.say(dotted(origin, price, why_not))
        self._about.say("\n\n".join(filter(None, (rule.description or rule.summary, does))))
        self._breaks.say_or_hide(breaks)

    def _describe(self) -> None:
        """Describe the picked entry, and enable the Add buttons if it can be added."""
        if pick := self.list.current:
            why_not = "An Edge is taken once" if self._is_taken(pick.value) else ""
            self._show_entry(pick.value, why_not)
        else:
            why_not = "Pick one from the list"
            for label in (self._card.title, self._name, self._price, self._about):
                label.say("")
            self._breaks.say_or_hide("")
        allow(self._main, why_not)
        allow(self._build, why_not)

    def _edit_that_adds(self, pick: Pick) -> Callable[[Hero], Hero]:
        """Return the edit that adds the picked entry to a hero."""
        section, ref, rule = pick.value.section, pick.value.ref, pick.value.rule
        if section == "gear":
            note = " ".join(dotted(rule.summary, rule.description, rule.reminder).split())
            gear = Gear(name=rule.name, note=note[:LONGEST_REMARK], pack=ref)
            return lambda hero: hero.but(gear=(*hero.gear, gear))
        if section == "ready":
            return partial(add_ready_built, ready=rule)
        if section == "edges":
            return partial(building.add_edge, ref=ref)
        return partial(building.add_power, ref=ref, loadout=self._loadout)

    def _note_added(self, pick: Pick, before: Hero) -> None:
        """Say what was added, if the hero differs from `before`, and select the search text."""
        if self._draft.value != before:
            self._added.say(f"You added {pick.name}.")
        self.list.search.setFocus()
        self.list.search.selectAll()

    def _add(self, pick: Pick) -> None:
        """Add the picked entry to the hero, unless it is an Edge that they have."""
        if not self._is_taken(pick.value):
            before = self._hero
            self._draft.apply(f"Add {pick.name}", self._edit_that_adds(pick))
            self._note_added(pick, before)

    def _add_and_build(self) -> None:
        """Open the Build dialog on the picked entry, which is added only if that is saved."""
        if (pick := self.list.current) is None:
            return
        pending = PendingEditor(self._draft, f"Add {pick.name}", self._edit_that_adds(pick))
        dialog: Dialog
        try:
            if pick.value.section == "edges":
                dialog = EdgeDialog(self, pending, len(self._hero.edges))
            else:
                dialog = BuildDialog(self, pending, len(self._hero.powers))
        except ValidationError:
            # The hero's list is full. Trying to add the entry tells the user so.
            self._add(pick)
            return
        dialog.present()
        # The dialog saves just after it closes, so the note must wait for that.
        note = partial(self._note_added, pick, self._hero)
        dialog.finished.connect(lambda: QTimer.singleShot(0, self, note))
