"""What a result has spent while it waits to be applied, which its player can't spend again."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from keeper.brightline.model.status import Use
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.looking_ahead import Outlook, look_ahead
from keeper.brightline.play.questions import Question
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.settling import leave_to_the_table, settle
from keeper.core.errors import KeeperError
from keeper.seats.keeping import same_as_last
from keeper.seats.seen_table import SeenTable

ALREADY_SPENT = "You have spent that on a result that is waiting to be applied."


class Spent(NamedTuple):
    shine: int = 0
    uses: tuple[Use, ...] = ()


def spent_between(before: Scene, after: Scene, key: int) -> Spent:
    """Return the Shine and the uses that a fighter has in one scene, and not in a later one."""
    was, now = before.find(key), after.find(key)
    if was is None or now is None:
        return Spent()
    uses = Counter(now.status.used) - Counter(was.status.used)
    return Spent(max(0, was.status.shine - now.status.shine), tuple(uses.elements()))


def refuse_if_spent(outlook: Outlook, chosen: Question, held: Spent, now: Scene) -> None:
    """Raise KeeperError if one of an action's choices needs what waiting results have `held`."""
    answers = outlook.answers._replace(taken=outlook.answers.taken | {chosen.key})
    trial = look_ahead(settle(outlook.before, outlook.action, answers, leave_to_the_table))
    cost = spent_between(outlook.after, trial.after, chosen.who)
    is_short = cost.shine and cost.shine + held.shine > now.get(chosen.who).status.shine
    if is_short or set(cost.uses) & set(held.uses):
        raise KeeperError(ALREADY_SPENT)


def in_all(spendings: Iterable[Spent]) -> Spent:
    each_one = list(spendings)
    return Spent(sum(e.shine for e in each_one), tuple(use for e in each_one for use in e.uses))


def less_held_shine(scene: Scene, held: Mapping[int, Spent]) -> Scene:
    """Return a scene without the Shine that waiting results have spent, as a seat counts it."""
    fighters = (
        each.with_status(each.status.more_shine(-held[each.key].shine))
        if each.key in held
        else each
        for each in scene.fighters
    )
    return scene._replace(fighters=tuple(fighters))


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
