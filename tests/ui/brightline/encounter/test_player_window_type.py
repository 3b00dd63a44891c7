"""How the players' screen sets its type."""

from keeper.brightline.text.player_view import PlayerView, PlayerViewRow
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from tests.makers import archetype_hero


def test_a_name_keeps_its_descenders_above_a_second_line(qtbot):
    qtbot.addWidget(window := PlayerWindow(None))
    badge = archetype_hero("brick").badge

    def picture(name):
        seat = PlayerViewRow(name, "", ("Prone",), True, False, badge, True, 0, False)
        window.show_view(PlayerView("Round 1", (seat,), (), is_fight=True))
        return window.grab().toImage()

    def height_of(letter):
        blank, drawn = picture(""), picture(letter)
        return sum(
            any(blank.pixel(x, y) != drawn.pixel(x, y) for x in range(200)) for y in range(160)
        )

    # In this face a descender is about as long as an ascender.
    assert height_of("p") >= height_of("b") - 1 > 0
