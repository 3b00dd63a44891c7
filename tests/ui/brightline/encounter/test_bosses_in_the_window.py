from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.status import Status
from keeper.brightline.model.villain import OtherAction, VillainAttack
from keeper.brightline.text.changes import status_changes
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
    assert keeper.find("Cancel")
    assert "Lash at Ada" in keeper.words


def test_the_court_is_summoned_from_the_actions_menu_and_undone(keeper):
    keeper.start_with(with_these(bestiary()["the-hollow-king"], make_hero("Ada")))
    keeper.click("Actions")
    keeper.pick("Summon the Court")
    assert len(keeper.saved.combatants) == 5
    keeper.press("Ctrl+Z")
    assert len(keeper.saved.combatants) == 2


def test_the_strip_and_the_list_of_attacks_say_what_uses_are_left(keeper):
    attacks = [
        VillainAttack(name="Flare", reach="no-roll", uses=1),
        VillainAttack(name="Lash", uses=2),
    ]
    fight = with_these(dummy("Boss", attacks=attacks), make_hero("Ada"))
    boss, ada = fight.combatants
    boss = boss.with_status(boss.status.using("flare"))
    keeper.start_with(fight.but(combatants=(boss, ada)))
    keeper.find("Attack: Flare (used), — no roll, DC 15 Durability")
    keeper.find("Attack: Lash (2 uses left), +0 v. Guard, DC 15 Durability")
    keeper.start_attack()
    keeper.choose("Attack", "Lash (2 uses left) · +0")
    keeper.choose("Attack", "Flare (used) · No roll to hit")


def test_a_use_is_reported_under_its_own_name_with_what_is_left():
    boss = dummy("Boss", actions=[OtherAction(name="Call the Guard", uses=2)])
    once = Status().using("call-the-guard")
    twice = once.using("call-the-guard")
    assert list(status_changes(Status(), once, character=boss)) == [
        "Call the Guard has 1 use left in this scene"
    ]
    assert list(status_changes(once, twice, character=boss)) == [
        "Call the Guard is used for this scene"
    ]


def test_the_uses_caption_stands_clear_of_the_tick_boxes(keeper):
    keeper.start_with(dummy("Boss", attacks=[VillainAttack(name="Lash", uses=1)]))
    keeper.click("Edit")
    tick = keeper.find("Flurry")
    uses_with_caption = keeper.find("Uses").parentWidget()
    top = uses_with_caption.mapToGlobal(uses_with_caption.rect().topLeft()).y()
    assert top - tick.mapToGlobal(tick.rect().bottomLeft()).y() >= 8
