"""The item model of a hero's Edges. Each row is a line of the hero's sheet."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal

from keeper.brightline.build.sheet import EdgeLine
from keeper.core.record import moved_item, without_item
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.list_model import EditableListModel


class EdgesModel(EditableListModel[EdgeLine]):
    """A hero's Edges."""

    # A sentence that tells the user what was removed.
    removed = Signal(str)

    def __init__(self, parent: QObject, editor: HeroEditor) -> None:
        super().__init__(parent, lambda line: line.rule.name, lambda line: line.edge)
        self._editor = editor

    def _remove(self, row: int) -> bool:
        """Remove that row's Edge from the hero, emit `removed`, and return whether it worked."""
        name = self.items[row].rule.name
        accepted = self._editor.apply(
            f"Remove {name}", lambda hero: hero.but(edges=without_item(hero.edges, row))
        )
        if accepted:
            self.removed.emit(f"Keeper removed {name}.")
        return accepted

    def _move(self, row: int, to: int) -> bool:
        return self._editor.apply(
            "Reorder Edges", lambda hero: hero.but(edges=moved_item(hero.edges, row, to))
        )
