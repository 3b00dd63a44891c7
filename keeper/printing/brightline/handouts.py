"""A villain or an encounter, laid out for the players: no numbers and no notes."""

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.text.board_words import board_lines
from keeper.brightline.text.player_view import view_of
from keeper.core.words import listed
from keeper.printing.blocks import Card, Cell, Lines, Printout, Table, card, filled, with_badge


def villain_handout(villain: Villain) -> Printout:
    """Lay out only a villain's name and picture."""
    return with_badge(Printout(villain.name, "", []), villain.public_badge, villain.portrait)


def villain_handout_card(villain: Villain) -> Card:
    """Return a card with only a villain's name and picture."""
    blank = card("", villain.name, [], bookmark=villain.name)
    return with_badge(blank, villain.public_badge, villain.portrait)


def encounter_handout(encounter: Encounter) -> Printout:
    """Lay out the turn order and conditions of an encounter that is already cut for players."""
    view = view_of(encounter)
    rows = [
        (Cell(seat.name, "strong", icon=seat.badge.emblem), Cell(listed(seat.conditions)))
        for seat in view.seats
    ]
    order = Table("Turn order", (1, 1), rows, header=("Name", "Conditions"), roomy=True, ruled=True)
    words = filled([Lines("The board", board_lines(encounter))])
    return Printout(
        encounter.name, view.heading, filled([order]), portrait_box=False, in_words=words
    )
