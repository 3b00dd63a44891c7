from keeper.brightline.model.status import Timed
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import UNHURT
from tests.makers import having, make_power
from tests.playing import after, with_these


def test_an_attacks_source_is_chosen_shown_and_undone(keeper):
    keeper.start_with(Villain(name="Foe", attacks=[{"name": "Hook"}])).click("Edit")
    keeper.choose("Attack source", "Weapon")
    keeper.click("Done")
    assert keeper.saved.attacks[0].source == "weapon"
    assert "Weapon" in keeper.words
    keeper.press("Ctrl+Z")
    assert keeper.value.attacks[0].source is None


def test_in_a_fight_the_gm_says_that_a_dampened_attack_is_no_power(keeper):
    field = Timed(source="dampen", until="released", by=1, gives="field", amount=15)
    foe = Villain(name="Foe", protection=4, defences={"durability": 9}, attacks=[{"name": "Hook"}])
    encounter = with_these(having(make_power("dampen", 5)), foe)
    encounter = after(encounter, "initiative", faces={1: 1, 2: 20})
    dampened = encounter.get(2).with_status(UNHURT.with_timed(field))
    keeper.start_with(encounter.but(combatants=[dampened, encounter.get(1)])).will_roll(2, 2)
    keeper.start_attack()
    keeper.click("Roll")
    keeper.click("Hook isn't a power")
    keeper.accept_result()
    assert any("Test Hero with Hook" in each.text for each in keeper.value.log)
