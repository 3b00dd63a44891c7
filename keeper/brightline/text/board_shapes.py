"""The one description of an encounter's board, from which the window and paper are drawn."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from keeper.brightline.board.cutting import Polygon
from keeper.brightline.board.fog import unseen_keys
from keeper.brightline.board.lifted_part import lifted_box, rows_of
from keeper.brightline.board.near_sides import with_near_sides
from keeper.brightline.board.shadows import shadows_of
from keeper.brightline.board.shapes import (
    ZONE_OPACITY_ON_A_PICTURE,
    Box,
    Ground,
    Pixels,
    ZoneShape,
    fog_boxes,
    ground_of,
    merged_boxes,
)
from keeper.brightline.model.board import LIFTED, Board, Fog, Point, Square
from keeper.brightline.model.encounter import Encounter, Side
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene, scene_of
from keeper.brightline.play.turns import sits_out
from keeper.brightline.text.changes import condition_words
from keeper.core.appearance import Badge
from keeper.core.caching import Same
from keeper.core.words import dotted

# The conditions that hits leave, worst first.
_HARM = ("down", "reeling", "rattled")


class TokenShape(NamedTuple):
    """One combatant on the board."""

    key: int
    name: str
    square: Square
    badge: Badge
    # Base64 of a JPEG or PNG, or nothing.
    portrait: str
    # The "2" of "Thug 2", or nothing.
    number: str
    dinged: int
    # What its red mark reads: the count, "!" where the players may not know that, or nothing.
    dinged_mark: str
    # "down", "reeling" or "rattled", whichever is worst, or nothing.
    harm: str
    # The names of all of them, with those that are harm.
    conditions: tuple[str, ...]
    is_mook: bool
    is_hero: bool
    side: Side | None
    has_turn: bool
    # The players can't see it, because it is hidden or out of their sight.
    is_unseen: bool
    # The icons of their conditions, with the worst harm first.
    icons: tuple[str, ...] = ()

    @property
    def middle(self) -> tuple[float, float]:
        return self.square[0] + 0.5, self.square[1] + 0.5

    @property
    def is_down(self) -> bool:
        return self.harm == "down"

    @property
    def state(self) -> str:
        """Their Dinged and conditions in words, such as "Dinged 2 · Prone"."""
        dinged = f"Dinged {self.dinged_mark}".rstrip(" !") if self.dinged else ""
        return dotted(dinged, *self.conditions)


class BoardShapes(NamedTuple):
    """A board as it stands. `ground` and `fog` stay the same objects until they change."""

    ground: Ground
    fog: tuple[Box, ...]
    # In the order of drawing: whoever has the turn is on top, and the fallen are underneath.
    tokens: tuple[TokenShape, ...]
    # The fog is solid, and nothing in it is described.
    is_for_players: bool = False
    # The rest are the players'. These are drawn as fog too.
    shadows: tuple[Polygon, ...] = ()
    # Their part of the picture, which their ground doesn't name.
    pixels: Pixels | None = None
    # The smallest rectangle round what is lifted, if anything is.
    lifted: Box | None = None

    def is_lifted(self, point: Point) -> bool:
        """Return whether a point is on the board and clear of the fog."""
        return self.ground.box.has(point) and not any(each.has(point) for each in self.fog)


def _number_in(name: str) -> str:
    stem, _, last = name.rpartition(" ")
    return last if stem and last.isdecimal() and len(last) <= 3 else ""


def _icons(fighter: Fighter) -> tuple[str, ...]:
    held = [each.id for each in fighter.conditions.values() if not each.implied_by]
    held.sort(key=lambda each: _HARM.index(each) if each in _HARM else len(_HARM))
    return tuple(rulebook().conditions[each].icon for each in held)


def _token(fighter: Fighter, square: Square, *, for_players: bool) -> TokenShape:
    """Return a fighter's token, as if it weren't their turn and they could be seen."""
    character, dinged = fighter.character, fighter.status.dinged
    badge, mark = character.badge, str(dinged)
    if for_players and not isinstance(character, Hero):
        badge, mark = character.public_badge, "!"
    return TokenShape(
        key=fighter.key,
        name=fighter.name,
        square=square,
        badge=badge,
        portrait=character.portrait,
        number=_number_in(fighter.name),
        dinged=dinged,
        dinged_mark=mark if dinged else "",
        harm=next((each for each in _HARM if each in fighter.conditions), ""),
        conditions=tuple(condition_words(fighter)),
        is_mook=fighter.is_mook,
        is_hero=fighter.is_hero,
        side=fighter.side,
        has_turn=False,
        is_unseen=False,
        icons=_icons(fighter),
    )


def _tokens(
    encounter: Encounter, scene: Scene, unseen: Collection[int], *, for_players: bool
) -> tuple[TokenShape, ...]:
    """Return a token for everyone who has a square, in the order of drawing."""
    squares = {each.key: each.square for each in encounter.combatants}
    acting = () if scene.turn is None else scene.squad_keys(scene.turn)
    tokens = [
        _token(each, square, for_players=for_players)._replace(
            has_turn=each.key in acting and not sits_out(each), is_unseen=each.key in unseen
        )
        for each in scene.fighters
        if (square := squares.get(each.key))
    ]
    return tuple(sorted(tokens, key=lambda each: (not each.is_down, each.has_turn)))


def board_shapes(encounter: Encounter, scene: Scene | None = None) -> BoardShapes | None:
    """Return the board as the GM sees it, or None if there is none.

    Passing the encounter's `scene` saves working it out again.
    """
    board = encounter.board
    if board is None:
        return None
    unseen = {each.key for each in encounter.combatants if each.hidden}.union(
        unseen_keys(encounter)
    )
    tokens = _tokens(encounter, scene or scene_of(encounter), unseen, for_players=False)
    fog = fog_boxes(encounter.fog, board.columns, board.rows)
    return BoardShapes(ground_of(board), fog, tokens)


def _with_label_in_sight(zone: ZoneShape, rows: tuple[str, ...]) -> ZoneShape:
    """Return a zone with its label in the largest rectangle of it that is lifted."""
    left, top, right, bottom = map(int, (*zone.box[:2], zone.box.right, zone.box.bottom))
    boxes = merged_boxes((row[left:right] for row in rows[top:bottom]), LIFTED)
    best = max(boxes, key=lambda each: each.width * each.height, default=None)
    if best is None:
        return zone
    return zone._replace(label_box=best._replace(left=left + best.left, top=top + best.top))


@lru_cache(maxsize=4)
def _players_ground(key: Same[Board], fog: Fog | None, *, on_a_picture: bool) -> Ground:
    ground, rows = ground_of(key.value), rows_of(key.value, fog)
    zones = [_with_label_in_sight(each, rows) for each in ground.zones]
    if on_a_picture:
        zones = [each._replace(opacity=ZONE_OPACITY_ON_A_PICTURE) for each in zones]
    return ground._replace(zones=tuple(zones))


def players_shapes(
    seen: Encounter, scene: Scene | None = None, pixels: Pixels | None = None
) -> BoardShapes | None:
    """Return the board of an encounter from which the secrets have already been removed.

    `pixels` is what `players_picture` gives, if the board has a picture.
    """
    board = seen.board
    if board is None:
        return None
    drawn, behind = with_near_sides(board, seen.fog)
    return BoardShapes(
        ground=_players_ground(Same(board), seen.fog, on_a_picture=pixels is not None),
        fog=fog_boxes(drawn, board.columns, board.rows),
        tokens=_tokens(seen, scene or scene_of(seen), (), for_players=True),
        is_for_players=True,
        shadows=shadows_of(board, seen.fog) + behind,
        pixels=pixels,
        lifted=lifted_box(rows_of(board, drawn), Box(0, 0, board.columns, board.rows)),
    )
