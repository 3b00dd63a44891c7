from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.villain import VillainAttack
from tests.makers import dummy, make_hero
from tests.playing import with_these


def test_a_boss_is_made_in_the_editor(keeper):
    keeper.start_with(dummy("Boss", attacks=[VillainAttack(name="Lash")]))
    keeper.click("Edit", "+ Limit, moment or helpers")
    keeper.choose("Uses", "Twice a scene")
    keeper.choose("Happens", "On becoming Reeling")
    keeper.type("Brings helpers", "Scorch Flicker")
    keeper.step("How many", 2)
    keeper.click("+ Add action")
    keeper.click("Done")
    assert "Twice a scene · Happens on becoming Reeling · Brings Scorch Flicker × 3" in keeper.words
    assert keeper.saved.attacks[0].brings.count == 3


def test_reeling_set_by_hand_rolls_the_attack_that_it_sets_off(keeper):
    boss = dummy("Boss", attacks=[VillainAttack(name="Lash", when="reeling")])
    keeper.start_with(with_these(boss, make_hero("Ada")))
    keeper.click("+ Condition")
    keeper.pick("Reeling")
    assert keeper.top is not keeper.window
    assert "Lash" in keeper.words


def test_the_court_is_summoned_from_the_actions_menu_and_undone(keeper):
    keeper.start_with(with_these(bestiary()["the-hollow-king"], make_hero("Ada")))
    keeper.click("Actions")
    keeper.pick("Summon the Court")
    assert len(keeper.saved.combatants) == 5
    keeper.press("Ctrl+Z")
    assert len(keeper.saved.combatants) == 2
