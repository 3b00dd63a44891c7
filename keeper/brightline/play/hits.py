"""Taking a hit: resisting it, what lands, and what it leaves to come back to."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import methodcaller

from keeper.brightline.build.powers import RANKS_FOR_A_KIND_OF_HIT
from keeper.brightline.model.effects import Effect, Feature
from keeper.brightline.model.status import Blow, Mark, Status
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play.actions import Action, Needs, Offer, Playing
from keeper.brightline.play.checks import Roll, plain_check
from keeper.brightline.play.events import Did, HazardResult, Resisted, Spared
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.harm import Hit, immunity_to, lands, resistance
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.rolling import d20_for, offer_reroll, roll_check
from keeper.brightline.play.scene import Scene
from keeper.core.total import Total
from keeper.core.words import dotted

# A hit with any of these leaves a mark.
MARKING: frozenset[Feature] = frozenset({"stack", "spread", "lasting", "undoable", "shake-off"})


def hit_from(blow: Blow, scene: Scene) -> Hit:
    rank, features = Total.of("rank", blow.rank), frozenset(blow.features)
    return Hit(blow.effect, rank, False, blow.piercing, scene.rules.reeling_goes_down, 0, features)


def _narrow_immunity(play: Progress, target: Fighter) -> Playing[str]:
    """Only the table knows whether this hit is the danger that the Immunity names."""
    for each in target.effects_that("immunity"):
        power = None if each.source.index is None else target.power(each.source.index)
        spare_ranks = each.source.rank - RANKS_FOR_A_KIND_OF_HIT * len(
            power.covered if power else ()
        )
        named = " ".join(power.power.note.split())[:60] if power else ""
        label = f"{each.source.name} covers it" + (f" ({named})" if named else "")
        if each.effect.harm is None and spare_ranks and (yield from play.ask(label, target.key)):
            return each.source.name
    return ""


def roll_to_resist(
    play: Progress, key: int, hit: Hit, cause: str = "", *, main: bool = False, by: str = ""
) -> Playing[Resisted | None]:
    """None if they needn't. It changes nothing but what a reroll costs."""
    target = play.get(key)
    if immunity := immunity_to(hit, target):
        play.tell(Spared(target, immunity))
        return None
    about = dotted(f"{name_of(hit.effect.resisted_with)} against DC {hit.dc.value}", cause)
    face = yield from d20_for(
        f"{target.name} resists {by}".strip(),
        key,
        main=main,
        adds=resistance(hit, target),
        about=about,
    )
    play.tell(result := Resisted(target, hit, Roll(face, resistance(hit, target)), cause))
    if result.band.success:
        return result
    if reroll := (yield from offer_reroll(play, key, hit.effect.resisted_with)):
        again = f"{target.name} rerolls against {by}" if by else f"{target.name} rerolls"
        face = yield from d20_for(again, key, about=about)
        play.tell(result := result._replace(roll=Roll(face, result.roll.modifiers, reroll)))
    if result.lands and (immunity := (yield from _narrow_immunity(play, target))):
        play.retract()
        play.tell(Spared(target, immunity))
        return None
    return result


def _with_mark(status: Status, new: Mark) -> Status:
    """One mark for each attacker's power. Stacking ranks add up, and the others are the latest."""
    same = next((m for m in status.marks if (m.source, m.by) == (new.source, new.by)), None)
    if same:
        new = new.but(
            rank=min(999, new.rank + same.rank) if "stack" in new.features else new.rank,
            conditions=(*same.conditions, *new.conditions),
            dinged=min(status.dinged, same.dinged + new.dinged),
        )
    return status.but(marks=[*(each for each in status.marks if each is not same), new]).losing()


def suffer(play: Progress, key: int, hit: Hit, steps: int, mark: Mark | None) -> None:
    """For a resistance that failed by that many Steps. With 0, it succeeded."""
    landed = lands(hit, play.get(key), steps) if steps else ()
    if hit.effect.harm and steps:
        play.change_status(key, lambda status: status.losing("entranced"))
    play.gain(key, landed)
    if mark and MARKING.intersection(mark.features):
        conditions = [each for each in landed if each != "dinged"]
        left = mark.but(conditions=conditions, dinged=landed.count("dinged"))
        play.change_status(key, partial(_with_mark, new=left))


def take_hit(
    play: Progress,
    key: int,
    hit: Hit,
    cause: str = "",
    mark: Mark | None = None,
    *,
    main: bool = False,
    by: str = "",
) -> Playing[Resisted | None]:
    """`mark` is what to note on them, if the hit has a feature that needs one.

    `by` names the attack, so that each die stays with its hit when several come at once.
    """
    result = yield from roll_to_resist(play, key, hit, cause, main=main, by=by)
    if result is None:
        return None
    suffer(play, key, hit, 0 if result.band.success else result.band.steps, mark)
    yield from _offer_steadying(play, key, result.lands)
    return result


def _offer_steadying(play: Progress, key: int, landed: Sequence[str]) -> Playing[None]:
    """An ally with Born Leader can end what has just landed."""
    target = play.get(key)
    for ally in play.scene.allies_of(target) if landed else ():
        for each in ally.effects_that("end-condition"):
            able = not ally.why_cannot_act and ally.status.shine >= each.effect.shine
            for condition in (e for e in each.effect.conditions if able and e in landed):
                label = f"{ally.name}: {each.source.name} ends {condition_names([condition])}"
                if (yield from play.ask(label, ally.key)):
                    play.change_status(
                        ally.key, partial(Status.more_shine, count=-each.effect.shine)
                    )
                    play.change_status(key, methodcaller("losing", condition))
                    play.tell(
                        Did(
                            ally,
                            each.source.name,
                            (target,),
                            f"Ends {condition_names([condition])}",
                        )
                    )
                    return


def hit_from_outside(play: Progress, action: Action) -> Playing[None]:
    """`option` is the id of an Edge with which they take it for someone else."""
    assert action.hit
    hit = action.hit._replace(reeling_goes_down=play.scene.rules.reeling_goes_down)
    if action.option:
        play.change_status(action.who, lambda status: status.using(action.option, per="turn"))
    yield from take_hit(play, action.who, hit, main=True)


def interposers(fighter: Fighter) -> list[ActivePlayEffect]:
    """The Edges with which they could take a hit for someone else now."""
    ready = [
        e for e in fighter.effects_that("interpose") if not fighter.status.times_used(e.source.ref)
    ]
    return [] if fighter.why_cannot_act else ready


def spread(play: Progress, key: int, mark: Mark) -> Playing[None]:
    hit = hit_from(mark, play.scene)
    yield from take_hit(
        play, key, hit, f"{play.get(key).catalog.name_of(mark.source)} spreads", mark
    )


def offer_spreading(play: Progress, toucher: int, touched: int) -> Playing[None]:
    """Whoever touches someone with a Spreading mark resists it, unless the table says otherwise."""
    found = play.scene.find(touched)
    for mark in found.status.marks if found else ():
        if "spread" in mark.features and mark.by != toucher and (mark.conditions or mark.dinged):
            label = f"{play.get(toucher).name} doesn't touch {play.get(touched).name}"
            if not (yield from play.ask(label, toucher)):
                yield from spread(play, toucher, mark)


def spread_by_hand(play: Progress, action: Action) -> Playing[None]:
    mark = play.get(int(action.option)).status.marks[action.at]
    for key in action.targets:
        yield from spread(play, key, mark)


def shed(play: Progress, key: int, mark: Mark) -> None:
    play.change_status(key, lambda status: status.losing(*mark.conditions))


def take_back(play: Progress, action: Action) -> None:
    holder = play.get(int(action.option))
    mark = holder.status.marks[action.at]
    who = play.get(action.who)
    play.tell(Did(who, f"Take back {who.catalog.name_of(mark.source)}", (holder,)))
    shed(play, holder.key, mark)


def try_to_shake_off(play: Progress, key: int) -> Playing[None]:
    """At the end of their turn, for each affliction that is Easy to Shake."""
    for mark in play.get(key).status.marks:
        if "shake-off" in mark.features and mark.conditions:
            fighter, hit = play.get(key), hit_from(mark, play.scene)
            check = plain_check(fighter, hit.effect.resisted_with, hit.dc.value)
            check = check._replace(
                name=f"{check.name}, to shake off {condition_names(mark.conditions)}"
            )
            if (yield from roll_check(play, key, check, main=False)).succeeded:
                shed(play, key, mark)


def hit_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    yield Offer(
        Action("take-hit", fighter.key),
        "Take a hit",
        "Take a hit",
        "Resist harm or an affliction",
        seldom=True,
    )
    for holder in scene.fighters:
        for at, mark in enumerate(holder.status.marks):
            if mark.by != fighter.key or not (mark.conditions or mark.dinged):
                continue
            name, action = (
                fighter.catalog.name_of(mark.source),
                Action("take-back", fighter.key, at, option=str(holder.key)),
            )
            if "undoable" in mark.features and mark.conditions:
                label = f"Release {holder.name}"
                yield Offer(action, label, label, f"Takes back {name}", ("free",))
            if "spread" in mark.features:
                label, about = f"{name} spreads from {holder.name}", "To whoever touches them"
                yield Offer(
                    action._replace(verb="spread"), label, label, about, needs=Needs(6), seldom=True
                )


def face_hazard(play: Progress, action: Action) -> Playing[None]:
    hazard = action.hazard
    assert hazard
    for key in action.targets:
        fighter, failed = play.get(key), True
        if hazard.check:
            check = plain_check(fighter, hazard.check, hazard.difficulty)
            failed = not (yield from roll_check(play, key, check)).succeeded
        left = [hazard.condition] if failed and hazard.condition else []
        left = [each for each in left if each not in fighter.cannot_be]
        play.tell(HazardResult(fighter, hazard, failed, tuple(left)))
        play.gain(key, left)
        if failed and hazard.harm:
            rank, finishing = Total.of("rank", hazard.rank), play.scene.rules.reeling_goes_down
            hit = Hit(Effect(harm=hazard.harm), rank, reeling_goes_down=finishing)
            yield from take_hit(play, key, hit, hazard.name)
