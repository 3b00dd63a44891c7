"""Dragging a power or a box to another place in the Powers card."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from keeper.ui.brightline.builder.box_view import BoxView, Node
from keeper.ui.widgets.layout import discard
from keeper.ui.widgets.painted import Handle
from keeper.ui.widgets.reordering import Marker
from keeper.ui.widgets.theme import GAP, px

if TYPE_CHECKING:
    from PySide6.QtGui import QMouseEvent


class BoxDragging:
    """Shows where a dragged node would land, and drops it there. Outside the card, it stays put."""

    def __init__(
        self,
        card: QWidget,
        views: dict[Node, QWidget],
        drop: Callable[[Node, Node, Node | None], object],
    ) -> None:
        """`drop` takes the dragged node, the node that it goes in, and the one it goes before."""
        self._card = card
        self._views = views
        self._drop = drop
        self._pressed_at = QPoint()
        self._marker: Marker | None = None

    def _area(self, node: Node) -> QRect:
        """Return where a node's widget is in the card."""
        view = self._views[node]
        return QRect(view.mapTo(self._card, QPoint()), view.size())

    def _landing(self, moved: Node, point: QPoint) -> tuple[Node, Node | None]:
        """Return the innermost node at that point that takes `moved`, and its next child."""
        target = moved
        while target.parent:
            target = target.parent
        for node in list(target.walk())[1:]:
            if node.takes(moved) and self._area(node).contains(point):
                target = node
        below = (e for e in target.children if self._area(e).center().y() > point.y())
        return target, next(below, None)

    def follow_mouse(self, handle: Handle, event: QMouseEvent) -> None:
        """Begin, continue or finish a drag, given a mouse event on a row's or a box's handle."""
        point = handle.mapTo(self._card, event.position().toPoint())
        moved = next(node for node, view in self._views.items() if view is handle.parentWidget())
        is_inside = self._card.rect().adjusted(0, -px(40), 0, px(40)).contains(point)
        if event.isBeginEvent():
            self._pressed_at = point
            handle.setFocus(Qt.FocusReason.MouseFocusReason)
        elif event.type() == QEvent.Type.MouseMove and event.buttons() & Qt.MouseButton.LeftButton:
            distance = (point - self._pressed_at).manhattanLength()
            if self._marker or distance >= QApplication.startDragDistance():
                self._show_marker(*self._landing(moved, point), is_inside=is_inside)
                self._scroll_to(point)
        elif event.type() == QEvent.Type.MouseButtonRelease and self._marker:
            discard(self._marker)
            self._marker = None
            self._outline(None)
            # Otherwise the release would count as a click.
            handle.setDown(False)
            if is_inside:
                self._drop(moved, *self._landing(moved, point))

    def _outline(self, target: Node | None) -> None:
        """Outline the box that would be dropped into, and no other."""
        for node, view in self._views.items():
            if isinstance(view, BoxView):
                view.set_outline("focus" if node is target else "edge")

    def _show_marker(self, target: Node, before: Node | None, *, is_inside: bool) -> None:
        """Draw a line where the dragged node would go."""
        if self._marker is None:
            self._marker = Marker("Where it will go", acts=False)
            self._marker.setParent(self._card)
        self._outline(target if is_inside else None)
        if before:
            area = self._area(before)
            top = area.top()
        elif target.children:
            area = self._area(target.children[-1])
            top = area.bottom()
        else:
            area = self._area(target).adjusted(GAP, 0, -GAP, -4)
            top = area.bottom()
        self._marker.setGeometry(area.left(), top, area.width(), 2)
        self._marker.setVisible(is_inside)

    def _scroll_to(self, point: QPoint) -> None:
        """Scroll so that there is something in sight above and below the pointer."""
        holder = self._card.parentWidget()
        while holder and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        if isinstance(holder, QScrollArea) and (content := holder.widget()):
            holder.ensureVisible(0, self._card.mapTo(content, point).y(), 0, px(24))
