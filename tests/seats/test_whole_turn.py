"""A turn is a move and an action, or one of them while Rattled, on a board and from a phone."""

import pytest

from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.attack_options import AttackOptions, EdgeTaken
from keeper.brightline.play.events import SecondAction
from keeper.brightline.play.movement import having_gone
from keeper.brightline.play.one_action import move_left
from keeper.brightline.text.stories import story_of
from keeper.seats.offers import HAS_MOVED
from tests.makers import dummy, having, make_power
from tests.playing import on_a_board, played, told
from tests.seats.sitting import Sitting

POWERS = ("blast", "illusion")
ONE_ACTION = "Rattled allows one action a turn: a move or something else, not both."


def volt(*conditions):
    hero = having(make_power("blast", 8), edges=["sure-aim"], name="Volt")
    hero = hero.but(status=hero.status.gaining(*conditions))
    return Sitting(on_a_board((hero, (0, 0)), (dummy(), (5, 5))))


def step(seat, to):
    return seat.tap("move", mover=seat.view.movers[0].id, to=to)


def blast(seat, **values):
    return seat.tap_on("Blast", "Dummy", **values)


@pytest.mark.parametrize("condition", ["rattled", "reeling"])
def test_one_action_can_be_a_move_in_several_steps_but_then_no_attack(condition):
    seat = volt(condition)
    seat.send(step(seat, [1, 0]))
    seat.send(step(seat, [2, 0]))

    assert seat.offer("Blast").why_not == seat.refusal(blast(seat)) == ONE_ACTION
    assert not seat.refusal(seat.tap_on("Notice"))


@pytest.mark.parametrize(
    ("conditions", "values", "reason"),
    [(["reeling"], {}, ONE_ACTION), ([], {"edge_sure_aim": True}, HAS_MOVED)],
)
def test_an_attack_can_leave_no_move_until_the_next_turn(conditions, values, reason):
    seat = volt(*conditions)
    move = step(seat, [1, 0])
    seat.send(blast(seat, **values), 1)

    assert (seat.view.movers, seat.refusal(move), move_left(seat.scene, 1)) == ((), reason, 0)
    seat.gm_plays("next-turn")
    seat.gm_plays("next-turn")
    assert seat.view.movers


def test_anyone_else_moves_before_and_after_an_attack_but_cannot_aim_too():
    seat = volt()
    seat.send(step(seat, [1, 0]))
    assert seat.refusal(blast(seat, edge_sure_aim=True)) == HAS_MOVED

    seat.send(blast(seat), 1)

    assert seat.view.movers[0].detail == "25 ft left"


def test_sure_aim_and_its_attack_are_two_actions():
    seat = volt("rattled")

    assert seat.refusal(blast(seat, edge_sure_aim=True)) == ONE_ACTION
    assert not seat.refusal(blast(seat))


def test_getting_up_is_the_move():
    seat = volt("prone")
    seat.send(seat.tap_on("Get up"))
    assert (seat.view.movers, seat.refusal(blast(seat, edge_sure_aim=True))) == ((), HAS_MOVED)
    assert not seat.refusal(blast(seat))

    crawled = volt("prone")
    crawled.send(step(crawled, [1, 0]))
    assert crawled.offer("Get up").why_not == HAS_MOVED


@pytest.mark.parametrize(
    ("conditions", "amount", "notes"),
    [
        (["rattled"], 0, ["Volt is Rattled, and that is more than one action in this turn."]),
        ([], 5, ["Volt has used their move, and that is a second one in this turn."]),
        ([], 0, []),
    ],
)
def test_the_gm_is_given_a_note_and_is_not_stopped(conditions, amount, notes):
    seat = volt(*conditions)
    attack = seat.deed(blast(seat)).action
    assert isinstance(attack, MakeAttack)
    seat.value = having_gone(seat.value, 1, 2)
    at = next(at for at, each in enumerate(seat.scene.get(1).sources) if each.ref == "sure-aim")
    options = AttackOptions(edges=[EdgeTaken(source=at, amount=amount)])

    result = played(seat.scene, attack.but(options=options), [1])

    assert [story_of(each) for each in told(result, SecondAction)] == notes


def test_an_attack_with_no_roll_asks_for_no_die_and_says_what_it_switches_off():
    powers = (make_power(each, 8, suite="Mind", active=each == "blast") for each in POWERS)
    seat = Sitting(on_a_board((having(*powers), (0, 0)), (dummy(), (5, 5))))

    illusion, active = seat.offer("Illusion"), seat.offer("Blast")

    assert (illusion.rolls, active.rolls) == (False, True)
    assert "This switches Blast off" in illusion.about
    assert "switches" not in active.about
