"""Fitting an attack that the tactician chose, which knows no distances, to a board."""

from math import inf

from keeper.brightline.analysis.odds import attack_odds
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.area_places import places_over, walk_to_place
from keeper.brightline.play.engine import actions_for, obstacle
from keeper.brightline.play.limited_uses import deed_of_attack
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.one_action import move_left
from keeper.brightline.play.reach import PlacedArea, aiming_of, foes_of, gap_to, is_within_a_move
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


def _need_of_area(
    scene: Scene, offer: Offer, area: PlacedArea
) -> tuple[int, float, tuple[int, ...]]:
    """Return what it takes to put an Area there, how long a walk that is, and whom it catches."""
    walk = walk_to_place(scene, offer, area)
    if walk is None:
        return _TOO_FAR, inf, area.caught
    if walk > move_left(scene, offer.action.actor, aiming_of(scene, offer).moves):
        return _TOO_FAR, walk, area.caught
    return _A_MOVE if walk else _READY, walk, area.caught


def _ways_to_aim(scene: Scene, offer: Offer, action: MakeAttack) -> list[_Aimed]:
    """Return an attack aimed at each foe whom it can hurt, or an Area at each group of them."""
    who = scene.get(action.actor)
    attack = who.attacks[action.attack]
    chances = {e.key: attack_odds(scene, who, attack, e).lands for e in foes_of(scene, who)}
    hurt = [key for key, chance in chances.items() if chance]
    if attack.targets > 1 and any(key in scene.squares for key in hurt):
        choices = [_need_of_area(scene, offer, each) for each in places_over(scene, offer, hurt)]
    else:
        choices = [(*_need(scene, offer, key), (key,)) for key in hurt]
    ways: list[_Aimed] = []
    for need, squares, targets in choices:
        friends = sum(each not in chances for each in targets)
        # The tactician's own choice stands among equals.
        is_new = set(targets).isdisjoint(action.targets)
        worth = float(sum(chances.get(each, 0) for each in targets))
        beyond_a_move = squares if need == _TOO_FAR else 0
        order = (need, friends, beyond_a_move, -len(targets), squares, is_new, -worth)
        if worth:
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
