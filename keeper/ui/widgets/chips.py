"""A set of choices as chips, with a menu to add more."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from keeper.ui.widgets.controls import add_item, button, menu_button
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Flow

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu


class Chips(Flow):
    def __init__(
        self,
        form: Form,
        noun: str,
        options: Callable[[], Mapping[str, str]],
        read: Callable[[], Sequence[str]],
        write: Callable[[list[str]], object],
        name: str = "",
    ) -> None:
        super().__init__()
        self._options, self._read, self._write = options, read, write
        self._shown: list[tuple[str, str]] | None = None
        self._add = menu_button(f"+ {noun}", self._fill, "link", name=name)
        form.watch(self._refresh)

    @classmethod
    def of(
        cls, form: Form, field: str, noun: str, options: Callable[[], Mapping[str, str]]
    ) -> Chips:
        return cls(
            form, noun, options, partial(form.get, field), lambda ids: form.set(field, ids, noun)
        )

    def _fill(self, menu: QMenu) -> None:
        for key, name in self._options().items():
            if key not in self._read():
                add_item(menu, name, partial(self._write, [*self._read(), key]))

    def _remove(self, key: str) -> None:
        self._add.setFocus()
        self._write([each for each in self._read() if each != key])

    def _refresh(self) -> None:
        options = self._options()
        if (shown := [(key, options.get(key, key)) for key in self._read()]) != self._shown:
            self._shown = shown
            chips = (
                button(f"{name} ×", partial(self._remove, key), "chip", name=f"Remove {name}")
                for key, name in shown
            )
            self.hold(*chips, self._add)
