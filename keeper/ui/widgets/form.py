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
Edit = Callable[[Any], Any]
Apply = Callable[[str, Edit, str], bool]


class Form:
    """Each keystroke is an edit, so text that is still being typed is saved too."""

    def __init__(self, read: Callable[[], Any], apply: Apply) -> None:
        self.read = read
        self.apply = apply
        self._refreshers: list[Callable[[], object]] = []

    @classmethod
    def over(cls, draft: Draft[Any]) -> Form:
        return cls(lambda: draft.value, draft.apply)

    def within(self, field: str, blank: Record | None = None) -> Form:
        """For a record inside this one. `blank` stands in while that field is None."""

        def inner(record: Any) -> Any:
            return getattr(record, field) or blank

        def apply(text: str, edit: Edit, run: str) -> bool:
            return self.apply(text, lambda outer: outer.but(**{field: edit(inner(outer))}), run)

        form = Form(lambda: inner(self.read()), apply)
        form._refreshers = self._refreshers
        return form

    def watch(self, refresher: Callable[[], object]) -> None:
        self._refreshers.append(refresher)
        refresher()

    def refresh(self) -> None:
        for refresher in self._refreshers:
            refresher()

    def get(self, field: str) -> Any:
        return getattr(self.read(), field)

    def set(self, field: str, value: object, name: str, run: str = "") -> bool:
        return self.apply(f"Change {name}", lambda record: record.but(**{field: value}), run)

    def limit(self, field: str, name: str) -> Any:
        rules = type(self.read()).model_fields[field].metadata
        return next((found for r in rules if (found := getattr(r, name, None)) is not None), None)

    def line(self, field: str, name: str, hint: str = "") -> QLineEdit:
        made = line_field(name, hint, most=self.limit(field, "max_length"))
        required = self.limit(field, "min_length")
        # A name that has been rubbed out stays as it was until a new one is typed.
        return self.parsed(made, field, lambda t: t if t.strip() or not required else None, str)

    def parsed(
        self, made: QLineEdit, field: str, parse: Callable[[str], Any], show: Callable[[Any], str]
    ) -> QLineEdit:
        """`parse` gives None for text that means nothing yet."""
        shown: list[Any] = [None]

        def tidy() -> None:
            shown[0] = self.get(field)
            restyle(made, "tone", "")
            if made.text() != show(shown[0]):
                made.setText(show(shown[0]))
                made.setCursorPosition(0 if not made.hasFocus() else len(made.text()))

        def typed(text: str) -> None:
            value = parse(text)
            if value is not None:
                shown[0] = made  # So that the refresh from this very edit leaves the text alone.
                if not self.set(field, value, made.accessibleName(), f"typing {id(made)}"):
                    value = None
                shown[0] = self.get(field)
            restyle(made, "tone", "bad" if value is None else "")

        made.textEdited.connect(typed)
        made.editingFinished.connect(lambda: tidy() if made.isVisible() else None)
        self.watch(lambda: None if shown[0] in (made, self.get(field)) else tidy())
        leave_undo_alone(made)
        return made

    def text(self, field: str, name: str, hint: str = "", lines: int = 5) -> QPlainTextEdit:
        made = text_area(name, hint, lines)
        shown = [""]

        def refresh() -> None:
            if shown[0] != self.get(field):
                shown[0] = self.get(field)
                place = min(made.textCursor().position(), len(shown[0]))
                made.blockSignals(True)
                made.setPlainText(shown[0])
                made.blockSignals(False)
                cursor = made.textCursor()
                cursor.setPosition(place)
                made.setTextCursor(cursor)

        def typed() -> None:
            shown[0] = made.toPlainText()
            self.set(field, shown[0], name, f"typing {id(made)}")
            refresh()

        self.watch(refresh)
        made.textChanged.connect(typed)
        leave_undo_alone(made)
        return made

    def number(self, field: str, name: str, kind: Type = "strong") -> Stepper:
        made = Stepper(name, self.limit(field, "ge"), self.limit(field, "le"), kind=kind)
        return self.stepping(
            made, lambda record: getattr(record, field), lambda record, n: record.but(**{field: n})
        )

    def stepping(
        self, made: Stepper, get: Callable[[Any], int], put: Callable[[Any, int], Any]
    ) -> Stepper:
        def stepped(value: int) -> None:
            text = f"Change {made.accessibleName()}"
            if not self.apply(text, lambda record: put(record, value), f"stepping {id(made)}"):
                made.show_value(get(self.read()))

        self.watch(lambda: made.show_value(get(self.read())))
        made.valueChanged.connect(stepped)
        leave_undo_alone(made)
        return made

    def choice(self, field: str, name: str, options: Iterable[tuple[Any, str]]) -> Choice:
        made = Choice(name, options)
        self.watch(lambda: made.show_value(self.get(field)))
        made.currentIndexChanged.connect(lambda: self.set(field, made.value, name))
        return made

    def tick(self, field: str, name: str) -> QCheckBox:
        made = tick_box(name)
        self.watch(lambda: made.setChecked(self.get(field)))
        made.clicked.connect(lambda: self.set(field, made.isChecked(), name))
        return made


def choice_by(
    form: Form, made: Choice, read: Callable[[], object], write: Callable[[Choice], object]
) -> Choice:
    """For a choice that stands for more than one field."""
    form.watch(lambda: made.show_value(read()))
    made.currentIndexChanged.connect(lambda: write(made))
    return made
