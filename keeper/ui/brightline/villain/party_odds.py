"""How a stat block would fare against a party, while it is being edited."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from keeper.brightline.analysis.fairness import matchup
from keeper.brightline.analysis.odds import usable_attacks
from keeper.brightline.build.building import at_rest, from_archetype
from keeper.brightline.model.catalog import core
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.scene import Scene
from keeper.core.errors import KeeperError
from keeper.core.words import percent
from keeper.ui.session.session import Session
from keeper.ui.widgets.charts import BarList, Share
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.fields import Choice
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, ResponsiveRow, boxed, captioned

MOST_HEROES = 8
# Reads a party's heroes, which is put off until that party is chosen.
Party = Callable[[], list[Hero]]


def _heroes_in(session: Session, paths: list[str]) -> list[Hero]:
    """Return the heroes in these files, each of which is a hero or an encounter.

    Raise KeeperError if one can't be read.
    """
    found: list[Hero] = []
    for path in paths:
        kept = session.documents.peek(Path(path))
        inside = [each.character for each in kept.heroes] if isinstance(kept, Encounter) else [kept]
        found += [each for each in inside if isinstance(each, Hero)]
    return found


def _archetypes() -> list[Hero]:
    """Return a sample party of four heroes, built from core archetypes."""
    refs = ("brick", "flyer", "mystic", "speedster")
    return [from_archetype(Hero(name=core().archetypes[ref].name), ref) for ref in refs]


def _parties(session: Session) -> Iterator[tuple[Party, str]]:
    """Yield a function that reads each party on offer, and that party's label.

    They are each folder's heroes, then four sample archetypes, then each encounter's heroes.
    """
    folders: dict[Path, list[str]] = {}
    for each in session.documents.summaries_of("hero"):
        if not each.is_copy:
            folders.setdefault(Path(each.path).parent, []).append(each.path)
    for folder, paths in folders.items():
        yield partial(_heroes_in, session, paths), f"The heroes in {folder.name}"
    yield _archetypes, "Four archetypes at Scale 10"
    for each in session.documents.summaries_of("encounter"):
        yield partial(_heroes_in, session, [each.path]), f"The party in {each.title}"


class PartyOdds(Card):
    """A card of a villain's chance to hurt each hero of a party, and theirs to hurt it."""

    def __init__(self, form: Form, session: Session, fight_party: list[Hero] | None = None) -> None:
        """Make the card. `fight_party` is the heroes of the villain's fight, if it is in one."""
        self._form = form
        self._session = session
        self._party: list[Fighter] = []
        self._hurts = BarList("Its chance to hurt")
        self._hurt_by = BarList("Their chance to hurt it")
        self._remark = Text(tone="muted", wrap=True)
        lists = (boxed(captioned(each)) for each in (self._hurts, self._hurt_by))
        super().__init__(
            "Odds for one attack", self._remark, ResponsiveRow(*lists, stack_below=480)
        )
        first: list[tuple[Party, str]] = (
            [(fight_party.copy, "This fight's party")] if fight_party else []
        )
        self._choice = Choice("Party", [*first, *_parties(session)])
        self._choice.currentIndexChanged.connect(self._read_chosen_party)
        self.head.addWidget(self._choice)
        self._read_chosen_party()
        form.watch(self._show_odds)

    def _read_chosen_party(self) -> None:
        """Read the chosen party's first `MOST_HEROES` heroes, as if rested, and show the odds.

        If the party is larger, empty or can't be read, a remark says so.
        """
        try:
            heroes = self._choice.value()
            cut = f"These are the first {MOST_HEROES} of {len(heroes)} heroes."
            remark = cut if len(heroes) > MOST_HEROES else ""
            self._remark.say_or_hide(remark if heroes else "There are no heroes in that.")
        except KeeperError as error:
            heroes = []
            self._remark.say_or_hide(str(error))
        self._party = [fighter_of(at_rest(each)) for each in heroes[:MOST_HEROES]]
        self._show_odds()

    def _show_odds(self) -> None:
        """Work out and show each side's chance to hurt the other with one attack."""
        villain = fighter_of(self._form.read())
        shown = self._session.navigator.document
        scene = Scene((villain,), self._session.campaigns.rules_for(shown.path if shown else None))

        def bar_for(hero: Fighter, attacker: Fighter, target: Fighter, fill: str) -> Share:
            """Return a bar, named for the hero, of the attacker's chance to hurt the target.

            `fill` is the name of its colour.
            """
            chance = matchup(scene, attacker, usable_attacks(scene, attacker), target).lands
            return Share(hero.name, float(chance), fill, percent(chance))

        self._hurts.show_shares([bar_for(e, villain, e, "rung_3") for e in self._party])
        self._hurt_by.show_shares([bar_for(e, e, villain, "link") for e in self._party])
