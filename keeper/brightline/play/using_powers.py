"""What any use of a power goes through: Unreliable, its switch, Tiring, Exposing and Fading."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.build.switches import flip_switch, started_between
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status, Timed
from keeper.brightline.play.backlash import backfire
from keeper.brightline.play.blocking import blocked_obstacle, unblocked_powers
from keeper.brightline.play.effect_rules import dampen, variable
from keeper.brightline.play.events import ActionTaken, Reliability
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, cannot_act, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import roll_check
from keeper.core.dice import Ask
from keeper.core.record import with_item


def _always_on_obstacle(fighter: Fighter, index: int) -> Obstacle | None:
    """Return an obstacle if switching to that power would switch off one that is Always On."""
    source = fighter.sources[index]
    if fighter.sheet and source.suite and not source.active:
        for other in fighter.sheet.suites[source.suite].members:
            if other.power.active and "always-on" in other.features:
                return Obstacle(f"{other.name} is Always On, and shares its suite.")
    return None


def _lost_form_obstacle(fighter: Fighter, index: int) -> Obstacle | None:
    """Return an obstacle if that power's form is off, and one of its Gadgets has been lost."""
    power = fighter.power(index).power
    if not (fighter.sheet and power.form_key) or power.paid_by == "pool":
        return None
    form = fighter.sheet.forms[power.form_key]
    if fighter.sheet.is_lost(form):
        return Obstacle(f"{form.name} has been lost.")
    return None


def power_obstacle(fighter: Fighter, index: int) -> Obstacle | None:
    """Return why that power can't be used or switched on, if it can't.

    It may be faded, Nullified, lost, without its pool, or in a suite with an Always On power. Or
    its user may be unable to act.
    """
    power = fighter.power(index)
    source = fighter.sources[index]
    if not power.rested_rank:
        return impossible(f"The caps leave no room for {power.name}.")
    if not power.rank:
        return impossible(f"{power.name} has faded to nothing. A rest restores it.")
    return (
        blocked_obstacle(fighter, source.key, power.name)
        or variable.loadout_obstacle(fighter, source)
        or _lost_form_obstacle(fighter, index)
        or _always_on_obstacle(fighter, index)
        or cannot_act(fighter)
    )


def roll_to_work(
    play: Progress,
    who: int,
    name: str,
    fails_on: int,
    index: int | None,
    *,
    attack: Attack | None = None,
) -> Playing[bool]:
    """Roll for Unreliable and then against Dampen, and return whether the power works.

    For a stat block, `index` is None and `attack` is given. If that doesn't say what it is, the
    GM can rule that it is no power.
    A die of `fails_on` or less fails. Failing against Dampen also makes the power backfire.
    """
    if fails_on:
        about = f"{name} works on {fails_on + 1} or more"
        ask = Ask("Unreliable", main=False, before_main=True, about=about)
        die = yield from play.roll("unreliable", who, ask)
        play.tell(Reliability(play.get(who).participant, name, die.face, fails_on))
        if die.face <= fails_on:
            return False
    for check in dampen.checks_required(play.get(who), index, attack):
        if not (yield from roll_check(play, who, check, main=False)).succeeded:
            is_unsaid = attack is not None and attack.source is None
            if is_unsaid and (yield from play.ask("not-a-power", who, f"{name} isn't a power")):
                return True
            user = play.get(who).participant
            story = f"{user.name} tries {name}, but it fails this turn"
            play.tell(ActionTaken(user, name, story=story))
            yield from backfire(play, play.get(who), index)
            return False
    return True


def with_conditions_left_by(power: BuiltPower, status: Status) -> Status:
    """Return a user's status with what that power's Tiring and Exposing leave them."""
    for _, ref, rule in power.modifiers:
        if rule.leaves:
            status = status.with_timed(
                Timed(source=ref, until=rule.leaves.until, condition=rule.leaves.condition)
            )
    return status


def _with_limits_applied(hero: Hero, index: int) -> Hero:
    """Return the hero after Tiring, Exposing and Fading. Tiring's Rattled switches nothing off."""
    power = built(hero.powers[index], hero.catalog)
    status = with_conditions_left_by(power, hero.status)
    fades = any(each.rule.fades for each in power.modifiers)
    faded = power.power.but(faded=min(power.power.rank, power.power.faded + fades))
    return hero.but(powers=with_item(hero.powers, index, faded), status=status)


def lasting_starters(fighter: Fighter, after: Hero) -> list[int]:
    """Return the places of the unblocked powers, not instant, that have come on in `after`."""
    assert fighter.sheet
    usable = unblocked_powers(fighter)
    started = started_between(fighter.sheet.hero, after)
    return [at for at in started if at in usable and fighter.power(at).rule.duration != "instant"]


def start_together(
    play: Progress, who: int, started: Sequence[int], switch_on: Callable[[Hero], Hero]
) -> Playing[bool]:
    """Roll once for the powers at those places, and return whether they work.

    If they do, edit the hero with `switch_on`, and apply each power's Limits.
    """
    fighter = play.get(who)
    fails_on = max(fighter.power(at).fails_on for at in started)
    if not (
        yield from roll_to_work(play, who, fighter.power(started[0]).name, fails_on, started[0])
    ):
        return False
    play.change_hero(who, lambda hero: reduce(_with_limits_applied, started, switch_on(hero)))
    return True


def start_using(play: Progress, who: int, index: int) -> Playing[bool]:
    """Try to use a power, and return whether it works. If so, switch it on and apply its Limits."""
    fighter = play.get(who)
    assert fighter.sheet
    switch_on = partial(flip_switch, index=index, active=True)
    started = [index]
    if fighter.power(index).power.form_key:
        lasting = lasting_starters(fighter, switch_on(fighter.sheet.hero))
        started += [at for at in lasting if at != index]
    return (yield from start_together(play, who, started, switch_on))


def device_name(fighter: Fighter, index: int) -> str:
    """Return the name of what is lost with a Gadget, which is its form if it is part of one."""
    assert fighter.sheet
    power = fighter.power(index)
    if power.power.form_key:
        return fighter.sheet.forms[power.power.form_key].name
    return power.name
