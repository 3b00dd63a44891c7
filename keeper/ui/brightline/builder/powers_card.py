"""The Build screen's powers, in their forms and suites."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.build.boxes import LOOSE, Box, are_gadgets
from keeper.brightline.build.budget import pool_of
from keeper.brightline.build.groups import power_shares
from keeper.brightline.build.sheet import Sheet
from keeper.core.words import counted
from keeper.ui.brightline.builder.bought_rows import DragHead, PowerRow
from keeper.ui.brightline.builder.box_dragging import BoxDragging
from keeper.ui.brightline.builder.box_edits import BoxEdits
from keeper.ui.brightline.builder.box_view import BoxView, Node, tree_of
from keeper.ui.brightline.builder.hero_editor import HeroEditor
from keeper.ui.widgets.controls import Text, add_item, button, pop_up, show_if
from keeper.ui.widgets.layout import Card, boxed, column, discard, put
from keeper.ui.widgets.rule_links import add_rule_item
from keeper.ui.widgets.theme import GAP

if TYPE_CHECKING:
    from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

NEW_SUITE = Box(suite="Suite")
NEW_FORM = Box("Form")
NEW_LOADOUT = Box("Loadout", is_loadout=True)
_ABOUT = {
    NEW_SUITE: "Powers that share one cost, of which one is on at a time",
    NEW_FORM: "Powers that go on and off together, such as a suit of armour",
    NEW_LOADOUT: "Powers that Variable's pool pays for",
}


def add_from_pack(parent: QWidget, editor: HeroEditor, section: str) -> None:
    """Open the From pack dialog, with that section first."""
    from keeper.ui.brightline.builder import pack_picker  # noqa: PLC0415

    pack_picker.PackPicker(parent, editor, section).present()


class PowersCard(Card):
    """A row for each power and a box for each form and suite, which keep their widgets."""

    def __init__(self, editor: HeroEditor) -> None:
        super().__init__("Powers", gap=2)
        self.edits = BoxEdits(self, editor)
        self._sheet: Sheet | None = None
        self._root = Node(LOOSE)
        # The rows by their power's id, and the boxes by their key.
        self._rows: dict[str, PowerRow] = {}
        self._boxes: dict[tuple[str, str], BoxView] = {}
        self._views: dict[Node, QWidget] = {}
        self._dragging = BoxDragging(self, self._views, self._drop)
        self._list = column(gap=0)
        self._list_view = boxed(self._list)
        self._empty = Text("No powers yet. Add one with + From pack.", tone="muted", wrap=True)
        put(self.body, self._list_view, self._empty)
        add = partial(add_from_pack, self, editor, "powers")
        self.head.addWidget(button("+ From pack", add, "link", name="Add powers from a pack"))
        adders = {
            box: button(
                f"+ {box.name}",
                partial(self._add_box_round_ticked, box),
                "link",
                tip=f"{about}. Any powers that you have ticked go in it.",
            )
            for box, about in _ABOUT.items()
        }
        put(self.head, *adders.values())
        self._add_loadout = adders[NEW_LOADOUT]
        self.edits.changed.connect(self._show_again)

    def _show_again(self) -> None:
        if self._sheet:
            self.show_sheet(self._sheet)

    def show_sheet(self, sheet: Sheet) -> None:
        """Show the sheet's powers, moving only the rows and boxes that have moved."""
        self._sheet = sheet
        self._root = root = tree_of(sheet, self.edits.kept)
        focus = self.window().focusWidget()
        had_focus = focus is not None and self.isAncestorOf(focus)
        self._views.clear()
        self._views[root] = self._list_view
        gone = [*self._show_boxes(sheet), *self._show_rows(sheet)]
        self._arrange(root, self._list)
        for each in gone:
            discard(each)
        if focus and had_focus and focus.isVisible() and self.window().focusWidget() is not focus:
            focus.setFocus()
        show_if(self._empty, not root.children)
        show_if(self._add_loadout, bool(pool_of(sheet.built)))

    def _show_boxes(self, sheet: Sheet) -> list[BoxView]:
        """Give each box a view, and return the views that are left over."""
        nodes = {e.box.key: e for e in self._root.walk() if e.parent and e.power is None}
        spare = [view for key, view in self._boxes.items() if key not in nodes]
        views = {}
        for key, node in nodes.items():
            view = self._boxes.get(key)
            if view is None:
                # A renamed box keeps its view, so that the click that ended the typing still lands.
                view = next((e for e in spare if e.node.box.noun == node.box.noun), None)
                spare = [each for each in spare if each is not view]
            self._views[node] = views[key] = view = view or self._new_box_view(node)
            view.show_node(node, sheet, will_be_gadgets=key[0] in self.edits.gadget_forms)
        self._boxes = views
        return spare

    def _show_rows(self, sheet: Sheet) -> list[PowerRow]:
        """Give each power a row, and return the rows that are left over."""
        shares = power_shares(sheet)
        spare, self._rows = self._rows, {}
        deepest = max(node.depth for node in self._root.walk())
        for node in self._root.walk():
            if (at := node.power) is not None:
                power_id = sheet.hero.powers[at].id
                row = spare.pop(power_id, None) or self._new_row()
                self._views[node] = self._rows[power_id] = row
                form = Box(node.box.form).members(sheet.hero) if node.box.form else []
                is_said = not node.box.is_loadout and are_gadgets(sheet.hero, form)
                row.show_power(at, sheet.checked_powers[at], shares[at], says_gadget=not is_said)
                # Each box has a margin, so rows outside one need the same for ranks to line up.
                row.line.setContentsMargins(0, 1, GAP * (deepest - node.depth), 0)
        return list(spare.values())

    def _arrange(self, node: Node, layout: QBoxLayout) -> None:
        """Put the widgets of a node's children in its layout, in order."""
        for place, child in enumerate(node.children):
            view = self._views[child]
            if layout.indexOf(view) != place:
                layout.removeWidget(view)
                layout.insertWidget(place, view)
                show_if(view, True)
            if isinstance(view, BoxView):
                self._arrange(child, view.rows)

    def _node_of(self, view: QWidget) -> Node:
        return next(node for node, each in self._views.items() if each is view)

    def _let_move(self, view: QWidget, head: DragHead) -> None:
        """Let a row or a box be moved by dragging its head, or with keys."""
        head.follow_mouse = self._dragging.follow_mouse
        head.keys |= {
            "Alt+Up": lambda: self._step(self._node_of(view), -1),
            "Alt+Down": lambda: self._step(self._node_of(view), 1),
            "Alt+Right": lambda: self._go_in(self._node_of(view)),
            "Alt+Left": lambda: self._go_out(self._node_of(view)),
        }

    def _new_row(self) -> PowerRow:
        row = PowerRow(
            self.edits.editor,
            self._fill_power_menu,
            lambda row: self.edits.remove(self._chosen_with(row.at)),
        )
        self._let_move(row, row.head)
        return row

    def _new_box_view(self, node: Node) -> BoxView:
        view = BoxView(node)
        self._let_move(view, view.grip)

        def rename(name: str, is_final: bool) -> None:
            self.edits.rename(view.node.box, name, f"typing {id(view)}", is_final=is_final)

        view.name.renamed.connect(rename)
        view.gadget.clicked.connect(lambda on: self.edits.set_gadget(view.node.box, on))
        for signal in (view.more.clicked, view.grip.clicked, view.grip.customContextMenuRequested):
            signal.connect(lambda: pop_up(view.more, partial(self._fill_box_menu, view)))
        return view

    @property
    def _ticked(self) -> list[int]:
        return sorted(row.at for row in self._rows.values() if row.tick.isChecked())

    def _untick(self) -> None:
        for row in self._rows.values():
            row.tick.setChecked(False)

    def _chosen_with(self, at: int) -> list[int]:
        """Return the ticked powers if the one at that place is among them, or else only it."""
        return self._ticked if at in self._ticked else [at]

    def _add_box_round_ticked(self, box: Box) -> None:
        self._add_box(box, self._ticked)

    def _add_box(self, box: Box, places: list[int]) -> None:
        """Make a box round those powers, with its name ready to be typed over."""
        box = self.edits.add(box, places)
        if view := self._boxes.get(box.key):
            self._untick()
            self._start_renaming(view)

    def _start_renaming(self, view: BoxView) -> None:
        view.name.setFocus()
        view.name.selectAll()

    def _drop(
        self, moved: Node, target: Node, before: Node | None, *, keep_suites: bool = False
    ) -> None:
        """Move a box, or a power and any ticked with it, into `target` in front of `before`."""
        places = moved.places if moved.power is None else self._chosen_with(moved.power)
        later = target.children[target.children.index(before) :] if before else []
        if target.parent and not target.places:
            # An empty box stays where it is when it gets its first power.
            shown = list(self._root.walk())
            later = shown[shown.index(target) :]
        first = next((at for each in later for at in each.places if at not in places), None)
        if moved.power is None:
            self.edits.move_box(moved, target.box, first)
            return
        has_moved = self.edits.move(places, target.box, first, keep_suites=keep_suites)
        if has_moved and target is not moved.parent:
            self._untick()

    def _step(self, node: Node, step: int) -> None:
        """Move a node past the one above or below it, staying in its box."""
        assert node.parent
        others = [each for each in node.parent.children if each is not node]
        to = node.parent.children.index(node) + step
        if 0 <= to <= len(others):
            self._drop(node, node.parent, others[to] if to < len(others) else None)

    def _go_in(self, node: Node) -> None:
        """Move a node into the nearest box beside it that takes it."""
        assert node.parent
        beside = node.parent.children
        targets = [each for each in beside if each.takes(node)]
        if targets:
            here = beside.index(node)
            self._drop(node, min(targets, key=lambda each: abs(beside.index(each) - here)), None)

    def _go_out(self, node: Node) -> None:
        """Move a node out of its box, to just below that."""
        box = node.parent
        if box and box.parent:
            below = box.parent.children[box.parent.children.index(box) + 1 :]
            self._drop(node, box.parent, next(iter(below), None))

    def _add_moves(self, menu: QMenu, node: Node) -> None:
        """Add an item to the menu for each place that a node can go."""
        assert node.parent
        for target in self._root.walk():
            if target.parent and target is not node.parent and target.takes(node):
                text = f"Put in {target.box.name}"
                if target.box.suite and target.box.form:
                    text += f", in {target.box.form}"
                add_item(menu, text, partial(self._drop, node, target, None))
                if node.power is not None and node.box.suite and not target.box.suite:
                    stay = partial(self._drop, node, target, None, keep_suites=True)
                    if target is not node.parent.parent:
                        add_item(menu, f"{text}, but stay in {node.box.suite}", stay)
        if node.parent.parent:
            text = f"Take out of {node.parent.box.name}"
            add_item(menu, text, partial(self._go_out, node), tip="Alt+←")
        if node is not node.parent.children[0]:
            add_item(menu, "Move up", partial(self._step, node, -1), tip="Alt+↑")
        if node is not node.parent.children[-1]:
            add_item(menu, "Move down", partial(self._step, node, 1), tip="Alt+↓")
        menu.addSeparator()

    def _fill_power_menu(self, row: PowerRow, menu: QMenu) -> None:
        assert self._sheet
        places = self._chosen_with(row.at)
        power = self._sheet.built[row.at]
        self._add_moves(menu, self._node_of(row))
        for box in (NEW_SUITE, NEW_FORM):
            add_item(menu, f"Put in a new {box.noun}", partial(self._add_box, box, places))
        menu.addSeparator()
        add_item(menu, f"Read about {power.rule.name}", row.read_rule)
        for each in power.modifiers:
            key = f"{each.side.removesuffix('s')}:{each.ref}"
            add_rule_item(menu, self, key, each.rule.name)
        menu.addSeparator()
        what = counted(len(places), "ticked power") if len(places) > 1 else power.name
        add_item(menu, f"Remove {what}", partial(self.edits.remove, places))

    def _fill_box_menu(self, view: BoxView, menu: QMenu) -> None:
        node, box = view.node, view.node.box
        add = partial(add_from_pack, self, self.edits.adding_to(box), "powers")
        add_item(menu, "Add powers from a pack…", add)
        if ticked := self._ticked:
            first = next(each for each in self._root.walk() if each.power == ticked[0])
            add_item(menu, "Put the ticked powers here", partial(self._drop, first, node, None))
        menu.addSeparator()
        self._add_moves(menu, node)
        add_item(menu, "Rename", partial(self._start_renaming, view))
        add_item(menu, "Dissolve", partial(self.edits.dissolve, box), tip="Its powers stay")
