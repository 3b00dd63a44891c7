from collections import deque
from functools import cache

import pytest

from keeper.brightline.analysis.forecast.changes import (
    Adjustment,
    combined,
    defence_steps,
    main_changes,
)
from keeper.brightline.analysis.forecast.forecast import Forecast, can_forecast
from keeper.brightline.analysis.forecast.tuning import Goal, suggestions
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.play import lineup
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.forecast import shortfall
from tests.makers import archetype_hero, dana_holt, dummy, having
from tests.playing import after, with_these

READY = list(bestiary().values())
HALCYON, ACOLYTE = bestiary()["halcyon"], bestiary()["second-dawn-acolyte"]
ROOFTOP = lineup.join(
    with_these(dana_holt(), archetype_hero("flyer", "Kestrel"), HALCYON), ACOLYTE, 2
)


def forecast_of(encounter, fights=None):
    made = Forecast(scene_of(encounter))
    deque(made.playing(fights), maxlen=0)
    return made


@cache
def rooftop_forecast():
    return forecast_of(ROOFTOP)


@pytest.mark.parametrize("goal", [Goal("fair", "short"), Goal("desperate", "medium")])
def test_each_change_keeps_its_promise_when_forecast_afresh(goal):
    found = list(filter(None, suggestions(ROOFTOP, rooftop_forecast(), goal, READY)))
    assert 2 <= len({each.change.text for each in found}) == len(found) <= 3
    assert any(each.meets_goal for each in found)
    for change, promised, meets_goal in found:
        afresh = forecast_of(change.edit(ROOFTOP, False))
        assert afresh.verdict == goal.verdict
        assert afresh.length == goal.length or not meets_goal
        assert afresh.heroes_win == pytest.approx(promised.heroes_win, abs=0.05)
        assert afresh.mean_rounds == pytest.approx(promised.mean_rounds, abs=0.5)


def test_nothing_is_promised_when_nobody_can_hurt_anybody():
    encounter = with_these(having(), dummy(insubstantial=True, attacks=[]))
    goal = Goal("easy", "short")
    found = filter(None, suggestions(encounter, forecast_of(encounter, 100), goal, []))
    assert not any(each.meets_goal for each in found)


def test_an_adjustment_says_what_it_does_and_spares_the_mooks():
    nothing = next(main_changes(ROOFTOP, READY, helpers_come=True))
    change = combined(ROOFTOP, nothing.change, Adjustment(attack=3, defence=-2))
    assert (change.text, change.details) == (
        "Make Halcyon hit harder and fall sooner",
        "Halcyon gets +1 to hit, +2 to rank and −2 to each defence.",
    )
    _, _, boss, mook, _ = (each.character for each in change.edit(ROOFTOP, False).combatants)
    was, now = HALCYON.attacks[0], boss.attacks[0]
    assert (now.bonus, now.rank) == (was.bonus + 1, was.rank + 2)
    assert (boss.defences.nerve, mook) == (HALCYON.defences.nerve - 2, ACOLYTE)


@pytest.mark.parametrize("begun", [False, True])
def test_every_sort_of_change_leaves_a_fight_and_keeps_the_turn(begun):
    start = ROOFTOP
    if begun:
        start = after(start, "initiative", faces={1: 1, 2: 1, 3: 1, 4: 20, 5: 20})
    changes = list(main_changes(start, READY, helpers_come=True))
    assert {"Mooks", "big attack", "reinforcements", "fewer", "Scale"} <= {e.sort for e in changes}
    for each in changes:
        changed = each.change.edit(start, True)
        assert (can_forecast(scene_of(changed)), changed.turn) == (True, start.turn)
        assert all(e.hidden for e in changed.combatants if e.key > start.last_key)


def test_reinforcements_come_in_the_forecast_and_in_the_real_fight():
    changes = main_changes(ROOFTOP, READY, helpers_come=True)
    call = [each.change for each in changes if each.sort == "reinforcements"][-1]
    changed = call.edit(ROOFTOP, False)
    assert forecast_of(changed, 150).mean_rounds > rooftop_forecast().mean_rounds + 0.5
    fight = after(changed, "initiative", faces=dict.fromkeys(range(1, 6), 10))
    while fight.round < 2:
        fight = after(fight, "next-turn")
    assert len(fight.combatants) == len(ROOFTOP.combatants) + 6


def test_a_fight_under_way_is_changed_as_it_stands():
    start = after(ROOFTOP, "initiative", faces={1: 20, 2: 1, 3: 5, 4: 5, 5: 5})
    start = start.changing_status(3, lambda status: status.but(dinged=3))
    goal = Goal("hard")
    first = next(filter(None, suggestions(start, forecast_of(start, 200), goal, READY)))
    changed = first.change.edit(start, False)
    assert (changed.turn, changed.get(3).status.dinged) == (start.turn, 3)
    assert goal.is_met_in(forecast_of(changed))


def test_nothing_is_offered_from_a_forecast_that_is_too_rough():
    assert not list(suggestions(ROOFTOP, forecast_of(ROOFTOP, 10), Goal("hard"), READY))


def docks():
    party = [archetype_hero(e, e) for e in ("martial-artist", "flyer", "speedster", "leader")]
    named = {each.name: each for each in READY}
    villains = [named[each] for each in ("Gravelmouth", "Tidebreaker", "Cinderjack")]
    return lineup.join(with_these(*party, *villains), named["Bayside Yards Heavy"], 4)


def test_defences_are_never_cut_to_a_mooks():
    # Cinderjack has 40 in all and a Heavy 23, so −4 to each of five would be too much.
    assert defence_steps(docks())[0] == -3


def test_taking_out_a_villain_is_combined_with_each_addition():
    changes = {e.sort: e.change for e in main_changes(docks(), READY, helpers_come=True)}
    assert {"fewer and big attack", "fewer and reinforcements"} <= set(changes)
    swap = changes["fewer and Mooks"]
    assert swap.text == "Take out Tidebreaker and Cinderjack; add 8 × Bayside Yards Heavy"
    assert len(swap.edit(docks(), False).combatants) == 4 + 1 + 12


def test_a_length_out_of_reach_gives_the_nearest_and_names_it():
    offers = filter(
        None, suggestions(docks(), forecast_of(docks(), 100), Goal("fair", "short"), [])
    )
    _, forecast, meets_goal = next(offers)
    assert not meets_goal
    assert shortfall(forecast, "fair") in {
        "That makes it fair, but it ends in 5 to 7 rounds.",
        "That makes it fair, but it ends in 8 to 11 rounds.",
    }
