"""The Build screen's rows for a power and an Edge: a name, a rank, a cost and a menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from keeper.brightline.build.boxes import GADGET
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.build.sheet import EdgeLine, PowerLine
from keeper.brightline.model.pack import RankedRule
from keeper.brightline.model.traits import name_of
from keeper.brightline.text.descriptions import edge_text, gist, power_facts, power_text
from keeper.core.icons import FALLBACK
from keeper.core.words import counted, dotted
from keeper.ui.brightline.builder.edges_model import EdgesModel
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.controls import Text, add_item, button, explain, pop_up, show_if
from keeper.ui.widgets.fields import Stepper, leave_undo_alone, tick_box
from keeper.ui.widgets.icons import draw_emblem
from keeper.ui.widgets.keys import KEYS
from keeper.ui.widgets.layout import column, row
from keeper.ui.widgets.painted import (
    RIGHT,
    Content,
    Handle,
    Painted,
    draw_box,
    draw_rule,
    draw_text,
)
from keeper.ui.widgets.rows import Row
from keeper.ui.widgets.rule_links import link_rule, open_rule
from keeper.ui.widgets.theme import px, text_width, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent, QPaintEvent
    from PySide6.QtWidgets import QMenu


class RuledLine(QWidget):
    """A row with a thin line along its top. Its parts go in `line`."""

    def __init__(self) -> None:
        super().__init__()
        self.line = row(gap=2)
        self.line.setContentsMargins(0, 1, 0, 0)
        self.lines = column(self.line, gap=0)
        self.setLayout(self.lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_rule(painter, self.width())


class RankStepper(Stepper):
    """A stepper with room for two digits, which is all that a rank needs."""

    def sizeHint(self) -> QSize:
        return QSize(text_width("strong", "00") + 2 * px(18) + 6, px(23))


def _parts_that_fit(detail: str, room: int) -> str:
    """Return as many whole parts of a dotted line as fit. The tooltip has them all."""
    parts = detail.split(" · ")
    while parts and text_width("small", dotted(*parts)) >= room:
        parts.pop()
    return dotted(*parts)


class DragHead(Handle):
    """A grip, with any icon, name and detail. `keys` holds what each key does on it."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: dict[str, Callable[[], object]] = {}
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sizeHint(self) -> QSize:
        return QSize(px(110 if self.content.icon else 12), px(24))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = QKeySequence(event.keyCombination()).toString().replace("Num+", "")
        if act := self.keys.get(pressed):
            act()
        else:
            super().keyPressEvent(event)

    def draw(self, painter: QPainter) -> None:
        content = self.content
        if self.hovered:
            draw_box(painter, self.rect(), "tile")
        middle = self.height() // 2
        # A row is dragged by its name, so its grip shows only when it is about to be used.
        if self.hovered or self.hasFocus() or not content.icon:
            for x, y in product((3, 7), (-5, -1, 3)):
                draw_box(painter, QRect(px(x), middle + px(y), px(2), px(2)), "muted", radius=1)
        if content.icon:
            icon = QRect(px(14), middle - px(10), px(20), px(20))
            draw_emblem(painter, icon, content.icon, content.fill)
            area = self.rect().adjusted(px(40), 0, 0, 0)
            took = draw_text(painter, area, content.name, "strong", content.ink)
            ink = "bad" if content.ink == "bad" else "muted"
            area.adjust(took + 6, 0, 0, 0)
            draw_text(painter, area, _parts_that_fit(content.detail, area.width()), "small", ink)


class Price(Painted):
    """A cost, which explains itself. Only the content's value is drawn."""

    def __init__(self) -> None:
        super().__init__(acts=False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_price(self, of: str, price: str, working: str, ink: str = "text") -> None:
        """Show the price of the thing called `of`, with its working as the tooltip."""
        is_resized = len(price) != len(self.content.value)
        self.show_content(Content(f"Cost of {of}", price, ink=ink), working)
        if is_resized:
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(text_width("strong", "0" * max(2, len(self.content.value))) + 10, px(24))

    def draw(self, painter: QPainter) -> None:
        area = self.rect().adjusted(0, 0, -2, 0)
        draw_text(painter, area, self.content.value, "strong", self.content.ink, align=RIGHT)


class BoughtLine(RuledLine):
    """The parts that a power's row and an Edge's share. Clicking the name opens its rule."""

    def __init__(
        self,
        editor: HeroEditor,
        ranked: Callable[[], Ranked],
        fill_menu: Callable[[QMenu], object],
        remove: Callable[[], object],
    ) -> None:
        super().__init__()
        self._editor = editor
        self._ranked = ranked
        self._rule_key = ""
        self.head = DragHead()
        self.head.clicked.connect(self.read_rule)
        # The focus comes back from the rule, so that the keys move the row that was clicked.
        self.head.clicked.connect(lambda: self.head.setFocus(Qt.FocusReason.MouseFocusReason))
        self.head.keys = dict.fromkeys(KEYS.remove, remove)
        self.head.customContextMenuRequested.connect(
            lambda: pop_up(self.head, fill_menu, at_pointer=True)
        )
        self.rank = RankStepper("Rank", 1, 1)
        self.rank.valueChanged.connect(self._store_rank)
        leave_undo_alone(self.rank)
        self.price = Price()
        self._build_button = button("Build", self.build, "link")
        self._more = button("…", lambda: pop_up(self._more, fill_menu), "link")
        self.line.addWidget(self.head, 1)
        for each in (self.rank, self.price, self._build_button, self._more):
            self.line.addWidget(each)

    def read_rule(self) -> None:
        open_rule(self, self._rule_key)

    def build(self) -> None:
        """Open the Build dialog for this power or Edge."""
        from keeper.ui.brightline.builder import build_dialog  # noqa: PLC0415

        sort, at = self._ranked()
        dialog = build_dialog.BuildDialog if sort == "powers" else build_dialog.EdgeDialog
        dialog(self, self._editor, int(at)).present()

    def _store_rank(self, rank: int) -> None:
        """Give the hero that rank. Steps in a row are undone together."""
        text = f"Change {self.rank.accessibleName()}"
        self._editor.draft.apply(text, partial(self._ranked().at, rank=rank), f"rank {id(self)}")

    def show_bought(self, name: str, rule_key: str, rule: RankedRule, rank: int) -> None:
        """Name the controls and show the rank, unless there is only one that it can have."""
        self._rule_key = rule_key
        link_rule(self.head, rule_key)
        # A file can hold a rank that is against the rules, and the stepper must show it.
        low, high = min(rank, rule.min_rank), max(rank, rule.max_rank)
        self.rank.blockSignals(True)
        self.rank.setRange(low, high)
        self.rank.blockSignals(False)
        self.rank.show_value(rank)
        self.rank.setAccessibleName(f"{name} rank")
        show_if(self.rank, low < high)
        self._build_button.setAccessibleName(f"Build {name}")
        self._more.setAccessibleName(f"More for {name}")


class PowerRow(BoughtLine):
    """A power's row, with a tick box for moving several at once."""

    def __init__(
        self,
        editor: HeroEditor,
        fill_menu: Callable[[PowerRow, QMenu], object],
        remove: Callable[[PowerRow], object],
    ) -> None:
        super().__init__(
            editor,
            lambda: Ranked("powers", self.at),
            lambda menu: fill_menu(self, menu),
            lambda: remove(self),
        )
        self.at = 0
        self._shown: tuple[PowerLine, int, bool] | None = None
        self.tick = explain(tick_box(""), "Tick several powers to move them together")
        self.line.insertWidget(0, self.tick)
        # They have a line of their own, as there is seldom room beside the name.
        self._modifiers = Text(kind="small", tone="muted", wrap=True)
        with_text_size(self._modifiers, lambda w: w.setContentsMargins(px(66), 0, 0, 2))
        self.lines.addWidget(self._modifiers)

    def show_power(self, at: int, line: PowerLine, share: int, *, says_gadget: bool) -> None:
        """Show the power at that place, which adds `share` points to the cost.

        Without `says_gadget`, that Limit is left for its form's heading to say.
        """
        self.at = at
        if self._shown == (line, share, says_gadget):
            return
        self._shown = line, share, says_gadget
        power, rule = line.built, line.built.rule
        target = name_of(power.power.target) if power.power.target else ""
        kind = f"{rule.name if power.power.label else ''} {target}".strip()
        for_scene = "For this scene" if power.power.paid_by == "scene" else ""
        modifiers = ", ".join(e.title for e in power.modifiers if says_gadget or e.ref != GADGET)
        detail = dotted("Over a cap" if line.over_cap else "", for_scene, kind)
        self._modifiers.say_or_hide(modifiers)
        content = Content(
            power.name,
            detail=detail,
            ink="bad" if line.over_cap else "text",
            icon=rule.icon or FALLBACK,
            fill=line.colour,
        )
        tip = [power_text(line), power_facts(line), rule.summary, *power.reminders]
        if line.attack:
            tip.append(line.attack.explanation)
        self.head.show_content(content, "\n".join(filter(None, tip)))
        self.show_bought(power.name, f"power:{power.power.power}", rule, power.power.rank)
        self.tick.setAccessibleName(f"Tick {power.name}")
        price, working = str(share), power.cost.explained
        if share != power.cost.points:
            price = f"+{share}"
            working = f"1 point, as its suite pays for the dearest power.\nAlone: {working}"
        if power.power.paid_by:
            payer = "The pool pays for it." if power.power.paid_by == "pool" else "It is free."
            price, working = f"({price})", f"{payer}\n{working}"
        self.price.show_price(power.name, price, working)


class EdgeRow(Row[EdgeLine]):
    """An Edge's row."""

    def __init__(self, model: EdgesModel, at: int, editor: HeroEditor) -> None:
        super().__init__(model, at)
        self._editor = editor
        self._line = BoughtLine(
            editor, lambda: Ranked("edges", self.at), self._fill_menu, self._remove
        )
        self.handle = self._line.head
        self.setLayout(column(self._line))

    def _remove(self) -> None:
        self._model.removeRow(self.at)

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "Read the rule", self._line.read_rule)
        add_item(menu, f"Remove {self.item.rule.name}", self._remove)

    def refresh(self) -> None:
        line, rule = self.item, self.item.rule
        does = line.adds or gist(line.edge.edge, rule)
        content = Content(
            rule.name,
            detail=dotted("Over a cap" if line.over_cap else "", does),
            ink="bad" if line.over_cap else "text",
            icon=rule.icon or "star",
            fill=line.colour,
        )
        tip = "\n".join(filter(None, (edge_text(line), rule.description, rule.reminder)))
        self._line.head.show_content(content, tip)
        self._line.show_bought(rule.name, f"edge:{line.edge.edge}", rule, line.edge.rank)
        working = f"{counted(line.edge.rank, 'rank')} × {rule.cost}"
        self._line.price.show_price(rule.name, str(line.cost), working)
