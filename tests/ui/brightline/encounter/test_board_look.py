"""How the GM's board is framed and marked, and that it stays put."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter

from keeper.brightline.board.labels import with_labels_clear
from keeper.brightline.board.shapes import ground_of
from keeper.brightline.model.board import Board, Zone
from keeper.brightline.text.board_shapes import board_shapes
from keeper.ui.brightline.encounter.board.legend import SHADED, Legend
from keeper.ui.brightline.encounter.board.viewport import READABLE_SIDE
from keeper.ui.brightline.encounter.board_drawing import token_painter
from tests.ui.brightline.encounter.test_board_in_play import fight


@pytest.mark.parametrize("side", [12, 17, 23, 30, 64])
def test_a_tokens_marks_stay_inside_its_square(keeper, side):
    plain = board_shapes(fight()).tokens[0]._replace(square=(1, 1), number="", is_mook=False)
    marked = plain._replace(dinged_mark="2", number="3", is_mook=True, icons=("eye", "lock"))

    def drawn(token):
        image = QImage(3 * side, 3 * side, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.scale(side, side)
            token_painter.draw_tokens(painter, [token])
        return image

    before, after = drawn(plain), drawn(marked)
    pixels = [QPoint(x, y) for x in range(3 * side) for y in range(3 * side)]
    changed = [each for each in pixels if before.pixel(each) != after.pixel(each)]
    assert changed
    assert all(map(QRect(side, side, side, side).contains, changed))


def test_the_board_stays_put(keeper):
    keeper.start_with(fight()).window.resize(1366, 768)
    keeper.click("Player view")

    def place():
        keeper.settle()
        return keeper.board.mapTo(keeper.window, keeper.on_board((1, 1))), keeper.board.side

    first = place()
    for name in ("Who is where", "Numbers", "Brief", "Fog", "Cover all"):
        keeper.click(name)
        assert place() == first, name
    keeper.page.document.undo_stack.undo()
    assert place() == first
    assert keeper.find_all("Show them")
    keeper.click("Move")
    keeper.page.controller.hide([keeper.value.turn])
    assert place() == first
    keeper.drag_on_board((3, 6), (5, 4))
    assert place() == first


def test_a_large_board_opens_on_its_tokens_and_fit_shows_it_all(keeper):
    keeper.start_with(fight().but(board=Board(columns=100, rows=80), fog=None))
    board = keeper.board
    assert board.side >= READABLE_SIDE
    assert all(board.is_in_view(each.square) for each in keeper.value.combatants)
    keeper.click("Fit")
    assert board.is_in_view((0, 0))
    assert board.is_in_view((99, 79))


def test_the_legend_is_never_cut(keeper):
    legend, seen = Legend(), set()
    for width in range(20, 400, 10):
        legend.resize(width, 20)
        legend.show_words(has_fog=True)
        seen.add(legend.text())
    assert seen == {"", *SHADED}


def test_a_zones_name_moves_from_under_a_token():
    ground = ground_of(Board(zones=[Zone(name="Yard", corner=(0, 0), columns=5, rows=5)]))
    assert with_labels_clear(ground, [(0, 2), (2, 4)]) is ground
    assert with_labels_clear(ground, [(2, 2), (2, 1)]).zones[0].label_box == (0, 3, 5, 1)


def test_a_large_empty_board_closes_in_on_the_first_to_arrive(keeper):
    placed = fight().but(board=Board(columns=100, rows=80), fog=None)
    keeper.start_with(placed.but(combatants=[each.but(square=None) for each in placed.combatants]))
    assert keeper.board.side < READABLE_SIDE
    keeper.page.document.apply("Place", lambda was: was.but(combatants=placed.combatants))
    keeper.settle()
    assert keeper.board.side >= READABLE_SIDE
