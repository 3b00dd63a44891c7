"""Two versions of a character, compared."""

from keeper.burnbryte.advancement import raise_text
from keeper.burnbryte.character import Character
from keeper.core.comparison import Comparison, changes_to, field_changes, moved

_OTHER_FIELDS = ("name", "notes", "private_notes", "appearance", "portrait")


def _ticks_text(character: Character) -> str:
    """Return the die sizes that are ticked for Nova, such as "d4, d8", or "none"."""
    return ", ".join(f"d{size}" for size in character.nova.ticks) or "none"


def _log_changes(was: Character, now: Character) -> list[str]:
    """Return a line for each entry that was added to the log of raised dice, or removed."""
    old = [f"{each.date}, {raise_text(now, each)}" for each in was.raised_dice]
    new = [f"{each.date}, {raise_text(now, each)}" for each in now.raised_dice]
    added = [f"Logged: {line}" for line in new if line not in old]
    return added + [f"No longer logged: {line}" for line in old if line not in new]


def compare_burn_bryte(was: Character, now: Character) -> Comparison:
    """List the differences between two versions of a character: in build, in play, and the rest."""
    build = []
    for skill, die in now.skills.items():
        if was.skill_name(skill) != now.skill_name(skill):
            build.append(f"{was.skill_name(skill)} is now called {now.skill_name(skill)}")
        if was.skills[skill] != die:
            build.append(f"{now.skill_name(skill)} d{was.skills[skill]} → d{die}")
    build += changes_to(was, now, "nova_abilities")
    build += _log_changes(was, now)
    build += [
        f"Nova {line.lower()}" for line in field_changes(was.nova, now.nova, ("ticks", "points"))
    ]
    build += [each for each in now.problems if each not in was.problems]
    play = [
        *moved("Nova points", was.nova.points, now.nova.points),
        *changes_to(was, now, "adjustments", "complexity"),
    ]
    if was.in_combat != now.in_combat:
        play.append("Now in combat" if now.in_combat else "No longer in combat")
    if _ticks_text(was) != _ticks_text(now):
        play.append(f"Nova ticks {_ticks_text(was)} → {_ticks_text(now)}")
    return Comparison(
        build=tuple(build),
        play=tuple(play),
        other=tuple(changes_to(was, now, *_OTHER_FIELDS)),
    )
