"""An attack, from the first die to what it leaves waiting."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import Blow, FollowUp, Mark, Status, Timed
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play.actions import Action, Aim, Bar, Needs, Offer, Playing
from keeper.brightline.play.aiming import (
    aimed,
    effects_on_offer,
    facing,
    forked,
    hit_made,
    most_targets,
    needed,
    opening_bonuses,
)
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.events import Attacked, Did, Spared, Swing
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hits import hit_from, interposers, offer_spreading, take_hit
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.rolling import d20_for, offer_reroll
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.switches import (
    BLOCKED,
    backfire,
    can_backfire,
    cannot_act,
    power_bar,
    start_using,
    works,
)
from keeper.core.total import Total
from keeper.core.words import id_of, listed

MOST_TAKEDOWNS_OFFERED = 4
_FOLLOW_UPS: tuple[Literal["resist-again", "linger"], ...] = ("resist-again", "linger")


def attack_bar(fighter: Fighter, attack: Attack) -> Bar | None:
    if attack.power is not None:
        return power_bar(fighter, attack.power)
    if why := fighter.status.why_blocked(attack.key):
        return Bar(BLOCKED[why].format(attack.name), can_overrule=False)
    return cannot_act(fighter)


def attack_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    for at, attack in enumerate(fighter.attacks):
        cost = ("standard",) if attack.power is None else fighter.power(attack.power).actions
        needs = Needs(most_targets(attack), number=name_of(attack.against) if attack.bonus else "")
        action = Action("attack", fighter.key, at)
        yield Offer(
            action,
            "Attack",
            attack.name,
            "",
            cost,
            attack_bar(fighter, attack),
            needs,
            attack.power,
        )


def attack_obstacle(scene: Scene, action: Action) -> Bar | None:
    attacker = scene.get(action.who)
    attack = attacker.attacks[action.at]
    if (
        len(action.targets) == 2
        and attack.targets == 1
        and aimed(scene, attacker, attack, action.aim).rank.value < 2
    ):
        return Bar("It needs two ranks to be split.", can_overrule=False)
    if condition := attack.target_must_be:
        for target in map(scene.get, action.targets):
            held = target.conditions.get(condition)
            if held is None or (held.timed and held.timed.by not in (None, action.who)):
                name = condition_names([condition])
                return Bar(f"It works only on someone whom {attacker.name} has {name}.")
    return None


def _swings(
    scene: Scene,
    who: Fighter,
    pairs: Sequence[tuple[Attack, Fighter | None]],
    against: int | None,
    roll: Roll | None,
) -> tuple[Swing, ...]:
    """One die serves every target, but what is added to it can differ."""
    swings = []
    for attack, target in pairs:
        to_beat = None if against is None else 10 + against
        if target:
            attack, target = facing(who, attack, target)
            to_beat = needed(attack, target)
        own = roll._replace(modifiers=attack.bonus) if roll and attack.bonus else None
        swings.append(Swing(target, own, to_beat, hit_made(attack, own, to_beat, scene.rules)))
    return tuple(swings)


def _roll_to_hit(
    play: Progress,
    who: Fighter,
    pairs: Sequence[tuple[Attack, Fighter | None]],
    against: int | None,
) -> Playing[tuple[Swing, ...]]:
    attack = pairs[0][0]
    roll = None
    if attack.bonus:
        target = pairs[0][1]
        adds = (facing(who, attack, target)[0] if target else attack).bonus
        label = f"{attack.name} to hit" if play.scene.lone else f"{who.name}: {attack.name} to hit"
        names = listed(each.name for _, each in pairs if each)
        about = (
            f"Against {names}'s {name_of(attack.against)}"
            if names
            else f"Against {name_of(attack.against)}"
        )
        roll = Roll(
            (yield from d20_for(label, who.key, adds=adds, about=about, decides=True)), attack.bonus
        )
    swings = _swings(play.scene, who, pairs, against, roll)
    play.tell(Attacked(who, attack, swings))
    sure = any(each.hit and each.needed is not None for each in swings)
    if (
        roll
        and roll.face != 20
        and not sure
        and (reroll := (yield from offer_reroll(play, who.key, None)))
    ):
        roll = Roll(
            (yield from d20_for(f"{who.name} rerolls {attack.name}", who.key, decides=True)),
            roll.modifiers,
            reroll,
        )
        swings = _swings(play.scene, who, pairs, against, roll)
        play.tell(Attacked(who, attack, swings))
    return swings


def _who_takes_it(
    play: Progress, attacker: Fighter, target: Fighter, caught: Collection[int]
) -> Playing[int]:
    """The target, or an ally who Interposes."""
    for ally in play.scene.allies_of(target):
        for each in interposers(ally) if ally.key not in (attacker.key, *caught) else ():
            if (
                yield from play.ask(
                    f"{ally.name}: {each.source.name} for {target.name}", ally.key, ahead=True
                )
            ):
                play.change_status(
                    ally.key, partial(Status.using, source=each.source.ref, per="turn")
                )
                play.tell(Did(ally, each.source.name, (target,), "Takes the hit"))
                return ally.key
    return target.key


def _blow(who: Fighter, attack: Attack) -> Blow:
    source = (
        attack.key or id_of(attack.name)
        if attack.power is None
        else who.power(attack.power).power.power
    )
    rank = max(-999, min(999, attack.rank.value))
    return Blow(
        source=source,
        effect=attack.effect,
        rank=rank,
        piercing=attack.piercing,
        features=sorted(attack.features),
    )


def mark_of(who: Fighter, attack: Attack) -> Mark:
    return Mark(**dict(_blow(who, attack)), by=who.key)


def _leave_waiting(
    play: Progress,
    who: Fighter,
    attack: Attack,
    does: Literal["attack-again", "resist-again", "linger"],
    target: int | None,
) -> None:
    if attack.power is None or does not in attack.features:
        return
    power = who.power(attack.power)
    if does != "linger" or power.rule.duration == "instant":
        waiting = FollowUp(
            source=power.source_of(does),
            does=does,
            power=attack.key,
            blow=_blow(who, attack),
            target=target,
        )
        play.change_status(
            who.key, lambda status: status.but(follow_ups=(*status.follow_ups, waiting))
        )


def _land(
    play: Progress, who: Fighter, attack: Attack, swing: Swing, caught: Collection[int]
) -> Playing[bool]:
    """Whether it got through to them."""
    assert swing.target
    assert swing.hit
    key = yield from _who_takes_it(play, who, swing.target, caught)
    mark, by = mark_of(who, attack), f"{who.name}'s {attack.name}"
    if (result := (yield from take_hit(play, key, swing.hit, mark=mark, by=by))) is None:
        return False
    if attack.also_leaves and attack.also_leaves not in play.get(key).cannot_be:
        left = condition_names([attack.also_leaves])
        play.tell(Did(play.get(key), attack.name, result=left, tells_of=(who,)))
        play.gain(key, [attack.also_leaves])
    for does in _FOLLOW_UPS:
        _leave_waiting(play, who, attack, does, key)
    if attack.range == "close":
        yield from offer_spreading(play, who.key, key)
    return not result.band.success


def _next_mook(play: Progress, who: Fighter, fallen: Fighter) -> Playing[int | None]:
    """Takedown. A lone sheet doesn't know who else is there, so it offers another of the same."""
    for each in who.effects_that("takedown")[:1]:
        mooks = [
            e
            for e in play.scene.fighters
            if e.is_mook and e.side == fallen.side and "down" not in e.conditions
        ]
        for mook in [e for e in mooks if e.key != who.key][:MOST_TAKEDOWNS_OFFERED]:
            if (yield from play.ask(f"{each.source.name}: attack {mook.name}", who.key)):
                return mook.key
        label = f"{each.source.name}: attack another {fallen.character.name}"
        if play.scene.lone and (yield from play.ask(label, who.key)):
            another = replace(fallen, name=play.scene.free_name(fallen.character.name), harm=None)
            play.scene, key = play.scene.joined_by(another)
            return key
    return None


def strike(
    play: Progress,
    who: Fighter,
    attacks: Sequence[Attack],
    keys: Sequence[int],
    against: int | None = None,
    *,
    seeks: bool = True,
) -> Playing[bool | None]:
    """The roll and its hits, with no cost. Whether it failed: None if only the GM knows."""
    targets: list[Fighter | None] = [*map(play.get, keys)]
    pairs = list(zip(attacks, targets or [None], strict=True))
    swings = yield from _roll_to_hit(play, who, pairs, against)
    play.end_timed(
        lambda holder, t: t.gives == "opening" and t.by == who.key and holder.key in keys
    )
    through = []
    for (attack, _), swing in zip(pairs, swings, strict=True):
        key = swing.target.key if swing.target else None
        if swing.hit is None and seeks:
            _leave_waiting(play, who, attack, "attack-again", key)
        elif swing.hit and swing.target and play.scene.find(key):
            through.append((yield from _land(play, who, attack, swing, keys)))
        elif swing.hit and not swing.target:
            for does in _FOLLOW_UPS:
                _leave_waiting(play, who, attack, does, None)
    now = ((before, play.scene.find(before.key)) for _, before in pairs if before)
    for fallen in [
        was
        for was, e in now
        if e and e.is_mook and e.side and "down" in e.conditions.keys() - was.conditions
    ][:1]:
        if (
            not play.get(who.key).why_cannot_act
            and (key := (yield from _next_mook(play, who, fallen))) is not None
        ):
            yield from strike(play, who, attacks[:1], [key], seeks=False)
    if attacks[0].bonus is None:
        return not any(through) if keys else None
    if not any(each.hit for each in swings):
        return True
    return (
        False
        if swings[0].needed is not None or (swings[0].roll and swings[0].roll.face == 20)
        else None
    )


def _spend_aim(status: Status, scene: Scene, who: Fighter, attack: Attack, aim: Aim) -> Status:
    # The first attack has been made, whether or not it had a roll to take the bonus.
    for each in opening_bonuses(scene, who):
        status = status.using(each.source.ref)
    for each in effects_on_offer(who, attack):
        amount = min(20, each.size, dict(aim.taken).get(each.at, 0))
        if each.effect.does == "trade-defence-for-attack" and amount:
            status = status.with_timed(
                Timed(source=each.source.ref, until="next-turn", lowers_defences=amount)
            )
    return status.without_timed(lambda t: t.gives == "check-or-attack") if attack.bonus else status


def make_attack(play: Progress, action: Action) -> Playing[None]:
    who = play.get(action.who)
    attack = aimed(play.scene, who, who.attacks[action.at], action.aim)
    if attack.power is not None:
        worked = yield from start_using(play, who.key, attack.power)
    else:
        worked = not attack.key or (
            yield from works(play, who.key, attack.name, attack.fails_on, None)
        )
    if not worked:
        return
    play.change_status(
        who.key, partial(_spend_aim, scene=play.scene, who=who, attack=attack, aim=action.aim)
    )
    keys = [key for key in action.targets if play.scene.find(key)]
    for ally in play.scene.allies_of(who) if "spare-allies" in attack.features else ():
        if ally.key in keys and not (yield from play.ask(f"Don't spare {ally.name}", who.key)):
            play.tell(
                Spared(
                    ally,
                    who.catalog.name_of(who.power(attack.power or 0).source_of("spare-allies")),
                )
            )
            keys.remove(ally.key)
    if action.targets and not keys:
        return
    failed = yield from strike(
        play, who, forked(attack, len(keys) or 1, action.aim), keys, action.number
    )
    if attack.power is not None and failed is None:
        hangs_on_it = can_backfire(who.power(attack.power)) or "attack-again" in attack.features
        if failed := hangs_on_it and (yield from play.ask("The GM says that it failed", who.key)):
            _leave_waiting(play, who, attack, "attack-again", None)
    if failed:
        yield from backfire(play, who, attack.power)


def follow_up(play: Progress, key: int, waiting: FollowUp) -> Playing[None]:
    who, target = play.get(key), play.scene.find(waiting.target)
    name, blow = who.catalog.name_of(waiting.source), waiting.blow
    if waiting.target is not None and (target is None or "down" in target.conditions):
        return
    if waiting.does == "attack-again":
        for attack in (each for each in who.attacks if each.key == waiting.power):
            again = attack._replace(
                name=f"{attack.name} ({name})", rank=Total.of("rank", blow.rank)
            )
            yield from strike(play, who, [again], [target.key] if target else [], seeks=False)
    elif target:
        yield from take_hit(play, target.key, hit_from(blow, play.scene), name)
    else:
        play.tell(
            Did(
                who,
                name,
                result=f"The target resists again, at DC {hit_from(blow, play.scene).dc.value}",
            )
        )
