"""The GM's pointer on the phones, with the player view shut."""

from keeper.brightline.model.board import Board, Fog
from tests.makers import arclight, dummy
from tests.seats.sitting import fight


def test_phones_see_the_pointer_for_a_while_but_never_in_their_fog(keeper, seats):
    encounter = fight(arclight().but(id="arc"), dummy())
    placed = [each.but(square=(each.key, 0)) for each in encounter.combatants]
    board, fog = Board(columns=10, rows=3, walls=["5,0 5,3"]), Fog(rows=[".....#####"] * 3)
    phone = seats.open(encounter.but(combatants=placed, board=board, fog=fog)).join("Arclight")
    point_at = keeper.page.controller.point_at

    assert not point_at((8.5, 1.5))
    assert seats.view("Arclight").pointer is None
    assert point_at((3.5, 1.5))
    phone.wait_for('cx="3.5"')

    seats.host.pointer.timer.start(0)

    phone.wait_until(lambda: 'cx="3.5"' not in phone.html)
    seats.host.close()
    assert not point_at((3.5, 1.5))
