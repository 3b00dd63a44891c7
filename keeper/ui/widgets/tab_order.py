"""Makes Tab follow the layout. Qt's own order is that of creation, and rows come and go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QLayout,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QWidget,
)

from keeper.ui.widgets.layout import Flow


def _placed_by(layout: QLayout, children: list[QWidget]) -> Iterator[QWidget]:
    """Yield those of the children that a layout or its inner layouts hold, in order."""
    # This avoids itemAt. PySide keeps its wrappers after Qt frees the items, and hands them out
    # again for whatever is next put at that address.
    parts: list[QWidget | QLayout] = [
        each for each in layout.children() if isinstance(each, QLayout)
    ]
    parts += [each for each in children if layout.indexOf(each) >= 0]
    for part in sorted(parts, key=layout.indexOf):
        if isinstance(part, QLayout):
            yield from _placed_by(part, children)
        else:
            yield part


def _children_in_order(widget: QWidget) -> Sequence[QWidget | None]:
    """Return the widgets directly inside this one, in the order that they are laid out."""
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(at) for at in range(widget.count())]
    if isinstance(widget, QListView):
        # A row that has been opened is a widget of its own.
        return [each for each in widget.viewport().children() if isinstance(each, QWidget)]
    if isinstance(widget, Flow):
        return widget.widgets
    if layout := widget.layout():
        children = [each for each in widget.children() if isinstance(each, QWidget)]
        return list(_placed_by(layout, children))
    return []


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """Yield this widget and those shown inside it, in order, if they take the focus from Tab."""
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield widget
    for child in _children_in_order(widget):
        if child and not child.isHidden():
            yield from _tab_stops(child)


def first_typed_field(root: QWidget) -> QWidget | None:
    """Return the first field of `root`, in tab order, that takes typed text or numbers, if any."""
    kinds = QLineEdit | QPlainTextEdit | QSpinBox
    fields = (each for each in _tab_stops(root) if isinstance(each, kinds))
    return next((each for each in fields if each.isEnabled() and not each.isReadOnly()), None)


def _stop_near(gone: QWidget, stops: Sequence[QWidget]) -> QWidget:
    """Return the stop that takes the focus from a widget that has been hidden or disabled.

    It is in the smallest part round that widget to have any: the first that isn't above the widget,
    or else the very first.
    """
    part = gone.parentWidget()
    while part and not any(map(part.isAncestorOf, stops)):
        part = part.parentWidget()
    near = [each for each in stops if part is None or part.isAncestorOf(each)]
    top = gone.mapToGlobal(QPoint()).y()
    return next((e for e in near if e.mapToGlobal(e.rect().center()).y() >= top), near[0])


def tab_onward(root: QWidget, forwards: bool, *after: QWidget) -> bool:
    """Move the focus to the next stop within `root`, or the one before, wrapping round at the ends.

    The stops of any `after` that are shown come last. Return False if there is no enabled stop.
    """
    parts = [root, *(each for each in after if not each.isHidden())]
    stops = [each for part in parts for each in _tab_stops(part) if each.isEnabled()]
    now = root.window().focusWidget()
    if not stops:
        return False
    if now in stops:
        target = stops[(stops.index(now) + (1 if forwards else -1)) % len(stops)]
    elif now and not (now.isEnabled() and now.isVisibleTo(root.window())):
        target = _stop_near(now, stops)
    else:
        # A page holds the focus when it opens, and Tab goes on from its top.
        target = next((each for each in stops if now and now.isAncestorOf(each)), stops[0])
    target.setFocus(
        Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    )
    return True
