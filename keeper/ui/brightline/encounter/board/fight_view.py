"""The board's view in a fight, which also draws the aim of the action in hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from keeper.brightline.board.labels import with_labels_clear
from keeper.brightline.board.squares import distance
from keeper.brightline.play.movement import feet
from keeper.brightline.text.board_words import whereabouts
from keeper.ui.brightline.encounter.board.distance_tags import place_for_tag
from keeper.ui.brightline.encounter.board.view import STEPS, BoardView
from keeper.ui.brightline.encounter.board_drawing import edge_names, pens
from keeper.ui.brightline.encounter.board_drawing.token_painter import Spot, draw_halo
from keeper.ui.brightline.encounter.board_link import Aim, BoardLink
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from pathlib import Path

    from PySide6.QtGui import QFocusEvent, QPainter

    from keeper.brightline.model.encounter import Encounter
    from keeper.brightline.text.board_shapes import BoardShapes

# With more targets than this, their distances would cover the board.
MOST_DISTANCES = 3
MOST_ANNOUNCED = 4
# The squares that are kept in view round the tokens, when a large board opens.
ROUND_TOKENS = 2
KEYS_HELP = (
    "The arrows move the selected token, and Enter puts it down. Comma and full stop select "
    "another. Shift with the arrows looks round, and Space clicks there. Who is where, below, has "
    "the board in words."
)
Key = Qt.Key
# These belong to a move that is being made by keyboard, or begin a shortcut.
_PART_OF_A_MOVE = {
    *STEPS,
    *(Key.Key_Escape, Key.Key_Return, Key.Key_Enter, Key.Key_Space),
    *(Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta),
}


class FightView(BoardView):
    """The GM's board in play."""

    # Enter and Escape, when the tool has no use for them.
    opened = Signal()
    escaped = Signal()

    def __init__(self, link: BoardLink) -> None:
        super().__init__()
        self.link = link
        self._aim = Aim()
        self._is_moving = False
        self._covered = pens.Patch()
        # It is called before the keyboard goes on to anything else.
        self.finish_move: Callable[[], object] = lambda: None
        self.setAccessibleDescription(KEYS_HELP)
        link.aim_changed.connect(self._show_aim)
        self._show_aim()

    @property
    def room(self) -> QRectF:
        return super().room.adjusted(px(edge_names.LEFT_EDGE), px(edge_names.TOP_EDGE), 0, 0)

    def announce_moves(self, encounter: Encounter) -> None:
        """Have screen readers say where those are now whose tokens are still drawn elsewhere."""
        if self.shapes:
            before = {each.key: each.square for each in self.shapes.tokens}
            moved = [each for each in encounter.combatants if each.square != before.get(each.key)]
            lines = (f"{e.name}: {whereabouts(encounter, e)}." for e in moved[:MOST_ANNOUNCED])
            announce(self, " ".join(lines))

    def show_shapes(self, shapes: BoardShapes, scene: Path) -> None:
        """Show a board. One that is new to the view, and too large to read, opens on its tokens."""
        is_new = self.shapes is None or self.shapes.ground.box != shapes.ground.box
        was_empty = self.shapes is not None and not self.shapes.tokens and self.shows_it_all
        squares = [each.square for each in shapes.tokens]
        ground = with_labels_clear(shapes.ground, squares)
        super().show_shapes(shapes._replace(ground=ground), scene)
        # The first to arrive are framed too, unless the GM is placing them by hand.
        if squares and (is_new or (was_empty and not self.hasFocus())):
            focus, more = QRectF(), ROUND_TOKENS
            for square in squares:
                focus |= QRectF(*square, 1, 1).adjusted(-more, -more, more, more)
            self.fit_or_close_in(focus & QRectF(*ground.box))

    def pan_by(self, pixels: QPointF) -> None:
        """Slide the board, unless all of it is in view: a drag that misses a token does nothing."""
        if not self.shows_it_all:
            super().pan_by(pixels)

    def repaint_overlay(self, area: QRectF | None = None) -> None:
        """Draw the overlay again, and the lines to the targets if a move has begun or ended."""
        super().repaint_overlay(area)
        if self._is_moving != bool(self.tool.lifted_keys()):
            self._is_moving = not self._is_moving
            self.viewport().update()

    def draw_over_tokens(self, painter: QPainter, area: QRectF) -> None:
        if self.shapes:
            edge_names.draw_edge_names(painter, self.shapes.ground, self.room, area)

    def _show_aim(self) -> None:
        self._aim = self.link.aim
        self._covered = pens.Patch(self._aim.squares)
        self.viewport().update()

    def spot_of(self, key: int | None) -> Spot | None:
        return next((each for each in self.spots if each.token.key == key), None)

    def _aimed(self) -> list[tuple[Spot, Spot]]:
        """Return the actor's spot with each target's, where both have tokens."""
        actor = self.spot_of(self._aim.actor) if self._aim.targets else None
        targets = map(self.spot_of, self._aim.targets)
        return [(actor, each) for each in targets if actor and each and each is not actor]

    def repaint_spots(self, spots: set[Spot]) -> None:
        is_aimed = {each.token.key for each in spots} & {self._aim.actor, *self._aim.targets}
        # Any token can push a distance aside.
        if is_aimed or (spots and self._aimed() and not self._is_moving):
            self.viewport().update()
        else:
            super().repaint_spots(spots)

    def draw_under_tokens(self, painter: QPainter) -> None:
        self._covered.draw(painter, pens.WARNING, 0.2)
        for actor, target in self._aimed():
            if not self._is_moving:
                pens.draw_line(painter, (actor.middle, target.middle), pens.WARNING, dashed=True)
            draw_halo(painter, target, pens.WARNING)
        self._draw_distances(painter)

    def _draw_distances(self, painter: QPainter) -> None:
        """Give each target's distance beside the line to them."""
        aimed = self._aimed()
        if self._is_moving or len(aimed) > MOST_DISTANCES:
            return
        taken = [QRectF(*each.token.square, 1, 1) for each in self.spots] if aimed else []
        for actor, target in aimed:
            squares = distance(actor.token.square, target.token.square)
            line, size = QLineF(*actor.middle, *target.middle), QSizeF(pens.tag_size(feet(squares)))
            if squares > 1 and (place := place_for_tag(line, size / self.side, taken)):
                taken.append(place)
                pens.draw_tag(painter, (place.center().x(), place.center().y()), feet(squares))

    def event(self, event: QEvent) -> bool:
        """Put down a token that the arrows have moved, before a shortcut such as N is acted on."""
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.key() not in _PART_OF_A_MOVE:
            self.finish_move()
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self.finish_move()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.isAccepted():
            return
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            event.accept()
            self.opened.emit()
        elif event.key() == Key.Key_Escape:
            event.accept()
            self.escaped.emit()
