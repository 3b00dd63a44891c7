"""A character's portrait at its full size, with its framing, colour and emblem."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from keeper.core.appearance import COLOURS, Appearance, Badge, emblem_words
from keeper.ui.widgets import pictures
from keeper.ui.widgets.controls import explain, named
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.draft import Draft
from keeper.ui.widgets.fields import Slider
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.icons import draw_emblem
from keeper.ui.widgets.layout import Card, Flow, Scroll, column, labelled, row
from keeper.ui.widgets.painted import Painted, draw_box
from keeper.ui.widgets.portraits import draw_portrait
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from PySide6.QtGui import QMouseEvent, QPainter


class _Swatch(Painted):
    """A button that shows how the badge would look with one colour or emblem."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.badge = Badge()
        explain(self, name)

    def sizeHint(self) -> QSize:
        return QSize(px(36), px(36))

    def draw(self, painter: QPainter) -> None:
        if self.isChecked():
            draw_box(painter, self.rect(), "accent", radius=px(9))
        draw_emblem(
            painter, self.rect().adjusted(3, 3, -3, -3), self.badge.emblem, self.badge.colour
        )


class _Picture(Painted):
    """The whole portrait, with the part that is framed marked on it."""

    # How far across and how far down the user has dragged the frame, in percent.
    frame_moved = Signal(int, int)

    def __init__(self, draft: Draft[Any]) -> None:
        super().__init__("The portrait", acts=False)
        self._draft = draft
        self._image = pictures.stored_picture(draft.value.portrait)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(200))

    @property
    def _area(self) -> QRect:
        """The part of the widget that the picture fills."""
        whole = self._image.size() if self._image else QSize(1, 1)
        area = QRect(QPoint(), whole.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        area.moveCenter(self.rect().center())
        return area

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Ask for the frame to follow the pointer while the button is down."""
        if self._image and event.buttons() & Qt.MouseButton.LeftButton:
            area = self._area
            framing = self._draft.value.badge.framing
            middle = event.position().toPoint() - area.topLeft()
            self.frame_moved.emit(*pictures.framing_round(middle, area.size(), framing))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def draw(self, painter: QPainter) -> None:
        badge = self._draft.value.badge
        area = self._area
        draw_portrait(painter, area, self._image, badge)
        if self._image:
            draw_box(
                painter,
                pictures.framed(area.size(), badge.framing).translated(area.topLeft()),
                line="accent",
                width=3,
                radius=px(12),
            )


class AppearanceDialog(Dialog):
    """Edits a copy of a character's appearance, and changes the character only on Save."""

    def __init__(self, parent: QWidget, character: Form) -> None:
        super().__init__(parent, character.get("name"), 940, 600)
        self._draft = draft = Draft(character.read(), self)
        self._form = Form.over(draft).within("appearance")
        self._picture = _Picture(draft)
        self._colours = {each: self._swatch("colour", each) for each in COLOURS}
        self._emblems = {each: self._swatch("emblem", each) for each in emblem_words()}
        cards = [
            Card("Colour", Flow(*self._colours.values(), gap=1)),
            Card("Emblem", Flow(*self._emblems.values(), gap=1)),
        ]
        if character.get("portrait"):
            zoom, across, down = map(self._slider, ("zoom", "across", "down"))
            cards.insert(0, Card("Framing", labelled(zoom, across, down)))
            self._picture.frame_moved.connect(lambda x, _: across.setValue(x))
            self._picture.frame_moved.connect(lambda _, y: down.setValue(y))
        self.add((row((self._picture, 5), (Scroll(column(*cards, None)), 4)), 1))

        def save(chosen: Appearance) -> None:
            """Give the character this appearance, as one undo step."""
            character.set("appearance", chosen, "appearance")

        self.add_other("Back to the usual", lambda: save(Appearance()))
        self.add_buttons("Save", lambda: save(draft.value.appearance))
        draft.changed.connect(self._refresh)
        self._refresh()

    def _choose(self, field: str, value: object) -> None:
        """Set one field of the appearance in the dialog's copy."""
        self._form.set(field, value, field)
        self._refresh()

    def _swatch(self, field: str, value: str) -> _Swatch:
        """Return a button that sets the colour or the emblem to this value."""
        made = _Swatch(value.replace("-", " ").capitalize())
        made.clicked.connect(lambda: self._choose(field, value))
        return made

    def _slider(self, field: str) -> Slider:
        """Return a slider for one of the framing's fields."""
        made = named(Slider(Qt.Orientation.Horizontal), field.title())
        made.setRange(self._form.limit(field, "ge"), self._form.limit(field, "le"))
        made.setValue(self._form.get(field))
        made.valueChanged.connect(partial(self._choose, field))
        return made

    def _refresh(self) -> None:
        """Draw the picture and every swatch again, and mark the swatches that are chosen."""
        now: Badge = self._draft.value.badge
        every = [(each, now._replace(colour=COLOURS[name])) for name, each in self._colours.items()]
        every += [(each, now._replace(emblem=name)) for name, each in self._emblems.items()]
        for swatch, badge in every:
            swatch.badge = badge
            swatch.setChecked(badge == now)
            swatch.update()
        self._picture.update()
