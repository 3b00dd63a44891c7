"""The card that asks a player one thing on their phone, and their answer to it."""

from typing import Literal, NamedTuple

from keeper.core.report import Report


class CardChoice(NamedTuple):
    """A button on a card, such as "Spend Shine to reroll"."""

    id: str
    label: str
    why_not: str = ""


class Card(NamedTuple):
    """One question, in words that the players may see. Draw whichever parts it has, in order."""

    # An answer names it. It differs as soon as what is asked does.
    id: str
    # Such as "Ghostlight hit you with Pounce".
    cause: str
    # Such as "Durability resistance, DC 23".
    title: str
    # The roll that they have made, and what it would land.
    result: Report | None = None
    # Such as "You add +7: Durability 9, Dinged −2." and "You need 16 on the die."
    lines: tuple[str, ...] = ()
    # Whether it has Roll, a real d20, and Open or Secret.
    wants_die: bool = False
    choices: tuple[CardChoice, ...] = ()
    # The words of the button that takes none of the choices, such as "Keep it".
    decline: str = ""
    # Why it has no buttons: it waits for someone, or has passed to the GM.
    note: str = ""


class CardAnswer(NamedTuple):
    """What a player has done with a card."""

    card: str
    does: Literal["roll", "take", "decline"]
    # For a roll: their real die, or None for the laptop to roll.
    face: int | None = None
    is_secret: bool = False
    # The id of the choice that is taken.
    choice: str = ""
