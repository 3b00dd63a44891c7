"""The second hits of Seeking, Aftershock and Lingering, with all that the first one had."""

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import FollowUp, Mark
from keeper.brightline.play.aiming import effects_on_offer, stacked_ranks
from keeper.brightline.play.attack_options import AttackOptions, EdgeTaken
from keeper.brightline.play.attacking import aim_and_pay, strike
from keeper.brightline.play.backlash import backfire
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hits import hit_from, take_hit
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.using_powers import power_obstacle, roll_to_work
from keeper.core.total import Term, Total


def _attack_of(who: Fighter, waiting: FollowUp) -> Attack | None:
    """Return the attack that left a follow-up, or None if its owner no longer has it."""
    return next((each for each in who.attacks if each.key == waiting.power), None)


def _same_trades(who: Fighter, attack: Attack, waiting: FollowUp) -> AttackOptions:
    """Return the options that take the trades which the first attack took."""
    amounts = {each.source: each.amount for each in waiting.trades}
    traded = [each for each in effects_on_offer(who, attack) if each.source.ref in amounts]
    return AttackOptions(
        edges=tuple(EdgeTaken(source=e.at, amount=amounts[e.source.ref]) for e in traded)
    )


def _can_seek(who: Fighter, attack: Attack, target: Fighter | None) -> bool:
    """Return whether the owner can still use that power, and it still works on the target."""
    assert attack.power is not None
    if power_obstacle(who, attack.power):
        return False
    return target is None or attack.target_must_be in (None, *target.conditions)


def _attack_again(
    play: Progress, who: Fighter, waiting: FollowUp, target: Fighter | None
) -> Playing[None]:
    """Play Seeking's second attack, unless its owner can't act or the power is stopped."""
    attack = _attack_of(who, waiting)
    if attack is None or attack.power is None:
        return
    name = f"{attack.name} ({who.catalog.name_of(waiting.source)})"
    if not _can_seek(who, attack, target):
        play.tell(ActionTaken(who.participant, name, story=f"{who.name}'s {name} can't try again"))
        return
    # It is the same use of the power, so Unreliable isn't rolled again, though Dampen is.
    if not (yield from roll_to_work(play, who.key, name, 0, attack.power)):
        return
    options = _same_trades(who, attack, waiting)
    again, further = aim_and_pay(play, who.key, attack._replace(name=name), options)
    again = again._replace(rank=Total.of("rank", waiting.blow.rank))
    keys = [target.key] if target else []
    if (yield from strike(play, who, [again], keys, further=further, seeks=False)):
        yield from backfire(play, who, attack.power)


def _resist_again(
    play: Progress, who: Fighter, waiting: FollowUp, target: Fighter | None
) -> Playing[None]:
    """Have the target resist Aftershock's or Lingering's hit, or with no target give its DC."""
    name = who.catalog.name_of(waiting.source)
    attack = _attack_of(who, waiting)
    stacked = stacked_ranks(who, attack, target) if attack and target else 0
    hit = hit_from(waiting.blow, play.scene)
    hit = hit._replace(
        rank=hit.rank.plus(Term("Flurry", waiting.flurry), Term("Stacking", stacked))
    )
    if target:
        yield from take_hit(
            play, target.key, hit, name, mark=Mark(**dict(waiting.blow), by=who.key)
        )
    else:
        story = f"The target resists {who.name}'s {name} again, at DC {hit.dc.value}"
        play.tell(ActionTaken(who.participant, name, story=story))


def follow_up(play: Progress, key: int, waiting: FollowUp) -> Playing[None]:
    """Play a follow-up whose time has come, unless its target is gone or Down.

    `key` is the attacker's.
    """
    target = play.scene.find(waiting.target)
    if waiting.target is not None and (target is None or target.is_down):
        return
    second_hit = _attack_again if waiting.does == "attack-again" else _resist_again
    yield from second_hit(play, play.get(key), waiting, target)
