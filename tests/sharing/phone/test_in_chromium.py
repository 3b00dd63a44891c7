"""The saved sheet as a player uses it, in a real browser."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.actions import LoseGadget
from keeper.brightline.play.checks import band_of
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import OWNER, hero_after, lone_scene
from keeper.burnbryte.character import new_character
from tests.makers import archetype_hero, dana_holt, having, make_power
from tests.sharing.phone.saved_sheet import by_the_engine, shapeshifter
from tests.tour import big_hero


def blaster(**fields):
    """Durability 9, with Flight on."""
    return archetype_hero("blaster").but(**fields)


def double_tap(phone, selector):
    script = """const target = document.querySelector(arguments[0]);
        target.scrollIntoView();
        const box = target.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2]"""
    x, y = phone.browser.execute_script(script, selector)
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
            # The times are given, so that a slow machine still makes it a double tap.
            phone.browser.execute_cdp_cmd(
                "Input.dispatchMouseEvent", event | {"timestamp": 4e9 + count / 10}
            )


def test_a_hit_lands_says_what_switched_off_and_can_be_undone(phone):
    phone.open(blaster())
    start = phone.facts
    phone.roll("[data-roll=durability]", 9, rank=8)
    assert phone.headline == "Dinged and Rattled"
    assert all(e in phone.text("#news") for e in ("18 against DC 23", "Switched off: Flight."))
    assert phone.numbers["durability"] == 8
    phone.tap("#undo-this")
    assert (phone.facts, phone.headline) == (start, "Undone: Kinetic harm, rank 8")
    assert not phone.find("#undo").is_displayed()


def test_shine_replaces_a_hit_and_undo_brings_the_offer_back(phone):
    phone.open(blaster())
    phone.roll("#take-hit", rank=8, real_die=1)
    hurt = phone.facts
    phone.find("#real-reroll").send_keys("4")
    phone.tap("[data-tap=reroll]")
    assert (phone.headline, phone.offers) == ("Resisted", [])
    assert not {"dinged", "shine", "has:reeling"} & set(phone.facts)
    phone.tap("#undo")
    assert (phone.facts, phone.offers[0]) == (hurt, "Spend Shine to reroll")


def test_a_rank_that_makes_no_sense_is_not_rolled(phone):
    phone.open(blaster())
    for rank in ("", 500, 1.5):
        phone.roll("#take-hit", 1, rank=rank)
        assert "dinged" not in phone.facts
        phone.tap("[data-tap=cancel]")


def test_a_check_gets_its_band_and_shine_lifts_the_reroll(phone):
    phone.open(dana_holt())
    for face in (1, 2, 3, 8, 13, 20):
        phone.roll("[data-roll=might]", face)
        assert phone.headline == str(band_of(face + 12, 15))
        assert phone.text("#chat") == "/roll 1d20+12"
    phone.roll("[data-roll=might]", 2)
    phone.tap("[data-tap=reroll]", 3)
    assert phone.headline == "Success (3 Steps)"
    assert phone.text("#working").endswith("= 25")
    phone.roll("[data-roll=might]", 2)
    assert phone.offers == []


def test_each_check_keeps_its_own_difficulty_and_a_modifier_is_for_one_roll(phone):
    phone.open(dana_holt())
    phone.roll("[data-roll=might]", 10, difficulty=25, modifier=-2)
    assert phone.text("#news").startswith("20 against Difficulty 25")
    phone.roll("[data-roll=grit]", 10)
    assert "against Difficulty 15" in phone.text("#news")
    phone.roll("[data-roll=might]", 10)
    assert phone.text("#news").startswith("22 against Difficulty 25")
    phone.roll("[data-roll=nerve]", 20)
    assert (phone.headline, phone.text("#result .die")) == ("Nerve", "20")
    assert phone.text("#working").endswith("= " + phone.text("#result .total"))


def test_an_attack_gives_its_dc_and_knows_a_natural_20_and_a_1(phone):
    phone.open(dana_holt())
    for face, headline, news in (
        (9, "To hit", "Against 10 + Guard. They resist with Durability against DC 27."),
        (20, "Critical hit", "Against 10 + Guard. They resist with Durability against DC 32."),
        (1, "Miss (natural 1)", ""),
    ):
        phone.roll("[data-attack='0']", face)
        assert (phone.headline, phone.text("#news")) == (headline, news)


def test_mind_read_is_rolled_with_its_faded_rank_and_says_what_it_finds(phone):
    phone.open(having(make_power("mind-read", 6, limits=["fading"])))
    phone.roll("[data-roll=power-0]", 12, difficulty=13)
    assert phone.text("#news").startswith("18 against Difficulty 13. Memories")
    assert phone.numbers["power-0"] == 5


def test_a_power_fades_with_each_use_until_a_rest(phone):
    phone.open(having(make_power("blast", 5, limits=["fading"], faded=3)))
    for dc in (17, 16):
        phone.roll("[data-attack='2']", 10)
        assert f"DC {dc}." in phone.text("#news")
        assert f"Blast has faded to rank {dc - 16}." in phone.text("#news")
    phone.roll("[data-attack='2']", 10)
    assert phone.text("#news") == "Blast has faded to nothing. A rest restores it."
    phone.move("catch-your-breath")
    assert phone.numbers["dc-2"] == 20


@pytest.mark.parametrize(("cause", "implied"), [("reeling", "rattled"), ("down", "defenceless")])
def test_tapping_a_condition_leaves_the_one_that_brings_it(phone, cause, implied):
    phone.open(blaster(status={"conditions": [cause]}))
    phone.tap("#more")
    phone.move(f"flip:{implied}")
    assert f"comes with {cause.title()}" in phone.text("#news")
    assert phone.facts[f"has:{cause}"]


def test_ending_a_condition_that_another_still_brings_says_so(phone):
    phone.open(blaster(status={"conditions": ["rattled", "reeling"]}))
    phone.move("flip:rattled")
    assert "comes with Reeling" in phone.text("#news")


def test_the_card_says_when_no_die_can_do_it(phone):
    phone.open(blaster())
    phone.tap("#take-hit")
    phone.find("#rank").send_keys("16")
    assert "Even a 20 fails" in phone.text("#plan")


def test_going_into_debt_takes_a_second_tap(phone):
    phone.open(blaster(cash_cents=500))
    phone.tap("#gear-tab")
    phone.find("#amount").send_keys("6")
    phone.tap("[data-tap=cash][data-by='-1']")
    assert (phone.text("#cash"), phone.headline) == ("$5.00", "Not spent yet")
    phone.tap("[data-tap=cash][data-by='-1']")
    assert phone.text("#cash") == "−$1.00"


def test_summon_is_used_and_has_no_switch(phone):
    phone.open(having(make_power("summon", 4)))
    phone.move("use:0")
    assert phone.headline == "Use Summon"
    assert phone.browser.find_elements(By.CSS_SELECTOR, ".switch") == []


def test_a_narrow_phone_breaks_no_skill_and_keeps_an_attack_short(phone):
    phone.open(having(make_power("snare", 6)))
    size = {"width": 320, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    phone.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    phone.browser.execute_script("return document.fonts.ready.then(() => 0)")
    assert phone.find("[data-attack='2']").rect["height"] < 100
    phone.tap("#hero-tab")
    assert phone.find("[data-roll=marksmanship] > span").rect["height"] < 25


def test_a_lost_gadget_stays_lost_until_it_is_got_back(phone):
    hero = having(make_power("protection", 4, form="Suit", limits=["gadget"]))
    lost = without_dice(lone_scene(hero), LoseGadget(actor=OWNER, power=0))
    phone.open(hero_after(lost.after))
    phone.move("new-session")
    phone.move("switch-form:0")
    assert (phone.text("#news"), phone.numbers["durability"]) == ("Protection has been lost.", 0)
    phone.move("restore:0")
    assert phone.numbers["durability"] == 4


def test_initiative_fixes_a_loadout_until_the_scene_ends(phone):
    loadouts = [make_power("leap", form=each, paid_by="pool") for each in ("Ape", "Eel")]
    phone.open(having(make_power("variable"), *loadouts).but(status={"forms_off": ["eel"]}))
    phone.roll("[data-roll=initiative]", 10)
    phone.move("switch-form:1")
    assert phone.text("#news").startswith("Changing loadout takes a minute")
    phone.move("end-scene")
    phone.move("switch-form:1")
    assert "Switched off: Leap." in phone.text("#news")


def test_cash_gear_and_resources_change_and_a_rest_refills(phone):
    phone.open(shapeshifter().but(cash_cents=500))
    phone.tap("#gear-tab")
    phone.find("#amount").send_keys("1019.99")
    phone.tap("[data-tap=cash][data-by='1']")
    assert phone.text("#cash") == "$1,024.99"
    phone.tap("[data-count='gear:0'][data-by='1']")
    for _ in range(2):
        phone.tap("[data-count='resource:0'][data-by='-1']")
    assert [phone.text(f"[data-counted='{e}:0']") for e in ("gear", "resource")] == ["2", "0"]
    phone.move("catch-your-breath")
    assert "Flares: 3, from 0." in phone.text("#news")


@pytest.mark.parametrize(
    "button", ["[data-count=shine][data-by='-1']", "[data-tap=reroll]", "[data-move$='f:rattled']"]
)
def test_a_double_tap_spends_shine_once(phone, button):
    phone.open(blaster(status={"shine": 3}))
    phone.roll("#take-hit", 9, rank=8)
    phone.browser.execute_script("Math.random = () => 0")
    double_tap(phone, button)
    assert phone.facts["shine"] == 2
    assert len(phone.browser.execute_script("return state.undo")) == 2


def test_quick_taps_on_dinged_all_count(phone):
    phone.open(blaster())
    double_tap(phone, "[data-count=dinged][data-by='1']")
    assert phone.facts["dinged"] == 2


def test_two_tabs_keep_in_step_and_both_hits_count(phone):
    phone.open(blaster())
    first = phone.browser.current_window_handle
    phone.browser.switch_to.new_window("tab")
    phone.browser.get(phone.path.as_uri())
    phone.roll("#take-hit", 12, rank=8)
    phone.browser.close()
    phone.browser.switch_to.window(first)
    WebDriverWait(phone.browser, 10).until(lambda _: phone.text("[data-counted=dinged]") == "1")
    phone.roll("#take-hit", 12, rank=8)
    phone.browser.refresh()
    assert phone.facts["dinged"] == 2


def test_a_tab_that_missed_a_change_catches_up_and_does_not_undo_it(phone):
    phone.open(blaster())
    phone.tap("[data-count=shine][data-by='1']")
    phone.browser.execute_script("window.stale = state")
    phone.roll("#take-hit", 12, rank=8)
    phone.browser.execute_script("state = stale; show()")
    phone.tap("#undo")
    assert "another tab" in phone.text("#news")
    assert (phone.facts["dinged"], phone.facts["shine"]) == (1, 2)


def test_a_browser_that_refuses_to_remember_says_so_and_still_plays(phone):
    phone.open(blaster())
    phone.tap("[data-count=dinged][data-by='1']")
    phone.browser.execute_script("Storage.prototype.setItem = () => { throw 1; }")
    for _ in range(2):
        phone.tap("[data-count=dinged][data-by='1']")
    assert (phone.facts["dinged"], phone.find("#forgets").is_displayed()) == (3, True)


def test_with_scripts_off_it_is_a_whole_sheet_with_no_dead_button(phone):
    phone.open(hero := big_hero(), scripts=False)
    assert phone.numbers == by_the_engine(hero)
    words = phone.text("body")
    assert all(
        each in words for each in ("Gauntlets", "Crowbar", "Her sister", "Chrome on Android")
    )
    assert all(each.description in words for each in rulebook().conditions.values())
    assert all(hero.catalog.edges[each.edge].description in words for each in hero.edges)
    controls = phone.browser.find_elements(By.CSS_SELECTOR, "button:enabled, input, .step, .switch")
    assert not any(each.is_displayed() for each in controls)
    assert not any(each in words for each in ("Take a hit", "Start again", "Undo"))


@pytest.mark.parametrize("width", [390, 320])
def test_text_stays_text_and_nothing_overflows_or_loads(phone, width):
    nasty = "</script><!--<img src=//x onerror=alert(1)>\"'&amp;" + "W" * 25
    powers = [make_power("blast", label=nasty, note=nasty, form=nasty[:40], limits=["fading"])]
    phone.open(dana_holt().but(name=nasty, notes=nasty * 9, powers=powers, gear=[{"name": nasty}]))
    size = {"width": width, "height": 700, "deviceScaleFactor": 2, "mobile": True}
    phone.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    phone.roll("[data-attack='2']", 10)
    assert (phone.text("h1"), phone.text("#title")) == (nasty, nasty)
    assert nasty in phone.text("#news")
    facts = """return [document.documentElement.scrollWidth, document.images.length,
        performance.getEntriesByType("resource").length]"""
    for tab in ("now", "hero", "gear", "rules"):
        phone.tap(f"#{tab}-tab")
        assert phone.browser.execute_script(facts) == [width, 0, 0]


def test_a_burn_bryte_character_rolls_adjusted_pools_and_earns_nova(phone):
    sylo = new_character("Sylo").but(
        nova={"ticks": [4, 6, 8, 10]}, adjustments=[{"name": "Hurt", "applies_to": "physical"}]
    )
    phone.open(sylo)
    assert phone.text('[data-text="odds:athletics"]') == "3d12 · 76.4%"
    phone.tap('[data-roll="athletics"]', 1, 10, 20)
    assert (phone.headline, phone.text("#chat")) == ("Success", "/roll 3d12")
    assert phone.text('[data-counted="nova"]') == "1"
    phone.tap('[data-count="complexity"][data-by="1"]')
    phone.tap('[data-roll="athletics"]', 20, 1, 10, 20)
    assert phone.headline == "Failure: doubles of 12"
    phone.browser.refresh()
    assert phone.text('.ticks [aria-pressed="true"]') == "d12"
    assert phone.text('[data-text="odds:athletics"]') == "4d12 · 57.3%"


def test_burn_brytes_nova_stops_at_its_maximum_is_spent_once_and_comes_back_with_undo(phone):
    phone.open(new_character("Sylo").but(nova={"ticks": [4, 6, 8, 10], "points": 3, "maximum": 3}))
    phone.move("flip:12")
    assert "at their maximum" in phone.text("#news")
    double_tap(phone, "[data-count=nova][data-by='-1']")
    assert phone.facts == {"complexity": 2, "nova": 2}
    phone.tap("#undo")
    assert phone.facts["nova"] == 3


def test_reeling_is_one_chip_and_one_rule(phone):
    phone.open(blaster(status={"conditions": ["reeling"]}))
    shown = phone.browser.find_elements(By.CSS_SELECTOR, "[data-listed], p[data-if^=listed]")
    assert [each.text.split()[0] for each in shown if each.is_displayed()] == ["Reeling"] * 2


def test_tiring_is_named_before_the_roll_and_switches_nothing_off(phone):
    tiring = make_power("blast", 8, limits=["tiring"])
    phone.open(having(tiring, make_power("flight", 2, active=True)))
    assert "Tiring makes you Rattled" in phone.text("[data-attack]")
    phone.roll("[data-attack]", 10)
    assert "Tiring makes you Rattled." in phone.find("#plan").get_attribute("textContent")
    assert "unless it comes from Tiring" in phone.text("[data-if='listed:rattled']")
    assert phone.facts["on:1"]
