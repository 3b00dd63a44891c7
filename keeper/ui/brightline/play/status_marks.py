"""States that read faster as pictures: the harm ladder, and Shine."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from keeper.brightline.model.traits import rulebook
from keeper.ui.widgets.controls import explain
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.painted import CENTRE, Content, Painted, draw_box, draw_text
from keeper.ui.widgets.rule_links import link_rule
from keeper.ui.widgets.theme import colour, px, text_width

# The harm ladder's conditions, with the fill and the ink of each while it is held.
LADDER = {
    "rattled": ("rung_2", "on_accent"),
    "reeling": ("rung_3", "on_accent"),
    "down": ("rung_4", "on_header"),
}
FEWEST_STARS = 4
MOST_STARS = 7


class Rung(Painted):
    """One condition of the harm ladder, drawn as a chip that is lit while it is held."""

    def __init__(self, condition: str) -> None:
        super().__init__(rulebook().conditions[condition].name)
        self._condition = condition
        self.held = False
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        explain(self, rulebook().conditions[condition].description)
        link_rule(self, f"condition:{condition}")

    def show_held(self, held: bool) -> None:
        """Light the rung if its condition is held, or dim it if not."""
        self.held = held
        self.setAccessibleName(f"{'Remove' if held else 'Add'} {self.content.name}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(text_width("strong", self.content.name) + px(18), px(22))

    def draw(self, painter: QPainter) -> None:
        fill, ink = (
            LADDER[self._condition]
            if self.held
            else ("accent_wash" if self.hovered else "tile", "muted")
        )
        draw_box(painter, self.rect(), fill, radius=self.height() // 2)
        draw_text(
            painter,
            self.rect(),
            self.content.name,
            "strong" if self.held else "body",
            ink,
            align=CENTRE,
        )


def draw_star(painter: QPainter, area: QRect, fill: str) -> None:
    """Draw a four-pointed star in the colour `fill`, centred in the area and as tall as it."""
    x, y, half = area.left() + area.width() / 2, area.top() + area.height() / 2, area.height() / 2
    corners = ((0, -1), (0.3, -0.3), (1, 0), (0.3, 0.3), (0, 1), (-0.3, 0.3), (-1, 0), (-0.3, -0.3))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill))
    painter.drawPolygon(QPolygonF([QPointF(x + a * half, y + b * half) for a, b in corners]))


class ShineStars(Painted):
    """Shine as stars. Clicking a lit one spends 1 and an unlit one gains 1, as the arrows do."""

    def __init__(self, form: Form) -> None:
        """Make the stars for a form over a Status."""
        super().__init__("Shine")
        self._form = form
        self._shine = -1
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        link_rule(self, "topic:shine")
        form.watch(self._refresh)

    @property
    def _stars(self) -> int:
        """How many stars to draw: one more than the Shine, but from 4 to 7."""
        return max(FEWEST_STARS, min(MOST_STARS, self._shine + 1))

    def _refresh(self) -> None:
        """Show the form's Shine, if it has changed."""
        if self._shine != (shine := self._form.get("shine")):
            self._shine = shine
            about = "Spend it to reroll a failure, or to shake off Rattled or Reeling. "
            self.show_content(
                Content("Shine", str(shine)), f"{about}Click a star, or press ← or →."
            )
            self.updateGeometry()

    def _change(self, by: int) -> None:
        """Add `by` to the Shine, or spend some if it is negative."""
        self._form.apply("Change Shine", lambda status: status.more_shine(by), "Shine")

    def sizeHint(self) -> QSize:
        return QSize(px(64 + 26 * self._stars), px(28))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Spend 1 Shine for a left click on a lit star, or gain 1 for an unlit one."""
        super().mouseReleaseEvent(event)
        star = (event.position().x() - px(64)) // px(26)
        if event.button() == Qt.MouseButton.LeftButton and 0 <= star < self._stars:
            self._change(-1 if star < min(self._shine, self._stars - 1) else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Spend 1 Shine on Left, Down or minus, and gain 1 on Right, Up or plus."""
        key = Qt.Key
        steps = {
            key.Key_Left: -1,
            key.Key_Down: -1,
            key.Key_Minus: -1,
            key.Key_Right: 1,
            key.Key_Up: 1,
            key.Key_Plus: 1,
        }
        if by := next((n for each, n in steps.items() if each == event.key()), 0):
            self._change(by)
        else:
            super().keyPressEvent(event)

    def draw(self, painter: QPainter) -> None:
        """Draw the Shine as a number and as lit stars. The last star is always unlit."""
        draw_text(
            painter,
            QRect(2, 0, px(62), self.height()),
            f"Shine {self._shine}",
            "heading",
            "on_header",
        )
        for at in range(self._stars):
            lit = at < min(self._shine, self._stars - 1)
            draw_star(
                painter,
                QRect(px(64 + 26 * at), px(2), px(26), px(24)),
                "accent" if lit else "header_line",
            )
