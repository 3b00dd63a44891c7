"""A real die that is typed is the one that counts, wherever the focus was."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QLineEdit, QWidget

from keeper.brightline.play.events import Attacked
from keeper.ui.widgets.dice_prompt import RealDie
from tests.makers import arclight, dummy, having
from tests.playing import on_a_board, told

ATTACKS = [{"name": "Club"}, {"name": "Dart", "reach": "ranged"}]


def name_of(widget):
    return widget.accessibleName() or widget.property("text") or type(widget).__name__


def stops(root):
    """Return all that can take the focus, but for the fields that take text or numbers."""
    return [
        each
        for each in root.findChildren(QWidget)
        if each.isVisible()
        and each.isEnabled()
        and each.focusPolicy() != Qt.FocusPolicy.NoFocus
        and not isinstance(each.focusProxy() or each, QLineEdit | QAbstractSpinBox)
    ]


@pytest.mark.parametrize("size", [1, 2])
def test_digits_reach_the_die_from_anywhere_on_the_fights_page(keeper, size):
    squad = [(dummy(role="mook", attacks=ATTACKS), (0, at)) for at in range(size)]
    keeper.start_with(on_a_board(*squad, (having(name="Ada"), (1, 0))))
    settler, tried = keeper.page.controller.settler, set()
    # The panel is made anew each time, so its controls are found again by name.
    while untried := [e for e in stops(keeper.page) if name_of(e) not in tried]:
        widget = untried[0]
        widget.setFocus()
        tried.add(name_of(widget))

        keeper.press("1", "0", "Return")

        assert settler.waiting, widget
        assert told(settler.waiting.settling, Attacked)[0].results[0].roll.face == 10, widget
        settler.cancel()
        keeper.settle()
    assert {"Targets", "Attack", "Board", "Turn order"} <= tried


def test_a_number_field_and_the_other_tabs_keep_their_digits(keeper):
    keeper.start_with(on_a_board((dummy(), (0, 0)), (having(name="Ada"), (1, 0))))
    keeper.click("Options")
    keeper.type("Situational modifier", "2")
    assert keeper.find("Situational modifier").value() == 2
    keeper.tab("Log")
    keeper.page.tab_bar.setFocus()
    keeper.press("2")

    assert keeper.page.controller.settler.waiting is None


@pytest.mark.parametrize("dialog", ["attack", "hit"])
def test_digits_reach_the_die_in_a_sheets_dialogs(keeper, dialog):
    keeper.start_with(arclight())
    if dialog == "hit":
        keeper.click("Take a hit…")
    else:
        keeper.page.play.attack(0)
        keeper.settle()
    die = keeper.top.findChild(RealDie)
    widgets = stops(keeper.top)
    assert dialog == "hit" or any(isinstance(each, QAbstractItemView) for each in widgets)
    for widget in widgets:
        widget.setFocus()
        keeper.press("2", "0")
        assert die.throw == (True, "20"), widget
        die.face.clear()
        die.tick.setChecked(False)


def test_a_die_typed_into_a_sheets_search_for_targets_rolls_nothing(keeper):
    keeper.start_with(arclight())
    keeper.page.play.attack(0)
    keeper.settle()
    dialog = keeper.top

    keeper.press("2", "0", "Return")

    assert keeper.top is dialog
    assert not dialog.setup.main.isEnabled()
