"""What the board says of an action's targets. It informs, and never forbids."""

from collections.abc import Iterable
from typing import NamedTuple

from keeper.brightline.model.board import Board, Square
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.actions import EffectAction, Grab, Lend, MakeAttack, ShakeAlly, Spread
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.nearness import (
    IN_SIGHT,
    NEXT_TO,
    Reach,
    arms_reach,
    is_within,
    reach_of_attack,
    reach_of_power,
    squares_between,
)
from keeper.brightline.play.offers import EVERYONE, Offer
from keeper.brightline.play.one_action import move_left
from keeper.brightline.play.scene import Scene

# How many squares an Area covers round its middle.
AREA_SQUARES = 3


class Aiming(NamedTuple):
    """Where an action comes from, and how far it gets."""

    # The keys of those who do it, or of whoever bears a Spreading hit.
    origins: tuple[int, ...]
    # With None, it works on anyone anywhere.
    reach: Reach | None
    # It is put on a square, which is what has to be in reach.
    is_area: bool = False
    # How many moves can come before it: 2 if it includes one, as Pounce does.
    moves: int = 1

    @property
    def furthest(self) -> Reach | None:
        """How far off a target can be, which for an Area is further than its middle."""
        if self.reach and self.reach.squares and self.is_area:
            return Reach(self.reach.squares + AREA_SQUARES)
        return self.reach


class Gap(NamedTuple):
    """How one target stands from the best placed of those who aim at them."""

    origin: int
    target: int
    squares: int
    is_in_reach: bool = True
    is_in_sight: bool = True
    # The walk that brings someone in sight into reach, or 0 if none does.
    short_by: int = 0
    # How many moves there are for that walk.
    moves: int = 1

    @property
    def order(self) -> tuple[bool, bool, int]:
        """A sort key that is lowest for the nearest who is in reach."""
        return not self.is_in_reach, not self.is_in_sight, self.squares


def _reach_of(actor: Fighter, offer: Offer) -> Reach | None:
    """Return how far an offer reaches, or None if nearness doesn't matter to it."""
    match offer.action:
        case MakeAttack(attack=at):
            return reach_of_attack(actor, actor.attacks[at])
        case Grab() | Lend() | ShakeAlly():
            return arms_reach(actor)
        case Spread():
            return NEXT_TO
        case _ if offer.power is not None:
            return reach_of_power(actor, actor.power(offer.power))
        case EffectAction(source=at) if effect := actor.sources[at].rule.play_effect:
            if "brawling" in effect.traits:
                return arms_reach(actor)
            return None if effect.everyone else IN_SIGHT
    return None


def aiming_of(scene: Scene, offer: Offer) -> Aiming:
    """Return where an offer comes from, and how far it gets."""
    action = offer.action
    actor = scene.get(action.actor)
    if isinstance(action, Spread):
        return Aiming((action.bearer,), _reach_of(actor, offer))
    moves = 1
    if isinstance(action, MakeAttack):
        most = actor.attacks[action.attack].targets
        if (
            isinstance(block := actor.character, Villain)
            and block.attacks[action.attack].includes_move
        ):
            moves = 2
    else:
        most = offer.inputs.targets if offer.inputs and offer.power is not None else 1
    return Aiming(action.actors, _reach_of(actor, offer), is_area=1 < most < EVERYONE, moves=moves)


def _gap_from(scene: Scene, aiming: Aiming, origin: int, target: int) -> Gap | None:
    """Return how a target stands from one origin, or None if either has no token."""
    squares = squares_between(scene, origin, target)
    reach = aiming.furthest
    if squares is None:
        return None
    if reach is None or is_within(scene, reach, origin, target):
        return Gap(origin, target, squares)
    is_in_sight = is_within(scene, IN_SIGHT, origin, target)
    walk = None
    if scene.board and is_in_sight:
        walk = reach.walk_needed(scene.board, scene.squares[origin], scene.squares[target])
    return Gap(origin, target, squares, False, is_in_sight, walk or 0, aiming.moves)


def gap_to(scene: Scene, aiming: Aiming, target: int) -> Gap | None:
    """Return how a target stands from the best placed origin, or None without the tokens."""
    origins = (each for each in aiming.origins if each != target)
    gaps = (_gap_from(scene, aiming, each, target) for each in origins)
    return min(filter(None, gaps), key=lambda each: each.order, default=None)


def is_within_a_move(scene: Scene, gap: Gap | None) -> bool:
    """Return whether a target is in reach, or in sight and no further off than the move left."""
    if gap is None or gap.is_in_reach:
        return True
    return gap.is_in_sight and 0 < gap.short_by <= move_left(scene, gap.origin, gap.moves)


def foes_of(scene: Scene, who: Fighter) -> list[Fighter]:
    """Return those on the other side who are neither Down nor hidden."""
    foes = (each for each in scene.fighters if each.side not in (None, who.side))
    return [each for each in foes if not (each.is_down or each.hidden)]


def could_reach_a_foe(scene: Scene, offer: Offer) -> bool:
    """Return whether some foe could be reached with an offer in this turn, moving if need be."""
    if not scene.squares:
        return True
    aiming = aiming_of(scene, offer)
    foes = foes_of(scene, scene.get(offer.action.actor))
    return any(is_within_a_move(scene, gap_to(scene, aiming, each.key)) for each in foes)


def area_round(board: Board, middle: Square) -> frozenset[Square]:
    """Return the squares that an Area covers. It passes fences, but no wall or shut door."""
    steps = range(-AREA_SQUARES, AREA_SQUARES + 1)
    near = ((middle[0] + across, middle[1] + down) for across in steps for down in steps)
    return frozenset(e for e in near if board.has(e) and IN_SIGHT.covers(board, middle, e))


class PlacedArea(NamedTuple):
    """An Area that has been put on the board."""

    middle: Square
    squares: frozenset[Square]
    # Keys, the nearest to the middle first. It covers those left out too, but has no room for them.
    caught: tuple[int, ...]
    left_out: tuple[int, ...]
    # Whether its user can put its middle there.
    is_in_reach: bool


def _can_be_caught(scene: Scene, offer: Offer) -> Iterable[Fighter]:
    """Return whom an Area counts: allies if it helps, or else anyone who isn't Down or spared."""
    actor = scene.get(offer.action.actor)
    if offer.inputs and offer.inputs.allies:
        return [*([actor] if offer.inputs.oneself else []), *scene.allies_of(actor)]
    spared = scene.squad_keys(actor.key)
    if offer.power is not None and "spare-allies" in actor.power(offer.power).features:
        spared += [each.key for each in scene.allies_of(actor)]
    return [each for each in scene.fighters if not (each.is_down or each.key in spared)]


def place_area(scene: Scene, offer: Offer, middle: Square) -> PlacedArea:
    """Return whom an offer's Area catches with its middle on a square of the scene's board."""
    board, aiming = scene.board, aiming_of(scene, offer)
    assert board
    assert offer.inputs
    squares = area_round(board, middle)

    def how_far(key: int) -> int:
        """Return the square of a token's distance from the middle, in a straight line."""
        across, down = scene.squares[key]
        return (across - middle[0]) ** 2 + (down - middle[1]) ** 2

    inside = [e.key for e in _can_be_caught(scene, offer) if scene.squares.get(e.key) in squares]
    inside.sort(key=how_far)
    starts = [scene.squares[each] for each in aiming.origins if each in scene.squares]
    reach = aiming.reach or IN_SIGHT
    is_in_reach = not starts or any(reach.covers(board, each, middle) for each in starts)
    most = offer.inputs.targets
    return PlacedArea(middle, squares, tuple(inside[:most]), tuple(inside[most:]), is_in_reach)
