"""A tap does only what the engine offers that hero, once it still means what the page showed."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.brightline.model.board import Fog
from keeper.brightline.play import lineup
from keeper.core.errors import KeeperError
from keeper.seats import deeds, inputs, moves, offers
from keeper.seats.taps import UNREADABLE, read_tap
from tests.makers import arclight, dana_holt, dummy, having, heroes, make_hero, make_power
from tests.playing import on_a_board, with_these
from tests.seats.sitting import Sitting, fight, offers_in


@pytest.fixture
def seat():
    return Sitting(fight(arclight(), dana_holt(), dummy()))


def test_an_attack_is_rolled_by_the_engine_and_told_with_the_heros_own_sum(seat):
    seat.send(seat.tap_on("Blast", "Dummy", situational="2"), 9, 18)

    (result,) = seat.view.results
    assert (result.title, result.face, result.verdict) == ("Blast at Dummy", 9, "Hit")
    assert result.working.startswith("d20 9 + ")
    assert result.working.endswith(" + situational 2")
    assert result.lines == ("Dummy is Dinged and Rattled.",)
    assert not seat.view_of(2).results


def test_an_attacks_edges_and_boosts_are_its_inputs():
    blast = make_power("blast", 8, boosts=["precise", "fork"])
    hero = having(blast, edges=["sure-aim", ("heavy-hitter", 1)])
    seat = Sitting(fight(hero, dummy("One"), dummy("Two")))
    names = [each.name for each in seat.offer("Blast").inputs]
    assert {"edge-sure-aim", "edge-heavy-hitter", "held-back", "forked"} <= set(names)

    values = {"edge_sure_aim": True, "edge_heavy_hitter": 1, "held_back": 2, "forked": "3"}
    action = seat.deed(seat.tap_on("Blast", "One", "Two", **values)).action

    assert [each.amount for each in action.options.edges] == [5, 1]
    assert (action.options.held_back, action.options.forked, action.targets) == (2, 3, (2, 3))


@pytest.mark.parametrize("name", ["rank_change", "also_leaves", "overruled", "number", "actor"])
def test_no_option_of_the_gms_can_be_sent(seat, name):
    assert seat.refusal(seat.tap_on("Blast", "Dummy", **{name: 5})) == inputs.CHANGED


@pytest.mark.parametrize("typed", [21, "lots", "1.5", True])
def test_a_number_must_be_within_its_bounds(seat, typed):
    refusal = seat.refusal(seat.tap_on("Blast", "Dummy", situational=typed))

    assert refusal == "Situational modifier needs a whole number from −20 to 20."


@pytest.mark.parametrize(
    "sent", ["", "[]", '{"kind": "set-status", "id": "1"}', {"kind": "end-turn", "id": "1", "a": 1}]
)
def test_what_is_not_a_tap_is_refused_in_a_sentence(sent):
    with pytest.raises(KeeperError, match=UNREADABLE):
        read_tap(sent)


def test_out_of_turn_a_hero_has_checks_and_shine_but_no_attack(seat):
    dana = Sitting(seat.value, 2)

    assert dana.refusal(dana.tap_on("Strike", "Dummy")) == offers.NOT_YOUR_TURN
    assert dana.refusal(dana.tap("end-turn")) == offers.NOT_YOUR_TURN
    assert dana.refusal(dana.tap_on("Catch Your Breath")) == offers.NOT_IN_A_FIGHT
    assert not dana.refusal(dana.tap_on("Notice"))
    assert dana.send(dana.tap_on("Spend Shine on a nudge")) == "Dana Holt has no Shine left."
    assert dana.refusal(dana.tap_on("Spend Shine on a nudge")) == "No Shine left"
    labels = {each.label for each in offers_in(dana.view)}
    assert labels.isdisjoint({"Take a hit", "New Session", "End scene", "Be healed", "Give turn"})


def test_a_player_overrules_nothing_and_leaves_a_compelled_turn_to_the_gm(seat):
    for condition, reason in (("down", "can't act"), ("compelled", "chooses this turn's one")):
        held = Sitting(seat.value.changing_status(1, lambda e, c=condition: e.gaining(c)))

        assert reason in held.refusal(held.tap_on("Strike", "Dummy"))


def test_a_tap_from_an_earlier_turn_does_nothing_but_a_check_still_counts(seat):
    attack, check, end = seat.tap_on("Blast", "Dummy"), seat.tap_on("Notice"), seat.tap("end-turn")
    seat.send(end)
    assert seat.refusal(end) == deeds.TURN_HAS_PASSED

    seat.gm_plays("next-turn")
    seat.gm_plays("next-turn")

    assert seat.view.turn.is_mine
    assert seat.refusal(attack) == seat.refusal(end) == deeds.TURN_HAS_PASSED
    assert not seat.refusal(check)


def test_a_tap_still_counts_after_another_phones_and_after_a_rebuild(seat):
    attack = seat.tap_on("Blast", "Dummy")
    dana = Sitting(seat.value, 2)
    dana.send(dana.tap_on("Notice"), 5)
    hero = arclight()
    rebuilt = hero.but(powers=[make_power("snare", 2), *hero.powers])
    seat.value = dana.value.changing(1, lambda each: each.with_character(rebuilt))

    assert seat.scene.get(1).attacks[seat.deed(attack).action.attack].name == "Blast"


def test_a_second_tap_on_a_switch_does_not_switch_it_back():
    seat = Sitting(having(make_power("flight", 2)))
    tap = seat.tap_on("Switch Flight off")
    seat.send(tap)

    assert seat.refusal(tap) == deeds.NOT_ON_OFFER


def test_a_target_who_has_left_or_is_hidden_is_refused_alike(seat):
    attack, start = seat.tap_on("Blast", "Dummy"), seat.value
    seat.gm_plays("leave", targets=[3])
    assert seat.refusal(attack) == deeds.TARGET_HAS_GONE

    seat.value = lineup.with_hidden(start, [3], True)
    assert seat.refusal(attack) == deeds.TARGET_HAS_GONE


def test_a_tap_follows_its_target_when_a_reveal_renumbers_them():
    encounter = lineup.join(fight(arclight()), dummy("Thug"), 3)
    seat = Sitting(lineup.with_hidden(encounter, [2], True))
    attack = seat.tap_on("Blast", "Thug 1")

    seat.value = encounter

    assert seat.deed(attack).action.targets == (3,)


def test_a_phone_never_ends_the_turn_of_someone_hidden():
    seat = Sitting(lineup.with_hidden(fight(dummy("Lurker"), arclight(), dummy()), [1], True), 2)

    for title, tap in (
        ("End turn", seat.tap("end-turn")),
        ("Blast", seat.tap_on("Blast", "Dummy")),
    ):
        assert seat.deed(tap) == deeds.Later(title, tap)
    assert isinstance(seat.deed(seat.tap_on("Notice")), deeds.Play)


def test_healing_starts_on_the_fallen_ally_and_gets_them_up():
    fallen = arclight().but(status={"dinged": 3, "conditions": ["down"]})
    seat = Sitting(fight(having(make_power("healing", 5)), fallen, dummy()))
    tap = seat.tap_on("Healing", "Arclight")

    assert [seat.offer("Healing").neediest] == list(tap.targets)
    seat.send(tap)

    assert (seat.value.get(2).status.holds("down"), seat.value.get(2).status.dinged) == (False, 3)


@pytest.mark.parametrize(("dinged", "wanted"), [(0, []), (1, ["Healing", "Second Wind"])])
def test_what_mends_harm_is_among_the_actions_only_while_it_is_needed(dinged, wanted):
    healer = having(make_power("healing", 5), edges=["second-wind"], status={"dinged": dinged})
    seat = Sitting(fight(healer, having(name="Unhurt"), dummy()))

    assert [each.label for each in seat.view.actions] == wanted


def test_healing_is_among_the_actions_though_its_suite_is_on_another_power():
    powers = make_power("blast", 8, suite="Arcana"), make_power("healing", 5, suite="Arcana")
    fallen = having(name="Fallen", status={"conditions": ["down"]})
    seat = Sitting(fight(having(*powers), fallen, dummy()))

    assert [(each.label, each.why_not) for each in seat.view.actions] == [("Healing", "")]


def test_healing_asks_for_an_ally_and_what_to_heal():
    seat = Sitting(fight(having(make_power("healing", 3)), arclight(), dummy()))

    assert seat.refusal(seat.tap_on("Healing", "Dummy")) == "Healing can't be used on them."
    refusal = seat.refusal(seat.tap_on("Healing", "Arclight", option="rattled"))
    assert refusal == "End Rattled: Not Rattled."
    seat.send(seat.tap_on("Healing", "Arclight", option="dinged"))

    assert seat.value.get(2).status.dinged == 0


def test_a_hero_can_let_go_of_whom_they_hold():
    seat = Sitting(fight(dana_holt(), dummy()))
    seat.send(seat.tap_on("Grab", "Dummy"), 1, 20)
    assert (seat.view.results[0].verdict, seat.view.targets[0].state) == ("It works", "Grabbed")

    seat.send(seat.tap_on("Let go of Dummy"))

    assert seat.view.targets[0].state == ""


def test_out_of_a_fight_a_hero_rests_alone():
    seat = Sitting(with_these(arclight(), dana_holt(status={"dinged": 2})))

    assert seat.send(seat.tap_on("Catch Your Breath")) == "Arclight recovers to Dinged 1."
    assert [each.status.dinged for each in seat.value.combatants] == [1, 2]


def test_a_lone_sheet_attacks_a_typed_defence_takes_a_hit_and_rests():
    seat = Sitting(dana_holt())
    seat.send(seat.tap_on("Strike", number="40"), 10)
    assert seat.view.results[0].verdict == "Miss"
    seat.send(seat.tap_on("Notice", difficulty=5), 10)
    assert seat.view.results[0].verdict.startswith("Success")

    said = seat.send(seat.tap_on("Take a hit", rank=12, effect="Kinetic harm"), 10)
    assert "Dinged" in said
    assert seat.view.results[0].title == "Durability against DC 27"

    seat.send(seat.tap_on("New Session"))
    assert seat.value.status.dinged == 0


def test_a_lone_healer_can_heal_themself_or_name_someone_else():
    seat = Sitting(having(make_power("healing", 3), status={"dinged": 2}))
    assert seat.refusal(seat.tap_on("Healing", who="else")) == "Say who it is for."
    assert seat.deed(seat.tap_on("Healing", name="Zip")).action.absent_name == "Zip"

    seat.send(seat.tap_on("Healing", who=seat.offer("Healing").inputs[0].choices[0].id))

    assert seat.value.status.dinged == 0


def test_cash_gear_and_resources_change_only_from_what_the_page_showed():
    hero = make_hero(cash_cents=2000, gear=[{"name": "Flare"}], resources=[{"name": "Fuel"}])
    seat = Sitting(hero)
    spend = seat.tap("cash", was=2000, how="spend", amount="$7.50")
    flare, fuel = seat.view.belongings.gear[0].id, seat.view.belongings.resources[0].id
    use = seat.tap("gear", item=flare, was=1, now=0)

    assert seat.send(spend) == "Test Hero now has $12.50."
    assert seat.refusal(spend) == "Your cash has changed to $12.50, so nothing was done."
    seat.send(use)
    assert seat.refusal(use) == "Flare has changed to 0, so nothing was done."
    assert "more than" in seat.refusal(seat.tap("resource", item=fuel, was=0, now=10**6))
    assert "amount" in seat.refusal(seat.tap("cash", was=1250, how="gain", amount="-3"))
    seat.send(seat.tap("resource", item=fuel, was=0, now=4))
    seat.send(seat.tap("remove-gear", item=flare))
    seat.send(seat.tap("add-gear", name="Rope"))

    assert "no longer have" in seat.refusal(use)
    assert [each.name for each in seat.value.gear] == ["Rope"]
    assert seat.value.resources[0].current == 4


def _on_a_board(**board):
    placed = ((arclight(), (0, 0)), (dana_holt(), (0, 2)))
    return Sitting(on_a_board(*placed, columns=12, rows=3, **board))


def _move(seat, *square):
    return seat.tap("move", mover=seat.view.movers[0].id, to=square)


def test_a_token_goes_round_a_wall_and_counts_the_way():
    seat = _on_a_board(walls=["1,0 1,2"])
    tap = _move(seat, 1, 0)

    assert seat.send(tap) == "Arclight moves 25 ft."
    assert (seat.value.get(1).square, seat.view.movers[0].detail) == ((1, 0), "5 ft left")
    assert seat.refusal(tap) == deeds.TOKEN_HAS_MOVED
    assert "10 ft more than was left" in seat.send(_move(seat, 4, 0))
    assert not seat.view_of(2).movers


@pytest.mark.parametrize("state", ["shut", "locked"])
def test_a_token_passes_no_shut_door(state):
    seat = _on_a_board(walls=["1,0 1,2"], doors=[{"line": "1,2 1,3", "state": state}])

    assert seat.refusal(_move(seat, 1, 0)) == moves.NO_WAY


def test_a_token_stays_on_the_board_out_of_the_fog_and_off_other_tokens():
    seat = _on_a_board()
    seat.value = seat.value.but(fog=Fog(rows=["..#........."] * 3))

    for square in ((2, 0), (3, 0), (50, 0)):
        assert seat.refusal(_move(seat, *square)) == moves.NO_WAY
    assert seat.refusal(_move(seat, 0, 2)) == "Dana Holt is there already."
    assert not seat.refusal(_move(seat, 1, 1))


def any_tap(seat, chance):
    """Return a tap on any of a seat's buttons, filled in by chance."""
    view = seat.view
    buttons = list(offers_in(view._replace(skills=(), abilities=())))
    button = chance.choice(buttons)
    ids = list(button.among if button.among is not None else (e.id for e in view.targets))
    values = {}
    for each in button.inputs:
        if each.choices:
            values[each.name] = chance.choice(each.choices).id
        elif chance.random() < 0.5:
            values[each.name] = chance.randint(each.low, each.high or 1)
    count = min(len(ids), chance.randint(1, button.most_targets or 1))
    return seat.tap("offer", offer=button.id, targets=chance.sample(ids, count), values=values)


@settings(max_examples=30, deadline=None)
@given(heroes(), st.integers(), st.booleans())
def test_any_tap_on_any_button_is_played_as_the_players_own_or_refused(hero, seed, lone):
    chance = random.Random(seed)
    seat = Sitting(hero if lone else with_these(hero, dana_holt(), dummy()))

    for _ in range(12):
        tap = any_tap(seat, chance)
        if not seat.refusal(tap):
            action = seat.deed(tap).action
            actor = seat.scene.get(action.actor)
            assert seat.key in (actor.key, actor.helper and actor.helper.by)
            assert (action.actors, action.overruled) == ((actor.key,), False)
            seat.send(tap, *(chance.randint(1, 20) for _ in range(60)))


def test_an_area_is_aimed_only_at_those_in_sight_and_leaves_someone_hidden_alone():
    hero = having(make_power("blast", 8, boosts=["area"]))
    placed = ((hero, (0, 0)), (dummy("One"), (4, 0)), (dummy("Lurker"), (5, 0)))
    seat = Sitting(lineup.with_hidden(on_a_board(*placed, columns=8, rows=2), [3], True))
    assert seat.offer("Blast").most_targets > 1

    seat.send(seat.tap_on("Blast", "One"), 15, 15)

    assert seat.value.get(3).status.dinged == 0
    assert "Lurker" not in str(seat.view)


def test_an_undoable_hit_is_taken_back_whatever_else_its_bearer_carries():
    snare = make_power("snare", 8, boosts=["undoable"])
    seat = Sitting(with_these(having(snare, name="One"), having(snare, name="Two"), dummy()), 2)
    first = Sitting(seat.value, 1)
    first.send(first.tap_on("Snare", "Dummy"), 15, 15)
    seat.value = first.value
    seat.send(seat.tap_on("Snare", "Dummy"), 15, 10)

    seat.send(seat.tap_on("Release Dummy"))

    assert [each.by for each in seat.value.get(3).status.marks] == [1]


def test_a_turn_has_one_standard_action_until_the_next_begins(seat):
    again = seat.tap_on("Blast", "Dummy")
    seat.send(again, 2, 20)
    seat.value = type(seat.value).model_validate_json(seat.value.model_dump_json())

    assert seat.refusal(again) == seat.offer("Strike").why_not == offers.HAS_ACTED
    assert seat.view.turn.has_acted
    assert seat.view.turn.detail.startswith("You have acted")
    assert not seat.view.skills[0].offer.why_not
    for _ in range(3):
        seat.gm_plays("next-turn")
    assert not seat.refusal(seat.tap_on("Blast", "Dummy"))


def test_the_gms_attack_for_a_hero_is_their_action_and_the_gm_can_make_another(seat):
    for _ in range(2):
        seat.gm_plays("attack", 2, actor=1, attack=0, targets=(3,))

    assert seat.offer("Blast").why_not == offers.HAS_ACTED


def test_an_attack_out_of_turn_or_a_check_takes_no_action(seat):
    seat.gm_plays("attack", 2, 20, actor=2, attack=0, targets=(3,))
    seat.gm_plays("check", 2, actor=1, trait="notice")

    assert seat.value.acted == ()


def test_a_check_in_an_encounter_is_judged_against_the_difficulty_that_its_player_typed(seat):
    seat.send(seat.tap_on("Notice", difficulty=5), 10)

    assert seat.view.results[0].verdict.endswith("against 5")


def test_an_attack_with_no_roll_has_a_result_of_its_own():
    seat = Sitting(fight(having(make_power("blast", 8, boosts=["area"])), dummy()))
    seat.send(seat.tap_on("Blast", "Dummy"), 2, 2)

    (result,) = seat.view.results
    assert (result.title, result.face, result.verdict) == ("Blast at Dummy", 0, "No roll to hit")
    assert result.lines[0].startswith("Dummy is ")


def test_a_condition_from_a_limit_is_one_row_that_tells_its_cause():
    seat = Sitting(having(make_power("blast", 8, limits=["tiring"])))
    seat.send(seat.tap_on("Blast"), 10)

    (row,) = seat.view.conditions
    assert row.name == "Rattled"
    assert row.details[0].startswith("Rattled from Tiring lasts ")


def test_a_power_says_each_fact_once_and_marks_the_one_in_use():
    powers = make_power("blast", 8, suite="Arcana"), make_power("healing", 5, suite="Arcana")
    seat = Sitting(having(*powers))
    blast = next(each for each in seat.view.attacks if each.name == "Blast")

    assert " ".join((blast.detail, *blast.details)).count("Energy harm") == 1
    assert "Mark as Nullified" in [each.label for each in blast.more]
    in_use = [each.detail.startswith("In use") for each in seat.view.powers[0].items]
    assert in_use == [True, False]
