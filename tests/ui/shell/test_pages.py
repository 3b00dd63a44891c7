"""Switching between the pages of open heroes."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel

from keeper.storage.files import load
from tests.makers import archetype_hero, arclight, dana_holt, portrait


@pytest.fixture
def paths(keeper):
    heroes = (arclight().but(portrait=portrait()), archetype_hero("brick", "Bo"), dana_holt())
    return [keeper.keep(each) for each in heroes]


def show(keeper, path):
    keeper.window.open([path])
    keeper.settle()
    return keeper.page


def test_edits_and_undo_reach_only_the_hero_in_sight(keeper, paths):
    before = load(paths[0])
    keeper.start(paths[0])
    show(keeper, paths[1])
    show(keeper, paths[2])
    keeper.step("Dinged")
    keeper.add_from_pack("Flight")
    assert (keeper.saved.status.dinged, keeper.saved.powers[-1].power) == (1, "flight")
    keeper.window.session.documents.at(paths[0]).apply("Rename", lambda h: h.but(player="Sam"))
    assert "Dana Holt" in keeper.words
    keeper.pick("Undo")
    assert keeper.value.powers == dana_holt().powers
    assert show(keeper, paths[0]).document.value == before.but(player="Sam")


def test_a_hero_keeps_their_page_while_others_are_shown(keeper, paths):
    first = keeper.start(paths[0]).page
    assert first not in [show(keeper, each) for each in paths[1:]]
    assert show(keeper, paths[0]) is first


def test_a_reroll_brings_its_hero_back_into_sight_and_undo_says_what_it_undid(keeper, paths):
    first = keeper.start(paths[0]).page
    keeper.will_roll(1, 20)
    keeper.click("Might")
    show(keeper, paths[1])

    assert not keeper.find_all("Spend Shine to reroll")
    keeper.press("Ctrl+R")
    assert (keeper.page, keeper.value.status.shine) == (first, 0)
    keeper.press("Ctrl+Z")
    assert keeper.value.status.shine == 1
    assert "“Might” is undone." in keeper.words


def test_the_usual_text_size_gives_the_usual_layout_again(keeper, paths):
    keeper.start(paths[1])
    sizes = keeper.window.workspace.sizes()
    keeper.pick("Largest")
    keeper.step("Dinged")
    label = next(each for each in keeper.page.findChildren(QLabel) if each.text() == "Dinged")
    assert label.font().pixelSize() == 20

    keeper.pick("Usual")
    keeper.wait_for(lambda: keeper.window.workspace.sizes()[0] <= sizes[0] + 10, 2_000)


def test_a_dropped_file_is_never_reported_as_moved(keeper, paths):
    data, action = QMimeData(), Qt.DropAction
    data.setUrls([QUrl.fromLocalFile(str(paths[0]))])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    event = QDropEvent(QPointF(600, 300), action.MoveAction | action.CopyAction, data, *held)
    assert event.proposedAction() == action.MoveAction

    keeper.start().window.dropEvent(event)
    assert (event.isAccepted(), event.dropAction()) == (True, action.CopyAction)
