"""Using a power: whether it works, its switch, what it costs its user, and losing it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Literal

from keeper.brightline.build.building import flip_switch, switched_together
from keeper.brightline.build.numbers import has_effect
from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.model.effects import Effect, Feature
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Blocked, Timed
from keeper.brightline.play.actions import Action, Bar, Offer, Playing
from keeper.brightline.play.checks import Check, plain_check
from keeper.brightline.play.events import Did, Reliability
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.hits import take_hit
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.rolling import d20_for, roll_check
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.core.record import with_item
from keeper.core.total import Total

BLOCKED = {"nullified": "{} is Nullified.", "lost": "{} has been lost."}


def cannot_act(fighter: Fighter) -> Bar | None:
    return Bar(fighter.why_cannot_act) if fighter.why_cannot_act else None


def power_bar(fighter: Fighter, index: int) -> Bar | None:
    """Why that power can't be used or switched on."""
    sheet = fighter.sheet
    assert sheet
    power, source = sheet.built[index], sheet.sources[index]
    if not power.rank:
        return Bar(f"{power.name} has faded to nothing. A rest restores it.", can_overrule=False)
    if why := fighter.status.why_blocked(source.key):
        return Bar(BLOCKED[why].format(power.name), can_overrule=False)
    if source.loadout:
        pools = [each for each in sheet.sources if has_effect(each, "pool") and not each.loadout]
        if all(fighter.status.why_blocked(each.key) for each in pools):
            return Bar("There is no pool to pay for it.", can_overrule=False)
    for other in sheet.suites[source.suite].members if source.suite and not source.active else ():
        if other.power.active and "always-on" in other.features:
            return Bar(f"{other.name} is Always On, and shares its suite.")
    return cannot_act(fighter)


def fields_on(fighter: Fighter, index: int | None) -> list[Check]:
    """The checks that Dampen calls for before that power, or a stat block's attack, can work."""
    if not fighter.status.timed or (
        index is not None and "inborn" in fighter.power(index).features
    ):
        return []
    checks = (
        (t, plain_check(fighter, t.defence or "nerve", t.amount))
        for t in fighter.status.given("field")
    )
    return [
        c._replace(name=f"{c.name}, against {fighter.catalog.name_of(t.source)}") for t, c in checks
    ]


def works(play: Progress, who: int, name: str, fails_on: int, index: int | None) -> Playing[bool]:
    """Unreliable comes first. If it fails, nothing at all changes."""
    if fails_on:
        face = yield from d20_for("Unreliable", who, main=False, decides=True)
        play.tell(Reliability(play.get(who), name, face, fails_on))
        if face <= fails_on:
            return False
    for check in fields_on(play.get(who), index):
        if not (yield from roll_check(play, who, check, main=False)).succeeded:
            play.tell(Did(play.get(who), name, result="It fails this turn"))
            yield from backfire(play, play.get(who), index)
            return False
    return True


def backfires(
    user: Fighter, index: int | None, rules: HouseRules, *, nullified: bool = False
) -> Iterator[tuple[Hit, str]]:
    """Backlash and Price: the hits that a failure turns on its user, each with its cause."""
    if index is None:
        return
    power = user.power(index)
    own = power.rule.attack
    effects: dict[Feature, Effect | None] = {
        "hit-on-failure": own if own and own.harm else Effect(harm="energy"),
        "resist-on-failure": None if nullified else own,
    }
    for feature, effect in effects.items():
        if effect and feature in power.features:
            rank = Total.of("rank", power.rank)
            hit = Hit(effect, rank, reeling_goes_down=rules.reeling_goes_down)
            yield hit, user.catalog.name_of(power.source_of(feature))


def backfire(
    play: Progress, user: Fighter, index: int | None, *, nullified: bool = False
) -> Playing[None]:
    """`user` is as they were before the use, so Fading hasn't bitten yet."""
    for hit, cause in backfires(user, index, play.scene.rules, nullified=nullified):
        yield from take_hit(play, user.key, hit, cause)


def can_backfire(power: BuiltPower) -> bool:
    return bool(power.features & {"hit-on-failure", "resist-on-failure"})


def _bitten(hero: Hero, index: int) -> Hero:
    """Tiring, Exposing and Fading. The Rattled that Tiring brings switches nothing off."""
    power, status = built(hero.powers[index], hero.catalog), hero.status
    for _, ref, rule in power.modifiers:
        if rule.leaves:
            status = status.with_timed(
                Timed(source=ref, until=rule.leaves.until, condition=rule.leaves.condition)
            )
    fades = any(each.rule.fades for each in power.modifiers)
    faded = power.power.but(faded=min(power.power.rank, power.power.faded + fades))
    return hero.but(powers=with_item(hero.powers, index, faded), status=status)


def _started_by(fighter: Fighter, index: int) -> list[int]:
    """That power, and whatever lasting ones come on with it."""
    assert fighter.sheet
    together = switched_together(fighter.sheet.hero, index, True)
    return [index, *(at for at in together[1:] if fighter.power(at).rule.duration != "instant")]


def start_using(play: Progress, who: int, index: int) -> Playing[bool]:
    """Whether it worked. If it did, it is on and its Limits have bitten."""
    fighter = play.get(who)
    started = _started_by(fighter, index)
    fails_on = max(fighter.power(at).fails_on for at in started)
    if not (yield from works(play, who, fighter.power(index).name, fails_on, index)):
        return False
    play.change_hero(who, lambda hero: reduce(_bitten, started, flip_switch(hero, index, True)))
    return True


def switch_on(play: Progress, action: Action) -> Playing[None]:
    """Choosing an instant member of a suite only readies it. Anything else is a use."""
    fighter, index = play.get(action.who), action.at
    lasting = [
        at for at in _started_by(fighter, index) if fighter.power(at).rule.duration != "instant"
    ]
    if fighter.power(index).rule.duration != "instant":
        yield from start_using(play, action.who, index)
    elif not lasting or (yield from start_using(play, action.who, lasting[0])):
        play.change_hero(action.who, lambda hero: flip_switch(hero, index, True))


def switch_off(play: Progress, action: Action) -> None:
    play.change_hero(action.who, lambda hero: flip_switch(hero, action.at, False))


def one_device(fighter: Fighter, index: int) -> list[str]:
    """The Gadgets of one form or suite are one thing, and are lost together."""
    sheet = fighter.sheet
    assert sheet
    own = sheet.built[index].power
    return [
        source.key
        for each, source in zip(sheet.built, sheet.sources, strict=False)
        if "gadget" in each.features
        and (
            source.index == index
            or (own.form_key and each.power.form_key == own.form_key)
            or (own.suite and each.power.suite_key == own.suite_key)
        )
    ]


def block(
    play: Progress, key: int, powers: Sequence[str], why: Literal["nullified", "lost"]
) -> None:
    status = play.get(key).status
    blocked = [each for each in status.blocked if each.power not in powers]
    blocked += [Blocked(power=each, why=why) for each in powers]
    play.change_status(key, lambda _: status.but(blocked=blocked))


def nullify(play: Progress, key: int, power: str) -> Playing[None]:
    owner = play.get(key)
    block(play, key, [power], "nullified")
    for source in owner.sheet.sources if owner.sheet else ():
        if source.key == power:
            yield from backfire(play, owner, source.index, nullified=True)


def nullified_by_hand(play: Progress, action: Action) -> Playing[None]:
    sheet = play.get(action.who).sheet
    assert sheet
    yield from nullify(play, action.who, sheet.sources[action.at].key)


def lose(play: Progress, action: Action) -> None:
    block(play, action.who, one_device(play.get(action.who), action.at), "lost")


def recover(play: Progress, action: Action) -> None:
    fighter, keys = play.get(action.who), [str(action.subject)]
    if fighter.sheet and fighter.status.why_blocked(keys[0]) == "lost":
        keys += one_device(fighter, [each.key for each in fighter.sheet.sources].index(keys[0]))
    left = [each for each in fighter.status.blocked if each.power not in keys]
    play.change_status(action.who, lambda status: status.but(blocked=left))


def _recovery_offers(fighter: Fighter) -> Iterator[Offer]:
    named = (
        {each.key: (each.name, each.index) for each in fighter.sheet.sources}
        if fighter.sheet
        else {e.key: (e.name, None) for e in fighter.attacks}
    )
    for each in (each for each in fighter.status.blocked if each.power in named):
        (name, index), action = named[each.power], Action("recover", fighter.key, each.power)
        if each.why == "lost":
            yield Offer(action, "Get it back", f"Get {name} back", power=index)
        else:
            about = "It takes the whole turn"
            yield Offer(
                action,
                "Restart",
                f"Restart {name}",
                about,
                ("move", "standard"),
                cannot_act(fighter),
                power=index,
            )


def switch_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    yield from _recovery_offers(fighter)
    sheet, key = fighter.sheet, fighter.key
    for index, power in enumerate(sheet.built) if sheet else ():
        assert sheet
        source = sheet.sources[index]
        if fighter.status.why_blocked(source.key):
            continue
        name = (
            sheet.forms[power.power.form_key].name
            if power.power.form_key and not power.power.suite
            else power.name
        )
        if source.active and power.has_switch:
            yield Offer(Action("switch-off", key, index), "Off", f"Switch {name} off", power=index)
        elif not source.active:
            cost = () if power.rule.duration == "instant" else power.actions
            yield Offer(
                Action("switch-on", key, index),
                "On",
                f"Switch {name} on",
                "",
                cost,
                power_bar(fighter, index),
                power=index,
            )
        if "gadget" in power.features:
            about = "It is taken, broken or stolen"
            yield Offer(
                Action("lose", key, index),
                "Lose it",
                f"Lose {name}",
                about,
                power=index,
                seldom=True,
            )
        if "inborn" not in power.features:
            about = "Someone has shut it down"
            yield Offer(
                Action("nullified", key, index),
                "Nullified",
                f"{power.name} is Nullified",
                about,
                power=index,
                seldom=True,
            )
