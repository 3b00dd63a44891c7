"""What a result has spent while it waits to be applied, which its player can't spend again."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from keeper.brightline.model.status import Use
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.seats.keeping import same_as_last
from keeper.seats.seen_table import SeenTable

ALREADY_SPENT = "You have spent that on a result that is waiting to be applied."


class Spent(NamedTuple):
    shine: int = 0
    uses: tuple[Use, ...] = ()

    def clashes_with(self, other: "Spent", shine: int) -> bool:
        """Return whether someone with that much Shine can't spend both this and the other."""
        is_short = self.shine and other.shine and self.shine + other.shine > shine
        return bool(is_short or set(self.uses) & set(other.uses))


def spent_between(before: Scene, after: Scene, key: int) -> Spent:
    """Return the Shine and the uses that a fighter has in one scene, and not in a later one."""
    was, now = before.find(key), after.find(key)
    if was is None or now is None:
        return Spent()
    uses = Counter(now.status.used) - Counter(was.status.used)
    return Spent(max(0, was.status.shine - now.status.shine), tuple(uses.elements()))


def in_all(spendings: Iterable[Spent]) -> Spent:
    each_one = list(spendings)
    return Spent(sum(e.shine for e in each_one), tuple(use for e in each_one for use in e.uses))


def after_spending(table: SeenTable, spent: Mapping[int, Spent]) -> SeenTable:
    """Return a table in which the fighters with those keys have already paid."""

    def paid(fighter: Fighter) -> Fighter:
        if fighter.key not in spent:
            return fighter
        shine, uses = spent[fighter.key]
        status = fighter.status.more_shine(-shine).but(used=(*fighter.status.used, *uses))
        return same_as_last(f"{table.place}, paid", fighter.with_status(status))

    if not spent:
        return table
    scene = table.scene._replace(fighters=tuple(map(paid, table.scene.fighters)))
    return replace(table, scene=scene, out_of_sight=tuple(map(paid, table.out_of_sight)))
