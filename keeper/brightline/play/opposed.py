"""Opposed checks: Feint, Trip and Disarm, and grabbing and breaking free."""

from collections.abc import Iterator, Sequence
from functools import partial

from keeper.brightline.model.status import GRAB, HOLDING, Status, Timed
from keeper.brightline.play.actions import Action, Bar, Needs, Offer, Playing
from keeper.brightline.play.checks import best_check, check_of
from keeper.brightline.play.events import Contest
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.hits import offer_spreading
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.rolling import roll_check
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.switches import block, cannot_act, one_device

ESCAPES = ("athletics", "tumbling")
HOLDS = ("brawling",)
MOST_DROPS_OFFERED = 6


def contest(
    play: Progress, action: Action, name: str, own: Sequence[str], theirs: Sequence[str]
) -> Playing[bool]:
    """Both roll their best, and a tie goes to the defender. With no target, the GM says who won."""
    who, other, enough = play.get(action.who), None, None
    if action.targets:
        other = play.get(action.targets[0])
        answer = best_check(other, theirs)._replace(can_fail=False)
        enough = (yield from roll_check(play, other.key, answer, main=False)).roll.total.value + 1
    check = best_check(who, own).plus(*action.aim.extras)
    total = (yield from roll_check(play, who.key, check, enough=enough)).roll.total.value
    play.tell(Contest(who, name, other, won := None if enough is None else total >= enough))
    return bool(won)


def _disarm(play: Progress, who: int, target: Fighter) -> Playing[None]:
    held = {each.name: [each.key] for each in target.attacks} if not target.sheet else {}
    for source in target.sheet.sources[: len(target.sheet.built)] if target.sheet else ():
        if source.index is not None and "gadget" in target.power(source.index).features:
            keys = one_device(target, source.index)
            held |= {} if keys in held.values() else {source.name: keys}
    free = [(name, keys) for name, keys in held.items() if not target.status.why_blocked(keys[0])]
    for name, keys in free[:MOST_DROPS_OFFERED]:
        if (yield from play.ask(f"{target.name} drops {name}", who)):
            block(play, target.key, keys, "lost")
            return


def oppose(play: Progress, action: Action, each: ActivePlayEffect) -> Playing[None]:
    effect = each.effect
    if not (yield from contest(play, action, each.source.name, effect.traits, effect.against)):
        return
    target = play.get(action.targets[0])
    if effect.result == "disarm":
        yield from _disarm(play, action.who, target)
    if effect.result != "opening":
        play.gain(target.key, effect.conditions)
        return
    for condition in effect.conditions:
        opening = Timed(
            source=each.source.ref,
            until="used",
            by=action.who,
            condition=condition,
            gives="opening",
        )
        play.change_status(target.key, partial(Status.with_timed, new=opening))


def grab(play: Progress, action: Action) -> Playing[None]:
    """Holding on leaves the holder Vulnerable, unless they have Grab Hold."""
    if not (yield from contest(play, action, "Grab", HOLDS, ESCAPES)):
        return
    key = action.targets[0]
    held = Timed(source=GRAB, until="released", by=action.who, condition="grabbed")
    play.change_status(key, lambda status: status.with_timed(held))
    if not play.get(action.who).effects_that("hold"):
        busy = Timed(source=HOLDING, until="released", by=key, condition="vulnerable")
        play.change_status(action.who, lambda status: status.with_timed(busy))
    yield from offer_spreading(play, action.who, key)


def grab_obstacle(scene: Scene, action: Action) -> Bar | None:
    slippery = [each.name for each in map(scene.get, action.targets) if "grabbed" in each.cannot_be]
    return Bar(f"{slippery[0]} cannot be Grabbed.", can_overrule=False) if slippery else None


def break_free(play: Progress, action: Action) -> Playing[None]:
    """Against the holder's Brawling or, if they aren't at hand, against the Difficulty."""
    fighter = play.get(action.who)
    holders = [
        t.by
        for t in fighter.status.timed
        if t.source == GRAB and t.by is not None and play.scene.find(t.by)
    ]
    if holders:
        free = yield from contest(
            play, action._replace(targets=(holders[0],)), "Break free", ESCAPES, HOLDS
        )
    else:
        check = best_check(fighter, ESCAPES)._replace(
            difficulty=check_of(fighter, ESCAPES[0]).difficulty
        )
        result = yield from roll_check(play, action.who, check)
        free = result.succeeded or (
            yield from play.ask("The GM says that they break free", action.who)
        )
    if free:
        play.change_status(action.who, lambda status: status.losing("grabbed"))


def let_go(play: Progress, action: Action) -> None:
    play.end_timed(
        lambda held, t: held.key == action.subject and (t.source, t.by) == (GRAB, action.who)
    )


def hold_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    key, bar = fighter.key, cannot_act(fighter)
    about = "Brawling against their Athletics or Tumbling"
    seldom = not fighter.effects_that("hold")
    yield Offer(
        Action("grab", key),
        "Grab",
        "Grab",
        about,
        ("standard",),
        bar,
        Needs(1, rolls=True),
        seldom=seldom,
    )
    if "grabbed" in fighter.conditions:
        about = "Athletics or Tumbling against the hold"
        yield Offer(
            Action("break-free", key), "Break free", "Break free", about, ("standard",), bar
        )
    for held in scene.fighters:
        if any((each.source, each.by) == (GRAB, key) for each in held.status.timed):
            label = f"Let go of {held.name}"
            yield Offer(Action("let-go", key, held.key), label, label, cost=("free",))
