"""What the window shows when nothing is open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from keeper.brightline.model.catalog import core
from keeper.brightline.model.pack import Archetype
from keeper.core.appearance import COLOURS
from keeper.ui.files.opening import choose_and_open
from keeper.ui.library import new_files
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, button, explain
from keeper.ui.widgets.header import Header
from keeper.ui.widgets.icons import draw_icon
from keeper.ui.widgets.layout import ResponsiveRow, Scroll, boxed, column, row
from keeper.ui.widgets.painted import CENTRE, Painted, draw_box, draw_text
from keeper.ui.widgets.theme import GAP, PAD, colour, font, px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QPaintEvent, QResizeEvent

_TILE_WIDTH = 128
_TILE_HEIGHT = 150
_WIDEST = 1040
# Each of these divides the ten tiles into full rows.
_TILES_ACROSS = (5, 2, 1)


class _ArchetypeTile(Painted):
    """A button with an archetype's emblem and name on its colour, over its summary."""

    def __init__(self, archetype: Archetype, play: Callable[[], object]) -> None:
        super().__init__(archetype.name)
        self._archetype = archetype
        explain(self, archetype.description)
        self.clicked.connect(lambda: play())

    def sizeHint(self) -> QSize:
        return QSize(px(_TILE_WIDTH), px(_TILE_HEIGHT))

    def draw(self, painter: QPainter) -> None:
        archetype = self._archetype
        if self.hovered:
            draw_box(painter, self.rect(), "accent_wash", "accent_line", width=2)
        else:
            draw_box(painter, self.rect(), "card", "line")
        band = QRect(4, 4, self.width() - 8, px(98))
        draw_box(painter, band, COLOURS[archetype.colour or "steel"])
        emblem = QRect(band.left(), band.top() + px(12), band.width(), px(48))
        draw_icon(painter, emblem, archetype.icon, "accent")
        name = QRect(band.left(), band.bottom() - px(34), band.width(), px(30))
        draw_text(painter, name, archetype.name, "figure", "on_header", align=CENTRE)
        painter.setFont(font("small"))
        painter.setPen(colour("text"))
        below = self.rect().adjusted(6, band.bottom(), -6, -2)
        painter.drawText(below, CENTRE | Qt.TextFlag.TextWordWrap, archetype.summary)


class _TileGrid(QWidget):
    """A tile for each core archetype, in as few full rows as fit. A click passes `play` its key.

    The tiles wait for the first frame, which reading the core pack would otherwise hold up.
    """

    def __init__(self, play: Callable[[str], object]) -> None:
        super().__init__()
        self._play = play
        self._tiles: list[QWidget] = []
        self._across = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        # Their two rows' room is kept, so that nothing moves when they come.
        self.setMinimumHeight(2 * px(_TILE_HEIGHT) + GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._tiles:
            QTimer.singleShot(0, self, self._add_tiles)

    def _add_tiles(self) -> None:
        if not self._tiles:
            for ref, archetype in core().archetypes.items():
                self._tiles.append(_ArchetypeTile(archetype, partial(self._play, ref)))
            self.setMinimumHeight(0)
            self._arrange()

    def _arrange(self) -> None:
        """Put as many tiles on each row as the width allows."""
        fitting = (self.width() + GAP) // (px(_TILE_WIDTH) + GAP)
        across = next((each for each in _TILES_ACROSS if each <= fitting), 1)
        if self._tiles and across != self._across:
            self._across = across
            for at, tile in enumerate(self._tiles):
                self._grid.removeWidget(tile)
                self._grid.addWidget(tile, *divmod(at, across))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()


def _masthead() -> QWidget:
    """Return the band with Keeper's badge and name."""
    badge = QLabel()
    with_text_size(badge, lambda w: w.setPixmap(QIcon("icons:keeper.svg").pixmap(px(64))))
    about = "Your heroes for Brightline, the d20 superhero game, with every number worked out."
    words = column(None, Text("Keeper", "huge"), Text(about, tone="muted", wrap=True), None, gap=0)
    header = Header()
    header.wear(COLOURS["blue"])
    header.setLayout(row(badge, (words, 1), gap=PAD + 4, pad=PAD + 4))
    return header


def _way_in(title: str, about: str, *buttons: QWidget) -> QWidget:
    """Return a card that says what something is, over the buttons that start it."""
    words = (Text(title, "figure", wrap=True), Text(about, tone="muted", wrap=True))
    return CardFrame(column(*words, None, row(*buttons, None), gap=4, pad=PAD))


def _other_ways_in(parent: QWidget, session: Session, new_hero: QWidget) -> QWidget:
    """Return the cards for a hero of one's own, the bundled adventure and the other game."""
    return ResponsiveRow(
        _way_in(
            "A hero of your own",
            "Build one point by point, or open a file that you were sent.",
            new_hero,
            button("Open", partial(choose_and_open, parent, session)),
        ),
        _way_in(
            "Checkpoint North-7",
            "A one-scene adventure for a GM: a short fight that teaches the rules.",
            button("Run Checkpoint North-7", partial(new_files.new_checkpoint, session)),
        ),
        _way_in(
            "Burn Bryte",
            "A different game, of science fantasy. Keeper rolls its skills and counts Nova.",
            button("New Burn Bryte character", partial(new_files.new_burn_bryte, parent, session)),
        ),
        stack_below=680,
    )


def welcome_page(parent: QWidget, session: Session) -> QWidget:
    """Return the welcome page, whose dialogs open over `parent`."""
    new_hero = button("New hero", partial(new_files.new_hero, parent, session), "primary")
    invitation = "One click gives you a finished hero. You can change anything later."
    hint = "Everything saves by itself, and Undo takes back any change. You can drop a file here."
    middle = boxed(
        column(
            column(
                Text("Pick an archetype and play", "title", wrap=True),
                Text(invitation, tone="muted", wrap=True),
                gap=0,
            ),
            _TileGrid(partial(new_files.play_archetype, parent, session)),
            _other_ways_in(parent, session, new_hero),
            Text(hint, "small", "muted", wrap=True),
            gap=PAD,
        )
    )
    with_text_size(middle, lambda w: w.setMaximumWidth(px(_WIDEST)))
    body = Scroll(column(None, row(None, (middle, 1000), None, gap=0), None, None, pad=PAD + 4))
    page = boxed(column(_masthead(), (body, 1), gap=0))
    page.setFocusProxy(new_hero)
    return page
