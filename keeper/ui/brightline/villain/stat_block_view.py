"""A stat block to read and roll from."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, TypeVar

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.model.traits import INITIATIVE, condition_names, name_of, needed_to_hit
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.descriptions import immunities_text
from keeper.brightline.text.terms import trait_key
from keeper.core.words import dotted, number, signed
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.widgets.controls import Text, button, rolls_on_click
from keeper.ui.widgets.layout import Card, Flow, Part, Slot, column, row
from keeper.ui.widgets.painted import Content, Tile
from keeper.ui.widgets.rule_links import RuleText, link_rule

if TYPE_CHECKING:
    from PySide6.QtWidgets import QAbstractButton, QWidget

B = TypeVar("B", bound="QAbstractButton")


class StatBlockView(Slot):
    """A villain's stat block, whose defences, skills and attacks roll when clicked."""

    def __init__(self, play: PlayController, when_empty: str = "") -> None:
        super().__init__()
        self._play = play
        self._when_empty = when_empty
        self._shown: Villain | None = None

    def _rolling_tile(self, trait: str, value: str, about: str) -> Tile:
        """Return a tile that shows a trait's value and rolls it. `about` is its tooltip."""
        name = name_of(trait)
        tile = Tile(name)
        tile.show_content(Content(name, value), about)
        return self._rolling(tile, trait)

    def _rolling(self, control: B, trait: str) -> B:
        """Return a control that now rolls a trait when clicked, and opens its rule on F1."""
        rolls_on_click(control, partial(self._play.roll, trait))
        return link_rule(control, trait_key(trait))

    def _defences_card(self, villain: Villain) -> Card:
        """Return the card of a villain's defences, Initiative, immunities and skills."""
        tiles = []
        for key, value in villain.defences:
            about = (
                f"An attack needs {needed_to_hit(value)}."
                if key in ("evade", "guard")
                else "Click to roll."
            )
            tiles.append(self._rolling_tile(key, number(value), about))
        tiles.append(self._rolling_tile(INITIATIVE, signed(villain.initiative), "Click to roll."))
        facts = dotted(
            f"Cannot be {condition_names(villain.cannot_be)}" if villain.cannot_be else "",
            f"{villain.protection} of its Durability is Protection" if villain.protection else "",
            f"Takes no {immunities}" if (immunities := immunities_text(villain)) else "",
            "A Mook goes Down at its first failure" if villain.role == "mook" else "",
        )
        parts: list[Part] = [row(*tiles, gap=5)]
        if facts:
            parts.append(RuleText(facts))
        card = Card("Defences", *parts, gap=6)
        if villain.skills:
            card.body.addWidget(
                Flow(*(self._skill_button(*each) for each in villain.skills.items()))
            )
        return card

    def _skill_button(self, skill: str, value: int) -> QWidget:
        """Return a button with a skill's name and bonus, which rolls that skill when clicked."""
        made = button(f"{name_of(skill)} {signed(value)}", None, "chip", tip="Click to roll.")
        return self._rolling(made, skill)

    def _attack_row(self, at: int, attack: Attack) -> Part:
        """Return an attack's description and its button. `at` is its index among the attacks."""
        about = dotted(attack.text, ladder_text(attack.effect), *attack.automatic)
        lines = [Text(attack.name, "strong", wrap=True), RuleText(about)]
        lines += [RuleText(each, tone="muted") for each in attack.reminders]
        roll = button("Attack", partial(self._play.attack_with, at), name=f"Attack: {attack.name}")
        return row((column(*lines, gap=0), 1), roll)

    def show_villain(self, villain: Villain) -> None:
        """Show a villain's stat block, unless it is the one already shown."""
        if villain == self._shown:
            return
        self._shown = villain
        attacks = [self._attack_row(*each) for each in enumerate(fighter_of(villain).attacks)]
        none = Text(f"No attacks. {self._when_empty}", tone="muted", wrap=True)
        cards = [self._defences_card(villain), Card("Attacks", *(attacks or [none]), gap=8)]
        if actions := [
            column(Text(each.name, "strong", wrap=True), RuleText(each.text), gap=0)
            for each in villain.actions
        ]:
            cards.append(Card("Other actions", *actions, gap=8))
        for title, text in (("Notes", villain.notes), ("Private notes", villain.private_notes)):
            if text.strip():
                cards.append(Card(title, Text(text, wrap=True)))
        self.hold(*cards)
