"""The differences between two builds, as a few short lines."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from keeper.brightline.build.groups import power_shares
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.ranks import Ranked, every_ranked
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.traits import name_of, rulebook
from keeper.core.words import listed


class Change(NamedTuple):
    """One difference between two builds."""

    # The name of what changed, such as "Blast".
    subject: str
    # The words that follow its name, such as " 8 → 10".
    rest: str
    # Whether its suite has paid for it already.
    is_free: bool = False

    @property
    def text(self) -> str:
        return self.subject + self.rest


def _new_power(at: int, now: Sheet, was: Sheet) -> Change:
    """Describe a new power, such as "Flashbang (Affliction 8, Area) joins Arc for 1 point"."""
    power = now.built[at]
    modifiers = "".join(f", {each.rule.name}" for each in power.modifiers)
    rest = f" {power.rank}{modifiers}"
    if power.power.label:
        rest = f" ({power.rule.name}{rest})"
    if suite := power.power.suite:
        is_new = power.power.suite_key not in was.suites
        had = {each.power.id for each in was.built}
        follows_another = any(
            each.power.suite_key == power.power.suite_key and each.power.id not in had
            for each in now.built[:at]
        )
        if is_new and not follows_another:
            rest += f" shares a new suite with {suite}"
        else:
            rest += f" joins the {suite} suite"
        if power_shares(now)[at] == 1:
            rest += " for 1 point"
    elif power.power.form:
        rest += f" joins {power.power.form}"
    return Change(power.name, rest)


def _changed_power(was: BuiltPower, now: BuiltPower) -> list[str]:
    """Return phrases such as "8 → 10" and "gets Piercing", for what has changed in a power."""
    phrases = []
    if was.power.rank != now.power.rank:
        phrases.append(f"{was.power.rank} → {now.power.rank}")
    if gained := listed(each.rule.name for each in now.modifiers if each not in was.modifiers):
        phrases.append(f"with {gained}" if phrases else f"gets {gained}")
    if lost := listed(each.rule.name for each in was.modifiers if each not in now.modifiers):
        phrases.append(f"without {lost}" if phrases else f"loses {lost}")
    if was.power.active and not now.power.active:
        phrases.append("switches off")
    return phrases


def _power_changes(was: Sheet, now: Sheet) -> Iterator[Change]:
    before = {each.power.id: each for each in was.built}
    shares = power_shares(now)
    for at, power in enumerate(now.built):
        old = before.get(power.power.id)
        if old is None:
            yield _new_power(at, now, was)
        elif phrases := _changed_power(old, power):
            is_free = power.cost.points > max(old.cost.points, shares[at])
            name = power.power.label or Ranked("powers", at).name(now.hero)
            yield Change(name, " " + " ".join(phrases), is_free)


def _edge_changes(was: Sheet, now: Sheet) -> Iterator[Change]:
    ranks = {each.edge: each.rank for each in reversed(was.hero.edges)}
    for line in now.edges:
        old, rank = ranks.get(line.edge.edge), line.edge.rank
        if old is None:
            yield Change(line.rule.name, f" {rank}" if line.rule.max_rank > 1 else "")
        elif old != rank:
            yield Change(line.rule.name, f" {old} → {rank}")


def _trait_changes(was: Sheet, now: Sheet) -> Iterator[Change]:
    for each in dict.fromkeys((*every_ranked(now.hero), *every_ranked(was.hero))):
        if not isinstance(each.key, str):
            continue
        old, rank = each.rank(was.hero), each.rank(now.hero)
        if old != rank and each.key in rulebook().skills:
            yield Change(name_of(each.key), f" ranks {old} → {rank}")
        elif old != rank:
            yield Change(each.name(now.hero), f" {old} → {rank}")


def changes_between(was: Sheet, now: Sheet) -> list[Change]:
    """Return each change to a build: powers, then Edges, then traits. Nothing may be removed."""
    return [*_power_changes(was, now), *_edge_changes(was, now), *_trait_changes(was, now)]


def lines_of(changes: Iterable[Change]) -> tuple[str, ...]:
    """Return a line for each change."""
    return tuple(f"{e.text}, free in its suite" if e.is_free else e.text for e in changes)
