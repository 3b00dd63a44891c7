"""Item models of a hero's powers and Edges. Each row is a line of the hero's sheet."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from keeper.brightline.build.sheet import EdgeLine
from keeper.brightline.model.hero import Hero
from keeper.core.record import moved_item, without_item
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.list_model import EditableListModel

T = TypeVar("T")


class BoughtModel(EditableListModel[T]):
    """Things that a hero has bought with points."""

    # A sentence that tells the user what was removed.
    removed = Signal(str)

    def __init__(
        self,
        parent: QObject,
        editor: HeroEditor,
        title: Callable[[T], str],
        identity: Callable[[T], object],
    ) -> None:
        super().__init__(parent, title, identity)
        self._editor = editor

    def _hero_without(self, hero: Hero, row: int) -> Hero:
        """Return the hero without the thing in that row."""
        raise NotImplementedError

    def _remove(self, row: int) -> bool:
        """Remove that row's thing from the hero, emit `removed`, and return whether it worked."""
        name = self._title(self.items[row])
        accepted = self._editor.apply(f"Remove {name}", lambda hero: self._hero_without(hero, row))
        if accepted:
            self.removed.emit(f"Removed {name}.")
        return accepted


class EdgesModel(BoughtModel[EdgeLine]):
    """A hero's Edges."""

    def __init__(self, parent: QObject, editor: HeroEditor) -> None:
        super().__init__(parent, editor, lambda line: line.rule.name, lambda line: line.edge)

    def _hero_without(self, hero: Hero, row: int) -> Hero:
        return hero.but(edges=without_item(hero.edges, row))

    def _move(self, row: int, to: int) -> bool:
        return self._editor.apply(
            "Reorder Edges", lambda hero: hero.but(edges=moved_item(hero.edges, row, to))
        )
