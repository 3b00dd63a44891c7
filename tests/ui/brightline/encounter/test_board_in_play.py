import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.board import MapPicture
from keeper.brightline.play import lineup
from keeper.ui.brightline.encounter import height_sharing
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.widgets.theme import apply_theme
from tests.boards_on_screen import DOOR, TWO_ROOMS, on_two_rooms
from tests.driver import move_mouse
from tests.makers import dummy, make_hero
from tests.playing import after, with_these

SHIFT, LEFT = Qt.KeyboardModifier.ShiftModifier, Qt.MouseButton.LeftButton
ONE, TWO = "Scorch Flicker 1", "Scorch Flicker 2"


def fight():
    """Ada on B2 has the turn. Bo is on B3, Dummy on J2, and a squad of two on J3 and J4."""
    heroes = (make_hero(name, id=name) for name in ("Ada", "Bo"))
    made = lineup.join(with_these(*heroes, dummy()), bestiary()["scorch-flicker"], 2)
    made = after(made, "initiative", faces={1: 20, 2: 19, 3: 17, 4: 1, 5: 1})
    return on_two_rooms(made)


@pytest.fixture
def gm(keeper):
    keeper.start_with(fight())
    assert keeper.value.current.name == "Ada"
    return keeper


@pytest.fixture
def tags(keeper, monkeypatch):
    """Gives the tags that the board draws over squares, each with whether it is a warning."""
    drawn = []
    monkeypatch.setattr(
        pens,
        "draw_tag_above",
        lambda _, __, text, fill=pens.INK: drawn.append((text, fill == pens.WARNING)),
    )

    def look():
        drawn.clear()
        keeper.board.grab()
        return drawn

    return look


def steps(keeper):
    stack = keeper.page.document.undo_stack
    return [stack.text(at) for at in range(stack.index())]


def edit(keeper, change):
    assert keeper.page.document.apply("Edit", change)
    keeper.settle()


def zoom_in(keeper, place, notches):
    spot = QPointF(keeper.on_board(place))
    turn = QPoint(0, 120 * notches)
    rest = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(spot, spot, QPoint(), turn, *rest, False)
    QApplication.sendEvent(keeper.board.viewport(), wheel)
    keeper.settle()


def test_a_drag_counts_the_whole_turn_and_each_move_is_one_undo_step(gm, tags):
    gm.drag_on_board((1, 1), (3, 1), (5, 1), drop=False)
    assert tags() == [("20 of 30 ft", False)]
    assert gm.square_of("Ada") == (1, 1)
    QTest.mouseRelease(gm.board.viewport(), LEFT, pos=gm.on_board((5, 1)))
    gm.drag_on_board((5, 1), (5, 4), drop=False)
    assert tags() == [("35 of 30 ft · too far", True)]
    QTest.mouseRelease(gm.board.viewport(), LEFT, pos=gm.on_board((5, 4)))
    assert steps(gm) == ["Move Ada to F2", "Move Ada to F5"]
    assert gm.saved.get(1).square == (5, 4)
    gm.press("Ctrl+Z")
    assert gm.board.spot_of(1).token.square == (5, 1)


def test_a_wall_is_marked_and_never_forbids(gm, tags):
    gm.drag_on_board((1, 1), (7, 1), drop=False)
    assert tags() == [("30 of 30 ft · a wall is in the way", True)]
    QTest.mouseRelease(gm.board.viewport(), LEFT, pos=gm.on_board((7, 1)))
    assert gm.square_of("Ada") == (7, 1)
    assert gm.value.fog.is_lifted((12, 5))


def test_escape_or_an_edit_from_elsewhere_cancels_a_drag(gm):
    gm.drag_on_board((1, 1), (4, 4), drop=False)
    gm.press("Esc")
    QTest.mouseRelease(gm.board.viewport(), LEFT, pos=gm.on_board((4, 4)))
    assert steps(gm) == []
    gm.drag_on_board((9, 1), (12, 4), drop=False)
    gm.page.controller.party.remove([3])
    QTest.mouseRelease(gm.board.viewport(), LEFT, pos=gm.on_board((12, 4)))
    assert len(steps(gm)) == 1


def test_the_arrows_make_one_move_that_enter_or_the_next_turn_puts_down(gm, tags):
    gm.find("Turn order").setFocus()
    gm.press("B", "Right", "PgDown", "Right", "Left")
    assert tags() == [("10 of 30 ft", False)]
    gm.press("Return")
    assert steps(gm) == ["Move Ada to D3"]
    assert gm.board.hasFocus()
    gm.press("Up", "Esc")
    assert gm.square_of("Ada") == (3, 2)
    gm.press("Home", "N")
    assert (gm.square_of("Ada"), gm.value.current.name) == ((2, 1), "Bo")


def test_several_move_together_and_stop_together_at_the_edge(gm):
    gm.click_board((1, 1), SHIFT)
    gm.click_board((1, 2), SHIFT)
    assert [each.name for each in gm.find("Turn order").selected] == ["Ada", "Bo"]
    gm.drag_on_board((1, 1), (3, 7))
    assert (gm.square_of("Ada"), gm.square_of("Bo")) == ((3, 6), (3, 7))
    assert steps(gm) == ["Move 2 tokens"]


def test_one_of_a_squad_is_moved_hidden_and_removed_alone(gm):
    gm.drag_on_board((9, 3), (11, 5))
    assert (gm.square_of(ONE), gm.square_of(TWO)) == ((9, 2), (11, 5))
    gm.press("H")
    assert [each.name for each in gm.value.combatants if each.hidden] == [TWO]
    gm.press("Del")
    assert [each.name for each in gm.value.combatants] == ["Ada", "Bo", "Dummy", ONE]


def test_the_turn_orders_selection_is_the_boards(gm):
    order = gm.find("Turn order")
    order.setFocus()
    gm.press("Down")
    assert gm.board.selected == {2}
    gm.press("B", ".")
    assert [each.name for each in order.selected] == ["Dummy"]
    gm.press("Esc")
    assert [each.name for each in order.selected] == ["Ada"]


def test_tokens_on_one_square_can_each_be_named_and_picked_up(gm, tags):
    gm.drag_on_board((1, 1), (1, 2))
    gm.point_on_board((1.25, 2.25))
    assert tags() == [("Ada", False)]
    gm.drag_on_board((1.75, 2.75), (4, 4))
    assert (gm.square_of("Ada"), gm.square_of("Bo")) == ((1, 2), (4, 4))


def test_a_click_opens_a_door_and_a_locked_one_says_so_and_can_still_be_opened(gm):
    gm.click_board(DOOR)
    assert gm.value.board.doors[0].state == "open"
    assert gm.value.fog.is_lifted((7, 3))
    gm.right_click_board(DOOR)
    gm.pick("Shut and lock")
    gm.click_board(DOOR)
    assert gm.value.board.doors[0].state == "locked"
    assert "That door is locked." in gm.words
    gm.pick("Unlock and open")
    assert steps(gm) == ["Open the door", "Shut and lock the door", "Unlock and open the door"]


def test_the_cursor_opens_a_door_by_keyboard(gm):
    gm.board.setFocus()
    gm.press(*["Shift+Right"] * 4, "Shift+Down", "Shift+Down", "Space")
    assert steps(gm) == ["Open the door"]


def test_those_taken_off_are_placed_by_the_link_or_from_the_turn_order(gm):
    for square in ((1, 2), (9, 1)):
        gm.right_click_board(square)
        gm.pick("Take off the board")
    assert steps(gm) == ["Take Bo off the board", "Take Dummy off the board"]
    gm.click("Place 2 more")
    assert "Click a square for Bo" in gm.words
    gm.click_board((3, 3))
    gm.press("Esc")
    gm.click_board((4, 4))
    assert (gm.square_of("Bo"), gm.square_of("Dummy")) == ((3, 3), None)
    order = gm.find("Turn order")
    cards = order.viewport()
    QTest.mousePress(cards, LEFT, pos=order.visualRect(order.model().index(2, 0)).center())
    there = cards.mapFromGlobal(gm.board.viewport().mapToGlobal(gm.on_board((13, 6))))
    move_mouse(cards, there, LEFT)
    QTest.mouseRelease(cards, LEFT, pos=there)
    assert gm.square_of("Dummy") == (13, 6)
    assert not gm.find_all("Place 1 more")


def test_measure_gives_the_way_on_foot_too_and_changes_nothing(gm, tags):
    gm.click_board(DOOR)
    gm.click("Measure")
    gm.drag_on_board((5, 1), (6, 1))
    assert tags() == [("5 ft · 25 ft on foot", False)]
    gm.press("Space", "Left", "Left", "Space")
    assert tags() == [("10 ft", False)]
    assert steps(gm) == ["Open the door"]


def test_fog_is_changed_by_room_by_brush_and_all_at_once(gm):
    def lifted():
        return sum(row.count(".") for row in gm.value.fog.rows)

    assert "Shaded: " in gm.words
    gm.click("Fog")
    gm.choose("How much", "A room at a click")
    gm.click_board((12, 6))
    assert lifted() == 16 * 8 - 4 * 2
    gm.click_board((13, 1))
    assert lifted() == 16 * 8
    assert "Shaded" not in gm.words
    gm.click("Cover squares")
    gm.choose("How much", "Small brush")
    gm.drag_on_board((8, 6), (12, 6), (12, 7))
    assert lifted() == 16 * 8 - 6
    gm.click("Cover all")
    assert lifted() == 0
    gm.click("Fog on")
    assert gm.value.fog is None
    gm.click("Fog on")
    assert lifted() == 6 * 8
    assert steps(gm)[:-1] == [
        "Reveal a room",
        "Reveal a room",
        "Cover some squares",
        "Cover the whole board",
        "Turn the fog off",
    ]


def test_the_fog_tool_starts_as_a_brush(gm):
    before = "".join(gm.value.fog.rows).count(".")
    gm.click("Fog")
    gm.click_board((12, 6))
    assert "".join(gm.value.fog.rows).count(".") == before + 1


def targets_listed(gm):
    rows = gm.find("Targets")
    return [rows.item(at).text() for at in range(rows.count())]


def test_the_targets_mark_a_foe_whom_only_the_fog_covers(gm):
    gm.drag_on_board((9, 1), (3, 1))
    assert targets_listed(gm)[0] == "Dummy · 10 ft · out of reach"
    gm.click("Fog", "Cover squares")
    gm.click_board((3, 1))
    assert targets_listed(gm)[0] == "Dummy · 10 ft · out of reach · out of sight"


def test_a_hidden_bystander_is_the_last_of_the_targets(keeper):
    made = lineup.join(fight(), dummy("Officer", role="bystander"))
    keeper.start_with(made.changing(6, lambda each: each.but(hidden=True)))
    assert targets_listed(keeper)[-1].startswith("Officer")


def test_with_no_brief_the_numbers_come_back_once_the_window_is_wide_again(gm):
    for width in (760, 1366):
        gm.window.resize(width, 768)
        gm.settle()
    assert "None yet" not in gm.words


def test_pointing_says_when_the_players_cannot_see_it(gm):
    gm.click("Player view", "Point")
    gm.click_board((3, 3))
    assert "The players can't see that" not in gm.words
    gm.click_board((12, 6))
    assert "The players can't see that" in gm.words


def test_the_zoom_outlasts_edits_and_the_view_follows_only_a_turn_that_is_out_of_it(gm):
    fitted, spot = gm.board.side, gm.on_board((1, 1))
    zoom_in(gm, (1, 1), 5)
    assert (gm.on_board((1, 1)) - spot).manhattanLength() < 4
    side, spot = gm.board.side, gm.on_board((1, 1))
    assert side > 2 * fitted
    gm.page.controller.next_turn()
    assert gm.on_board((1, 1)) == spot
    assert not gm.board.is_in_view((9, 1))
    gm.page.controller.next_turn()
    assert gm.board.is_in_view((9, 1))
    spot = gm.on_board((8, 1))
    gm.drag_on_board((8, 1), (8, 2))
    assert gm.on_board((8, 1)).y() > spot.y()
    assert gm.board.side == side
    gm.click("Fit")
    assert gm.board.side == fitted


def test_the_board_is_in_words_and_moves_are_announced(gm, heard):
    gm.click("Who is where")
    assert "Ada: B2, next to Bo." in gm.words
    gm.drag_on_board((9, 1), (12, 1))
    assert "Dummy: M2, in Vault. The players can't see them." in gm.words
    gm.press("Ctrl+Z")
    assert f"Dummy: J2, next to {ONE}." in heard()


def test_a_board_whose_picture_is_missing_plays_and_says_so(keeper):
    picture = MapPicture(name=f"{'a' * 16}.jpg", columns=16, rows=8)
    keeper.start_with(fight().but(board=TWO_ROOMS.but(picture=picture)))
    keeper.wait_for(lambda: "picture is missing" in keeper.words)
    keeper.drag_on_board((1, 1), (2, 2))
    assert keeper.square_of("Ada") == (2, 2)


def test_the_tab_is_as_before_while_the_board_is_gone(gm):
    library = gm.window.workspace.library
    assert library.isHidden()
    gm.click("Brief")
    assert not gm.find_all("Combatants")
    edit(gm, lambda encounter: encounter.but(board=None))
    assert not gm.find_all("Board")
    assert gm.find_all("Combatants")
    assert gm.find_all("Party check")
    assert library.isVisible()
    gm.press("Ctrl+Z")
    gm.drag_on_board((1, 1), (2, 2))
    assert gm.square_of("Ada") == (2, 2)


def test_with_large_text_in_a_small_window_the_turn_order_goes_under_the_board(gm):
    gm.window.resize(1000, 700)
    try:
        apply_theme("light", 150)
        gm.settle()
        gm.click("Brief", "Order")
        assert gm.find("Turn order").mapTo(gm.window, QPoint()).y() > gm.board.height() > 150
    finally:
        apply_theme("light")
    gm.settle()
    assert gm.find_all("Turn order")
    assert not gm.find_all("Order")


def test_a_fight_that_is_left_alone_is_not_laid_out_again_and_again(gm, monkeypatch):
    gm.settle()
    measured = []
    monkeypatch.setattr(height_sharing, "height_needed", lambda frame: measured.append(frame) or 0)
    gm.settle()
    assert not measured


def test_the_turn_order_says_who_is_out_of_sight(gm):
    cards = [text for (text,) in gm.cells("Turn order")]
    assert ["Out of sight" in each for each in cards] == [False, False, True, True]
