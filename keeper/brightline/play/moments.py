"""A stat block's attacks and actions that happen by themselves, at a moment in a fight."""

from collections.abc import Iterator

from keeper.brightline.model.villain import Moment, Villain
from keeper.brightline.play.action_rules.attack import attack_obstacle, make_attack
from keeper.brightline.play.action_rules.other_action import take_other_action
from keeper.brightline.play.actions import MakeAttack, TakeOtherAction
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import is_used_up
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.reinforcements import bring_those_due
from keeper.brightline.play.scene import Scene


def _has_gained(condition: str, fighter: Fighter, before: Scene) -> bool:
    """Return whether a fighter has a condition that they lacked in the earlier scene."""
    was = before.find(fighter.key)
    return was is not None and condition in fighter.conditions and condition not in was.conditions


def waits_for_a_moment(fighter: Fighter) -> bool:
    """Return whether they have anything with a moment. Someone hidden needs an Initiative too."""
    block = fighter.character
    if not isinstance(block, Villain) or (fighter.hidden and fighter.place is None):
        return False
    return any(each.when for each in (*block.attacks, *block.actions))


def moments_between(before: Scene, now: Scene) -> Iterator[tuple[int, Moment]]:
    """Yield a fighter's key with each moment that has come for them since the earlier scene."""
    if before.lone or before.is_forecast:
        return
    for fighter in filter(waits_for_a_moment, now.fighters):
        if not before.find(fighter.key):
            continue
        if now.round > before.round:
            yield fighter.key, "round-start"
        if _has_gained("reeling", fighter, before):
            yield fighter.key, "reeling"
        if any(_has_gained("down", ally, before) for ally in now.allies_of(fighter)):
            yield fighter.key, "ally-down"


def _foes_in_order(scene: Scene, fighter: Fighter, moment: Moment) -> list[int]:
    """Return the keys of a fighter's standing foes, in the order that an attack picks them.

    At a round's start, each round begins with the next foe. Otherwise the turn's holder is first.
    """
    foes = [
        each.key
        for each in scene.fighters
        if each.side not in (None, fighter.side) and not (each.is_down or each.hidden)
    ]
    if foes and moment == "round-start":
        first = (scene.round - 1) % len(foes)
        return foes[first:] + foes[:first]
    return sorted(foes, key=lambda key: key != scene.turn)


def _attack_set_off(scene: Scene, key: int, at: int, moment: Moment) -> MakeAttack | None:
    """Return the fighter's attack at that place, aimed, if it can be made at this moment."""
    who = scene.get(key)
    assert isinstance(who.character, Villain)
    attack = who.character.attacks[at]
    if attack.when != moment or is_used_up(who, attack) or attack_obstacle(who, who.attacks[at]):
        return None
    targets = _foes_in_order(scene, who, moment)[: attack.targets]
    return MakeAttack(actor=key, attack=at, targets=targets, overruled=True) if targets else None


def attacks_set_off(before: Scene, now: Scene) -> list[MakeAttack]:
    """Return the attacks that a change made by hand has set off, which are still to be rolled."""
    attacks = (
        _attack_set_off(now, key, at, moment)
        for key, moment in moments_between(before, now)
        for at in range(len(now.get(key).attacks))
    )
    return [each for each in attacks if each]


def _play_moment(play: Progress, key: int, moment: Moment, *, rolls: bool) -> Playing[None]:
    """Play a fighter's actions for that moment and, if it `rolls`, their attacks."""
    block = play.get(key).character
    assert isinstance(block, Villain)
    for at, action in enumerate(block.actions):
        who = play.get(key)
        if action.when == moment and not (who.why_cannot_act or is_used_up(who, action)):
            take_other_action(play, TakeOtherAction(actor=key, action=at))
    for at in range(len(block.attacks)):
        if rolls and (attack := _attack_set_off(play.scene, key, at, moment)):
            yield from make_attack(play, attack)


def play_moments(play: Progress, before: Scene, *, rolls: bool) -> Playing[None]:
    """Play all that happens by itself because of what has changed since the scene `before`.

    One moment can bring on another, but each comes once for each fighter in one action. Unless it
    `rolls`, attacks are left for the client, which finds them with `attacks_set_off`.
    """
    if play.scene.round > before.round:
        bring_those_due(play)
    played: set[tuple[int, Moment]] = set()
    while due := [each for each in moments_between(before, play.scene) if each not in played]:
        played.add(due[0])
        yield from _play_moment(play, *due[0], rolls=rolls)
