"""A scene's brief, as it is read."""

from __future__ import annotations

from collections.abc import Callable, Collection
from difflib import SequenceMatcher
from typing import assert_never

from PySide6.QtCore import QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QSizePolicy, QWidget

from keeper.brightline.model.shown import Shown
from keeper.core import brief
from keeper.core.words import cut_short
from keeper.storage.scene_pictures import PICTURES_FOLDER
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.widgets.controls import Text, button, named, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, boxed, column, discard, row
from keeper.ui.widgets.pictures import scene_image
from keeper.ui.widgets.styled_text import StyledText
from keeper.ui.widgets.theme import GAP, PAD, Type, px, with_text_size

TALLEST_PICTURE = 260
WIDEST_PICTURE = 1_200
LONGEST_SPOKEN_START = 40


class _PictureView(QLabel):
    """A picture, as large as the width allows, up to its own size and `TALLEST_PICTURE`."""

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image = image
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _size_in(self, width: int) -> QSize:
        room = QSize(width, px(TALLEST_PICTURE)).boundedTo(self._image.size())
        return self._image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def heightForWidth(self, width: int) -> int:
        return self._size_in(width).height()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._size_in(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRect(0, 0, size.width(), size.height()), self._image)


def _passage(style: str, head: QLayout, words: QWidget) -> QWidget:
    """Return a tinted box of words under a head. `style` is its name in the style sheet."""
    box = column(head, words, gap=2)
    box.setContentsMargins(PAD, 6, GAP, GAP)
    return boxed(box, style)


class BriefView(Scroll):
    """The brief's blocks, one below another. An edit remakes only those that it changes."""

    cast_chosen = Signal(int)

    def __init__(self, controller: EncounterController, form: Form, empty: QWidget) -> None:
        """Follow the encounter through `form`, and show `empty` while it has no brief."""
        self._box = column(empty, None)
        self._box.setContentsMargins(0, 0, GAP, 0)
        super().__init__(self._box, "Brief")
        self._controller = controller
        self._empty = empty
        self._source: object = None
        self._blocks: tuple[brief.Block, ...] = ()
        self._widgets: list[QWidget] = []
        self._missing: set[brief.Block] = set()
        self._wanted_in_sight = 0
        self._scrolling = QTimer(self, singleShot=True, interval=0)
        self._scrolling.timeout.connect(self._scroll_now)
        form.watch(self._refresh)

    def _refresh(self) -> None:
        """Show the brief again if it, or a name in the cast, has changed."""
        encounter = self._controller.encounter
        names = {each.key: each.name for each in encounter.combatants}
        source = (encounter.brief, encounter.notes, names)
        if source != self._source:
            self._source = source
            self._show_blocks(encounter.brief_blocks)

    def showEvent(self, event: QShowEvent) -> None:
        """Look again for any missing picture, which a sync tool may have brought since."""
        super().showEvent(event)
        if missing := self._missing:
            self._missing = set()
            self._show_blocks(self._blocks, stale=missing)

    def _show_blocks(
        self, blocks: tuple[brief.Block, ...], stale: Collection[brief.Block] = ()
    ) -> None:
        """Replace the widgets of the blocks that differ, and of any that are `stale`."""
        shown = [None if each in stale else each for each in self._blocks]
        differences = SequenceMatcher(None, shown, blocks).get_opcodes()
        for how, start, end, first, last in reversed(differences):
            if how == "equal":
                continue
            for gone in self._widgets[start:end]:
                self._box.removeWidget(gone)
                discard(gone)
            made = [self._widget_for(each) for each in blocks[first:last]]
            self._widgets[start:end] = made
            for at, each in enumerate(made, start):
                self._box.insertWidget(at, each)
                show_if(each, True)
        self._blocks = blocks
        show_if(self._empty, not blocks)

    @property
    def top_block(self) -> int:
        """The index of the first block that starts in sight, or else of the last."""
        top = self.verticalScrollBar().value()
        starts = (at for at, each in enumerate(self._widgets) if each.y() >= top)
        return next(starts, len(self._widgets) - 1)

    def scroll_to_block(self, index: int) -> None:
        """Bring a block into sight, once it has been laid out."""
        self._wanted_in_sight = index
        self._scrolling.start()

    def _scroll_now(self) -> None:
        if 0 <= self._wanted_in_sight < len(self._widgets):
            self.ensureWidgetVisible(self._widgets[self._wanted_in_sight], 0, px(40))

    def _words(self, spans: brief.Spans, kind: Type = "body") -> StyledText:
        made = StyledText(spans, kind)
        made.cast_chosen.connect(self.cast_chosen)
        return made

    def _widget_for(self, block: brief.Block) -> QWidget:
        """Return a new widget that shows a block."""
        match block:
            case brief.Heading():
                heading = self._words(block.spans, "figure")
                heading.setContentsMargins(0, 6, 0, 0)
                return heading
            case brief.Paragraph():
                return self._words(block.spans)
            case brief.ItemList():
                return self._list(block)
            case brief.ReadAloud():
                return self._read_aloud(block)
            case brief.Secret():
                head = row(Text("Secret · for the GM", "heading", "muted"))
                return _passage("private", head, self._words(block.spans))
            case brief.Picture():
                return self._picture(block)
            case _:
                assert_never(block)

    def _list(self, block: brief.ItemList) -> QWidget:
        """Return a list's items, each beside its bullet or number."""
        lines = []
        for mark, item in zip(block.marks, block.items, strict=True):
            bullet = Text(mark, "strong", "muted")
            bullet.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
            with_text_size(bullet, lambda w: w.setMinimumWidth(px(16)))
            lines.append(row(bullet, (self._words(item), 1)))
        return boxed(column(*lines, gap=3))

    def _read_aloud(self, block: brief.ReadAloud) -> QWidget:
        """Return a passage to read aloud, with its link for showing it."""
        shown = Shown.passage(block.text)
        what = f"“{cut_short(' '.join(block.text.split()), LONGEST_SPOKEN_START)}”"
        link = self._controller.show_link(lambda: shown, what)
        head = row(Text("Read aloud", "heading", "muted"), None, link)
        return _passage("read_aloud", head, self._words(block.spans, "passage"))

    def _picture(self, block: brief.Picture) -> QWidget:
        """Return a picture with its caption and its link for showing it, or say it is missing."""
        controller = self._controller
        what = f"the picture “{block.caption}”" if block.caption else "the picture"
        image = scene_image(controller.path, block.name, WIDEST_PICTURE)
        if image is None:
            self._missing.add(block)
            return Text(f"Keeper can't find {what}. It is missing.", tone="muted", wrap=True)
        link = controller.show_link(
            lambda: Shown.picture(controller.path.parent / PICTURES_FOLDER / block.name), what
        )
        caption = Text(block.caption, "small", "muted", wrap=True)
        view = named(_PictureView(image), block.caption or "Picture")
        return boxed(column(view, row((caption, 1), link), gap=2))


class BriefCard(Card):
    """The brief in the middle of the Fight tab."""

    def __init__(
        self, controller: EncounterController, form: Form, prepare: Callable[[], object]
    ) -> None:
        """`prepare` opens the editor."""
        hint = Text("None yet.", tone="muted")
        empty = boxed(row(hint, button("Write one", prepare, "link")))
        view = BriefView(controller, form, QWidget())
        super().__init__("Brief", (view, 1))
        self.view = view
        self._controller = controller
        self._empty = empty
        empty.setContentsMargins(GAP, 0, 0, 0)
        self.head.insertWidget(1, empty)
        form.watch(self._refresh)

    def _refresh(self) -> None:
        """Shrink to one line while there is no brief."""
        has_brief = bool(self._controller.encounter.brief_text.strip())
        show_if(self.view, has_brief)
        show_if(self._empty, not has_brief)
        # Under a board, its tab names it.
        show_if(self.title, not (has_brief and self._controller.encounter.board))
