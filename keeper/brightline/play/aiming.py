"""An attack as it would reach one target. The engine and the odds both start from here."""

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import Trade
from keeper.brightline.model.traits import needed_to_hit
from keeper.brightline.play.attack_options import NO_OPTIONS, AttackOptions
from keeper.brightline.play.checks import STEP, Roll, aid_terms
from keeper.brightline.play.effect_rules.base import AttackEdge
from keeper.brightline.play.effect_rules.strike_first import opening_bonuses
from keeper.brightline.play.effect_rules.table import EFFECTS
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.core.total import Term

PRONE = 5
_ATTACK_EDGES = {kind: rules.attack_edge for kind, rules in EFFECTS.items() if rules.attack_edge}


def effects_on_offer(attacker: Fighter, attack: Attack) -> list[ActivePlayEffect]:
    """Return the Edges that can be taken for an attack. One with no attack roll has none."""
    return attacker.effects_that(*_ATTACK_EDGES) if attack.bonus else []


def attack_edge_of(active: ActivePlayEffect) -> AttackEdge:
    """Return the rules of one of the `effects_on_offer`."""
    return _ATTACK_EDGES[active.effect.does]


def edges_taken(
    attacker: Fighter, attack: Attack, options: AttackOptions
) -> list[tuple[ActivePlayEffect, AttackEdge, int]]:
    """Return each Edge that the options take for an attack, with its rules and its amount."""
    taken = []
    for each in effects_on_offer(attacker, attack):
        if amount := min(each.size, options.amount_of(each.at)):
            taken.append((each, attack_edge_of(each), amount))
    return taken


def most_targets(attack: Attack) -> int:
    """Return how many targets an attack can have. Fork gives a single-target attack two."""
    return 2 if attack.targets == 1 and "fork" in attack.features else attack.targets


def prone_term(attack: Attack) -> Term:
    """Return what a Prone target adds to an attack roll: +5 against Guard, and otherwise -5."""
    return Term("Prone target", PRONE if attack.against == "guard" else -PRONE)


def aimed(
    scene: Scene, attacker: Fighter, attack: Attack, options: AttackOptions = NO_OPTIONS
) -> Attack:
    """Return the attack with all that the attacker brings to it, whoever the target is.

    That is Strike First, allies' aid, and the options: modifiers, Edges and Precise's ranks.
    """
    to_hit = [Term(each.source.name, each.size) for each in opening_bonuses(scene, attacker)]
    to_hit += aid_terms(attacker, "check-or-attack")
    if options is NO_OPTIONS and not to_hit:
        return attack
    to_hit += options.modifiers.terms
    if options.prone_target:
        to_hit.append(prone_term(attack))
    held_back = 0
    if "any-rank" in attack.features:
        held_back = max(0, min(options.held_back, attack.rank.value - 1))
    to_rank = [Term("held back", -held_back), Term("situational", options.rank_change)]
    trades = []
    for active, edge, amount in edges_taken(attacker, attack, options):
        if edge.trade:
            trades.append(Trade(source=active.source.ref, amount=amount))
        to_hit.append(Term(active.source.name, edge.to_hit * amount))
        to_rank.append(Term(active.source.name, edge.to_rank * amount))
    return attack._replace(
        bonus=attack.bonus.plus(*to_hit) if attack.bonus else None,
        rank=attack.rank.plus(*to_rank),
        resistance=options.resistance_change,
        also_leaves=options.also_leaves or attack.also_leaves,
        trades=tuple(trades),
    )


def for_another_attack(attacker: Fighter, attack: Attack, options: AttackOptions) -> AttackOptions:
    """Return the options less those that count once: help, Sure Aim and the target's being Prone.

    Trades stay, with their costs.
    """
    trades = {active.at for active, edge, _ in edges_taken(attacker, attack, options) if edge.trade}
    return options.but(
        modifiers=options.modifiers.but(helpers_teamwork=None),
        prone_target=False,
        edges=[each for each in options.edges if each.source in trades],
    )


def forked(attack: Attack, count: int, options: AttackOptions) -> list[Attack]:
    """Return the attack for each of that many targets. Fork splits its rank between two."""
    if not (count == 2 and attack.targets == 1 and "fork" in attack.features):
        return [attack] * count
    whole = attack.rank.value
    second = max(1, min(whole - 1, whole // 2 if options.forked is None else options.forked))
    return [
        attack._replace(rank=attack.rank.plus(Term("Fork", -n))) for n in (second, whole - second)
    ]


def stacked_ranks(attacker: Fighter, attack: Attack, target: Fighter) -> int:
    """Return the ranks that earlier hits of this Stacking attack have left on the target."""
    if "stack" not in attack.features or attack.power is None:
        return 0
    own = (attacker.power(attack.power).power.power, attacker.key)
    return sum(each.rank for each in target.status.marks if (each.source, each.by) == own)


def facing(attacker: Fighter, attack: Attack, target: Fighter) -> tuple[Attack, Fighter]:
    """Return the attack and its target, each with what the other's state does to it.

    Prone and the best Cover Fire change the roll, and Stacking the rank. An opening that this
    attacker has won, as by Feint, gives the target its condition.
    """
    openings = [t.condition for t in target.status.given("opening") if t.by == attacker.key]
    if exposed := [each for each in openings if each]:
        target = target.with_status(target.status.gaining(*exposed))
    to_hit = [prone_term(attack)] if "prone" in target.conditions else []
    if covers := aid_terms(target, "cover"):
        best = max(covers, key=lambda each: each.amount)
        to_hit.append(Term(best.label, -best.amount))
    stacked = stacked_ranks(attacker, attack, target)
    if to_hit or stacked:
        bonus = attack.bonus.plus(*to_hit) if attack.bonus else None
        attack = attack._replace(bonus=bonus, rank=attack.rank.plus(Term("Stacking", stacked)))
    return attack, target


def needed(attack: Attack, target: Fighter) -> int:
    """Return the total that an attack roll needs to hit that target: 10 plus their defence."""
    return needed_to_hit(target.defences[attack.against].value)


def hit_of(
    attack: Attack, rules: HouseRules, *, critical: bool = False, flurry: bool = False
) -> Hit:
    """Return the hit that an attack makes. `flurry` says that it hit by enough for Flurry."""
    added = attack.flurry if flurry else 0
    rank = attack.rank.plus(Term("Flurry", added))
    return Hit(
        attack.effect,
        rank,
        critical=critical,
        piercing=attack.piercing,
        reeling_goes_down=rules.reeling_goes_down,
        situational=attack.resistance,
        features=attack.features,
        flurry=added,
    )


def is_fumble(roll: Roll) -> bool:
    """Return whether a roll is a natural 1, which always misses. A Shine reroll never is."""
    return roll.face == 1 and not roll.lifted


def hit_made(
    attack: Attack, roll: Roll | None, to_beat: int | None, rules: HouseRules
) -> Hit | None:
    """Return the hit that an attack roll makes, or None for a miss.

    A natural 20 always hits, and is a critical hit. A natural 1 always misses. Any other roll hits
    if it reaches `to_beat`, or if that is None. Flurry needs 5 more. No roll always hits.
    """
    if roll is None:
        return hit_of(attack, rules)
    margin = 0 if to_beat is None else roll.total.value - to_beat
    if is_fumble(roll) or (margin < 0 and roll.face != 20):
        return None
    return hit_of(attack, rules, critical=roll.face == 20, flurry=margin >= STEP)
