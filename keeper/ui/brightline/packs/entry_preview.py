"""An entry as a player will meet it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keeper.brightline.build import building
from keeper.brightline.build.powers import Modifier
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.homebrew import equipped
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Archetype, Entry, ModifierRule, Pack, RankedRule
from keeper.brightline.text.descriptions import (
    edge_text,
    gist,
    power_text,
    rule_details,
    rule_facts,
)
from keeper.core.words import dotted
from keeper.ui.brightline.builder.build_dialog import BuildDialog, EdgeDialog
from keeper.ui.widgets.controls import Text, allow, button, show_if
from keeper.ui.widgets.draft import Draft
from keeper.ui.widgets.layout import Card
from keeper.ui.widgets.painted import Content, TickRow

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def trial_hero(pack: Pack, section: str, entry: Entry) -> Hero:
    """Return a hero with nothing but that archetype, power or Edge, as `section` says it is.

    The pack must have no problems.
    """
    hero = equipped(Hero(name=entry.name), [pack])
    if section == "archetypes":
        return building.from_archetype(hero, pack.ref(entry))
    if section == "powers":
        return building.add_power(hero, pack.ref(entry))
    return building.add_edge(hero, pack.ref(entry))


class EntryPreview(Card):
    """A card that shows a pack's entry as a player will see it."""

    def __init__(self) -> None:
        self._tick = TickRow()
        self._name = Text(kind="strong", wrap=True)
        self._text = Text(kind="small", wrap=True)
        super().__init__("Preview", self._tick, self._name, self._text, gap=2)
        self._hero: Hero | None = None
        self._try = button("Try it in the Build dialog", self._open_build, "link")
        self.head.addWidget(self._try)

    def show_entry(self, pack: Pack, section: str, entry: Entry, sound: bool) -> None:
        """Preview an entry. It is tried on a hero only if the pack is `sound`, with no problems."""
        name = ""
        lines = list(rule_facts(section, entry))
        self._hero = None
        if isinstance(entry, ModifierRule):
            modifier = Modifier(
                "boosts" if section == "boosts" else "limits", pack.ref(entry), entry
            )
            self._tick.show_content(
                Content(modifier.title, modifier.price_text, gist(modifier.ref, entry)),
                entry.description,
            )
            lines = list(rule_details(entry))
        elif isinstance(entry, RankedRule | Archetype) and sound:
            self._hero = trial_hero(pack, section, entry)
            sheet = sheet_of(self._hero)
            if isinstance(entry, Archetype):
                bought = [f"{each.rule.name} {each.rank}" for each in sheet.sources]
                name = sheet.subtitle
                lines = [", ".join(bought), *sheet.problems]
            else:
                text = power_text(sheet.powers[0]) if sheet.powers else edge_text(sheet.edges[0])
                name = dotted(entry.name, text)
        else:
            name = dotted(entry.name, entry.summary)
        show_if(self._tick, isinstance(entry, ModifierRule))
        self._name.say_or_hide(name)
        self._text.say_or_hide(dotted(*lines))
        show_if(self._try, isinstance(entry, RankedRule))
        allow(self._try, "" if sound else "Mend the pack's problems first")

    def _open_build(self) -> QWidget:
        """Open the entry's Build dialog on a trial hero who is never saved, and return it."""
        assert self._hero
        scratch = Draft(self._hero, self)
        dialog_class = BuildDialog if self._hero.powers else EdgeDialog
        dialog = dialog_class(self, scratch, 0)
        dialog.present()
        return dialog
