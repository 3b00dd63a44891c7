"""Making an attack: what it costs its user, whom it spares, and whether it backfires."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.aiming import aimed, effects_on_offer, forked, most_targets
from keeper.brightline.play.attack_options import AttackOptions
from keeper.brightline.play.attacking import aim_and_pay, leave_follow_up, strike
from keeper.brightline.play.backlash import backfire, can_backfire
from keeper.brightline.play.blocking import blocked_obstacle
from keeper.brightline.play.events import Spared
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import deed_obstacle, deed_of_attack, spend_use
from keeper.brightline.play.nearness import is_within, reach_of_attack
from keeper.brightline.play.offers import Inputs, Obstacle, Offer, cannot_act, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.reinforcements import call_helpers
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.using_powers import power_obstacle, roll_to_work, start_using


def attack_obstacle(fighter: Fighter, attack: Attack) -> Obstacle | None:
    """Return why a fighter can't make that attack at anyone, if they can't."""
    if attack.power is not None:
        return power_obstacle(fighter, attack.power)
    return blocked_obstacle(fighter, attack.key, attack.name) or cannot_act(fighter)


# Cached, because checking one attack lists the offers of all.
@lru_cache(maxsize=1024)
def _unaimed(actor: int, at: int) -> MakeAttack:
    """Return the action of a fighter's attack at that place, with no choice made."""
    return MakeAttack(actor=actor, attack=at)


def _attack_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer for each of the fighter's attacks, with its obstacle if it has one."""
    for at, attack in enumerate(fighter.attacks):
        number = name_of(attack.against) if attack.bonus else ""
        deed = None if scene.lone else deed_of_attack(fighter, at)
        yield Offer(
            _unaimed(fighter.key, at),
            group="attack",
            verb="Attack",
            label=attack.name,
            cost=("standard",) if attack.power is None else fighter.power(attack.power).actions,
            obstacle=attack_obstacle(fighter, attack) or deed_obstacle(fighter, deed),
            inputs=Inputs(most_targets(attack), number=number, number_field="their_defence"),
            power=attack.power,
        )


def _options_obstacle(attacker: Fighter, attack: Attack, options: AttackOptions) -> Obstacle | None:
    """Return an obstacle if the options take more of an Edge than the attacker has."""
    sizes = {each.at: each.size for each in effects_on_offer(attacker, attack)}
    if any(each.amount > sizes.get(each.source, 0) for each in options.edges):
        return impossible(f"{attacker.name} doesn't have that much of that Edge for this attack.")
    return None


def _condition_obstacle(
    attacker: Fighter, condition: str, targets: Sequence[Fighter]
) -> Obstacle | None:
    """Return an obstacle unless each target has that condition, and not from someone else."""
    for target in targets:
        held = target.conditions.get(condition)
        if held is None or (held.timed and held.timed.by not in (None, attacker.key)):
            name = condition_names([condition])
            return Obstacle(f"It works only on someone whom {attacker.name} has {name}.")
    return None


def _obstacle(scene: Scene, action: MakeAttack) -> Obstacle | None:
    """Return why an attack can't be made with those options and targets, if it can't."""
    attacker = scene.get(action.actor)
    attack = attacker.attacks[action.attack]
    targets = [*filter(None, map(scene.find, action.targets))]
    if fault := _options_obstacle(attacker, attack, action.options):
        return fault
    if action.options.prone_target and any("prone" in each.conditions for each in targets):
        return impossible("That target is Prone already, and it counts once.")
    is_forked = len(action.targets) == 2 and attack.targets == 1
    if is_forked and aimed(scene, attacker, attack, action.options).rank.value < 2:
        return impossible("It needs two ranks to be split.")
    if attack.target_must_be:
        return _condition_obstacle(attacker, attack.target_must_be, targets)
    return None


def _share(scene: Scene, action: MakeAttack, nth: int) -> MakeAttack:
    """Return the attack of a group's `nth` member, counting from 0.

    Single-target attacks are dealt round the targets who are still up, and on a board go to one
    in reach if they can. Others keep them all.
    """
    attacks = scene.get(action.actor).attacks
    if not action.targets or action.attack >= len(attacks) or attacks[action.attack].targets > 1:
        return action
    present = filter(None, map(scene.find, action.targets))
    keys = [each.key for each in present if not each.is_down] or action.targets
    if scene.squares:
        reach = reach_of_attack(scene.get(action.actor), attacks[action.attack])
        keys = [key for key in keys if is_within(scene, reach, action.actor, key)] or keys
    return action.but(targets=(keys[nth % len(keys)],))


def _spare_allies(
    play: Progress, who: Fighter, attack: Attack, keys: Sequence[int]
) -> Playing[list[int]]:
    """Return the targets that are left once Discerning has spared the attacker's allies.

    The attacker is offered the choice of hitting each ally anyway.
    """
    left = list(keys)
    if attack.power is None or "spare-allies" not in attack.features:
        return left
    boost = who.catalog.name_of(who.power(attack.power).source_of("spare-allies"))
    for ally in play.scene.allies_of(who):
        if ally.key not in keys:
            continue
        if not (yield from play.ask("hit-ally", who.key, f"Don't spare {ally.name}", (ally.key,))):
            play.tell(Spared(ally.participant, boost))
            left.remove(ally.key)
    return left


def _start_attack(play: Progress, who: int, attack: Attack) -> Playing[bool]:
    """Return whether an attack gets as far as its roll. A basic action always does.

    A power must pass Unreliable and Dampen, and then switches on and applies its Limits. A stat
    block's attack makes only those rolls.
    """
    if attack.power is not None:
        return (yield from start_using(play, who, attack.power))
    if attack.key:
        return (
            yield from roll_to_work(play, who, attack.name, attack.fails_on, None, attack=attack)
        )
    return True


def _ask_whether_it_failed(play: Progress, who: Fighter, attack: Attack) -> Playing[bool]:
    """Return whether the GM says that an attack failed. Ask only if something hangs on it.

    That means Backlash, Price or Seeking. If it failed, Seeking's next attack is noted.
    """
    if attack.power is None:
        return False
    if not (can_backfire(who.power(attack.power)) or "attack-again" in attack.features):
        return False
    failed = yield from play.ask("attack-failed", who.key, "The GM says that it failed")
    if failed:
        leave_follow_up(play, who, attack, "attack-again", None)
    return failed


def begin_attack(play: Progress, action: MakeAttack) -> Playing[tuple[Attack, Attack] | None]:
    """Play the attacker's own part of an attack, and return None if it doesn't work.

    Otherwise return it as aimed, and then as a further attack would be.
    """
    who = play.get(action.actor)
    attack = who.attacks[action.attack]
    if not (yield from _start_attack(play, who.key, attack)):
        return None
    if deed := deed_of_attack(who, action.attack):
        spend_use(play, who.key, deed)
        call_helpers(play, who.key, deed)
    return aim_and_pay(play, who.key, attack, action.options)


def make_attack(play: Progress, action: MakeAttack) -> Playing[None]:
    """Play an attack from the start of its power to any backfire."""
    who = play.get(action.actor)
    begun = yield from begin_attack(play, action)
    if begun is None:
        return
    attack, further = begun
    present = [key for key in action.targets if play.scene.find(key)]
    keys = yield from _spare_allies(play, who, attack, present)
    if action.targets and not keys:
        return
    attacks = forked(attack, len(keys) or 1, action.options)
    failed = yield from strike(play, who, attacks, keys, action.their_defence, further=further)
    if failed is None:
        failed = yield from _ask_whether_it_failed(play, who, attack)
    if failed:
        yield from backfire(play, who, attack.power)


RULES = ActionRules(MakeAttack, make_attack, _attack_offers, _obstacle, share=_share)
