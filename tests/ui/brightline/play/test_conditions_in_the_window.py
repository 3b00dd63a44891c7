"""Getting up, shaking, finding, Shine and a called Difficulty, through the window."""

from tests.makers import dummy, having, make_hero, make_power
from tests.playing import after, with_these


def fight(*characters, real_dice=False):
    encounter = with_these(*characters)
    faces = {each.key: 21 - each.key for each in encounter.combatants}
    encounter = after(encounter, "initiative", faces=faces)
    return encounter.changing(1, lambda each: each.but(real_dice=real_dice))


def test_a_sheet_gets_up_spends_shine_and_says_who_chooses(keeper):
    keeper.start_with(make_hero(status={"conditions": ["prone", "compelled"]}))
    assert "chooses this turn's one action" in keeper.words
    keeper.click("Get up", "More actions")
    keeper.pick("Spend Shine on a nudge")
    assert (keeper.value.status.conditions, keeper.value.status.shine) == (("compelled",), 0)
    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert (keeper.value.status.holds("prone"), keeper.value.status.shine) == (True, 1)


def test_a_sheet_shakes_another_hero_of_the_library(keeper):
    path = keeper.keep(make_hero("Ally", status={"conditions": ["entranced"]}))
    keeper.start_with(make_hero()).click("More actions")
    keeper.pick("Shake an Entranced ally")
    keeper.tick("Targets", "Ally")
    keeper.click("Shake")
    keeper.click_in_library(path)
    assert (keeper.value.name, keeper.value.status.conditions) == ("Ally", ())


def test_a_compelled_villain_finds_a_concealed_hero(keeper):
    ghost = having(make_power("concealment", 2, active=True), name="Ghost")
    encounter = fight(dummy(), ghost).changing_status(1, lambda s: s.gaining("compelled"))
    keeper.start_with(encounter).will_roll(12)
    assert "Dummy is Compelled. Whoever caused it chooses" in keeper.words
    keeper.click("Actions")
    keeper.pick("Find someone Concealed")
    keeper.click("Roll")
    assert "Seeing through Concealment" in keeper.words
    assert [each.by for each in keeper.saved.get(1).status.given("found")] == [2]


def test_everyone_rolls_against_the_gms_difficulty(keeper):
    keeper.start_with(fight(make_hero("Ada"), make_hero("Bo"))).will_roll(17, 16)
    keeper.click("Party check")
    keeper.pick("Against a Difficulty")
    keeper.choose("Check", "Nerve")
    keeper.step("Difficulty", 2)
    keeper.click("Roll")
    ada, bo = (each.text for each in keeper.value.log[-2:])
    assert "against 17, a Success (1 Step)" in ada
    assert "against 17, a Failure (1 Step)" in bo


def test_a_shine_reroll_takes_a_called_total_unless_it_could_be_a_critical_hit(keeper):
    keeper.start_with(fight(make_hero("Ada", abilities={"combat": 3}), dummy(), real_dice=True))
    keeper.start_attack()
    keeper.choose("Attack", "Strike")
    keeper.click("Roll")
    keeper.type("Ada: Strike to hit: face", 1)
    keeper.click("Use it", "Spend Shine to reroll")
    keeper.type("Ada rerolls Strike: total", 23)
    assert not keeper.find("Use it").isEnabled()
    assert "so type the face" in keeper.words
    keeper.type("Ada rerolls Strike: total", 19)
    keeper.click("Use it", "Apply")
    assert "Ada hits Dummy with Strike (Shine), rolling 19." in [
        each.public for each in keeper.value.log
    ]
