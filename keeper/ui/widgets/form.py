"""Fields that are tied to a record's fields, and take their limits from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from keeper.core.record import Record
from keeper.ui.widgets.controls import restyle
from keeper.ui.widgets.draft import Draft
from keeper.ui.widgets.fields import (
    Choice,
    Stepper,
    leave_undo_alone,
    line_field,
    text_area,
    tick_box,
)
from keeper.ui.widgets.theme import Type

W = TypeVar("W", bound=QWidget)
# A function from a record to the edited record.
Edit = Callable[[Any], Any]
# A function like `Draft.apply`: it takes an edit's name, the edit and its run.
Apply = Callable[[str, Edit, str], bool]


class Form:
    """Makes fields for a record, which `read` gives and `apply` edits.

    Each keystroke is an edit, so text that is still being typed is saved too.
    """

    def __init__(self, read: Callable[[], Any], apply: Apply) -> None:
        self.read = read
        self.apply = apply
        self._refreshers: list[Callable[[], object]] = []

    @classmethod
    def over(cls, draft: Draft[Any]) -> Form:
        """Return a form for a draft's or a document's value."""
        return cls(lambda: draft.value, draft.apply)

    def within(self, field: str, blank: Record | None = None) -> Form:
        """Return a form for a record inside this one. `blank` stands in while that is None."""

        def inner(record: Any) -> Any:
            """Return the inner record of an outer one."""
            return getattr(record, field) or blank

        def apply(text: str, edit: Edit, run: str) -> bool:
            """Apply an edit of the inner record to the outer one."""
            return self.apply(text, lambda outer: outer.but(**{field: edit(inner(outer))}), run)

        form = Form(lambda: inner(self.read()), apply)
        form._refreshers = self._refreshers
        return form

    def watch(self, refresher: Callable[[], object]) -> None:
        """Call a function now, and again at each refresh."""
        self._refreshers.append(refresher)
        refresher()

    def refresh(self) -> None:
        """Show the record as it now is, by calling everything that watches the form."""
        for refresher in self._refreshers:
            refresher()

    def get(self, field: str) -> Any:
        """Return the value of one of the record's fields."""
        return getattr(self.read(), field)

    def set(self, field: str, value: object, name: str, run: str = "") -> bool:
        """Set a field as an edit called "Change <name>", and return whether it was accepted.

        Edits in a row with the same `run` are undone together.
        """
        return self.apply(f"Change {name}", lambda record: record.but(**{field: value}), run)

    def limit(self, field: str, name: str) -> Any:
        """Return one of a field's pydantic limits, such as "le" or "max_length", or None."""
        rules = type(self.read()).model_fields[field].metadata
        return next((found for r in rules if (found := getattr(r, name, None)) is not None), None)

    def line(self, field: str, name: str, hint: str = "") -> QLineEdit:
        """Return a one-line text field that is tied to a field of the record.

        While a required field is blank, it turns red and the record keeps its last text.
        """
        made = line_field(name, hint, most=self.limit(field, "max_length"))
        required = self.limit(field, "min_length")
        # A name that has been rubbed out stays as it was until a new one is typed.
        return self.parsed(made, field, lambda t: t if t.strip() or not required else None, str)

    def parsed(
        self, made: QLineEdit, field: str, parse: Callable[[str], Any], show: Callable[[Any], str]
    ) -> QLineEdit:
        """Tie a line of text to a field through `parse` and `show`, and return it.

        `parse` gives None for text that means nothing yet, which turns red and changes nothing.
        """
        shown: Any = None
        is_typing = False

        def show_value() -> None:
            """Replace what was typed with the field's value, as `show` writes it."""
            nonlocal shown
            shown = self.get(field)
            restyle(made, "tone", "")
            if made.text() != show(shown):
                made.setText(show(shown))
                made.setCursorPosition(len(made.text()) if made.hasFocus() else 0)

        def show_outside_change() -> None:
            """Show the field's value if something other than typing here has changed it."""
            if not is_typing and shown != self.get(field):
                show_value()

        def store_text(text: str) -> None:
            """Set the field from the text, or turn the text red if that can't be done."""
            nonlocal shown, is_typing
            value = parse(text)
            accepted = False
            if value is not None:
                is_typing = True
                try:
                    accepted = self.set(field, value, made.accessibleName(), f"typing {id(made)}")
                finally:
                    is_typing = False
                shown = self.get(field)
            restyle(made, "tone", "" if accepted else "bad")

        made.textEdited.connect(store_text)
        made.editingFinished.connect(lambda: show_value() if made.isVisible() else None)
        self.watch(show_outside_change)
        leave_undo_alone(made)
        return made

    def text(self, field: str, name: str, hint: str = "", lines: int = 5) -> QPlainTextEdit:
        """Return a text area that is tied to a field of the record."""
        made = text_area(name, hint, lines)
        shown = ""

        def show_value() -> None:
            """Show the field's text if it has changed, and keep the cursor in its place."""
            nonlocal shown
            if shown != self.get(field):
                shown = self.get(field)
                place = min(made.textCursor().position(), len(shown))
                made.blockSignals(True)
                made.setPlainText(shown)
                made.blockSignals(False)
                cursor = made.textCursor()
                cursor.setPosition(place)
                made.setTextCursor(cursor)

        def store_text() -> None:
            """Set the field from the text, and put the text back if that is refused."""
            nonlocal shown
            shown = made.toPlainText()
            self.set(field, shown, name, f"typing {id(made)}")
            show_value()

        self.watch(show_value)
        made.textChanged.connect(store_text)
        leave_undo_alone(made)
        return made

    def number(self, field: str, name: str, kind: Type = "strong") -> Stepper:
        """Return a stepper that is tied to a whole-number field of the record."""
        made = Stepper(name, self.limit(field, "ge"), self.limit(field, "le"), kind=kind)
        return self.stepping(
            made, lambda record: getattr(record, field), lambda record, n: record.but(**{field: n})
        )

    def stepping(
        self, made: Stepper, get: Callable[[Any], int], put: Callable[[Any, int], Any]
    ) -> Stepper:
        """Tie a stepper to a number that `get` reads and `put` writes, and return it."""

        def store_number(value: int) -> None:
            """Write the number to the record, or put the stepper back if that is refused."""
            text = f"Change {made.accessibleName()}"
            if not self.apply(text, lambda record: put(record, value), f"stepping {id(made)}"):
                made.show_value(get(self.read()))

        self.watch(lambda: made.show_value(get(self.read())))
        made.valueChanged.connect(store_number)
        leave_undo_alone(made)
        return made

    def choice(self, field: str, name: str, options: Iterable[tuple[Any, str]]) -> Choice:
        """Return a drop-down list that is tied to a field of the record."""
        made = Choice(name, options)
        self.watch(lambda: made.show_value(self.get(field)))
        made.currentIndexChanged.connect(lambda: self.set(field, made.value, name))
        return made

    def tick(self, field: str, name: str) -> QCheckBox:
        """Return a tick box that is tied to a true-or-false field of the record."""
        made = tick_box(name)
        self.watch(lambda: made.setChecked(self.get(field)))
        made.clicked.connect(lambda: self.set(field, made.isChecked(), name))
        return made


def choice_by(
    form: Form, made: Choice, read: Callable[[], object], write: Callable[[Choice], object]
) -> Choice:
    """Tie a drop-down list to `read` and `write`, where it stands for several fields."""
    form.watch(lambda: made.show_value(read()))
    made.currentIndexChanged.connect(lambda: write(made))
    return made
