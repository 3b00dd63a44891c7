"""Rolling an attack and landing its hits. `follow_ups.py` plays the second hits that it notes."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import MOST_RANK, FollowUp, Mark, Status, StoredHit
from keeper.brightline.model.traits import condition_names, name_of, needed_to_hit
from keeper.brightline.play.aiming import (
    aimed,
    edges_taken,
    facing,
    for_another_attack,
    hit_made,
    needed,
)
from keeper.brightline.play.attack_options import AttackOptions
from keeper.brightline.play.checks import Roll
from keeper.brightline.play.effect_rules import interpose, strike_first, takedown
from keeper.brightline.play.events import ActionTaken, Attacked, AttackResult
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.hits import take_hit, touch
from keeper.brightline.play.nearness import reach_of_attack
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import offer_reroll, roll_again
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask
from keeper.core.words import id_of, listed

_AFTER_A_HIT: tuple[Literal["resist-again", "linger"], ...] = ("resist-again", "linger")

# Each target, with the attack that is aimed at them. An attack at nobody has one pair.
Pairs = Sequence[tuple[Attack, Fighter | None]]


def _paid_for(status: Status, who: Fighter, attack: Attack, options: AttackOptions) -> Status:
    """Return the attacker's status once they have paid for their Edges and used up any aid."""
    for active, edge, amount in edges_taken(who, attack, options):
        status = edge.pay(status, active, amount)
    return status.without_timed(lambda t: t.gives == "check-or-attack")


def aim_and_pay(
    play: Progress, key: int, attack: Attack, options: AttackOptions
) -> tuple[Attack, Attack]:
    """Aim a fighter's attack, pay for its trades and spend its one-off bonuses.

    Return it as aimed, and then as a further attack would be, without those bonuses.
    """
    who = play.get(key)
    first = aimed(play.scene, who, attack, options)
    strike_first.use_up(play, who)
    play.change_status(key, partial(_paid_for, who=who, attack=attack, options=options))
    further = aimed(play.scene, play.get(key), attack, for_another_attack(who, attack, options))
    return first, further


def _results_of(
    scene: Scene, who: Fighter, pairs: Pairs, their_defence: int | None, roll: Roll | None
) -> tuple[AttackResult, ...]:
    """Return how one die goes against each target. What is added to it can differ."""
    results = []
    for attack, target in pairs:
        to_beat = None if their_defence is None else needed_to_hit(their_defence)
        if target:
            attack, target = facing(who, attack, target)
            to_beat = needed(attack, target)
        own = roll._replace(modifiers=attack.bonus) if roll and attack.bonus else None
        hit = hit_made(attack, own, to_beat, scene.rules)
        results.append(AttackResult(target.participant if target else None, own, to_beat, hit))
    return tuple(results)


def _attack_die(scene: Scene, who: Fighter, pairs: Pairs) -> Ask:
    """Return the request for an attack's die, with what is added against its first target."""
    attack, target = pairs[0]
    bonus = facing(who, attack, target)[0].bonus if target else attack.bonus
    label = f"{attack.name} to hit" if scene.lone else f"{who.name}: {attack.name} to hit"
    names = listed(each.name for _, each in pairs if each)
    defence = name_of(attack.against)
    about = f"Against {names}'s {defence}" if names else f"Against {defence}"
    return Ask(label, adds=bonus.value if bonus else None, about=about)


def _roll_to_hit(
    play: Progress, who: Fighter, pairs: Pairs, their_defence: int | None
) -> Playing[tuple[AttackResult, ...]]:
    """Make any attack roll, offer a reroll if it may have missed, and return how it went."""
    attack = pairs[0][0]

    def record(roll: Roll | None) -> tuple[AttackResult, ...]:
        """Record and return how that roll goes."""
        results = _results_of(play.scene, who, pairs, their_defence, roll)
        play.tell(Attacked(who.participant, attack, results))
        return results

    if attack.bonus is None:
        return record(None)
    ask = _attack_die(play.scene, who, pairs)
    die = yield from play.roll("attack", who.key, ask, (attack.key,))
    results = record(Roll(die.face, attack.bonus))
    surely_hit = die.face == 20 or any(e.hit and e.needed is not None for e in results)
    if not surely_hit and (reroll := (yield from offer_reroll(play, who.key, None))):
        ask = Ask(f"{who.name} rerolls {attack.name}", adds=ask.adds)
        face = yield from roll_again(play, who.key, die, ask, reroll)
        results = record(Roll(face, attack.bonus, reroll))
    return results


def _stored_hit(who: Fighter, attack: Attack) -> StoredHit:
    """Return an attack's hit in the form that a status keeps, for a mark or a follow-up."""
    if attack.power is None:
        source = attack.key or id_of(attack.name)
    else:
        source = who.power(attack.power).power.power
    return StoredHit(
        source=source,
        effect=attack.effect,
        rank=max(-MOST_RANK, min(MOST_RANK, attack.rank.value)),
        piercing=attack.piercing,
        features=sorted(attack.features),
    )


def mark_of(who: Fighter, attack: Attack) -> Mark:
    """Return the mark that this attack would leave, before anything has landed."""
    return Mark(**dict(_stored_hit(who, attack)), by=who.key)


def leave_follow_up(
    play: Progress,
    who: Fighter,
    attack: Attack,
    does: Literal["attack-again", "resist-again", "linger"],
    target: int | None,
    *,
    flurry: int = 0,
) -> None:
    """Note a follow-up for the attacker's next turn, if the attack has that feature.

    `does` is Seeking's, Aftershock's or Lingering's. Only an instant power lingers. `flurry` is
    what Flurry added to the hit.
    """
    if attack.power is None or does not in attack.features:
        return
    power = who.power(attack.power)
    if does == "linger" and power.rule.duration != "instant":
        return
    waiting = FollowUp(
        source=power.source_of(does),
        does=does,
        power=attack.key,
        blow=_stored_hit(who, attack),
        flurry=flurry,
        trades=attack.trades,
        target=target,
    )
    play.change_status(who.key, lambda status: status.but(follow_ups=(*status.follow_ups, waiting)))


def _land_hit(play: Progress, who: Fighter, attack: Attack, hit: Hit, key: int) -> Playing[bool]:
    """Have a target resist a hit, and return whether it got through.

    Unless they are immune, the hit also leaves its extra condition and its follow-ups, and a close
    one counts as a touch.
    """
    by = f"{who.name}'s {attack.name}"
    resisted = yield from take_hit(play, key, hit, mark=mark_of(who, attack), by=by)
    if resisted is None:
        return False
    target = play.get(key)
    if attack.also_leaves and attack.also_leaves not in target.cannot_be:
        verb = "knocks" if attack.also_leaves == "prone" else "leaves"
        story = f"{attack.name} {verb} {target.name} {condition_names([attack.also_leaves])}"
        play.tell(
            ActionTaken(target.participant, attack.name, story=story, tells_of=(who.participant,))
        )
        play.gain(key, [attack.also_leaves])
    for does in _AFTER_A_HIT:
        leave_follow_up(play, who, attack, does, key, flurry=hit.flurry)
    if attack.range == "close":
        yield from touch(play, who.key, key)
    return not resisted.band.success


def _offer_interposing(
    play: Progress, who: Fighter, attack: Attack, results: Sequence[AttackResult]
) -> Playing[dict[int, int]]:
    """Offer Interpose for each hit, and return the key of whoever takes it, by its target's key.

    Neither the attacker nor any target can Interpose.
    """
    unable = (who.key, *(each.target.key for each in results if each.target))
    takers = {}
    for each in results:
        if each.target and each.hit:
            critical = ", and it is a critical hit" if each.hit.critical else ""
            about = f"{who.name}'s {attack.name} hits {each.target.name}{critical}."
            key = each.target.key
            takers[key] = yield from interpose.who_takes_it(play, key, unable, about)
    return takers


def has_failed(attack: Attack, *, has_hit: bool, got_through: bool) -> bool:
    """Return whether an attack missed everyone or, with no roll, got through to nobody."""
    return not got_through if attack.bonus is None else not has_hit


def _is_known(first: AttackResult) -> bool:
    """Return whether Keeper can tell how an attack went, and not only the GM."""
    if first.roll is None:
        return first.target is not None
    return first.hit is None or first.needed is not None or first.roll.face == 20


def strike(
    play: Progress,
    who: Fighter,
    attacks: Sequence[Attack],
    keys: Sequence[int],
    their_defence: int | None = None,
    *,
    further: Attack,
    seeks: bool = True,
) -> Playing[bool | None]:
    """Roll an attack and land its hits, at no cost. `attacks` has one for each target.

    Return whether it failed, or None if only the GM knows.
    It fails by missing everyone or, with no roll, by getting through to nobody. `their_defence`
    stands in when `keys` is empty, and `seeks` lets Seeking follow a miss. `further` is the attack
    that Takedown offers.
    """
    targets = [play.get(key) for key in keys]
    pairs: Pairs = list(zip(attacks, targets, strict=True)) if targets else [(attacks[0], None)]
    results = yield from _roll_to_hit(play, who, pairs, their_defence)
    play.end_timed(
        lambda holder, t: t.gives == "opening" and t.by == who.key and holder.key in keys
    )
    takers = yield from _offer_interposing(play, who, attacks[0], results)
    got_through = False
    for attack, result in zip(attacks, results, strict=True):
        key = result.target.key if result.target else None
        if result.hit is None:
            if seeks:
                leave_follow_up(play, who, attack, "attack-again", key)
        elif key is None:
            for does in _AFTER_A_HIT:
                leave_follow_up(play, who, attack, does, None, flurry=result.hit.flurry)
        elif play.scene.find(takers[key]):
            got_through |= yield from _land_hit(play, who, attack, result.hit, takers[key])
    reach = reach_of_attack(who, further)
    next_mook = yield from takedown.offer_next_mook(play, who, targets, reach)
    if next_mook is not None:
        yield from strike(play, who, [further], [next_mook], further=further, seeks=False)
    if not _is_known(results[0]):
        return None
    has_hit = any(each.hit for each in results)
    return has_failed(attacks[0], has_hit=has_hit, got_through=got_through)
