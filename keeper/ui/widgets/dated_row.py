"""A row for one entry of a dated log."""

from collections.abc import Callable
from typing import Any

from keeper.ui.widgets.controls import Text, button
from keeper.ui.widgets.layout import row
from keeper.ui.widgets.list_model import FieldModel
from keeper.ui.widgets.rows import Row


class DatedRow(Row[Any]):
    """An entry's date and what `describe` says of it, with a button that removes it."""

    def __init__(self, model: FieldModel, at: int, describe: Callable[[Any], str]) -> None:
        super().__init__(model, at)
        self._describe = describe
        self._date = Text(kind="small", tone="muted")
        self._text = Text(wrap=True)
        remove = button("×", lambda: model.removeRow(self.at), "link", name="Remove this entry")
        self.setLayout(row(self._date, (self._text, 1), remove))

    def refresh(self) -> None:
        self._date.say(self.item.date)
        self._text.say(self._describe(self.item))
