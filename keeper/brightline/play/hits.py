"""Taking a hit: resisting it, what lands, and the mark that it leaves."""

from functools import partial

from keeper.brightline.model.effects import Feature
from keeper.brightline.model.status import MOST_RANK, Mark, Status, StoredHit
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play import compelled, transform
from keeper.brightline.play.causes import unmarked_conditions, without_conditions_of
from keeper.brightline.play.checks import Roll, band_of, plain_check
from keeper.brightline.play.effect_rules import born_leader, immunity
from keeper.brightline.play.events import Resisted, Spared
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit, lands, resistance, rung
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import offer_reroll, roll_again, roll_check
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask
from keeper.core.total import Total
from keeper.core.words import dotted

# A hit with any of these leaves a mark.
MARKING: frozenset[Feature] = frozenset({"stack", "spread", "lasting", "undoable", "shake-off"})


def hit_from(stored: StoredHit, scene: Scene) -> Hit:
    """Return a stored hit as one that can be resisted now."""
    return Hit(
        stored.effect,
        Total.of("rank", stored.rank),
        piercing=stored.piercing,
        reeling_goes_down=scene.rules.reeling_goes_down,
        features=frozenset(stored.features),
    )


def _resistance_event(target: Fighter, hit: Hit, roll: Roll, cause: str) -> Resisted:
    """Return the event for a roll to resist a hit, with the conditions that would land."""
    band = band_of(roll.total.value, hit.dc.value)
    if band.success:
        return Resisted(target.participant, hit, roll, lands=(), cannot_be=(), cause=cause)
    landed = lands(hit, target, band.steps)
    dropped = tuple(each for each in rung(hit, target, band.steps) if each not in landed)
    return Resisted(target.participant, hit, roll, lands=landed, cannot_be=dropped, cause=cause)


def _roll_to_resist(
    play: Progress, target: Fighter, hit: Hit, cause: str, *, main: bool, mark: Mark | None, by: str
) -> Playing[Resisted | None]:
    """Roll and return the resistance, or None if they are immune. Nothing lands yet.

    A failure brings the offer of a reroll, and then of an Immunity to that one danger.
    """
    if protection := immunity.immunity_to(hit, target):
        play.tell(Spared(target.participant, protection))
        return None
    about = dotted(f"{name_of(hit.effect.resisted_with)} against DC {hit.dc.value}", cause)
    modifiers = resistance(hit, target)
    ask = Ask(f"{target.name} resists {by}".strip(), main=main, adds=modifiers.value, about=about)
    # Each die must stay with its attack when a reroll turns an earlier miss into a hit.
    subject = (mark.by, mark.source) if mark and by else ()
    die = yield from play.roll("resistance", target.key, ask, subject)
    result = _resistance_event(target, hit, Roll(die.face, modifiers), cause)
    play.tell(result)
    if result.band.success:
        return result
    if reroll := (yield from offer_reroll(play, target.key, hit.effect.resisted_with)):
        label = f"{target.name} rerolls against {by}" if by else f"{target.name} rerolls"
        ask = Ask(label, adds=ask.adds, about=about)
        face = yield from roll_again(play, target.key, die, ask, reroll)
        result = _resistance_event(target, hit, Roll(face, modifiers, reroll), cause)
        play.tell(result)
    if result.lands and (protection := (yield from immunity.offer_narrow_immunity(play, target))):
        play.retract()
        play.tell(Spared(target.participant, protection))
        return None
    return result


def _with_mark(status: Status, new: Mark, before: Status) -> Status:
    """Return the status with one mark for that attacker's power. Stacking ranks add up.

    `before` is the status from before the hit's conditions landed.
    """
    same = next((m for m in before.marks if (m.source, m.by) == (new.source, new.by)), None)
    if same:
        new = new.but(
            rank=min(MOST_RANK, new.rank + same.rank) if "stack" in new.features else new.rank,
            conditions=(*same.conditions, *new.conditions),
            dinged=min(status.dinged, same.dinged + new.dinged),
        )
    others = [each for each in before.marks if each is not same]
    new = new.but(also_held=()).sharing(unmarked_conditions(before))
    return status.but(marks=[*others, new]).losing()


def suffer(play: Progress, key: int, hit: Hit, steps: int, mark: Mark | None) -> None:
    """Apply a hit whose resistance failed by that many Steps. With 0, it was resisted.

    Harm that gets through ends Entranced. `mark` is left if it has a feature that needs one.
    """
    landed = lands(hit, play.get(key), steps) if steps else ()
    if hit.is_harm and steps:
        play.change_status(key, lambda status: status.losing("entranced"))
    before = play.get(key).status
    play.gain(key, landed)
    transform.note_last_rung(play, key, hit.effect, landed)
    if mark and MARKING.intersection(mark.features):
        conditions = [each for each in landed if each != "dinged"]
        left = mark.but(conditions=conditions, dinged=landed.count("dinged"))
        play.change_status(key, partial(_with_mark, new=left, before=before))
    elif mark:
        compelled.note_cause(play, key, landed, mark.by)


def take_hit(
    play: Progress,
    key: int,
    hit: Hit,
    cause: str = "",
    *,
    mark: Mark | None = None,
    main: bool = False,
    by: str = "",
) -> Playing[Resisted | None]:
    """Have a fighter resist a hit, and apply what lands. Return None if they are immune.

    `mark` is noted on them if the hit has a feature that needs one. `by` names the attack.
    `cause` says why they resist when it is no fresh attack, and `main` that this is the action's
    main roll. Their allies are then offered Born Leader.
    """
    result = yield from _roll_to_resist(
        play, play.get(key), hit, cause, main=main, mark=mark, by=by
    )
    if result is None:
        return None
    suffer(play, key, hit, 0 if result.band.success else result.band.steps, mark)
    if result.lands:
        yield from born_leader.offer_after_hit(play, key, result.lands)
    return result


def catch_spreading(play: Progress, key: int, mark: Mark) -> Playing[None]:
    """Have a fighter resist a Spreading hit that someone else bears."""
    cause = f"{play.get(key).catalog.name_of(mark.source)} spreads"
    yield from take_hit(play, key, hit_from(mark, play.scene), cause, mark=mark)


def touch(play: Progress, toucher: int, touched: int) -> Playing[None]:
    """Pass on the Spreading hits that `touched` bears, unless the table says there is no touch.

    `toucher` must resist each one that isn't their own.
    """
    bearer = play.scene.find(touched)
    if bearer is None:
        return
    for mark in bearer.status.marks:
        if "spread" in mark.features and mark.by != toucher and mark.has_landed:
            label = f"{play.get(toucher).name} doesn't touch {bearer.name}"
            if not (yield from play.ask("avoid-touch", toucher, label, (touched,))):
                yield from catch_spreading(play, toucher, mark)


def end_conditions_of(play: Progress, key: int, mark: Mark) -> None:
    """End the conditions that a mark left on that fighter, unless they have another cause too."""
    play.change_status(key, partial(without_conditions_of, mark=mark))


def try_to_shake_off(play: Progress, key: int) -> Playing[None]:
    """Roll to end each affliction on that fighter which is Easy to Shake.

    The defence is rolled as it would be without the conditions that the affliction left.
    """
    for mark in play.get(key).status.marks:
        if "shake-off" in mark.features and mark.conditions:
            hit = hit_from(mark, play.scene)
            bearer = play.get(key)
            freed = bearer.with_status(without_conditions_of(bearer.status, mark))
            check = plain_check(freed, hit.effect.resisted_with, hit.dc.value)
            name = f"{check.name}, to shake off {condition_names(mark.conditions)}"
            result = yield from roll_check(play, key, check._replace(name=name), main=False)
            if result.succeeded:
                end_conditions_of(play, key, mark)
