"""Rows, columns, cards and the containers that reflow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.controls import Text, is_put_away, show_if
from keeper.ui.widgets.flow_layout import FlowLayout
from keeper.ui.widgets.theme import GAP, PAD, metrics, px, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QResizeEvent

DEEPEST_LAYOUT = 10
# None is a stretch; a pair gives a part its share of the spare room.
Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]


def put(box: QBoxLayout, *parts: Part) -> None:
    """Add parts to the end of a row or a column."""
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], gap: int, pad: int) -> QBoxLayout:
    """Return the box, with its spacing and margins set and the parts added."""
    box.setSpacing(gap)
    box.setContentsMargins(pad, pad, pad, pad)
    put(box, *parts)
    return box


def row(*parts: Part, gap: int = GAP, pad: int = 0) -> QBoxLayout:
    """Return a layout of parts side by side, `gap` pixels apart and with a margin of `pad`.

    None is a stretch, and a pair gives a part its share of the spare room.
    """
    return _filled(QHBoxLayout(), parts, gap, pad)


def column(*parts: Part, gap: int = GAP, pad: int = 0) -> QBoxLayout:
    """Return a layout of parts one below another, `gap` pixels apart and with a margin of `pad`.

    None is a stretch, and a pair gives a part its share of the spare room.
    """
    return _filled(QVBoxLayout(), parts, gap, pad)


def boxed(layout: QLayout, style: str = "") -> QWidget:
    """Return a widget that holds a layout. `style` is its name in the style sheet."""
    made = QFrame() if style else QWidget()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def labelled(*fields: QWidget | tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Return a layout of fields beside their names. A bare field's is its accessible name."""
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setHorizontalSpacing(PAD)
    form.setVerticalSpacing(6)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for each in fields:
        name, field = each if isinstance(each, tuple) else (each.accessibleName(), each)
        form.addRow(Text(name, tone="muted"), field)
    return form


def spread(label: str, field: QWidget) -> Part:
    """Return a row with a label on the left and its field on the right."""
    return row((Text(label, wrap=True), 1), field)


def captioned(field: QWidget, caption: str = "") -> QBoxLayout:
    """Return a field under a small caption, which is by default its accessible name."""
    if isinstance(field, QSpinBox):
        with_text_size(
            field,
            lambda w: w.setMinimumHeight(max(w.sizeHint().height(), metrics("body").height() + 10)),
        )
    return column(Text(caption or field.accessibleName(), "small", "muted"), field, gap=2)


def discard(widget: QWidget) -> None:
    """Hide a widget now, and delete it when the window is next idle."""
    widget.hide()
    widget.deleteLater()


def bring_to_front(stack: QStackedWidget, widget: QWidget) -> None:
    """Show one of a stack's widgets. The stack takes the focus from the one that goes.

    Qt would give it to some field of the new one, where a stray key would make an edit.
    """
    focus, going = stack.window().focusWidget(), stack.currentWidget()
    if focus and going and going is not widget and going.isAncestorOf(focus):
        stack.setFocus()
    stack.setCurrentWidget(widget)


def scroll_by_page(within: QWidget, *, down: bool) -> None:
    """Scroll a widget's first visible area that can scroll, by one page up or down."""
    bars = (e.verticalScrollBar() for e in within.findChildren(QScrollArea) if e.isVisible())
    if bar := next((each for each in bars if each.maximum()), None):
        bar.setValue(bar.value() + (bar.pageStep() if down else -bar.pageStep()))


def lay_out_before_painting(event: QEvent) -> None:
    """Finish every pending layout if this event is a window's request to paint.

    Otherwise Qt lays out one level of nesting at a time, and paints after each.
    """
    if event.type() == QEvent.Type.UpdateRequest:
        finish_layouts()


def finish_layouts() -> None:
    """Do every pending layout now, however deeply nested."""
    for _ in range(DEEPEST_LAYOUT):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class Slot(QWidget):
    """A column whose parts are replaced all together."""

    def __init__(self, gap: int = GAP) -> None:
        super().__init__()
        self._gap = gap
        self._box = column()
        self._held: QWidget | None = None
        self.setLayout(self._box)

    def hold(self, *parts: Part) -> None:
        """Discard the parts that it held and show these. With none, it hides itself."""
        if self._held:
            self._box.removeWidget(self._held)
            discard(self._held)
        self._held = boxed(column(*parts, gap=self._gap)) if parts else None
        if self._held:
            self._box.addWidget(self._held)
            show_if(self._held, True)
        show_if(self, bool(parts))


class Card(CardFrame):
    """A panel with a title. More can be added beside that to `head`, or below to `body`."""

    def __init__(self, title: str, *parts: Part, gap: int = 4) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.title = Text(title, "heading", "muted")
        self.head = row(self.title, None, gap=4)
        self.body = column(self.head, *parts, gap=gap)
        self.body.setContentsMargins(PAD, 6, PAD, GAP)
        self.setLayout(self.body)


class Scroll(QScrollArea):
    """An area that scrolls down and never sideways."""

    def __init__(self, layout: QLayout, name: str = "", parent: QWidget | None = None) -> None:
        """Hold a layout. Name one that holds only text, so that the keyboard can reach it."""
        super().__init__(parent)
        self.setWidgetResizable(True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        content.setMinimumWidth(1)
        # The content is placed before it is filled, as a new parent styles all of it again.
        self.setWidget(content)
        content.setAutoFillBackground(False)
        content.setLayout(layout)


class ResponsiveRow(QWidget):
    """Parts side by side, or one above another where that is too narrow."""

    def __init__(
        self, *parts: QWidget, stack_below: int, shares: Sequence[int] = (), gap: int = GAP
    ) -> None:
        super().__init__()
        self._box = row(*zip(parts, shares or [1] * len(parts), strict=True), gap=gap)
        self._stack_below = stack_below
        self.setLayout(self._box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Stack the parts while the row is narrower than `stack_below`."""
        way = QBoxLayout.Direction
        stacked = self.width() < px(self._stack_below)
        self._box.setDirection(way.TopToBottom if stacked else way.LeftToRight)


class FillScroll(QScrollArea):
    """An area whose content fills it, and scrolls only if it is shorter than `least`."""

    def __init__(self, content: QWidget, least: int) -> None:
        super().__init__()
        self._content = content
        self._least = least
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content)
        content.setAutoFillBackground(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.resize(event.size().width(), max(event.size().height(), px(self._least)))
        super().resizeEvent(event)


class Columns(Scroll):
    """Columns of cards, stacked when there is no room for them side by side."""

    def __init__(
        self,
        *columns: tuple[QBoxLayout, int],
        stack_below: int,
        across: int = 0,
        parent: QWidget | None = None,
    ) -> None:
        """Lay out the columns in bands of `across`, or else all in one band."""
        across = across or len(columns)
        self._bands = [row(*columns[at : at + across]) for at in range(0, len(columns), across)]
        self._shares = [share for _, share in columns[:across]]
        self._stack_below = stack_below
        self._all = column(*self._bands, None, pad=GAP)
        super().__init__(self._all, parent=parent)

    def put_above(self, *parts: Part) -> None:
        """Add parts above the columns, at the full width."""
        self._all.insertLayout(0, column(*parts))

    def trim_margins(self) -> None:
        """Remove the margin round the columns."""
        self._all.setContentsMargins(0, 0, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Stack the columns if it is narrower than `stack_below`, or else put them side by side."""
        stacked = self.width() < px(self._stack_below)
        way = QBoxLayout.Direction
        for band in self._bands:
            band.setDirection(way.TopToBottom if stacked else way.LeftToRight)
            for index, share in enumerate(self._shares):
                band.setStretch(index, 0 if stacked else share)
        super().resizeEvent(event)


class Flow(QWidget):
    """A widget whose children run left to right, and then on to a new line."""

    def __init__(self, *widgets: QWidget, gap: int = 5) -> None:
        super().__init__()
        self._layout = FlowLayout(gap)
        self.setLayout(self._layout)
        self.hold(*widgets)

    @property
    def widgets(self) -> list[QWidget]:
        return self._layout.widgets

    def hold(self, *widgets: QWidget) -> None:
        """Show these widgets in this order, and discard any others that it held."""
        before = self.widgets
        for widget in widgets:
            if widget not in before:
                # setParent hides the widget, so whether it was hidden on purpose is asked first.
                wanted = not is_put_away(widget)
                widget.setParent(self)
                show_if(widget, wanted)
        self._layout.set_widgets(widgets)
        for widget in before:
            if widget not in widgets:
                discard(widget)


def scrolling_card(*parts: Part, gap: int = GAP, name: str = "") -> CardFrame:
    """Return a panel with no title, whose parts scroll."""
    return CardFrame(column(Scroll(column(*parts, None, gap=gap, pad=PAD), name)))
