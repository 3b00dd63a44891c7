"""Advancement: raising a skill's die, and the dated log of it."""

from datetime import date
from itertools import pairwise

from keeper.burnbryte.character import DIE_SIZES, Character, RaisedDie
from keeper.core.errors import KeeperError
from keeper.core.words import dotted


def next_dice(character: Character) -> dict[str, int]:
    """Return, by skill, the next die size up. A skill that has a d12 is left out."""
    bigger = dict(pairwise(DIE_SIZES))
    return {skill: bigger[die] for skill, die in character.skills.items() if die in bigger}


def with_die_raised(character: Character, skill: str, note: str, day: date) -> Character:
    """Return the character with a skill's die one size bigger, and that logged.

    Raise KeeperError if it is already a d12.
    """
    die = next_dice(character).get(skill)
    if die is None:
        raise KeeperError(f"{character.skill_name(skill)} already has the biggest die.")
    entry = RaisedDie(date=day.isoformat(), skill=skill, die=die, note=note.strip())
    return character.but(
        skills=character.skills | {skill: die}, raised_dice=(*character.raised_dice, entry)
    )


def raise_text(character: Character, entry: RaisedDie) -> str:
    """Return an entry without its date, such as "Melee raised to d6 · Won the duel"."""
    return dotted(f"{character.skill_name(entry.skill)} raised to d{entry.die}", entry.note)
