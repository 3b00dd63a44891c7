"""An attack as it would reach one target. The engine and the odds both start from here."""

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.effects import PlayEffectKind
from keeper.brightline.play.actions import Aim
from keeper.brightline.play.checks import STEP, Roll, aid_terms
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.core.total import Term

PRONE = 5


def effects_on_offer(attacker: Fighter, attack: Attack) -> list[ActivePlayEffect]:
    """They all change the attack roll, so an attack without one gets none."""
    kinds: tuple[PlayEffectKind, ...] = (
        "attack-bonus",
        "trade-attack-for-rank",
        "trade-defence-for-attack",
    )
    return attacker.effects_that(*kinds) if attack.bonus else []


def opening_bonuses(scene: Scene, attacker: Fighter) -> list[ActivePlayEffect]:
    """Strike First, while it lasts."""
    found = attacker.effects_that("first-attack-bonus") if scene.round <= 1 else []
    return [each for each in found if not attacker.status.times_used(each.source.ref)]


def most_targets(attack: Attack) -> int:
    return 2 if attack.targets == 1 and "fork" in attack.features else attack.targets


def prone_term(attack: Attack) -> Term:
    return Term("Prone target", PRONE if attack.against == "guard" else -PRONE)


def aimed(scene: Scene, attacker: Fighter, attack: Attack, aim: Aim | None = None) -> Attack:
    """With all that the attacker brings to it, whoever the target is."""
    aim = aim or Aim()
    held_back = min(aim.held_back, attack.rank.value - 1) if "any-rank" in attack.features else 0
    to_hit = [Term(each.source.name, each.size) for each in opening_bonuses(scene, attacker)]
    to_hit += [*aid_terms(attacker, "check-or-attack"), *aim.extras]
    to_rank = [Term("held back", -max(0, held_back)), Term("situational", aim.rank)]
    for each in effects_on_offer(attacker, attack) if aim.taken else ():
        name, amount = each.source.name, min(each.size, dict(aim.taken).get(each.at, 0))
        if each.effect.does == "trade-attack-for-rank":
            to_rank.append(Term(name, amount))
            amount = -amount
        to_hit.append(Term(name, amount))
    if aim == Aim() and not to_hit:
        return attack
    return attack._replace(
        bonus=attack.bonus and attack.bonus.plus(*to_hit),
        rank=attack.rank.plus(*to_rank),
        resistance=aim.resistance,
        also_leaves=aim.also_leaves or attack.also_leaves,
    )


def forked(attack: Attack, count: int, aim: Aim) -> list[Attack]:
    """The attack for each of that many targets. Fork splits its rank between two."""
    if not (count == 2 and attack.targets == 1 and "fork" in attack.features):
        return [attack] * count
    whole = attack.rank.value
    second = max(1, min(whole - 1, whole // 2 if aim.forked is None else aim.forked))
    return [
        attack._replace(rank=attack.rank.plus(Term("Fork", -n))) for n in (second, whole - second)
    ]


def stacked_ranks(attacker: Fighter, attack: Attack, target: Fighter) -> int:
    if "stack" not in attack.features or attack.power is None:
        return 0
    own = (attacker.power(attack.power).power.power, attacker.key)
    return sum(each.rank for each in target.status.marks if (each.source, each.by) == own)


def facing(attacker: Fighter, attack: Attack, target: Fighter) -> tuple[Attack, Fighter]:
    """The attack and its target, each with what the other's state does to it."""
    openings = [t.condition for t in target.status.given("opening") if t.by == attacker.key]
    if exposed := [each for each in openings if each]:
        target = target.with_status(target.status.gaining(*exposed))
    to_hit = [prone_term(attack)] if "prone" in target.conditions else []
    to_hit += [Term(label, -amount) for label, amount, _ in aid_terms(target, "cover")]
    stacked = stacked_ranks(attacker, attack, target)
    if to_hit or stacked:
        bonus = attack.bonus and attack.bonus.plus(*to_hit)
        attack = attack._replace(bonus=bonus, rank=attack.rank.plus(Term("Stacking", stacked)))
    return attack, target


def needed(attack: Attack, target: Fighter) -> int:
    return 10 + target.defences[attack.against].value


def hit_of(
    attack: Attack, rules: HouseRules, *, critical: bool = False, flurry: bool = False
) -> Hit:
    rank = attack.rank.plus(Term("Flurry", attack.flurry if flurry else 0))
    return Hit(
        attack.effect,
        rank,
        critical,
        attack.piercing,
        rules.reeling_goes_down,
        attack.resistance,
        attack.features,
    )


def is_fumble(roll: Roll) -> bool:
    return roll.face == 1 and not roll.lifted


def hit_made(
    attack: Attack, roll: Roll | None, to_beat: int | None, rules: HouseRules
) -> Hit | None:
    """With nothing known to beat, it is the hit that this roll would make if it is enough."""
    if roll is None:
        return hit_of(attack, rules)
    margin = 0 if to_beat is None else roll.total.value - to_beat
    if is_fumble(roll) or (margin < 0 and roll.face != 20):
        return None
    return hit_of(attack, rules, critical=roll.face == 20, flurry=margin >= STEP)
