"""How conditions and timed effects have begun, ended or run down, in the game's words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from keeper.brightline.model.catalog import Catalog
from keeper.brightline.model.effects import AID_TEXT
from keeper.brightline.model.status import Held, Status, Timed, conditions_of
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.scene import Scene
from keeper.core.words import counted, sentence


class Change(NamedTuple):
    """One change: in brief for a list under its owner's name, and as the parts of a sentence.

    Changes with the same `lead` and `tail` share a sentence, which lists their items.
    """

    brief: str
    lead: str
    item: str = ""
    tail: str = ""
    # Harm has switched a power off, which may well not have been in use.
    is_aside: bool = False
    # The id of a condition, if all that it says is that this has been gained.
    gained: str = ""


def ending_of(timed: Timed, whose: str = "your") -> str:
    """Return when a timed effect ends, such as "until your next turn"."""
    own = timed.by is None
    if timed.until == "rounds":
        return f"for {counted(timed.amount, 'round')}"
    if timed.gives == "found":
        return "until that power goes off"
    if timed.until == "next-turn":
        return f"until {whose} next turn" if own else "until their next turn"
    if timed.until == "end-of-next-turn":
        return (
            f"until {whose} next End turn" if timed.due else f"until the end of {whose} next turn"
        )
    return "until it is used" if timed.until == "used" else "until released"


def timed_text(timed: Timed, catalog: Catalog) -> str:
    """Name a timed effect, without when it ends, such as "Vulnerable from Feint, to one attack".

    It may be a field with its DC, an ally's aid, a condition, or a penalty to Evade and Guard.
    """
    name = catalog.name_of(timed.source)
    if timed.gives == "field":
        return f"{name}'s field (DC {timed.amount})"
    if timed.gives == "found":
        return f"Seeing through {name}"
    if timed.gives and timed.gives != "opening":
        return f"{name} ({AID_TEXT[timed.gives].format(timed.amount)})"
    if timed.until == "rounds":
        return condition_names([timed.condition] if timed.condition else [])
    if timed.condition:
        only = ", to one attack" if timed.gives else ""
        return f"{condition_names([timed.condition])} from {name}{only}"
    return f"{name}'s −{timed.lowers_defences} to Evade and Guard"


def _timed_sentence(who: str, name: str, timed: Timed) -> str:
    """Return such as "Zip is Rattled from Tiring until the end of their next turn"."""
    if timed.by is not None:
        # Someone else's turn ends it, so "their" mustn't seem to mean the holder.
        ending = ending_of(timed, f"{who}'s")
        return f"For {who}, {name} lasts {ending}"
    verb = "is" if timed.condition and not timed.gives else "has"
    return f"{who} {verb} {name} {ending_of(timed, 'their')}"


def _still(who: str, held: Held, but: str) -> Change:
    """Return the change to a condition that has lost one cause and has another."""
    return Change(f"Still {held.name}, but {but}", f"{who} is still {held.name}, but {but}")


def _cause_of(held: Held, catalog: Catalog) -> str:
    """Return such as "from Tiring" or "for 2 rounds", for a condition that isn't stored."""
    if held.timed and held.timed.until == "rounds":
        return ending_of(held.timed)
    return f"from {catalog.name_of(held.timed.source) if held.timed else held.implied_by}"


def condition_changes(
    who: str, before: Status, after: Status, catalog: Catalog, in_force: Mapping[str, Held]
) -> Iterator[Change]:
    """Yield each condition and timed effect that has ended, begun or been renewed.

    `in_force` has every condition that they have afterwards, none of which is said to have ended.
    """
    was = {timed_text(each, catalog): each for each in before.timed}
    now = {timed_text(each, catalog): each for each in after.timed}
    begun = {n: e for n, e in now.items() if n not in was or (was[n].due and not e.due)}
    gained = [each for each in after.conditions if each not in before.conditions]
    lost = [each for each in before.conditions if each not in after.conditions]
    # The line about a new cause, such as Reeling for Rattled, says all that there is to say.
    anew = conditions_of(Status(conditions=tuple(gained), timed=tuple(begun.values())))
    for condition in lost:
        name = condition_names([condition])
        if (held := in_force.get(condition)) is None:
            yield Change(f"{name} ends", f"{who} is no longer", name)
        elif condition not in anew:
            yield _still(who, held, f"only {_cause_of(held, catalog)}")
    for condition in gained:
        name = condition_names([condition])
        yield Change(f"Becomes {name}", f"{who} is", name, gained=condition)
    for name, timed in was.items():
        its = "" if timed.gives else timed.condition or ""
        if name in now or its in lost or (its in anew and its in in_force):
            continue
        if (held := in_force.get(its)) is None:
            yield Change(f"{name} ends", f"{name} ends for {who}")
        elif timed.until == "rounds":
            yield _still(who, held, "not for a count of rounds")
        else:
            yield _still(who, held, f"not from {catalog.name_of(timed.source)}")
    for name, timed in begun.items():
        yield Change(f"{name} lasts {ending_of(timed)}", _timed_sentence(who, name, timed))


def running_down(before: Scene, after: Scene) -> list[str]:
    """Return a sentence for each timed effect that is nearer its end, and hasn't reached it."""
    lines = []
    for now in after.fighters:
        earlier = was.status.timed if (was := before.find(now.key)) else now.status.timed
        for timed in now.status.timed:
            if timed not in earlier and (timed.due or timed.until == "rounds"):
                name = timed_text(timed, after.fighters[0].catalog)
                lines.append(sentence(_timed_sentence(now.name, name, timed)))
    return lines
