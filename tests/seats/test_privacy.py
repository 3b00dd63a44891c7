"""Nothing private reaches a seat: not in its view, its results or its refusals."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.model.board import Board, Fog
from keeper.brightline.model.status import Status
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.clearance import Clearance
from keeper.brightline.play.scene import as_target, hero_after, lone_scene, with_target
from keeper.brightline.play.settling import Answers, settle
from keeper.brightline.text.events import with_result
from keeper.brightline.text.player_view import player_view
from keeper.seats import deeds
from keeper.seats.seen_table import seen_encounter
from keeper.seats.showing import seat_view
from keeper.sharing.audiences import seen_by
from keeper.storage.file_format import decode, encode
from tests.makers import arclight, dana_holt, dummy, having, heroes, make_power
from tests.playing import played, with_these
from tests.seats.sitting import Sitting, fight
from tests.seats.test_deeds import any_tap

_FIGURE = st.integers(0, 20)
FIGURES = st.fixed_dictionaries(
    {
        "defences": st.fixed_dictionaries(
            dict.fromkeys(("evade", "guard", "vigor", "durability", "nerve"), _FIGURE)
        ),
        "initiative": _FIGURE,
        "attacks": st.lists(
            st.fixed_dictionaries({"name": st.just("Club"), "bonus": _FIGURE, "rank": _FIGURE}),
            min_size=1,
            max_size=1,
        ),
        "notes": st.sampled_from(["", "A note"]),
    }
)
# What only the GM knows: the open villain's figures and Dinged, and who else is where.
SECRETS = st.tuples(
    FIGURES,
    st.integers(1, 9),
    st.lists(st.tuples(st.booleans(), st.integers(0, 2), st.integers(1, 3)), max_size=4),
)


def _world(hero, secrets):
    figures, dinged, unseen = secrets
    encounter = fight(hero, dana_holt(id="dana"), Villain(name="Brute", **figures))
    order = [each.but(square=(each.key - 1, 0)) for each in encounter.combatants]
    order[2] = order[2].with_status(order[2].status.but(dinged=dinged, markers=[f"Plan {dinged}"]))
    for key, (is_hidden, row, place) in enumerate(unseen, 4):
        square = (key - 4, 1 + row % 2) if is_hidden else (key + 2, row)
        lurker = order[0].but(key=key, name=f"Lurker {key}", character=dummy("Lurker"))
        order.insert(place, lurker.but(hidden=is_hidden, square=square))
    board = Board(columns=10, rows=3, walls=["5,0 5,3"])
    return encounter.but(id="e", combatants=order, board=board, fog=Fog(rows=[".....#####"] * 3))


def _answer(seat, tap):
    """Return a tap's refusal, or else its deed less the one choice that the laptop makes."""
    if refusal := seat.refusal(tap):
        return refusal
    deed = seat.deed(tap)
    return deed.title if getattr(deed, "action", tap).kind == "nullify" else deed


@settings(max_examples=40, deadline=None)
@given(heroes(), SECRETS, SECRETS, st.integers())
def test_a_seat_cannot_tell_apart_two_fights_that_differ_only_in_secrets(hero, one, other, seed):
    chance = random.Random(seed)
    for key in (1, 2):
        here, there = Sitting(_world(hero, one), key), Sitting(_world(hero, other), key)
        assert here.view == there.view

        taps = [any_tap(here, chance) for _ in range(6)] + [here.tap("end-turn")]
        guessed = [here.table.id_of(each) for each in range(4, 8)]
        taps += [taps[0].but(targets=[each]) for each in guessed]
        for mover in here.view.movers:
            squares = [(chance.randrange(10), chance.randrange(3)) for _ in range(4)]
            taps += [here.tap("move", mover=mover.id, to=each) for each in squares]
        assert [_answer(here, each) for each in taps] == [_answer(there, each) for each in taps]


def test_a_hidden_villains_turn_looks_like_the_next_one():
    lurking = lineup.with_hidden(fight(dummy("Lurker"), arclight(), dummy()), [1], True)
    during = Sitting(lurking, 2)
    view = during.view

    during.gm_plays("next-turn")

    assert during.view == view


def test_what_ends_with_the_shown_turn_has_ended_during_a_hidden_one():
    hero = arclight()
    timed = [{"source": "All-Out", "until": "next-turn", "condition": "vulnerable"}]
    hero = hero.but(status=hero.status.but(timed=timed).using("once", per="turn"))
    lurking = lineup.with_hidden(fight(dummy("Lurker"), hero, dummy()), [1], True)
    during = Sitting(lurking, 2)
    view, on_screen = during.view, player_view(lurking, Clearance.of(lurking))

    during.gm_plays("next-turn")

    assert during.view == view
    assert player_view(during.value, Clearance.of(during.value)) == on_screen


def test_a_hidden_turn_that_ends_the_round_looks_like_the_next_round():
    hero = arclight()
    hero = hero.but(status=hero.status.using("once", per="round"))
    lurking = lineup.with_hidden(fight(hero, dummy(), dummy("Lurker")), [3], True)
    during = Sitting(lurking.but(turn=3, begun=[1, 2, 3]))
    view = during.view

    during.gm_plays("next-turn")

    assert during.view == view


def test_no_canary_reaches_a_seat_through_a_whole_round():
    story = {
        "real_name": "CANARY name",
        "journal": [{"date": "2024-01-01", "text": "CANARY diary", "private": True}],
    }
    powers = (make_power("nullify", 9), make_power("mind-read", 9), make_power("blast", 9))
    hero = having(
        *powers, private_notes="CANARY notes", story=story, status={"markers": ["CANARY"]}
    )
    villain = dummy(
        "CANARY block",
        notes="CANARY",
        private_notes="CANARY",
        faction="CANARY",
        cannot_be=["grabbed"],
        defences=dict.fromkeys(("evade", "guard", "durability", "nerve"), 37),
        attacks=[{"name": "CANARY ray", "rank": 37, "source": "power"}],
    )
    lurker = dummy("CANARY lurker", attacks=[{"name": "CANARY bite", "bonus": 20, "rank": 3}])
    encounter = lineup.with_hidden(fight(hero, villain, lurker), [3], True)
    encounter = lineup.with_each(encounter, [2], name="Stranger")
    seat = Sitting(encounter.but(name="CANARY", brief="CANARY", clocks=[{"name": "CANARY"}]))

    told = [seat.refusal(seat.tap_on("Grab", "Stranger"))]
    for label in ("Nullify", "Mind Read", "Blast"):
        told.append(seat.send(seat.tap_on(label, "Stranger"), 20, 2))
        seat.value = seat.value.but(acted=())
    seat.gm_plays("attack", 15, 2, actor=3, attack=0, targets=[1], overruled=True)
    seat.gm_plays("check", 3, actor=1, trait="notice", difficulty=37)
    seat.gm_plays("hazard", 3, targets=[1], hazard={"name": "CANARY", "check": "notice"})

    assert told[0] == deeds.ASK_THE_GM
    assert len(seat.view.results) == 6
    assert seat.view.results[2].title == "Durability against DC 18"
    assert "CANARY" not in f"{seat.view} {told}"
    words = str([each._replace(id="") for each in seat.view.results])
    assert not any(figure in words for figure in ("37", "47", "39"))


def test_a_sheets_remembered_target_stays_off_its_seat():
    scene, key = with_target(lone_scene(dana_holt()), as_target(dummy("CANARY")))
    hero = hero_after(played(scene, MakeAttack(attack=0, targets=(key,)), [15, 10]).after)
    assert hero.others

    assert "CANARY" not in str(Sitting(hero).view)


def test_someone_whom_undo_brings_back_is_no_target_until_the_gm_says():
    shown = fight(arclight(), dummy("Lurker"))
    clearance = Clearance.of(lineup.with_hidden(shown, [2], True))

    assert "Lurker" not in str(seat_view(seen_encounter(shown, clearance), 1))


def test_an_earlier_result_stops_naming_someone_who_is_hidden_since():
    seat = Sitting(fight(arclight(), dummy("Lurker")))
    seat.send(seat.tap_on("Blast", "Lurker"), 15, 15)
    seat.value = lineup.with_hidden(seat.value, [2], True)

    assert seat.view.results[0].title == "Blast"
    assert "Lurker" not in str(seat.view)


def test_a_secret_roll_is_for_its_seat_and_the_gm_alone_even_after_a_reload():
    seat = Sitting(fight(arclight(), dana_holt(), dummy()))
    others, public = seat.view_of(2), encode(seen_by(seat.value, "players"))

    seat.send(seat.tap_on("Notice", secret=True), 13)
    seat.value = decode(encode(seat.value))

    assert (seat.view.results[0].face, seat.view.results[0].is_secret) == (13, True)
    assert "Arclight rolls 13 for Notice" in seat.value.log_text
    assert seat.view_of(2) == others
    assert encode(seen_by(seat.value, "players")) == public


def test_a_secret_critical_hit_has_no_moment_and_no_public_line():
    seat = Sitting(fight(arclight(), dummy()))
    seat.send(seat.tap_on("Blast", "Dummy", secret=True), 20, 1)

    view = player_view(seat.value, Clearance.of(seat.value), fresh=seat.value.log)

    assert seat.value.get(2).status.holds("down")
    assert (view.rolls, view.moments) == ((), ())


@pytest.mark.parametrize("secret", [False, True])
def test_an_action_with_no_die_follows_the_secret_switch(secret):
    hurt = arclight().but(status=Status(dinged=2))
    seat = Sitting(fight(having(make_power("healing", 5)), hurt, dummy()))

    seat.send(seat.tap_on("Healing", "Arclight", secret=secret))

    view = player_view(seat.value, Clearance.of(seat.value))
    assert seat.value.get(2).status.dinged == 0
    assert "Healing" in seat.value.log_text
    assert bool(view.rolls) == bool(seat.view_of(2).table.rolls) == (not secret)


def test_a_secret_resistance_leaves_the_attack_itself_open():
    seat = Sitting(fight(arclight(), dummy()))
    attack = MakeAttack(actor=2, attack=0, targets=(1,))
    settling = settle(seat.scene, attack, Answers(secret=frozenset({1})), lambda ask: (19,))

    seat.value = with_result(seat.value, settling.result)

    assert seat.view.table.rolls == ("Dummy hits Arclight with Club.",)
    assert seat.view.results[0].is_secret


def test_with_gm_only_rolls_a_player_still_sees_their_own():
    seat = Sitting(fight(arclight(), dana_holt()).but(gm_only=True))
    seat.send(seat.tap_on("Notice"), 13)

    assert seat.view.results[0].total == "13"
    assert (seat.view_of(2).results, seat.view.table.rolls) == ((), ())


def test_a_newcomer_does_not_inherit_the_secret_rolls_of_a_hero_who_left():
    seat = Sitting(with_these(dummy(), arclight()), 2)
    seat.send(seat.tap_on("Notice", secret=True), 13)
    seat.gm_plays("leave", targets=[2])

    joined = lineup.join(seat.value, dana_holt())

    assert not Sitting(joined, joined.heroes[0].key).view.results


def test_a_rest_that_clears_the_gms_marker_does_not_read_it_out():
    seat = Sitting(dana_holt(status={"dinged": 1, "markers": ["CANARY"]}))

    assert seat.send(seat.tap_on("New Session")) == "Dana Holt is no longer Dinged."
