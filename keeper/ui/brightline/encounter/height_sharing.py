"""Sharing the right column's height between a combatant's card and the action panel."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from keeper.ui.widgets.layout import Scroll
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QBoxLayout

    from keeper.ui.brightline.encounter.combatant_card import CombatantCard

# For a frame's border, and for rounding.
SLACK = 4
# The panel may take this much even where that leaves the card too little.
PANELS_DUE = 200
# The card keeps its first attack in sight if that leaves the panel this much.
ROOMY_PANEL = 380


def _shown_parts(parent: QWidget) -> list[QWidget]:
    """Return the widgets directly inside another that aren't hidden."""
    # This avoids itemAt, whose wrappers PySide keeps after Qt has freed the items.
    parts = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [each for each in parts if not (each.isHidden() or each.isWindow())]


def _height_of(part: QWidget, width: int) -> int:
    """Return the height that a part of a column needs. A scroll area needs all that it holds."""
    if isinstance(part, Scroll) and (content := part.widget()):
        wrapped = content.heightForWidth(content.width())
        return wrapped if wrapped >= 0 else content.sizeHint().height()
    height = part.heightForWidth(width) if part.hasHeightForWidth() else part.sizeHint().height()
    return max(0, height)


def height_needed(frame: QWidget) -> int:
    """Return the height at which nothing in a framed column has to scroll."""
    box = frame.layout()
    assert box is not None
    items = _shown_parts(frame)
    margins = box.contentsMargins()
    width = frame.width() - margins.left() - margins.right()
    around = margins.top() + margins.bottom() + box.spacing() * (len(items) - 1) + SLACK
    return around + sum(_height_of(each, width) for each in items)


class HeightSharing(QObject):
    """Gives the panel the height that it needs, once the card has room for its conditions."""

    def __init__(self, box: QBoxLayout, card: CombatantCard, panel: QWidget) -> None:
        super().__init__(card)
        self._box = box
        self._column = cast(QWidget, box.parentWidget())
        self._card = card
        self._panel = panel
        card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._column.installEventFilter(self)
        for frame in (card, panel):
            frame.installEventFilter(self)
            if (scroll := frame.findChild(Scroll)) and (content := scroll.widget()):
                content.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._share()
        return False

    def _share(self) -> None:
        """Stretch the two in proportion to the heights that they should have."""
        card, panel = self._card, self._panel
        if not (card.isVisible() and panel.isVisible()):
            return
        others = (each for each in _shown_parts(self._column) if each not in (card, panel))
        above = sum(each.sizeHint().height() + self._box.spacing() for each in others)
        room = self._column.height() - above - self._box.spacing()
        kept = card.height_to_first_attack
        if room - kept < px(ROOMY_PANEL):
            kept = card.height_to_status
        most = max(px(PANELS_DUE), room - kept - SLACK)
        height = max(panel.minimumHeight(), min(height_needed(panel), most))
        for part, stretch in ((panel, height), (card, max(1, room - height))):
            # Setting even the same stretch asks for another layout, which would call this again.
            if self._box.stretch(self._box.indexOf(part)) != stretch:
                self._box.setStretchFactor(part, stretch)
