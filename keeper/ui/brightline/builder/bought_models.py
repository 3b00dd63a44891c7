"""Item models of a hero's powers and Edges. Each row is a line of the hero's sheet."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from keeper.brightline.build import building
from keeper.brightline.build.sheet import EdgeLine, PowerLine
from keeper.brightline.build.switches import flip_switch
from keeper.brightline.model.hero import Hero
from keeper.core.record import moved_item, without_item
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.list_model import EditableListModel, Index, Role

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


class PowersModel(BoughtModel[PowerLine]):
    """A hero's powers. One that has a switch is checked while it is on."""

    def __init__(self, parent: QObject, editor: HeroEditor) -> None:
        super().__init__(
            parent, editor, lambda line: line.built.name, lambda line: line.built.power
        )

    def _has_switch(self, index: Index) -> bool:
        return index.isValid() and self.items[index.row()].built.has_switch

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Return a row's flags, which make it checkable if its power has a switch."""
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self._has_switch(index) else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Return a row's data. A power that has a switch is checked while it is on."""
        if role == Role.CheckStateRole and self._has_switch(index):
            is_on = self.items[index.row()].active
            return Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """Switch a power on or off, given a check state, and return whether that was accepted.

        Return False for any other role, or for a power with no switch.
        """
        if role != Role.CheckStateRole or not self._has_switch(index):
            return False
        row = index.row()
        on = Qt.CheckState(value) == Qt.CheckState.Checked
        text = f"Switch {self.items[row].built.name} {'on' if on else 'off'}"
        return self._editor.apply(text, lambda hero: flip_switch(hero, row, on))

    def _hero_without(self, hero: Hero, row: int) -> Hero:
        return building.remove_power(hero, row)

    def _move(self, row: int, to: int) -> bool:
        """Move the hero's power from `row` to `to`, and return whether that was accepted."""
        return self._editor.apply("Reorder powers", lambda hero: building.move_power(hero, row, to))

    def move_to(self, row: int, to: int) -> int:
        """Move a power and return its new place, which may not be `to`: a suite moves whole."""
        order = building.order_after_moving(self._editor.value, row, to)
        has_moved = super().move_to(row, to) != row
        return order.index(row) if has_moved else row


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
