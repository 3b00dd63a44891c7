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
    """A chip for each chosen option, which a click removes, and a menu of the others."""

    def __init__(
        self,
        form: Form,
        noun: str,
        options: Callable[[], Mapping[str, str]],
        read: Callable[[], Sequence[str]],
        write: Callable[[list[str]], object],
        *,
        name: str = "",
    ) -> None:
        """Make the chips. `options` gives names by key; `read` and `write` deal in chosen keys."""
        super().__init__()
        self._options = options
        self._read = read
        self._write = write
        self._shown: list[tuple[str, str]] | None = None
        self._add = menu_button(f"+ {noun}", self._fill_menu, "link", name=name)
        form.watch(self._refresh)

    @classmethod
    def of(
        cls, form: Form, field: str, noun: str, options: Callable[[], Mapping[str, str]]
    ) -> Chips:
        """Return chips for a form's field that holds a list of keys."""
        return cls(
            form, noun, options, partial(form.get, field), lambda ids: form.set(field, ids, noun)
        )

    def _fill_menu(self, menu: QMenu) -> None:
        """Add a menu item for each option that isn't chosen yet."""
        for key, name in self._options().items():
            if key not in self._read():
                add_item(menu, name, partial(self._write, [*self._read(), key]))

    def _remove(self, key: str) -> None:
        """Take a key out of the choices, and move the focus off its chip."""
        self._add.setFocus()
        self._write([each for each in self._read() if each != key])

    def _refresh(self) -> None:
        """Make the chips again if the choices have changed."""
        options = self._options()
        if (shown := [(key, options.get(key, key)) for key in self._read()]) != self._shown:
            self._shown = shown
            chips = (
                button(f"{name} ×", partial(self._remove, key), "chip", name=f"Remove {name}")
                for key, name in shown
            )
            self.hold(*chips, self._add)
