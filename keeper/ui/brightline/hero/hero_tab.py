"""The Hero tab: everything that is used in play."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of, rulebook
from keeper.brightline.play.checks import added_to_die
from keeper.brightline.play.compelled import turn_notice
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import OWNER
from keeper.brightline.text.in_play import defence_note, defences_in_forms_off
from keeper.brightline.text.sheet_rows import trait_at_rest
from keeper.core.total import Total
from keeper.core.words import number, signed
from keeper.ui.brightline.hero.attacks_card import AttacksCard
from keeper.ui.brightline.hero.conditions import ConditionList, StillOff
from keeper.ui.brightline.hero.edges_card import EdgesCard
from keeper.ui.brightline.hero.open_hero import OpenHero
from keeper.ui.brightline.hero.powers_card import PowersCard
from keeper.ui.brightline.hero.resources_card import resources_card
from keeper.ui.brightline.hero.turn_buttons import TurnButtons
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.status_bar import StatusBar
from keeper.ui.widgets.card_columns import Arrangement, CardColumns
from keeper.ui.widgets.controls import Elided, Text, button, explain, rolls_on_click
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, column, put, row
from keeper.ui.widgets.painted import Content, FigureRow, Painted, Tile
from keeper.ui.widgets.rows import Figure
from keeper.ui.widgets.rule_links import link_rule
from keeper.ui.widgets.theme import PAD

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

SKILL_HEIGHT, ROOMY_SKILL_HEIGHT = 24, 36


@lru_cache(maxsize=256)
def _figure(name: str, total: Total, resting: int, text: Callable[[int], str]) -> Figure:
    """Return a total to show and its tooltip, red if below `resting` and green if above.

    `resting` is the value without conditions, and is shown too if it is the higher. `text` writes a
    number out.
    """
    ink = "text"
    if total.value != resting:
        ink = "bad" if total.value < resting else "good"
    content = Content(name, text(total.value), text(resting) if ink == "bad" else "", ink)
    return content, total.explained(name)


def _trait_figure(fighter: Fighter, trait: str, text: Callable[[int], str]) -> Figure:
    """Return what to show, and the tooltip, for what a fighter adds to a die for a trait.

    `text` writes a number out. The resting value is shown too if it is higher.
    """
    resting, why = trait_at_rest(fighter, trait)
    content, about = _figure(name_of(trait), added_to_die(fighter, trait), resting, text)
    return content, f"{about}\n{why}." if why else about


class HeroTab(CardColumns):
    """The cards that are used in play, in one column or two as the width allows."""

    def __init__(self, parent: QWidget, hero: OpenHero, play: PlayController, form: Form) -> None:
        self._hero = hero
        self._play = play
        self._shown_scene: object = None
        self._was_widest = False
        self._status = play.status.form()
        self._abilities = {each: Tile(name_of(each)) for each in ABILITIES}
        self._defences = {each: Tile(name_of(each)) for each in DEFENCES}
        self._skills = {
            each: FigureRow(acts=True, value_width=30, height=SKILL_HEIGHT)
            for each in rulebook().skills
        }
        self._initiative = button("", None, "link")
        self._link_rolls()
        self._attacks = attacks = AttacksCard(hero, play)
        self._powers = powers = PowersCard(hero, play)
        self._edges = edges = EdgesCard(hero, play)
        self._turn = turn = TurnButtons(play)
        defences = self._defences_card()
        abilities = self._abilities_card(form)
        skills = self._skills_card()
        resources = resources_card(form)
        # Each column is its share of the width, and its cards.
        usual = ((3, (defences, attacks, powers)), (2, (abilities, skills, edges, turn, resources)))
        narrow = ((1, (defences, attacks, turn, powers, abilities, skills, edges, resources)),)
        # The widest has the usual columns, and spends its room on saying more.
        super().__init__(
            (Arrangement(1300, usual), Arrangement(780, usual), Arrangement(0, narrow)), parent
        )
        self.rearranged.connect(self._refresh)
        form.watch(self._refresh)

    def _link_rolls(self) -> None:
        """Have a click on each number roll it, and F1 open its rule."""
        kinds: dict[str, Mapping[str, Painted]] = {
            "ability": self._abilities,
            "defence": self._defences,
            "skill": self._skills,
        }
        for kind, targets in kinds.items():
            for trait, target in targets.items():
                rolls_on_click(target, partial(self._play.roll, trait))
                link_rule(target, f"{kind}:{trait}")
        rolls_on_click(self._initiative, partial(self._play.roll, INITIATIVE))
        link_rule(self._initiative, "topic:initiative")

    def _defences_card(self) -> Card:
        """Return the card of defences, harm and conditions."""
        card = Card("Defences", row(*((tile, 1) for tile in self._defences.values()), gap=6), gap=5)
        # In the heading, it moves nothing when a form is switched.
        self._forms_off = Elided("", "small", "muted")
        card.head.setSpacing(PAD)
        card.head.insertWidget(1, self._forms_off, 100)
        card.head.addWidget(button("Take a hit…", self._play.take_hit, "small"))
        self._still_off = StillOff(self._hero, self._play)
        self._chooser = Text(tone="bad", wrap=True)
        bar = StatusBar(self._status, lambda: [self._hero.fighter], has_list=True)
        self._conditions = ConditionList(self._play, card, bar.lose)
        put(card.body, bar, self._conditions, self._still_off, self._chooser)
        return card

    def _abilities_card(self, form: Form) -> Card:
        """Return the card of abilities, with the Difficulty that checks are rolled against."""
        tiles = [(tile, 1) for tile in self._abilities.values()]
        half = len(tiles) // 2
        card = Card("Abilities", row(*tiles[:half], gap=5), row(*tiles[half:], gap=5), gap=5)
        difficulty = form.number("difficulty", "Difficulty")
        explain(difficulty, "What checks are rolled against: 10 is easy, 20 hard, 30 a long shot.")
        put(card.head, Text("Difficulty", "small", "muted"), difficulty)
        return card

    def _skills_card(self) -> Card:
        """Return the card of skills, in two halves, with Initiative."""
        lines = list(self._skills.values())
        half = (len(lines) + 1) // 2
        halves = (column(*lines[:half], gap=0), 1), (column(*lines[half:], gap=0), 1)
        card = Card("Skills", row(*halves, gap=PAD), gap=2)
        card.head.addWidget(self._initiative)
        return card

    def _show_tiles(self, fighter: Fighter) -> None:
        """Show each ability and defence as it now stands, and Initiative."""
        for ability, tile in self._abilities.items():
            tile.show_content(*_trait_figure(fighter, ability, number))
        for defence, tile in self._defences.items():
            content, about = _trait_figure(fighter, defence, number)
            tile.show_content(content._replace(note=defence_note(fighter, defence)), about)
        content, about = _trait_figure(fighter, INITIATIVE, signed)
        explain(self._initiative, about).setText(f"{content.name} {content.value}")

    def _show_skills(self, sheet: Sheet, fighter: Fighter) -> None:
        """Show each skill's bonus and, with room, its ability and how near it is to its cap."""
        for skill, line in self._skills.items():
            content, about = _trait_figure(fighter, skill, signed)
            content = content._replace(detail="", strong=skill in sheet.hero.skill_ranks)
            if self.is_widest:
                content = content._replace(
                    detail=name_of(rulebook().skills[skill].ability),
                    bar=sheet.skills[skill].value / sheet.caps.skills[skill].limit,
                    fill=sheet.badge.colour,
                )
            line.set_height(ROOMY_SKILL_HEIGHT if self.is_widest else SKILL_HEIGHT)
            line.show_content(content, about)

    def _refresh(self) -> None:
        """Show the hero as they now stand, unless neither the scene nor the room has changed."""
        sheet, fighter, scene = self._hero.sheet, self._hero.fighter, self._play.scene
        if self._shown_scene is scene and self._was_widest == self.is_widest:
            return
        self._shown_scene, self._was_widest = scene, self.is_widest
        self._status.refresh()
        self._show_tiles(fighter)
        self._show_skills(sheet, fighter)
        self._forms_off.say(defences_in_forms_off(sheet))
        self._conditions.show_sheet(sheet)
        self._still_off.refresh()
        self._chooser.say_or_hide(turn_notice(scene, OWNER))
        self._attacks.refresh()
        self._powers.refresh(in_full=self.is_widest)
        self._edges.refresh(in_full=self.is_widest)
        self._turn.refresh()
