"""The Move tool: selecting, targeting and moving tokens, and opening doors."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt

from keeper.brightline.model.board import Point, Square
from keeper.brightline.play.token_moves import Route, route_dragged, shift_within, stepped, trail_to
from keeper.brightline.text.board_shapes import TokenShape
from keeper.brightline.text.board_words import move_words, place_name, whereabouts
from keeper.core.words import dotted
from keeper.ui.brightline.encounter.board.doors import CHANGES, add_door_items, doors_near
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.brightline.encounter.board.fight_view import FightView
from keeper.ui.brightline.encounter.board.tool import Pointer, Tool
from keeper.ui.brightline.encounter.board.view import STEPS
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.brightline.encounter.board_drawing.token_painter import Spot, draw_spots
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import pop_up
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent, QPainter

Key, Modifier = Qt.Key, Qt.KeyboardModifier
ADDS_TO_SELECTION = Modifier.ShiftModifier | Modifier.ControlModifier
NEXT_TOKEN: dict[int, int] = {Key.Key_Period: 1, Key.Key_Comma: -1}
# How near a door a click must be, and how near its middle a token has the click instead.
DOOR_REACH, TOKEN_HEART = 0.25, 0.4
# From the middle of the cursor's square, this takes in a door on any of its sides.
DOOR_REACH_BY_KEYBOARD = 0.55
# A longer way has a dot on only its first squares.
MOST_DOTS = 18
# The most that a tag reaches across and up from its square, in pixels.
TAG_REACH = 430, 60


class MoveTool(Tool):
    """Moves tokens by drag or by the arrows, and shows the way and its length until they land."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(
        self,
        view: FightView,
        controller: EncounterController,
        select: Callable[[Sequence[int]], object],
    ) -> None:
        self._view = view
        self._controller = controller
        self._edits = BoardEdits(controller, view.link)
        self._select = select
        # The move in hand, by key. The first token is the one that was picked up.
        self.routes: dict[int, Route] = {}
        # Where the pointer has taken each of them.
        self._trails: dict[int, Route] = {}
        self._words = ("", False)
        # Where the pointer holds the first token, or None while the arrows move it.
        self._held_at: Point | None = None
        self._has_left_its_square = False
        self._hover: tuple[Square, str] | None = None

    def pick_up(self, keys: Sequence[int]) -> None:
        """Begin a move of those who have tokens, the first of whom leads."""
        spots = filter(None, map(self._view.spot_of, keys))
        self.routes = {each.token.key: Route((each.token.square,)) for each in spots}
        self._trails = dict(self.routes)
        self._held_at, self._has_left_its_square, self._hover = None, False, None

    def drop_if_stale(self) -> None:
        """Cancel the move in hand if an edit has moved or removed any of its tokens."""
        self._hover = None
        for key, route in self.routes.items():
            spot = self._view.spot_of(key)
            if spot is None or spot.token.square != route.squares[0]:
                self._view.cancel()
                return

    def _with_the_selected(self, key: int) -> list[int]:
        """Return that key, and then the rest of the selection if it is part of it."""
        return [key, *sorted(self._view.selected - {key})] if key in self._view.selected else [key]

    def _show(self, routes: dict[int, Route]) -> None:
        self.routes = routes
        key, route = next(iter(routes.items()))
        self._has_left_its_square |= bool(route.steps)
        self._words = move_words(self._controller.play.scene, key, route)

    def _repaint(self) -> None:
        """Draw the overlay again, but no more of the board than it covers."""
        squares = [each for route in self.routes.values() for each in route.squares]
        points: list[Point] = [*squares, *filter(None, [self._held_at])]
        points += [self._hover[0]] if self._hover else []
        area = QRectF()
        for point in points:
            area |= QRectF(*point, 1, 1).adjusted(-1.5, -1.5, 1, 1)
        if points:
            across, down = (px(each) / self._view.side for each in TAG_REACH)
            area.adjust(-across, -down, across, down)
        self._view.repaint_overlay(area)

    def door_at(self, at: Pointer) -> int | None:
        """Return the place of the door that is under the pointer, if any."""
        doors = self._view.shapes.ground.doors if self._view.shapes else ()
        reach = DOOR_REACH_BY_KEYBOARD if at.by_keyboard else max(DOOR_REACH, 5 / self._view.side)
        return next(iter(doors_near(doors, at.point, reach)), None)

    def token_at(self, at: Pointer) -> TokenShape | None:
        """Return the token under the pointer. At its very edge, a door there comes first."""
        if at.by_keyboard:
            here = (each.token for each in self._view.spots if each.token.square == at.square)
            return next(here, None)
        token = self._view.token_at(at.point)
        is_at_edge = token is not None and dist(token.middle, at.point) > TOKEN_HEART
        return None if is_at_edge and self.door_at(at) is not None else token

    def press(self, at: Pointer) -> bool:
        self.put_down()
        if token := self.token_at(at):
            self.pick_up(self._with_the_selected(token.key))
        return token is not None

    def _drag_to(self, at: Pointer) -> None:
        board = self._edits.board
        starts = {key: route.squares[0] for key, route in self.routes.items()}
        column, row = next(iter(starts.values()))
        shift = shift_within(board, starts.values(), at.square[0] - column, at.square[1] - row)
        ends = {key: (x + shift[0], y + shift[1]) for key, (x, y) in starts.items()}
        if any(self.routes[key].end != end for key, end in ends.items()):
            self._trails = {key: trail_to(board, self._trails[key], e) for key, e in ends.items()}
            self._show({key: route_dragged(board, each) for key, each in self._trails.items()})
        self._held_at = at.point
        self._repaint()

    def _hover_over(self, at: Pointer) -> None:
        """Name the token or the door that is under the pointer."""
        hover = None
        if token := self.token_at(at):
            unseen = "the players can't see them" if token.is_unseen else ""
            hover = token.square, dotted(token.name, token.state, unseen)
        elif (door := self.door_at(at)) is not None:
            hover = at.square, f"{self._edits.board.doors[door].state.capitalize()} door"
        if hover != self._hover:
            self._hover = hover
            self._view.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if hover else self.cursor
            )
            self._repaint()

    def move(self, at: Pointer) -> None:
        if not self.routes:
            self._hover_over(at)
        elif at.is_held:
            self._drag_to(at)

    def leave(self) -> None:
        self._hover = None
        self._repaint()

    def _select_aloud(self, keys: Sequence[int]) -> None:
        """Select tokens, and have screen readers say who they are and where."""
        self._select(keys)
        encounter = self._edits.encounter
        where = whereabouts(encounter, encounter.get(keys[0]))
        announce(self._view, f"{self._edits.who(keys)}: {where}")

    def _click_token(self, key: int, at: Pointer) -> None:
        """Add a token to the selection or take it out, or else target it or select just it."""
        if at.modifiers & ADDS_TO_SELECTION:
            self._select_aloud(sorted(self._view.selected ^ {key}) or [key])
        elif not self._view.link.take_target(key):
            self._select_aloud([key])

    def release(self, at: Pointer) -> None:
        if not self.routes:
            return
        self._drag_to(at)
        if self._has_left_its_square:
            self.put_down()
        else:
            key = next(iter(self.routes))
            self._view.cancel()
            self._click_token(key, at)

    def put_down(self) -> None:
        """Make the move that is in hand, if there is one."""
        if routes := self.routes:
            self._view.cancel()
            if any(each.steps for each in routes.values()):
                self._select(list(routes))
                self._edits.move(routes)

    def finish_steps(self) -> None:
        """Make a move that the arrows have in hand. One that the pointer holds goes on."""
        if self._held_at is None and self._has_left_its_square:
            self.put_down()

    def click(self, at: Pointer) -> None:
        """Open or shut a door. A locked one says so, and offers to open."""
        if (door := self.door_at(at)) is None:
            return
        state = self._edits.board.doors[door].state
        if state == "locked":
            self._controller.session.navigator.say("That door is locked.")
            fill = partial(add_door_items, edits=self._edits, index=door)
            pop_up(self._view, fill, at_pointer=not at.by_keyboard)
        else:
            text, state = CHANGES[state][0]
            self._edits.set_doors(text, [door], state)
            announce(self._view, f"The door is {state}.")

    def _in_hand(self) -> list[int]:
        """Return the keys of the selected tokens, or else of one that has the turn."""
        tokens = sorted((each.token for each in self._view.spots), key=lambda each: each.key)
        selected = [each.key for each in tokens if each.key in self._view.selected]
        if self._view.selected:
            return selected
        return [each.key for each in tokens if each.has_turn and not each.is_down][:1]

    def _step(self, across: int, down: int) -> None:
        board = self._edits.board
        across, down = shift_within(board, [e.end for e in self.routes.values()], across, down)
        self._show(
            {
                key: stepped(board, route, (route.end[0] + across, route.end[1] + down))
                for key, route in self.routes.items()
            }
        )
        view, end = self._view, next(iter(self.routes.values())).end
        view.cursor_square, view.shows_cursor = end, False
        view.bring_into_view(end)
        view.repaint_overlay()
        announce(view, f"{place_name(board, end)}. {self._words[0]}")

    def _select_next(self, step: int) -> None:
        """Select the token after or before the selected one, in the turn order."""
        keys = [each.key for each in self._edits.encounter.combatants if each.square]
        now = next((keys.index(each) for each in self._in_hand()), -1)
        if keys:
            self._select_aloud([keys[(now + step) % len(keys)]])

    def key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key in STEPS and not event.modifiers() & ADDS_TO_SELECTION and self._held_at is None:
            if not self.routes:
                self.pick_up(self._in_hand())
            if self.routes:
                self._step(*STEPS[key])
            return bool(self.routes)
        if key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space) and self.routes:
            self.put_down()
            return True
        if key in NEXT_TOKEN:
            self.put_down()
            self._select_next(NEXT_TOKEN[key])
            return True
        return False

    def cancel(self) -> bool:
        had_move = bool(self.routes)
        self.routes, self._held_at, self._has_left_its_square = {}, None, False
        return had_move

    def _draw_route(self, painter: QPainter, key: int, route: Route, *, leads: bool) -> None:
        """Draw a token's way, and the token at the end of it or under the pointer."""
        ink = pens.WARNING if route.is_blocked or (leads and self._words[1]) else pens.PICKED
        middles = [pens.middle_of(each) for each in route.squares]
        pens.draw_line(painter, middles, ink, dashed=route.is_blocked)
        for middle in middles[: min(route.steps, MOST_DOTS)]:
            pens.draw_dot(painter, middle, ink, 3.5)
        pens.outline_square(painter, route.end, ink)
        if spot := self._view.spot_of(key):
            held_at = self._held_at if leads else None
            draw_spots(painter, [Spot(spot.token, held_at or middles[-1])])

    def lifted_keys(self) -> Collection[int]:
        return self.routes.keys() if self._has_left_its_square else ()

    def overlay(self, painter: QPainter) -> None:
        if self.routes and self._has_left_its_square:
            for at, (key, route) in reversed(list(enumerate(self.routes.items()))):
                self._draw_route(painter, key, route, leads=at == 0)
            words, is_amiss = self._words
            end = next(iter(self.routes.values())).end
            pens.draw_tag_above(painter, end, words, pens.WARNING if is_amiss else pens.INK)
        elif self._hover:
            pens.draw_tag_above(painter, *self._hover)
