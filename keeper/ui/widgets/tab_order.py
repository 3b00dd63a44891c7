"""Makes Tab follow the layout. Qt's own order is that of creation, and rows come and go."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget

from keeper.ui.widgets.layout import Flow


def _placed_by(layout: QLayout, children: list[QWidget]) -> Iterator[QWidget]:
    # Never itemAt: PySide keeps its wrappers after Qt frees the items, and hands them out again
    # for whatever is next put at that address.
    parts: list[QWidget | QLayout] = [
        each for each in layout.children() if isinstance(each, QLayout)
    ]
    parts += [each for each in children if layout.indexOf(each) >= 0]
    for part in sorted(parts, key=layout.indexOf):
        yield from _placed_by(part, children) if isinstance(part, QLayout) else [part]


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield widget
    inside: list[QWidget | None] = []
    if isinstance(widget, QScrollArea):
        inside = [widget.widget()]
    elif isinstance(widget, QSplitter):
        inside = [widget.widget(at) for at in range(widget.count())]
    elif isinstance(widget, Flow):
        inside = [*widget.widgets]
    elif layout := widget.layout():
        children = [each for each in widget.children() if isinstance(each, QWidget)]
        inside = [*_placed_by(layout, children)]
    for child in inside:
        if child and not child.isHidden():
            yield from _stops(child)


def tab_onward(root: QWidget, forwards: bool) -> bool:
    """Move the focus to the next stop within `root`, or the one before."""
    stops = [each for each in _stops(root) if each.isEnabled()]
    now = root.window().focusWidget()
    if not stops:
        return False
    if now in stops:
        target = stops[(stops.index(now) + (1 if forwards else -1)) % len(stops)]
    else:
        # A page holds the focus when it opens, and Tab goes on from its top.
        target = next((each for each in stops if now and now.isAncestorOf(each)), stops[0])
    target.setFocus(
        Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    )
    return True
