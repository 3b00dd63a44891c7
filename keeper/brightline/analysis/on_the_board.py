"""Fitting an attack that the tactician chose, which knows no distances, to a board."""

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.engine import actions_for, obstacle
from keeper.brightline.play.limited_uses import deed_of_attack
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.reach import aiming_of, foes_of, gap_to, is_within_a_move, place_area
from keeper.brightline.play.scene import Scene

# What an attack needs before it can be made: nothing, a move, or more than the move that is left.
_READY, _A_MOVE, _TOO_FAR = range(3)

# An attack, under a sort key that is lowest for the best. The key starts with what it needs.
_Aimed = tuple[tuple[float, ...], MakeAttack]


def _need(scene: Scene, offer: Offer, target: int) -> tuple[int, int]:
    """Return what it takes to reach a target with an offer, and how far off one out of reach is."""
    gap = gap_to(scene, aiming_of(scene, offer), target)
    if gap is None or gap.is_in_reach:
        return _READY, 0
    return _A_MOVE if is_within_a_move(scene, gap) else _TOO_FAR, gap.squares


def _ways_to_aim(scene: Scene, offer: Offer, action: MakeAttack) -> list[_Aimed]:
    """Return an attack aimed at each foe whom it can hurt, or for an Area put over each."""
    who = scene.get(action.actor)
    attack = who.attacks[action.attack]
    chances = {e.key: attack_odds(scene, who, attack, e).lands for e in foes_of(scene, who)}
    friends = {each.key for each in scene.fighters if each.key not in chances}
    ways: list[_Aimed] = []
    for key in (key for key, chance in chances.items() if chance):
        targets: tuple[int, ...] = (key,)
        if attack.targets > 1 and key in scene.squares:
            targets = place_area(scene, offer, scene.squares[key]).caught
        need, squares = _need(scene, offer, key)
        # The tactician's own choice stands among equals.
        is_new = set(targets).isdisjoint(action.targets)
        worth = float(sum(chances.get(each, 0) for each in targets))
        order = (need, len(friends.intersection(targets)), squares, -len(targets), is_new, -worth)
        ways.append((order, action.but(targets=targets)))
    return [each for each in ways if not obstacle(scene, each[1])]


def aimed_on_the_board(scene: Scene, action: MakeAttack) -> MakeAttack:
    """Return an attack turned on whoever is in reach, or else on whoever needs the least move.

    If it can reach nobody in this turn, another attack that can, and has no limit, is made instead.
    """
    who = scene.get(action.actor)
    if who.key not in scene.squares:
        return action
    offers = [each for each in actions_for(scene, who.key) if each.group == "attack"]
    ways = _ways_to_aim(scene, offers[action.attack], action)
    order, best = min(ways, key=lambda each: each[0], default=((_TOO_FAR,), action))
    if order[0] < _TOO_FAR:
        return best
    others: list[_Aimed] = []
    for at, offer in enumerate(offers):
        deed = deed_of_attack(who, at)
        if not (offer.obstacle or (deed and deed.uses)):
            others += _ways_to_aim(scene, offer, MakeAttack(actor=who.key, attack=at))
    in_time = [each for each in others if each[0][0] < _TOO_FAR]
    return min(in_time, key=lambda each: each[0])[1] if in_time else best
