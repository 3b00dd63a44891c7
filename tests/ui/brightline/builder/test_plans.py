from datetime import date
from threading import Event

from keeper.brightline.build.advancement import with_award, with_scale
from keeper.brightline.build.sheet import sheet_of
from keeper.core.cancelling import checkpoint
from keeper.storage.files import load
from keeper.ui.brightline.builder import advice_cards
from tests.makers import archetype_hero, dana_holt


def spaced(text):
    return " ".join(text.split())


def until_advised(keeper):
    keeper.wait_for(lambda: not keeper.is_working)


def in_advice(keeper, hero):
    keeper.start_with(hero).tab("Build")
    until_advised(keeper)
    return hero


def test_a_plan_is_tried_then_adopted_logged_and_undone(keeper):
    hero = in_advice(keeper, archetype_hero("blaster").but(scale=11))
    assert "ways to spend your" in keeper.words
    keeper.click("Try it: Hit harder")
    assert keeper.value == hero
    keeper.wait_for(lambda: "A villain falls in" in keeper.words)
    keeper.click("Adopt it")
    assert sheet_of(keeper.value).ledger.left < sheet_of(hero).ledger.left
    assert keeper.value.advancement[0].bought
    keeper.press("Ctrl+Z")
    assert keeper.value == hero


def test_today_is_in_words_and_its_figures_fold_away(keeper):
    in_advice(keeper, dana_holt())
    assert "Mind attacks are your weak spot." in keeper.words
    assert "measures fights only" not in keeper.words
    keeper.click("Show the figures")
    assert "measures fights only" in keeper.words
    keeper.click("Hide the figures")
    assert "measures fights only" not in keeper.words


def test_an_illegal_build_is_not_praised(keeper):
    in_advice(keeper, archetype_hero("brick").but(scale=8))
    assert "Mend it to see how you compare" in keeper.words
    assert "any archetype" not in keeper.words


def test_an_edit_stops_the_plans_being_made_and_greys_the_old_ones(keeper, monkeypatch):
    in_advice(keeper, archetype_hero("blaster").but(scale=11))
    begun, plans_for = Event(), advice_cards.plans_for

    def endless_at_scale_12(hero, packs):
        while hero.scale == 12:
            begun.set()
            checkpoint()
        return plans_for(hero, packs=packs)

    monkeypatch.setattr(advice_cards, "plans_for", endless_at_scale_12)
    keeper.type("Scale", 12)
    assert not keeper.find("Try it: Hit harder").isEnabled()
    keeper.wait_for(begun.is_set)
    keeper.type("Scale", 13)
    until_advised(keeper)
    assert f"spend your {sheet_of(keeper.value).ledger.left} points" in keeper.words


def test_a_plan_does_not_bring_back_a_twist_as_it_was(keeper):
    in_advice(keeper, archetype_hero("blaster").but(scale=11))
    keeper.page.document.apply("Twist", lambda hero: hero.but(twists=[{"text": "Owes Gran"}]))
    keeper.click("Try it: Hit harder", "Adopt it")
    assert [each.text for each in keeper.value.twists] == ["Owes Gran"]


def test_a_plan_for_the_next_scale_is_kept_then_taken_in_one_step(keeper):
    hero = in_advice(keeper, archetype_hero("blaster"))
    keeper.click("Keep it: Hit harder")
    until_advised(keeper)
    assert keeper.saved.plans[0].scale == 11
    assert keeper.value.build == hero.build
    assert "Waiting for Scale 11." in keeper.words
    assert not keeper.find_all("Take it")
    assert not keeper.find_all("Keep it: Hit harder")

    keeper.type("Scale", 11)
    until_advised(keeper)
    before = keeper.value
    assert keeper.words.count("Hit harder") == keeper.words.count("Hit harder, Scale 11")
    assert "without the 15 points that you have yet to spend" in keeper.words
    keeper.click("Take it: Hit harder, Scale 11")
    assert not keeper.value.plans
    assert not sheet_of(keeper.value).problems
    assert keeper.value.advancement[-1].bought
    keeper.pick("Undo")
    assert keeper.value == before


def test_what_if_keeps_a_plan_which_can_be_changed_and_dropped(keeper):
    hero = in_advice(keeper, dana_holt())
    keeper.click("What if…")
    keeper.step("Heart", 1)
    assert not keeper.find("Keep it for later").isEnabled()
    keeper.type("Scale", 12)
    keeper.click("Keep it for later")
    until_advised(keeper)
    assert keeper.value.but(plans=()) == hero
    assert "• Heart 3 → 4" in spaced(keeper.words)

    keeper.click("Try it: My plan, Scale 12")
    keeper.step("Heart", 1)
    keeper.click("Keep it for later")
    until_advised(keeper)
    assert [each.traits[0].now for each in keeper.value.plans] == [5]
    keeper.click("Drop it: My plan, Scale 12")
    assert keeper.value == hero
    keeper.pick("Undo")
    keeper.wait_for(lambda: "• Heart 3 → 5" in spaced(keeper.words))


def test_new_points_lead_to_the_plans(keeper):
    keeper.start_with(archetype_hero("blaster"))
    assert not keeper.find_all("See the plans")
    keeper.page.document.apply("Award", lambda hero: with_award(hero, 3, "", date.today()))
    keeper.click("Spend the points later")
    assert not keeper.find_all("See the plans")
    keeper.page.document.apply("Scale", lambda hero: with_scale(hero, 11, date.today()))
    assert "At Scale 11, Test Hero has 18 points to spend." in keeper.words
    keeper.click("See the plans")
    until_advised(keeper)
    assert keeper.find_all("Try it")
    assert not keeper.find_all("See the plans")

    keeper.side_tab("Rolls")
    keeper.step("Scale", 1)
    assert keeper.window.workspace.side.title == "Advice"


def test_a_kept_plan_is_duplicated_and_taken_by_a_hurt_hero(keeper):
    hero = dana_holt().but(scale=11, status={"dinged": 2})
    plan = {"scale": 11, "edges": [{"edge": "all-out", "now": 1}]}
    in_advice(keeper, hero.but(plans=[plan]))
    original = keeper.page.document.path
    keeper.on_file(original, "Duplicate")
    (copy,) = set(original.parent.glob("*.json")) - {original}
    keeper.window.open([copy])
    keeper.tab("Build")
    until_advised(keeper)
    keeper.click("Take it")
    assert (keeper.value.edges[-1].edge, keeper.value.status.dinged) == ("all-out", 2)
    assert (len(keeper.saved.plans), len(load(original).plans)) == (0, 1)
