"""Rules that must hold through the real window, on a sheet and in an encounter."""

import pytest

from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import Encounter, Hazard
from keeper.brightline.play import lineup
from tests.driver import words_in
from tests.makers import archetype_hero, dana_holt
from tests.playing import after


def fight_with(hero, villain="ghostlight", **fields):
    encounter = lineup.join(
        lineup.join(Encounter(name="Alley", **fields), hero), bestiary()[villain]
    )
    return after(encounter, "initiative", faces={1: 20, 2: 1})


def choices(keeper):
    """The words of the attack's setup, without the card that lists every Edge."""
    if keeper.top is not keeper.window:
        return keeper.words
    keeper.click("Options")
    return words_in(keeper.find("The action"))


def having(hero, *conditions):
    return hero.but(status=hero.status.gaining(*conditions))


def test_an_attackers_shine_reroll_is_paid_for_in_an_encounter(keeper):
    keeper.start_with(fight_with(dana_holt())).will_roll(2, 5, 20)

    keeper.start_attack()
    keeper.click("Roll", "Spend Shine to reroll", "Apply")

    assert [(e.status.shine, e.status.dinged) for e in keeper.value.combatants] == [(0, 0), (0, 1)]


def test_regenerate_works_in_an_encounter(keeper):
    keeper.start_with(fight_with(having(dana_holt(), "dinged", "dinged")))

    keeper.click("Next turn")
    assert (keeper.value.get(1).status.dinged, keeper.value.turn) == (1, 2)

    keeper.click("No Regenerate this turn")
    assert (keeper.value.get(1).status.dinged, keeper.value.turn) == (2, 2)


def test_end_scene_gets_heroes_up_and_leaves_villains_down(keeper):
    fight = fight_with(having(dana_holt(), "down"))
    keeper.start_with(fight.changing_status(2, lambda status: status.gaining("down")))

    keeper.wrap_up(saves=False)

    assert [each.status.conditions for each in keeper.value.combatants] == [(), ("down",)]


def test_dinged_does_not_count_against_a_hazard(keeper):
    rubble = Hazard(name="Rubble", check="durability", difficulty=20, condition="prone")
    keeper.start_with(fight_with(having(dana_holt(), "dinged", "dinged"), hazards=[rubble]))
    keeper.will_roll(6)

    keeper.click("Hazard")
    keeper.pick("Rubble")
    keeper.click("Roll")
    keeper.accept_result()

    assert "against 20, a Success" in keeper.value.log_text
    assert keeper.value.get(1).status.conditions == ()


@pytest.mark.parametrize(("option", "result"), [(False, "reeling"), (True, "down")])
def test_the_attack_dialog_follows_the_reeling_option(keeper, option, result):
    fight = fight_with(dana_holt()).changing_status(2, lambda status: status.gaining("reeling"))
    keeper.start_with(fight).will_roll(15, 14)
    if option:
        keeper.pick("House rule: a Reeling target")

    keeper.start_attack()
    keeper.click("Roll", "Apply")

    assert result in keeper.value.get(2).status.conditions
    assert ("down" in keeper.value.get(2).status.conditions) == option


@pytest.mark.parametrize("in_encounter", [False, True])
def test_strike_first_is_gone_after_the_first_attack(keeper, in_encounter):
    hero = archetype_hero("speedster")
    attack = keeper.start_attack if in_encounter else lambda: keeper.click("Attack options: Strike")
    keeper.start_with(fight_with(hero) if in_encounter else hero).will_roll(1, 1)

    attack()
    assert "Strike First" in choices(keeper)
    keeper.click("Roll", *(["Apply"] if in_encounter else []))
    attack()

    assert "Strike First" not in choices(keeper)


def test_strike_first_is_gone_after_an_encounters_first_round(keeper):
    keeper.start_with(fight_with(archetype_hero("speedster")))

    keeper.click("Next turn", "Next turn")
    keeper.start_attack()

    assert "Test Hero attacks" in keeper.words
    assert "Strike First" not in choices(keeper)
