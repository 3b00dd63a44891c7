"""A hero's powers and Edges as rows that open. The sheet and the builder both use them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Qt, Signal

from keeper.brightline.build.sheet import EdgeLine, PowerLine
from keeper.brightline.text.descriptions import (
    edge_text,
    gist,
    homebrew_workings,
    power_facts,
    power_text,
)
from keeper.core.icons import FALLBACK
from keeper.core.words import cut_short, dotted
from keeper.ui.brightline.builder.bought_models import BoughtModel, EdgesModel, PowersModel
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.controls import Text, as_caption, button, restyle, show_if
from keeper.ui.widgets.fields import tick_box
from keeper.ui.widgets.layout import Card, Flow, Part, column, row
from keeper.ui.widgets.list_model import ListModel
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.rows import FoldRow, RowList

if TYPE_CHECKING:
    from PySide6.QtWidgets import QLayout, QWidget


def reminder_lines(reminders: Iterable[str]) -> list[Part]:
    """Return a label for each reminder that isn't empty."""
    return [Text(f"Reminder: {each}", "small", wrap=True) for each in reminders if each]


T = TypeVar("T")


class BoughtRow(FoldRow[T]):
    """The row of a power or an Edge."""

    def __init__(self, model: ListModel[T], at: int, editor: HeroEditor) -> None:
        super().__init__(model, at)
        self._editor = editor

    def _remove(self) -> None:
        """Remove this row's power or Edge from the hero."""
        self._model.removeRow(self.at)


MakeRow = Callable[[ListModel[Any], int, HeroEditor], BoughtRow[Any]]


class BoughtCard(Card):
    """A card that lists a hero's powers or their Edges, with a button to add more."""

    removed = Signal(str)

    def __init__(
        self,
        section: str,
        title: str,
        draft: HeroEditor,
        model: Callable[[QWidget, HeroEditor], BoughtModel[Any]],
        make: MakeRow,
    ) -> None:
        super().__init__(title, gap=2)
        self.draft = draft
        self.model = model(self, draft)
        self.model.removed.connect(self.removed)
        empty = f"No {title} yet. Add one with + From pack."
        self.list = RowList(
            self.model,
            lambda at: make(self.model, at, draft),
            empty,
            move=self.model.move_to if section == "powers" else None,
        )
        self.body.addWidget(self.list)
        self.body.addStretch()
        name = f"Add {title} from a pack"
        add = partial(self._add_from_pack, section)
        self.head.addWidget(button("+ From pack", add, "link", name=name))

    def _add_from_pack(self, section: str) -> None:
        from keeper.ui.brightline.builder import pack_picker  # noqa: PLC0415

        pack_picker.PackPicker(self, self.draft, section).present()


def _switch_caption(line: PowerLine) -> str:
    """Return the words on a power's switch: "Active" or "Off", or such as "Suit · on".

    Its suite or form is named unless a heading has that name already.
    """
    group = line.suite or line.built.power.form
    if group and not line.grouped:
        return dotted(cut_short(group, 12), "on" if line.active else "off")
    return "Active" if line.active else "Off"


class PowerRow(BoughtRow[PowerLine]):
    """A power's row, with its switch and a Build button. It opens to show the details."""

    def __init__(self, model: ListModel[Any], at: int, editor: HeroEditor) -> None:
        super().__init__(model, at, editor)
        self.switch = button("", self._flip, "chip")
        self.build = button("Build", self._build, "link")
        self.line.addWidget(self.switch)
        self.line.addWidget(self.build)

    def _flip(self) -> None:
        """Switch the power off if it is on, and on if it is off."""
        state = Qt.CheckState.Unchecked if self.item.active else Qt.CheckState.Checked
        self._model.setData(self._model.index(self.at), state, Qt.ItemDataRole.CheckStateRole)

    def _build(self) -> None:
        """Open the Build dialog for this power."""
        from keeper.ui.brightline.builder import build_dialog  # noqa: PLC0415

        build_dialog.BuildDialog(self, self._editor, self.at).present()

    def _content(self) -> Content:
        """Return the name, icon and summary that the row shows while it is closed."""
        line, power = self.item, self.item.built
        plain = not (line.attack or line.adds or power.power.note)
        about = (power_text(line), power.rule.summary if plain else "", *line.new_reminders)
        ink = "text" if line.active else "muted"
        if line.over_cap:
            ink = "bad"
        detail = dotted("Over a cap" if line.over_cap else "", *about)
        return Content(
            power.name, detail=detail, ink=ink, icon=power.rule.icon or FALLBACK, fill=line.colour
        )

    def refresh(self) -> None:
        """Show the power's summary, tooltip and any switch, and its details if the row is open."""
        line, power = self.item, self.item.built
        tip = [power_text(line), power.cost.explained]
        if line.attack:
            tip.append(line.attack.explanation)
        tip += power.reminders
        self.head.show_content(self._content(), "\n".join(tip))
        self.switch.setText(as_caption(_switch_caption(line)))
        self.switch.setAccessibleName(f"Switch {power.name} {'off' if line.active else 'on'}")
        restyle(self.switch, "look", "chip" if line.active else "quiet")
        show_if(self.switch, power.has_switch)
        self.build.setAccessibleName(f"Build {power.name}")
        self.refresh_inside()

    def inside(self) -> QLayout:
        """Return what the opened row shows: the description, the workings and the buttons."""
        line, power = self.item, self.item.built
        rule = power.rule
        parts: list[Part] = [Text(rule.description, wrap=True)]
        if power.power.note:
            parts.append(Text(power.power.note, "strong", wrap=True))
        origin = self._editor.value.catalog.origin(power.power.power)
        workings = [dotted(power_facts(line), origin), power.cost.explained]
        if line.attack:
            workings += line.attack.explanation.splitlines()
        for modifier in power.modifiers:
            does = modifier.rule.description or gist(modifier.ref, modifier.rule)
            workings.append(dotted(f"{modifier.title} ({modifier.price_text})", does))
        workings += homebrew_workings(power.power.power, rule)
        parts += [Text(each, "small", "muted", wrap=True) for each in workings]
        parts += reminder_lines(power.reminders)
        actions: list[QWidget] = []
        if power.has_switch:
            active = tick_box("Active", line.active)
            active.clicked.connect(self._flip)
            actions.append(active)
        actions += [
            button("Build…", self._build, "small"),
            button("Remove", self._remove, "small", name=f"Remove {power.name}"),
        ]
        return column(*parts, Flow(*actions, *self._more_actions()), gap=4)

    def _more_actions(self) -> list[QWidget]:
        """Return any further buttons for the opened row. A subclass supplies them."""
        return []


class EdgeRow(BoughtRow[EdgeLine]):
    """An Edge's row, with a Build button. It opens to show the details."""

    def __init__(self, model: ListModel[Any], at: int, editor: HeroEditor) -> None:
        super().__init__(model, at, editor)
        self.build = button("Build", self._build, "link")
        self.line.addWidget(self.build)

    def _build(self) -> None:
        """Open the Build dialog for this Edge."""
        from keeper.ui.brightline.builder import build_dialog  # noqa: PLC0415

        build_dialog.EdgeDialog(self, self._editor, self.at).present()

    def refresh(self) -> None:
        """Show the Edge's name and summary, in red if it is over a cap, and any open details."""
        rule = self.item.rule
        over = self.item.over_cap
        detail = dotted("Over a cap" if over else "", edge_text(self.item))
        self.head.show_content(
            Content(rule.name, detail=detail, ink="bad" if over else "text"), rule.description
        )
        self.build.setAccessibleName(f"Build {rule.name}")
        self.refresh_inside()

    def inside(self) -> QLayout:
        """Return what the opened row shows: the description, any reminder and Remove."""
        rule = self.item.rule
        remove = button("Remove", self._remove, "small", name=f"Remove {rule.name}")
        does = homebrew_workings(self.item.edge.edge, rule)
        about = Text(dotted(rule.description or rule.summary, *does), wrap=True)
        return column(about, *reminder_lines([rule.reminder]), row(remove, None), gap=4)


def powers_card(draft: HeroEditor, make: MakeRow = PowerRow) -> BoughtCard:
    """Return a card of the hero's powers, whose rows `make` creates."""
    return BoughtCard("powers", "powers", draft, PowersModel, make)


def edges_card(draft: HeroEditor) -> BoughtCard:
    """Return a card of the hero's Edges."""
    return BoughtCard("edges", "Edges", draft, EdgesModel, EdgeRow)
