"""A seat shows its hero as the sheet does, and whom they can see."""

from hypothesis import given, settings

from keeper.brightline.model.board import Board
from keeper.brightline.model.encounter import Clock
from keeper.brightline.model.shown import Shown
from keeper.brightline.play import lineup
from keeper.brightline.play.clearance import Clearance
from keeper.seats.seen_table import seen_encounter
from keeper.seats.showing import seat_view
from keeper.seats.view import Box
from tests.makers import arclight, dana_holt, dummy, having, heroes, make_power
from tests.playing import on_a_board
from tests.seats.sitting import Sitting, fight, offers_in


def test_a_hero_has_the_sheets_numbers_each_with_its_working():
    view = Sitting(fight(arclight(), dummy())).view

    assert view.header.state == "Dinged 2 · Vulnerable · Round 1"
    evade = view.defences[0]
    assert (evade.value, evade.tone, evade.note) == ("6", "bad", "hit on 16")
    assert evade.working == "Evade 6 = Agility 4 + ranks 7, halved: Vulnerable"
    assert {each.name: each.value for each in view.skills}["Marksmanship"] == "+10"
    assert (view.attacks[0].name, view.attacks[0].figures[1]) == ("Blast", ("DC 25", "Durability"))
    assert [each.name for each in view.conditions] == ["Dinged", "Vulnerable"]
    assert view.conditions[0].detail == "−2 to resist harm."
    assert [each.name for each in view.edges] == ["Brawler's Guard 2"]


def test_a_suite_is_a_box_in_which_the_other_power_can_be_switched_to():
    seat = Sitting(fight(arclight(), dummy()))
    (suite,) = seat.view.powers
    assert isinstance(suite, Box)
    assert [(each.name, each.is_on) for each in suite.items] == [("Blast", True), ("Magnet", False)]

    said = seat.send(seat.tap("offer", offer=suite.items[1].switch.id))

    assert "Blast switched off" in said
    assert [each.is_on for each in seat.view.powers[0].items] == [False, True]


def test_a_form_has_one_switch():
    suit = [make_power(each, 4, form="Suit") for each in ("protection", "flight")]
    seat = Sitting(having(*suit))

    seat.send(seat.tap("offer", offer=seat.view.powers[0].heading.switch.id))

    assert not seat.view.powers[0].heading.is_on
    assert seat.view.powers[0].heading.switch.label == "Switch Suit on"


def test_each_seat_is_told_whose_turn_it_is_and_who_is_next():
    seat = Sitting(fight(arclight(), dana_holt(), dummy()))

    assert seat.view.turn[1:5] == ("Your turn", "Dana Holt is next", True, True)
    assert seat.view_of(2).turn[1:5] == ("Arclight's turn", "You are next", False, False)


def test_targets_have_their_distance_and_an_attack_says_whom_it_misses_for_reach():
    placed = ((arclight(), (0, 0)), (dummy("Far"), (4, 0)), (dummy("Near"), (1, 0)))
    seat = Sitting(on_a_board(*placed, (dana_holt(), (0, 1)), columns=8, rows=4))

    shown = [(each.name, each.distance, each.is_foe) for each in seat.view.targets]
    assert shown == [
        ("Near", "5 ft", True),
        ("Far", "20 ft", True),
        ("Dana Holt", "5 ft", False),
        ("Arclight", "", False),
    ]
    far = seat.view.targets[1]
    assert seat.offer("Strike").reach_notes == ((far.id, "out of reach"),)
    assert seat.offer("Blast").reach_notes == ()
    assert {each.key: each.name for each in seat.view.table.board.tokens}[far.token] == "Far"


def test_all_seats_share_one_table_with_what_is_on_show():
    encounter = fight(arclight(), dana_holt()).but(clocks=[Clock(name="Bomb"), Clock(name="Mine")])
    table = seen_encounter(encounter, Clearance.of(encounter), [Shown.clock(encounter, 0)])

    assert seat_view(table, 1).table is seat_view(table, 2).table
    assert [each.text for each in table.view.clocks] == ["Bomb: 5 rounds left"]


def test_a_hidden_hero_has_their_seat_and_their_turn_and_is_on_nobody_elses():
    encounter = fight(arclight(), dana_holt(), dummy())
    encounter = encounter.but(board=Board(columns=4, rows=4))
    seat = Sitting(lineup.with_hidden(encounter, [1], True))

    assert seat.view.turn.title == "Your turn"
    seat.send(seat.tap_on("Blast", "Dummy"), 15, 20)

    assert seat.view.results[0].title == "Blast at Dummy"
    assert "Arclight" not in str(seat.view_of(2))


def test_a_player_acts_for_their_helper_and_nobody_else_does():
    seat = Sitting(fight(having(make_power("summon", 4)), dana_holt(), dummy()))
    seat.send(seat.tap_on("Summon"))
    (helper,) = seat.view.helpers
    attack = helper.attacks[0].offer
    assert attack.why_not == "Wait for your turn."
    assert not seat.view_of(2).helpers

    seat.send(seat.tap("end-turn"))
    assert seat.view.turn.title.startswith("Your turn, for ")
    foe = seat.view.targets[0].id
    tap = seat.tap("offer", offer=attack.id, targets=[foe])
    assert "no longer on offer" in Sitting(seat.value, 2).refusal(tap)
    seat.send(tap, 1)

    assert seat.view.results[0].title.startswith("Test Hero's ")
    assert seat.view.results[0].verdict == "Miss (natural 1)"
    seat.send(seat.tap("end-turn"))
    assert seat.value.turn == 2


@settings(max_examples=30, deadline=None)
@given(heroes())
def test_any_hero_has_a_view_whose_parts_can_be_hashed_and_whose_ids_differ(hero):
    for value in (hero, fight(hero, dummy())):
        view = Sitting(value).view

        assert hash(view._replace(table=None)) == hash(Sitting(value).view._replace(table=None))
        labels = {}
        for each in offers_in(view):
            assert labels.setdefault(each.id, each.label) == each.label


def test_a_timed_effect_is_listed_with_when_it_ends():
    seat = Sitting(fight(having(edges=["all-out"]), dummy()))
    seat.send(seat.tap_on("Strike", "Dummy", edge_all_out=2), 1)

    (row,) = seat.view.conditions

    assert row.name == "All-Out's −2 to Evade and Guard"
    assert row.detail == "It lasts until your next turn."
