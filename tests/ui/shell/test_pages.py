"""A hero's page is filled again for another hero, sooner than made afresh."""

import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel

from keeper.brightline.model.catalog import core
from keeper.storage.files import load
from keeper.ui.brightline.builder.power_rows import BoughtCard
from keeper.ui.brightline.hero.page import HeroPage
from tests.makers import archetype_hero, arclight, dana_holt, portrait


@pytest.fixture
def paths(keeper):
    heroes = (arclight().but(portrait=portrait()), archetype_hero("brick", "Bo"), dana_holt())
    return [keeper.keep(each) for each in heroes]


def show(keeper, path):
    keeper.window.open([path])
    keeper.settle()
    return keeper.page


def test_a_filled_page_reads_as_a_new_one_does(keeper):
    paths = [keeper.keep(archetype_hero(ref, ref)) for ref in core().archetypes]
    keeper.start()
    filled = [(show(keeper, each), sorted(keeper.words.splitlines())) for each in paths]
    assert len({page for page, _ in filled}) == 2
    for path, (_, words) in zip(paths, filled, strict=True):
        for document in list(keeper.window.session.documents):
            keeper.window.session.documents.close(document)
        show(keeper, path)
        assert sorted(keeper.words.splitlines()) == words


def test_edits_and_undo_reach_only_the_hero_in_sight(keeper, paths):
    first, before = keeper.start(paths[0]).page, load(paths[0])
    show(keeper, paths[1])
    assert show(keeper, paths[2]) is first
    keeper.step("Dinged")
    keeper.add_from_pack("Flight")
    assert (keeper.saved.status.dinged, keeper.saved.powers[-1].power) == (1, "flight")
    keeper.window.session.documents.at(paths[0]).apply("Rename", lambda h: h.but(player="Sam"))
    assert "Dana Holt" in keeper.words
    keeper.pick("Undo")
    assert keeper.value.powers == dana_holt().powers
    assert show(keeper, paths[0]).document.value == before.but(player="Sam")


@pytest.mark.parametrize(
    "use",
    [lambda k: k.click("Edit"), lambda k: k.tab("Gear"), lambda k: k.click("Notice")],
    ids=["editing", "another tab", "a roll"],
)
def test_a_page_that_has_been_used_stays_with_its_hero(keeper, paths, use):
    first = keeper.start(paths[0]).page
    use(keeper)
    assert first not in [show(keeper, each) for each in paths[1:]]
    assert show(keeper, paths[0]) is first


def test_after_a_lull_a_page_is_ready_for_the_next_hero(keeper, paths):
    first = keeper.start(paths[0]).page
    keeper.click("Notice")
    keeper.wait_for(lambda: len(keeper.window.findChildren(HeroPage)) == 2)
    (spare,) = (each for each in keeper.window.findChildren(HeroPage) if each is not first)
    keeper.step("Dinged")
    assert keeper.page is first
    assert keeper.saved.status.dinged == arclight().status.dinged + 1
    keeper.window.session.documents.close(first.document)
    keeper.settle()
    assert not spare.isVisible()

    assert show(keeper, paths[2]) is spare
    keeper.step("Dinged", 2)
    assert "Dana Holt" in keeper.words
    assert keeper.saved.status.dinged == 2
    assert load(paths[0]).status.dinged == arclight().status.dinged + 1


class Paints(QObject):
    def __init__(self, watched):
        super().__init__(watched)
        self.areas = []
        watched.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.areas.append(event.rect())
        return False


def test_a_filled_page_is_painted_only_once_it_is_laid_out(keeper, paths):
    first = keeper.start(paths[0]).page
    show(keeper, paths[1])
    paints = Paints(first.findChild(BoughtCard))

    assert show(keeper, paths[2]) is first
    assert len(paints.areas) == 1


def test_a_reroll_brings_its_hero_back_into_sight_and_undo_says_what_it_undid(keeper, paths):
    first = keeper.start(paths[0]).page
    keeper.will_roll(1, 20)
    keeper.click("Might")
    show(keeper, paths[1])

    keeper.click("Spend Shine to reroll")
    assert (keeper.page, keeper.value.status.shine) == (first, 0)
    keeper.press("Ctrl+Z")
    assert keeper.value.status.shine == 1
    assert "Undone: Might" in keeper.words


def test_the_usual_text_size_gives_the_usual_layout_again(keeper, paths):
    keeper.start(paths[1])
    sizes = keeper.window.workspace.sizes()
    keeper.pick("Largest")
    keeper.step("Dinged")
    label = next(each for each in keeper.page.findChildren(QLabel) if each.text() == "Dinged")
    assert label.font().pixelSize() == 18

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
