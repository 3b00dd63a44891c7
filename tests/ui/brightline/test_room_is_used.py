"""Dialogs and panels are as big as what they show, and cut none of it."""

from PySide6.QtWidgets import QAbstractButton

from keeper.brightline.model.board import Zone
from keeper.brightline.model.encounter import Hazard
from keeper.ui.widgets.controls import Elided
from tests.makers import archetype_hero, dummy, make_hero
from tests.playing import after, on_a_board, with_these
from tests.tour import LONG_NAME


def test_take_a_hit_is_no_taller_than_it_needs_and_cuts_no_kind_of_hit(keeper):
    keeper.start_with(archetype_hero("shapeshifter")).click("Take a hit…")
    dialog, kinds = keeper.top, keeper.find("Kind of hit")
    assert dialog.height() <= dialog.sizeHint().height()
    for at in range(kinds.count()):
        kinds.setCurrentIndex(at)
        keeper.settle()
        assert dialog.layout().minimumHeightForWidth(dialog.width()) <= dialog.height(), at


def test_a_long_choice_is_shown_whole_beside_a_board(keeper):
    hero = archetype_hero("mystic", LONG_NAME, id="m")
    keeper.start_with(on_a_board((dummy(), (0, 0)), (hero, (1, 0)))).will_roll(20, 2)
    keeper.click("Roll")
    label = f"{LONG_NAME}: Immunity covers it (Static, curses, possession)"
    made = keeper.find(label, QAbstractButton)
    assert " ".join(made.text().replace("-\n", "-").split()) == label
    assert made.width() >= made.sizeHint().width()


def test_a_zones_hazard_for_one_takes_little_of_the_column(keeper):
    wire = Zone(name="The wire", corner=(1, 0), hazard="Cuts", when="enter")
    fight = on_a_board((make_hero("Ada", id="a"), (0, 0)), (dummy(), (4, 4)), zones=[wire])
    keeper.start_with(fight.but(hazards=[Hazard(name="Cuts")])).press("B", "Right", "Return")
    keeper.wait_for(lambda: keeper.find("Skip").parentWidget().isVisible())
    assert keeper.find_all("Who") == []
    panel = keeper.page.stack.currentWidget().widget().panel
    keeper.wait_for(lambda: panel.height() < 150)


def test_the_turn_order_says_that_the_fight_is_over(keeper):
    fight = after(with_these(dummy(), make_hero("Ada", id="a")), "initiative", faces={1: 9, 2: 1})
    keeper.start_with(fight).click("Next turn")
    keeper.wrap_up(saves=False)
    assert "Fight over" in [each.text() for each in keeper.page.findChildren(Elided)]


def test_a_wide_sheet_says_what_each_power_does_just_once(keeper):
    keeper.start_with(archetype_hero("blaster"))
    words = "You fly at running speed"
    assert words not in keeper.words
    keeper.window.resize(1920, 1080)
    keeper.wait_for(lambda: words in keeper.words)
    keeper.click("Flight")
    assert keeper.words.count(words) == 1
