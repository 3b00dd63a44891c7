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
        super().__init__(over, "Rules", 360, 620)
        self._over = over
        self.view = RulesView(reference_for, pad=0)
        self.view.left.connect(self.reject)
        self.add((self.view, 1))
        self.add_buttons("Close", cancel="").setDefault(False)

    def start(self) -> None:
        """Show it to the right of the dialog, or as far that way as the screen allows."""
        self.present(self.view.reader, modal=False)
        room, over = self.screen().availableGeometry(), self._over.frameGeometry()
        size = self.frameGeometry().size()
        self.move(
            min(over.right() + GAP, room.right() - size.width()),
            max(room.top(), min(over.top(), room.bottom() - size.height())),
        )
