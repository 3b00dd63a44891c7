"""Where on a board an Area could go, and the move that each place needs."""

from collections import defaultdict
from collections.abc import Collection
from math import dist, inf

from keeper.brightline.model.board import Square
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.nearness import IN_SIGHT
from keeper.brightline.play.offers import Offer
from keeper.brightline.play.reach import PlacedArea, aiming_of, area_round, place_area
from keeper.brightline.play.scene import Scene


def walk_to_place(scene: Scene, offer: Offer, area: PlacedArea) -> int | None:
    """Return how far its user must walk to put an Area there, or None if no walk will do."""
    start = scene.squares.get(offer.action.actor)
    if area.is_in_reach or not (scene.board and start):
        return 0
    return (aiming_of(scene, offer).reach or IN_SIGHT).walk_needed(scene.board, start, area.middle)


def places_over(scene: Scene, offer: Offer, keys: Collection[int]) -> list[PlacedArea]:
    """Return an Area for each group of tokens that it can cover with any of those among them.

    Its middle is one in reach and close to the group or, with none in reach, nearest to its user.
    """
    board, start = scene.board, scene.squares.get(offer.action.actor)
    if not (board and start):
        return []
    covered: defaultdict[Square, list[int]] = defaultdict(list)
    for key, square in scene.squares.items():
        for middle in sorted(area_round(board, square)):
            covered[middle].append(key)
    middles: defaultdict[tuple[int, ...], list[Square]] = defaultdict(list)
    for middle, group in covered.items():
        if any(key in keys for key in group):
            middles[tuple(group)].append(middle)
    reach = aiming_of(scene, offer).reach or IN_SIGHT
    places = []
    for tokens, squares in middles.items():
        spread = {e: sum(dist(e, scene.squares[key]) ** 2 for key in tokens) for e in squares}
        in_reach = (
            e for e in sorted(spread, key=spread.__getitem__) if reach.covers(board, start, e)
        )
        middle = next(in_reach, None) or min(squares, key=lambda each: dist(each, start))
        places.append(place_area(scene, offer, middle))
    return places


def place_catching(
    scene: Scene, offer: Offer, action: BaseAction, targets: Collection[int]
) -> PlacedArea | None:
    """Return the Area that catches those targets with the least move, if the action has one."""
    offer = offer._replace(action=action)
    if not aiming_of(scene, offer).is_area:
        return None

    def order(area: PlacedArea) -> tuple[int, float]:
        walk = walk_to_place(scene, offer, area)
        return len(area.caught), inf if walk is None else walk

    places = (e for e in places_over(scene, offer, targets) if set(targets) <= set(e.caught))
    return min(places, key=order, default=None)
