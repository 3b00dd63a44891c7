"""Rules in a window of its own, for when a dialog keeps the side panel out of reach."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from keeper.core.reference import Reference
from keeper.ui.rules.view import RulesView
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.theme import GAP


class RulesDialog(Dialog):
    """Rules beside a dialog, which can still be used. It closes with that dialog."""

    def __init__(self, over: QWidget, reference_for: Callable[[str], Reference]) -> None:
        super().__init__(over, "Rules", 340, 620)
        self._over = over
        self.view = RulesView(reference_for, pad=0)
        self.view.left.connect(self.reject)
        self.add((self.view, 1))
        self.add_buttons("Close", cancel="").setDefault(False)

    def start(self) -> None:
        """Show it to the right of the dialog, which slides left and narrows to make room."""
        self.present(self.view.reader, modal=False)
        over, room = self._over, self.screen().availableGeometry()
        left = room.right() - self.width()
        overlap = over.frameGeometry().right() + GAP - left
        if overlap > 0 and not over.isMaximized():
            over.move(max(room.left(), over.x() - overlap), over.y())
            # Any part that the dialog covered would drop behind it at the next click.
            excess = over.frameGeometry().right() + GAP - left
            if excess > 0:
                width = over.width()
                over.resize(width - excess, over.height())
                self.finished.connect(lambda: over.resize(width, over.height()))
        # The dialog's title bar is on the screen, so one that is level with it will be too.
        top = over.geometry().top()
        self.setGeometry(
            left + min(0, overlap), top, self.width(), min(self.height(), room.bottom() - top)
        )
