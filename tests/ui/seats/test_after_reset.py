"""What the players have of a scene that has been reset, whatever was undone before."""

import pytest

from keeper.ui.brightline.encounter.board_editor.editor import BoardEditor
from tests.ui.seats.test_four_phones import checkpoint

LEAVE, KEEP = "Reset", "Reset, and keep the party"


def reset(keeper, how):
    keeper.page.controller.party.reset()
    keeper.settle()
    keeper.click(how)


def roll_initiative(keeper):
    keeper.page.controller.roll_initiative()
    keeper.press("Return")
    assert keeper.value.round == 1


def is_withheld(keeper):
    screen, document = keeper.page.player_screen, keeper.page.document
    return screen.withholds_board(document) or bool(screen.withheld(document))


@pytest.mark.parametrize(("has_begun", "on_phones"), [(False, True), (True, True), (True, False)])
def test_initiative_shows_a_reset_scene_as_prepared(keeper, seats, has_begun, on_phones):
    keeper.start_with(checkpoint())
    if on_phones:
        seats.open()
    else:
        keeper.page.player_screen.show(keeper.page.document, agreed=True)
    if has_begun:
        roll_initiative(keeper)
    reset(keeper, LEAVE)
    keeper.press("Ctrl+Z")
    assert is_withheld(keeper)
    reset(keeper, KEEP)

    roll_initiative(keeper)

    assert not is_withheld(keeper)


def test_reset_shows_no_board_that_is_waiting_for_initiative(keeper, seats):
    seats.open(checkpoint())

    reset(keeper, KEEP)

    assert seats.view("Dana").table.board is None


def test_the_editor_shades_what_the_players_lack(keeper, seats):
    seats.open(checkpoint())
    assert "Kept off the phones until you say so: parts of the board" in keeper.words
    keeper.click("Edit the board")
    editor = keeper.page.findChild(BoardEditor)
    keeper.click("Move", within=editor)
    kept_back = editor.view.shapes.fog

    keeper.click("Show them")

    assert editor.view.shapes.fog != kept_back
