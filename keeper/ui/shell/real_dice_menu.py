"""The one choice of who rolls real dice: nobody, the players or everyone."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.play import lineup
from keeper.core.words import first_of, listed
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

# Each choice's text, whether the heroes' dice are real, and whether everyone's are.
_CHOICES = (
    ("Keeper rolls for everyone", False, False),
    ("The players roll real dice", True, False),
    ("Everyone rolls real dice", True, True),
)


def _named_by_the_file(session: Session) -> list[Combatant]:
    """Return those of the open encounter whose dice are real because its file says so."""
    document = session.navigator.document
    if document is None or not isinstance(document.value, Encounter):
        return []
    return [each for each in document.value.combatants if each.real_dice]


def _choose(session: Session, text: str, *, players: bool, everyone: bool) -> None:
    """Save the choice, which also replaces whatever the open encounter's file says."""
    session.preferences.remember(players_roll=players, real_dice=everyone)
    keys = [each.key for each in _named_by_the_file(session)]
    if keys and (document := session.navigator.document):
        document.apply(text, partial(lineup.with_each, keys=keys, real_dice=False))


def fill_real_dice(session: Session, menu: QMenu) -> None:
    """Fill the Real dice menu. An older encounter's own choice of rollers is listed too."""
    menu.clear()
    settings = session.preferences.settings
    now = (settings.players_roll or settings.real_dice, settings.real_dice)
    names = [each.name for each in _named_by_the_file(session)]
    for text, players, everyone in _CHOICES:
        choose = partial(_choose, session, text, players=players, everyone=everyone)
        item = add_item(menu, text, choose)
        item.setCheckable(True)
        item.setChecked((players, everyone) == now and (players or not names))
    if names:
        text = f"In this fight: {listed(first_of(names, 4))}"
        item = add_item(menu, text, lambda: None, why_not="until you choose above")
        item.setCheckable(True)
        item.setChecked(True)
