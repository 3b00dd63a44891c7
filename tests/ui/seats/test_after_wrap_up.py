"""After Wrap up, what a player does lands on their own hero, and begins no fight."""

import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.board import Board
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.status import Status
from keeper.brightline.play import lineup
from keeper.storage.files import load
from keeper.ui.brightline.encounter.hero_files import HeroFiles
from tests.makers import arclight

ENDED = ("The scene has ended", "You were awarded 2 points.")


def award(keeper, **parts):
    keeper.open_wrap_up(**parts)
    keeper.step("Points for each hero", 2)
    keeper.click("Wrap up")


@pytest.fixture
def file(keeper):
    return keeper.keep(arclight().but(id="arc", status=Status(dinged=2)))


@pytest.fixture
def phone(keeper, seats, file):
    """Arclight's phone, in a scene that has been wrapped up for 2 points."""
    keeper.keep(Encounter(name="Docks", id="docks"))
    made = lineup.join(Encounter(name="Alley", id="alley"), load(file), from_file=True)
    made = lineup.join(made, bestiary()["halcyon"])
    placed = [each.but(square=(0, at)) for at, each in enumerate(made.combatants)]
    phone = seats.open(made.but(board=Board(columns=8, rows=4), combatants=placed)).join("Arclight")
    keeper.click("Roll Initiative", "Roll")
    award(keeper)
    return phone


def offer(chosen):
    return {"kind": "offer", "offer": chosen.id}


def first_switch(view):
    rows = [row for each in view.powers for row in getattr(each, "items", [each])]
    return next(each for each in rows if each.switch)


TAPS = {
    "switch": lambda view: offer(first_switch(view).switch),
    "check": lambda view: offer(view.abilities[0].offer),
    "initiative": lambda view: offer(view.defences[-1].offer),
    "rest": lambda view: offer(view.rests[0]),
    "move": lambda view: {"kind": "move", "mover": view.movers[0].id, "to": [3, 0]},
}


def tap(seats, phone, what):
    view = seats.view("Arclight")
    reply = phone.tap(TAPS[what](view) | {"turn": view.turn.stamp})
    assert reply["outcome"] == "done", reply


def heading(seats):
    turn = seats.view("Arclight").turn
    return turn.title, turn.detail


def filed(keeper, file):
    return keeper.window.session.documents.stored(file)


def points(keeper, file):
    return [each.points for each in filed(keeper, file).advancement]


@pytest.mark.parametrize("what", TAPS)
def test_a_tap_begins_no_fight_and_earns_no_second_award(keeper, seats, phone, file, what):
    tap(seats, phone, what)

    assert heading(seats) == ENDED
    assert not keeper.page.document.stored.holds_heroes
    award(keeper)
    assert points(keeper, file) == [2]


def test_a_rest_lands_in_the_heros_file_and_undo_takes_it_back(keeper, seats, phone, file):
    tap(seats, phone, "rest")
    rested = filed(keeper, file).status
    assert rested.dinged < 2
    assert keeper.value.heroes[0].status == rested

    keeper.press("Ctrl+Z")
    assert (filed(keeper, file).status.dinged, heading(seats)) == (2, ENDED)
    keeper.page.document.undo_stack.redo()
    assert filed(keeper, file).status == rested

    keeper.press("Ctrl+Z")
    keeper.press("Ctrl+Z")
    assert (keeper.value.round, points(keeper, file)) == (1, [])
    assert keeper.value.heroes[0].status.dinged == 2


def test_a_switch_lands_in_the_heros_file(keeper, seats, phone, file):
    powers = filed(keeper, file).powers

    tap(seats, phone, "switch")

    assert first_switch(seats.view("Arclight")).name == "Blast"
    assert [each.active for each in filed(keeper, file).powers] == [False, True]
    keeper.press("Ctrl+Z")
    assert filed(keeper, file).powers == powers


def test_a_rest_goes_on_to_the_next_scene(keeper, seats, phone, file):
    tap(seats, phone, "rest")

    award(keeper, then="Docks")

    assert (seats.place("Arclight"), points(keeper, file)) == ("Docks", [2])
    assert keeper.value.heroes[0].status.dinged < 2


def test_a_rest_and_the_ending_outlast_a_restart(keeper, seats, phone, file):
    tap(seats, phone, "rest")
    path = keeper.page.document.path
    keeper.quit()
    assert load(file).status.dinged < 2

    keeper.start(path)
    seats.open()

    assert heading(seats) == ENDED
    award(keeper)
    assert points(keeper, file) == [2]


def test_initiative_begins_a_fight_with_an_award_of_its_own(keeper, seats, phone, file):
    tap(seats, phone, "check")

    keeper.click("Roll Initiative", "Roll")
    assert keeper.page.document.stored.holds_heroes
    award(keeper)

    assert points(keeper, file) == [2, 2]


def test_a_rest_in_the_scene_is_undone_there_and_not_on_the_sheet(keeper, seats, phone, file):
    tap(seats, phone, "rest")
    session, scene = keeper.window.session, keeper.page.document

    session.navigator.show(session.documents.at(file))
    keeper.settle()
    keeper.press("Ctrl+Z")
    assert filed(keeper, file).status.dinged == 1
    assert keeper.window.message.text.whole.endswith("in “Alley”, so it can only be undone there.")

    session.navigator.show(scene)
    keeper.settle()
    keeper.press("Ctrl+Z")
    assert filed(keeper, file).status.dinged == 2


def test_undoing_a_rest_in_the_scene_keeps_harm_that_the_sheet_has_taken_since(
    keeper, seats, phone, file
):
    tap(seats, phone, "rest")
    sheet = keeper.window.session.documents.at(file)
    sheet.apply("Dinged", lambda hero: hero.but(status=hero.status.but(dinged=2)))

    keeper.page.document.undo_stack.undo()

    assert filed(keeper, file).status.dinged == 3


def start_the_next_fight(keeper, file):
    """Roll Initiative in another scene, and come back to this one. Return the other's document."""
    session, earlier = keeper.window.session, keeper.page.document
    made = lineup.join(Encounter(name="Roof", id="roof"), load(file), from_file=True)
    later = session.documents.create(lineup.join(made, bestiary()["halcyon"]))
    session.navigator.show(later)
    keeper.settle()
    keeper.click("Roll Initiative", "Roll")
    session.navigator.show(earlier)
    keeper.settle()
    return later


@pytest.mark.parametrize(("undone", "key"), [(0, "Ctrl+Z"), (1, "Ctrl+Y"), (2, "Ctrl+Y")])
def test_undo_and_redo_leave_alone_a_hero_whom_a_later_fight_holds(
    keeper, seats, phone, file, undone, key
):
    tap(seats, phone, "rest")
    keeper.press(*["Ctrl+Z"] * undone)
    later = start_the_next_fight(keeper, file)
    before = later.value, filed(keeper, file), keeper.page.document.stored

    keeper.press(key, key)

    assert (later.value, filed(keeper, file), keeper.page.document.stored) == before
    assert keeper.window.message.text.whole == (
        "Arclight has gone on to “Roof”, so Undo and Redo are off in this scene. "
        "To correct points, use “+ Award points” on the hero's Build tab."
    )


def test_a_wrapped_up_scene_says_where_its_heroes_went(keeper, phone, file):
    start_the_next_fight(keeper, file)

    files = HeroFiles(keeper.window.session, keeper.page.document)
    assert files.elsewhere_text().startswith("Arclight went on to “Roof”.")


def test_undo_works_again_once_the_later_fight_is_itself_undone(keeper, seats, phone, file):
    tap(seats, phone, "rest")
    start_the_next_fight(keeper, file).undo_stack.undo()

    keeper.press("Ctrl+Z")

    assert filed(keeper, file).status.dinged == 2
