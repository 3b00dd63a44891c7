"""The player view as a show: its moments, and what the GM puts on it and takes away."""

import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage

from keeper.brightline.model.encounter import Clock
from keeper.brightline.model.shown import Shown
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import NextTurn, SetStatus
from keeper.storage.files import save
from keeper.ui.brightline.encounter.player_drawing.lettering import fitting_size, sized, wrapped
from keeper.ui.brightline.encounter.player_window import PlayerWindow
from tests.makers import dana_holt
from tests.playing import after, with_these

THUG = Villain(name="Thug", role="mook", attacks=[{"name": "Club"}])


def fight(*villains):
    encounter = with_these(dana_holt(), *villains)
    return after(encounter, "initiative", faces={each.key: 10 for each in encounter.combatants})


def tv(keeper):
    return keeper.window.findChild(PlayerWindow)


def moment(keeper):
    return next((each.kind for each in tv(keeper).view.moments), None)


def put_down(keeper, key):
    status = keeper.value.get(key).status.gaining("down")
    keeper.page.controller.play.act("Down", SetStatus(actor=key, status=status))


def next_turn(keeper):
    keeper.page.controller.play.act("Next turn", NextTurn(actor=keeper.value.turn))


def picture(path, colour="red"):
    image = QImage(80, 45, QImage.Format.Format_RGB32)
    image.fill(colour)
    image.save(str(path))
    return path


def restart(keeper):
    keeper.quit()
    keeper.start().wait_for(lambda: tv(keeper) and tv(keeper).isVisible())


def test_moments_play_in_turn_outlast_the_turn_and_hold_up_no_result(keeper):
    keeper.start_with(fight(THUG)).click("Player view")
    put_down(keeper, 2)
    assert (moment(keeper), tv(keeper).view.rolls[0]) == ("down", "Thug is Down.")
    next_turn(keeper)

    played = []
    while moment(keeper):
        played.append(moment(keeper))
        assert keeper.page.player_screen.moment_timer.isActive()
        keeper.page.player_screen.moment_timer.timeout.emit()
    assert played == ["down", "victory"]


def test_undo_takes_a_moment_away_and_nothing_replays_an_old_one(keeper):
    keeper.start(path := keeper.keep(fight(THUG))).click("Player view")
    put_down(keeper, 2)
    won = keeper.saved
    keeper.press("Ctrl+Z")
    assert moment(keeper) is None
    keeper.page.player_screen.moment_timer.timeout.emit()

    assert keeper.saved != won
    save(path, won, overwrite=True)
    keeper.wait_for(lambda: keeper.value.log == won.log)
    assert moment(keeper) is None
    restart(keeper)
    assert (moment(keeper), tv(keeper).view.rolls[0]) == (None, "Thug is Down.")


def test_the_gm_sees_what_is_on_show_from_any_page_and_takes_it_away(keeper):
    other = keeper.keep(fight(THUG).but(name="Next door"))
    keeper.start_with(fight(THUG).but(clocks=[Clock(name="Bomb")]))
    controller = keeper.page.controller
    controller.toggle_shown(Shown.clock(keeper.value, 0))
    controller.toggle_shown(Shown.portrait(keeper.value.get(2)))
    controller.toggle_shown(Shown.passage("<b>Rain</b> falls."))
    shown = tv(keeper).view
    assert (shown.passage, shown.portrait, len(shown.clocks)) == ("<b>Rain</b> falls.", None, 1)

    keeper.click_in_library(other)
    assert tv(keeper).view == shown
    keeper.click("Take away: “<b>Rain</b> falls.”", "Take away: The clock “Bomb”")
    assert (tv(keeper).view.passage, tv(keeper).view.clocks) == ("", ())
    assert not keeper.window.statusBar().isVisible()


def test_showing_a_passage_before_a_fight_shows_no_villain_and_closing_takes_it_away(keeper):
    keeper.start_with(with_these(dana_holt(), THUG))
    keeper.page.controller.toggle_shown(Shown.passage("Rain falls."))
    assert tv(keeper).view.text == "The heroes\nRain falls.\nDana Holt"

    tv(keeper).close()
    keeper.click("Player view", "These too")
    assert not tv(keeper).view.passage


def test_a_picture_is_chosen_or_dropped_and_a_changed_file_does_not_come_back(keeper, tmp_path):
    keeper.start_with(fight(THUG)).click("Player view")
    keeper.will_pick(path := picture(tmp_path / "the traitor.png"))
    keeper.click("Show a picture…")
    red = tv(keeper).view.picture
    assert red
    assert "traitor" not in str(tv(keeper).view)
    restart(keeper)
    assert tv(keeper).view.picture == red

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(picture(path, "blue"))])
    no_keys = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    tv(keeper).dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *no_keys))
    assert tv(keeper).view.picture not in (red, b"")
    picture(path, "green")
    restart(keeper)
    assert not tv(keeper).view.picture


def test_a_damaged_picture_is_refused_and_leaves_what_was_on_show(keeper, tmp_path):
    keeper.start_with(fight(THUG)).page.controller.toggle_shown(Shown.passage("Rain falls."))
    (path := tmp_path / "map.png").write_text("Not a picture")
    keeper.will_pick(path)
    keeper.click("Show a picture…")
    assert "can't read this sort of picture" in keeper.words
    assert tv(keeper).view.passage == "Rain falls."


@pytest.mark.parametrize("text", ["Rain falls on the wire. " * 200, "W" * 900, "Go.\n" * 30])
def test_long_text_is_set_small_enough_to_fit(qapp, text):
    size = fitting_size(text, 900, 500, 50)
    layout, height = wrapped(text, sized("body", size), 900)
    assert height <= 500 < wrapped(text, sized("body", size + 1), 900)[1]
    assert max(layout.lineAt(at).naturalTextWidth() for at in range(layout.lineCount())) <= 900


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_of_events_only_what_the_gm_shows_reaches_the_players(keeper, seed):
    chance = random.Random(seed)
    boss = Villain(name="SECRET boss", notes="SECRET", private_notes="SECRET")
    in_the_open = fight(THUG.but(notes="SECRET", faction="SECRET"), boss).but(
        name="SECRET lair",
        brief="SECRET",
        private_notes="SECRET",
        clocks=[Clock(name="Bomb"), Clock(name="SECRET clock")],
    )
    in_the_open = in_the_open.with_log_entry("SECRET", "SECRET boss stirs.", 3, kind="critical")
    keeper.start(path := keeper.keep(in_the_open))
    keeper.page.controller.hide([3])
    keeper.click("Player view")
    things = [
        Shown.clock(in_the_open, 0),
        Shown.portrait(in_the_open.get(3)),
        Shown.passage("Rain falls."),
    ]
    chosen = set()

    def toggle():
        thing = chance.choice(things)
        if thing not in chosen and thing.kind != "clock":
            chosen.difference_update(things[1:])
        chosen.symmetric_difference_update([thing])
        keeper.page.controller.toggle_shown(thing)

    def reload():
        version = in_the_open.but(notes=f"SECRET {chance.random()}")
        assert keeper.saved != version
        save(path, version, overwrite=True)
        keeper.page.document.look_at_disk()

    steps = [
        toggle,
        toggle,
        reload,
        lambda: next_turn(keeper),
        lambda: put_down(keeper, 3),
        lambda: keeper.page.document.undo_stack.undo(),
        lambda: keeper.page.document.undo_stack.redo(),
        lambda: keeper.page.document.restore("Restore", in_the_open),
    ]
    walk = [*steps * 3, lambda: restart(keeper)]
    chance.shuffle(walk)
    for step in walk:
        step()
        keeper.settle()
        view = tv(keeper).view
        assert "SECRET" not in f"{view} {tv(keeper).windowTitle()}"
        assert (len(view.seats), view.moments) == (2, ())
        assert [bool(view.clocks), bool(view.portrait), bool(view.passage)] == [
            each in chosen for each in things
        ]


def test_the_gm_is_told_what_the_players_call_a_copy(keeper):
    encounter = lineup.join(with_these(), THUG, 3, hidden=True)
    encounter = lineup.with_hidden(encounter, [2, 3], False)
    keeper.start_with(after(encounter, "initiative", faces={1: 1, 2: 20, 3: 20}))
    assert "The players know" not in keeper.words
    keeper.click("Player view")
    assert "The players know Thug 2 as Thug 1 and Thug 3 as Thug 2." in keeper.words


def test_going_on_takes_the_show_away_and_moves_only_a_view_of_that_scene(keeper):
    for name in ("Lair", "Roof"):
        keeper.keep(with_these(THUG).but(name=name))
    other = keeper.keep(with_these(dana_holt()).but(name="Elsewhere"))
    keeper.start_with(with_these(dana_holt()))
    keeper.page.controller.toggle_shown(Shown.passage("Rain falls."))
    keeper.wrap_up(ends=False, saves=False, then="Lair")
    assert tv(keeper).view.text == "The heroes\nDana Holt"

    lair = keeper.page.document
    keeper.click_in_library(other)
    keeper.wrap_up(ends=False, saves=False, then="Roof")
    assert (keeper.value.name, keeper.page.player_screen.shows(lair)) == ("Roof", True)


def test_a_picture_dropped_on_the_gms_page_is_not_shown(keeper, tmp_path):
    keeper.start_with(fight(THUG)).click("Player view")
    keeper.drop(picture(tmp_path / "map.png"))
    keeper.wait_for(lambda: keeper.value.board)
    assert tv(keeper).view.board is None
    assert not tv(keeper).view.picture


def test_a_critical_hit_settled_on_the_gms_screen_has_its_moments(keeper):
    encounter = after(with_these(dana_holt(), THUG), "initiative", faces={1: 20, 2: 1})
    keeper.start_with(encounter).click("Player view")
    keeper.window.activateWindow()
    keeper.find("Combatants").setFocus()
    keeper.will_roll(20, 1)
    keeper.press("Return", "Return")
    assert not tv(keeper).view.moments
    keeper.click("Apply, next turn")
    assert [each.kind for each in tv(keeper).view.moments] == ["critical", "down", "victory"]


def test_undoing_a_wrap_up_that_went_on_brings_the_view_back(keeper):
    keeper.start_with(fight(THUG)).click("Player view")
    first, shown = keeper.page.document, tv(keeper).view
    keeper.open_wrap_up(saves=False, then="a new scene")
    keeper.type("New scene's name", "Roof")
    keeper.click("Wrap up")
    assert not keeper.page.player_screen.shows(first)

    keeper.press("Ctrl+Z")

    assert keeper.page.player_screen.shows(first)
    assert tv(keeper).view == shown
