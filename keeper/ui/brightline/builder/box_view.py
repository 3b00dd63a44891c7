"""One form, suite or loadout on the Build screen, and the tree of them that the screen shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from keeper.brightline.build import boxes
from keeper.brightline.build.boxes import LOOSE, Box
from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.groups import FormGroup, SuiteGroup, grouped_powers, power_shares
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.choices import LONGEST_GROUP_NAME
from keeper.core.words import counted
from keeper.ui.brightline.builder.bought_rows import DragHead, Price
from keeper.ui.widgets.controls import Elided, Text, button, explain, show_if
from keeper.ui.widgets.fields import leave_undo_alone, tick_box
from keeper.ui.widgets.group_box import GroupBox
from keeper.ui.widgets.layout import column, put
from keeper.ui.widgets.painted import Content
from keeper.ui.widgets.theme import px, set_type, text_width, with_text_size

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

CAPTIONS = {"form": "Form", "loadout": "Loadout", "suite": "Suite, one at a time"}
MOVING_KEYS = "Drag it, or press Alt+↑ or ↓ to reorder, Alt+→ to go into a box and Alt+← to leave."


@dataclass(eq=False)
class Node:
    """A power, a box or the whole list. A power's `box` is the one that it is in."""

    box: Box
    # The place of its power, if it is one.
    power: int | None = None
    group: FormGroup | SuiteGroup | None = None
    parent: Node | None = None
    children: list[Node] = field(default_factory=list)

    def add(self, child: Node, before: Node | None = None) -> Node:
        """Add a child in front of another or else at the end, and return it."""
        child.parent = self
        self.children.insert(self.children.index(before) if before else len(self.children), child)
        return child

    def walk(self) -> Iterator[Node]:
        """Yield this node and then all inside it, in the order shown."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def places(self) -> list[int]:
        """The places of its powers, in the order shown."""
        return [each.power for each in self.walk() if each.power is not None]

    @property
    def depth(self) -> int:
        """How many nodes it is inside."""
        return self.parent.depth + 1 if self.parent else 0

    def takes(self, moved: Node) -> bool:
        """Return whether that node can go in this one: only a suite goes in a form."""
        if self.power is not None:
            return False
        if moved.power is not None or self.box == LOOSE:
            return True
        return bool(moved.box.suite) and not self.box.suite


def _add_items(parent: Node, items: Sequence[FormGroup | SuiteGroup | int]) -> None:
    """Give a node a child for each of those forms, suites and powers."""
    for item in items:
        if isinstance(item, FormGroup):
            box = Box(item.name, is_loadout=item.is_loadout)
            _add_items(parent.add(Node(box, group=item)), item.items)
        elif isinstance(item, SuiteGroup):
            box = parent.box._replace(suite=item.name)
            _add_items(parent.add(Node(box, group=item)), item.members)
        else:
            parent.add(Node(parent.box, power=item))


def tree_of(sheet: Sheet, kept: Sequence[Box]) -> Node:
    """Return a sheet's boxes and powers, with each of the `kept` boxes even if it is empty."""
    root = Node(LOOSE)
    _add_items(root, grouped_powers(sheet))
    for box in sorted(kept, key=lambda each: bool(each.suite)):
        shown = {each.box.key: each for each in root.walk() if each.power is None}
        if box.key not in shown and not boxes.is_name_taken(sheet.hero, box):
            parent = shown.get(box.outer.key, root)
            # It stays above the boxes that were made after it, even once they have powers.
            newer = {each.key for each in kept[kept.index(box) + 1 :]}
            below = (e for e in parent.children if e.power is None and e.box.key in newer)
            node = Node(parent.box._replace(suite=box.suite) if box.suite else box)
            parent.add(node, before=next(below, None))
    return root


class _NameField(QLineEdit):
    """A heading that can be typed over. Each keystroke counts, so no typing is ever lost."""

    # The name so far, and whether the typing is over.
    renamed = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        self.setProperty("look", "bare")
        self.setMaxLength(LONGEST_GROUP_NAME)
        set_type(self, "heading")
        with_text_size(self, _NameField._fit)
        leave_undo_alone(self)
        self.textChanged.connect(self._fit)
        self.textEdited.connect(lambda: self._ask_for_name(is_final=False))
        self.editingFinished.connect(self._finish)

    def _fit(self) -> None:
        self.setFixedWidth(max(px(44), min(px(170), text_width("heading", self.text()) + px(14))))

    def show_name(self, name: str) -> None:
        """Show the box's name if that has changed, unless it is what has just been typed."""
        if name not in (self._name, self.text().strip()):
            self.setText(name)
            self.setCursorPosition(0)
        self._name = name

    def _ask_for_name(self, *, is_final: bool) -> None:
        typed = self.text().strip()
        if typed and typed != self._name:
            self.renamed.emit(typed, is_final)

    def _finish(self) -> None:
        """Ask for the typed name, and show whichever name the box then has."""
        self._ask_for_name(is_final=True)
        self.setText(self._name)
        self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Finish on Enter, and keep that from reaching a dialog."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)


class BoxView(GroupBox):
    """A box's heading, with its name, Gadget tick and cost. Its rows go in `rows`."""

    def __init__(self, node: Node) -> None:
        super().__init__("", tinted=not node.box.suite)
        self.node = node
        self.grip = DragHead()
        self.grip.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.name = explain(_NameField(), "Type here to rename it")
        self._caption = Elided("", "small", "muted")
        self.gadget = tick_box("Gadget, for all of it")
        set_type(self.gadget, "small")
        explain(self.gadget, "Each power in it takes the Gadget Limit, for as long as it is in it")
        self._price = Price()
        self.more = button("…", None, "link")
        self._note = Text(kind="small", tone="muted", wrap=True)
        self.rows = column(gap=0)
        put(self.head, self.grip, self.name, self._caption, self.gadget, None)
        put(self.head, self._price, self.more)
        self.head.setContentsMargins(0, 0, 0, 2)
        put(self.body, self.rows, self._note)

    def show_node(self, node: Node, sheet: Sheet, *, will_be_gadgets: bool) -> None:
        """Show a box. `will_be_gadgets` is the tick of a form that has no powers yet."""
        self.node = node
        box, places = node.box, node.places
        title = f"{box.name} {box.noun}"
        self.setAccessibleName(title)
        self.grip.show_content(Content(f"Move {title}"), MOVING_KEYS)
        self.name.show_name(box.name)
        self.name.setAccessibleName(f"Name of {title}")
        self.more.setAccessibleName(f"More for {title}")
        self._caption.say(CAPTIONS[box.noun])
        is_form = box.noun == "form"
        is_gadget = boxes.are_gadgets(sheet.hero, places) if places else will_be_gadgets
        show_if(self.gadget, is_form)
        self.gadget.setChecked(is_gadget)
        notes = boxes.gadget_refusals(sheet.hero, places) if is_form and is_gadget else []
        if not node.children:
            notes.append("Drag powers here, or choose it from a power's … menu.")
        if isinstance(node.group, SuiteGroup) and node.group.is_split:
            notes.append("This suite has other powers too, which are not in the same form.")
        self._note.say_or_hide("\n".join(notes))
        show_if(self._price, node.group is not None)
        if node.group:
            self._show_price(title, node.group, sheet)

    def _show_price(self, title: str, group: FormGroup | SuiteGroup, sheet: Sheet) -> None:
        """Show what the box costs, or for a loadout how much of the pool it takes."""
        shares = power_shares(sheet)
        working = " + ".join(f"{sheet.built[at].name} {shares[at]}" for at in group.members)
        price, ink = counted(group.cost, "point"), "text"
        if isinstance(group, SuiteGroup):
            working += "\nA suite costs its dearest power, and 1 point for each other."
        elif group.is_loadout:
            pool, taken = pool_of(sheet.built), sheet.forms[group.key].cost or 0
            price, ink = f"{taken} of {pool}", "bad" if taken > pool else "text"
            working += f"\nThe pool pays, and has {counted(pool, 'point')}."
        self._price.show_price(title, price, working, ink)
