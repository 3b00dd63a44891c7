"""Forms, helpers, Edges and offers, through the real window."""

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.text.player_view import Clearance, player_view
from keeper.storage.files import load
from tests.makers import archetype_hero, dana_holt, dummy, having, make_power
from tests.pdfs import printed, says
from tests.playing import after, with_these


def fight(*characters):
    encounter = with_these(*characters)
    return after(
        encounter, "initiative", faces={e.key: 21 - 4 * e.key for e in encounter.combatants}
    )


def act(keeper, label):
    keeper.click("Actions")
    keeper.pick(label)


def test_the_sheet_shows_the_number_to_add_to_a_real_die(keeper):
    status = {"dinged": 1, "conditions": ["disabled"]}
    keeper.start_with(
        having(abilities={"mind": 8, "grit": 12}, skill_ranks={"tech": 10}, status=status)
    )
    assert {"Tech +13", "Durability 11 12", "−1 v. harm"} <= set(keeper.words.splitlines())
    keeper.will_roll(10, 10)
    keeper.click("Tech")
    assert "23 for Tech" in keeper.roll
    keeper.click("Durability")
    assert "21 for Durability" in keeper.roll


def test_the_active_switch_rolls_unreliable_and_one_undo_takes_it_all_back(keeper):
    hero = having(make_power("grow", 8, limits=["tiring", "unreliable", "fading"], active=False))
    keeper.start_with(hero).will_roll(10, 11)
    keeper.click("Switch Grow on")
    assert ("nothing happens" in keeper.roll, keeper.value) == (True, hero)
    keeper.click("Switch Grow on")
    assert (keeper.value.powers[0].active, keeper.value.powers[0].faded) == (True, 1)
    keeper.press("Ctrl+Z")
    assert keeper.value == hero


def test_a_condition_added_by_hand_switches_grow_off_and_says_so(keeper):
    keeper.start_with(having(make_power("grow", 8))).click("Add a condition")
    keeper.pick("Down")
    assert "Grow switched off" in keeper.words


def test_a_down_hero_is_told_why_not_and_the_gm_can_overrule(keeper):
    keeper.start_with(archetype_hero("mystic", status={"conditions": ["down"]})).click(
        "Heal: Healing"
    )
    assert "is Down, and can't act" in keeper.words
    assert not keeper.find("Heal").isEnabled()
    keeper.click("The GM allows it", "Heal")
    assert keeper.value.status.conditions == ()


def test_a_form_is_switched_as_one_lost_and_printed(keeper):
    plating = make_power("protection", 6, limits=["gadget"], form="Suit")
    keeper.start_with(having(plating, make_power("flight", 2, form="Suit")))
    assert "On · Durability 0 without it" in keeper.words
    assert says(printed(keeper.value), ": Durability 6 · Without: Durability 0")
    keeper.click("Switch Suit off")
    assert keeper.value.status.forms_off == ("suit",)
    assert "Durability 0" in keeper.words
    keeper.click("Switch Suit on", "More actions")
    keeper.pick("Lose Suit")
    assert "Durability 0" in keeper.words
    keeper.click("Get Suit back")
    assert "Durability 6" in keeper.words.splitlines()


def test_a_form_of_two_gadgets_is_lost_as_one(keeper):
    gadgets = [make_power(each, form="Suit", limits=["gadget"]) for each in ("blast", "protection")]
    keeper.start_with(having(*gadgets)).click("More actions")
    items = [each.text() for each in QApplication.activePopupWidget().actions()]
    assert "Lose Suit" not in items
    items = [each.text() for each in QApplication.activePopupWidget().findChild(QMenu).actions()]
    assert sum(each.startswith("Lose Suit") for each in items) == 1
    keeper.pick("Lose Suit")
    assert "Suit is lost" in keeper.words
    assert not keeper.find_all("Switch Suit on")
    keeper.click("Get Suit back")
    assert keeper.value.status.blocked == keeper.value.status.forms_off == ()


def test_a_loadout_is_paid_for_by_the_pool(keeper):
    keeper.start_with(having(make_power("variable", 2))).click("+ Loadout")
    keeper.type("Name", "Armour")
    keeper.click("Pick powers")
    keeper.type("Search", "Protection")
    keeper.click("Add and build…")
    keeper.type("Rank", 8)
    keeper.click("Save", "Close", "Switch Armour on")
    assert {"Durability 8", "Scale 10 · 14 of 150 points"} <= set(keeper.words.splitlines())


def test_a_summoned_mook_is_rolled_for_and_knocked_down_on_a_sheet(keeper):
    keeper.start_with(having(make_power("summon", 4), name="Ada")).will_roll(10, 1)
    keeper.click("Bring: Summon", "Attack with Ada's Summon")
    assert keeper.roll.startswith("Ada's Summon attacks with Strike, rolling 14")
    keeper.click("More for Ada's Summon")
    keeper.pick("Take a hit")
    keeper.click("Roll to resist")
    keeper.accept_result()
    assert keeper.saved.others[0].harm.conditions == ("down",)


def test_aid_from_a_sheet_reaches_the_allys_own_file(keeper):
    dana = keeper.keep(dana_holt())
    keeper.start_with(archetype_hero("leader")).click("Teamwork…")
    keeper.type("Search targets", "Dana")
    keeper.click("Use")
    keeper.click_in_library(dana)
    keeper.will_roll(10)
    keeper.click("Might")
    assert "+ Teamwork" in keeper.roll
    keeper.quit()
    assert load(dana).status.timed == ()


def test_shine_gained_after_a_miss_can_reroll_it_and_tiring_bites_once(keeper):
    hero = having(
        make_power("blast", 5, limits=["fading"]), status={"shine": 0}, twists=[{"text": "Debt"}]
    )
    keeper.start_with(hero).will_roll(2, 15)
    keeper.click("Attack: Blast")
    assert not keeper.find("Spend Shine to reroll").isEnabled()
    keeper.click("It came up", "Spend Shine to reroll")
    assert (keeper.value.status.shine, keeper.value.powers[0].faded) == (0, 1)


def test_an_offer_lapses_once_what_it_would_replay_has_changed(keeper):
    keeper.start_with(having(make_power("blast", 5, limits=["fading"]))).will_roll(2)
    keeper.click("Attack: Blast", "Add Rattled")
    assert "changed since that roll" in keeper.find("Spend Shine to reroll").accessibleDescription()
    keeper.click("Catch Your Breath", "Catch Your Breath")
    assert not keeper.find_all("Spend Shine to reroll")


def test_in_a_fight_a_hero_feints_summons_and_delays_and_undo_restores_it_all(keeper):
    start = fight(having(make_power("summon", 3), edges=["feint"], name="Ada"), dummy())
    keeper.start_with(start).will_roll(5, 15)
    act(keeper, "Feint")
    assert "48% to win" in keeper.words
    keeper.click("Roll")
    assert keeper.value.get(2).status.timed
    act(keeper, "Summon")
    act(keeper, "Delay")
    keeper.click("Delay")
    assert [each.name for each in keeper.value.combatants] == ["Ada's Summon", "Dummy", "Ada"]
    keeper.press(*["Ctrl+Z"] * 3)
    assert keeper.value == start


def test_interpose_is_chosen_before_anyone_resists_and_only_when_someone_has_it(keeper):
    keeper.start_with(fight(dummy(), having(name="Ada"), having(edges=["interpose"], name="Bo")))
    start = keeper.value
    keeper.will_roll(15, 1)
    keeper.start_attack()
    keeper.click("Roll")
    assert "Dummy's Club hits Ada." in keeper.words
    keeper.click("Roll for them")
    assert "Interpose for" not in keeper.words
    keeper.accept_result()
    assert "down" in keeper.value.combatants[1].status.conditions
    keeper.press("Ctrl+Z")
    assert keeper.value == start
    keeper.will_roll(15, 19)
    keeper.start_attack()
    keeper.click("Roll")
    keeper.click("Bo: Interpose for Ada", "Roll for them")
    keeper.accept_result()
    assert [each.status.dinged for each in keeper.value.combatants] == [0, 0, 1]
    keeper.will_roll(15, 1)
    keeper.start_attack()
    keeper.click("Roll")
    assert "Interpose for" not in keeper.words


def test_a_lone_checks_reroll_is_logged_once_and_paid_for_in_a_fight(keeper):
    keeper.start_with(fight(dana_holt(), dummy())).will_roll(1, 2)
    keeper.click("Roll a check")
    keeper.pick("Notice")
    keeper.click("Roll", "Spend Shine to reroll")
    log = keeper.value.log_text
    assert (
        log.count("for Notice against"),
        log.count("for Notice (Shine) against"),
        keeper.value.get(1).status.shine,
    ) == (1, 1, 0)


def test_a_hidden_heros_helper_stays_off_the_player_view():
    encounter = fight(having(make_power("summon"), name="SECRET"), dummy())
    encounter = after(
        encounter.changing(1, lambda each: each.but(hidden=True)), "use-effect", actor=1, source=0
    )
    assert len(encounter.combatants) == 3
    assert "SECRET" not in str(player_view(encounter, Clearance.of(encounter)))


def test_a_stat_block_remembers_its_targets_harm_while_it_is_open(keeper):
    keeper.start_with(bestiary()["ghostlight"]).will_roll(19, 10, 19, 10)
    for _ in range(2):
        keeper.click("Attack: Bite of Light")
        keeper.type("Search targets", "Cinderjack")
        keeper.click("Roll")
    assert "− Dinged 1" in keeper.roll


@pytest.mark.parametrize(
    "kind", ["Aid an ally", "Roll against someone", "Bring a helper", "Keep hits off"]
)
def test_the_pack_editor_has_the_mechanisms(keeper, kind):
    keeper.start_with(starter_pack("Harbour"))
    keeper.type("Search", keeper.value.edges[0].name)
    keeper.choose("In play", kind)
    assert keeper.value.edges[0].play_effect.does in ("aid", "opposed-check", "helper", "immunity")
