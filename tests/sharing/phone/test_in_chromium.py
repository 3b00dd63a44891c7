"""The phone sheet in a real browser, 390 pixels wide, against the engine."""

import random
import shutil

import pytest
from selenium.webdriver.common.by import By

from keeper.brightline.build.building import at_rest
from keeper.brightline.build.switches import flip_switch, put_form_on, take_forms_off
from keeper.brightline.model.catalog import core
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, rulebook
from keeper.brightline.play.actions import SetStatus
from keeper.brightline.play.checks import added_to_die, band_of, check_of
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import OWNER, hero_after, lone_scene
from keeper.burnbryte.character import new_character
from keeper.sharing.phone import burnbryte_page
from keeper.sharing.phone.page import phone_sheet
from keeper.storage.file_format import encode
from tests.makers import archetype_hero, dana_holt, make_power, portrait
from tests.phone import phone_browser
from tests.tour import big_hero

pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="it needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with phone_browser() as made:
        yield made


class Phone:
    def __init__(self, browser, folder):
        self.browser, self._path = browser, folder / "hero.html"

    def open(self, hero, *, scripts=True):
        make = phone_sheet if hero.kind == "brightline-hero" else burnbryte_page.phone_sheet
        self._path.write_text(make(hero, encode(hero)), encoding="utf-8")
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.get(self._path.as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector, *faces):
        """With the faces that the dice will show."""
        script = """const [target, faces] = arguments;
            Math.random = () => (faces.shift() - 0.5) / 20;
            target.scrollIntoView({block: "center"});"""
        self.browser.execute_script(script, target := self.find(selector), list(faces))
        target.click()

    @property
    def numbers(self):
        script = """return [...document.querySelectorAll("[data-number]")]
            .map((each) => [each.dataset.number, each.textContent])"""
        return {
            key: int(text.replace("−", "-")) for key, text in self.browser.execute_script(script)
        }

    @property
    def result(self):
        return [self.find(f"#{each}").text for each in ("die", "total", "verdict", "chat")]


@pytest.fixture
def phone(browser, tmp_path):
    yield Phone(browser, tmp_path)
    assert browser.get_log("browser") == []
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    browser.execute_script("localStorage.clear()")


def by_the_engine(hero):
    fighter = fighter_of(hero)
    traits = (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills)
    found = {trait: added_to_die(fighter, trait).value for trait in traits}
    found["mental"] = check_of(fighter, "nerve", against_a_hit=True).modifiers.value
    for at, attack in enumerate(fighter.attacks):
        found[f"dc-{at}"] = attack.dc.value
        found |= {f"attack-{at}": attack.bonus.value} if attack.bonus else {}
    return found


def with_status(hero, status):
    action = SetStatus(actor=OWNER, status=status)
    return hero_after(without_dice(lone_scene(hero), action).after)


def shapeshifter():
    more = [
        make_power("enhance", 4, target=each, form="Suit", suite="Arms")
        for each in ("aim", "agility")
    ]
    more += [
        make_power("protection", 3, form="Suit"),
        make_power("blast", 5, form="Suit", suite="Arms"),
    ]
    more += [
        make_power("enhance", 5, target="combat", form=e, paid_by="pool") for e in ("Ape", "Eel")
    ]
    return at_rest(big_hero()).but(powers=[*big_hero().powers, *more], portrait=portrait())


@pytest.mark.parametrize("archetype", core().archetypes)
def test_every_archetype_shows_the_engines_numbers(phone, archetype):
    phone.open(hero := archetype_hero(archetype))
    assert phone.numbers == by_the_engine(at_rest(hero))


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_taps_keeps_to_the_engine_and_is_remembered(phone, seed):
    phone.open(hero := at_rest(shapeshifter()))
    phone.tap("#more")
    dice = random.Random(seed)
    switches = phone.browser.find_elements(By.CSS_SELECTOR, "[data-switch]")
    switches = [each.get_attribute("data-switch") for each in switches]
    for _ in range(45):
        held, sheet = hero.status.conditions, fighter_of(hero).sheet
        if (what := dice.random()) < 0.55:
            phone.tap(f'[data-switch="{(switch := dice.choice(switches))}"]')
            if switch.startswith("form-"):
                key, form = list(sheet.forms.items())[int(switch.removeprefix("form-"))]
                hero = (take_forms_off if sheet.is_on(form) else put_form_on)(hero, key)
            else:
                hero = flip_switch(hero, int(switch), not sheet.sources[int(switch)].active)
        elif what < 0.65:
            phone.tap("[data-count=dinged][data-by='1']")
            hero = with_status(hero, hero.status.gaining("dinged"))
        elif what < 0.8 and held:
            phone.tap(f"[data-condition={held[-1]}]")
            bringing = [e for e in held if held[-1] in (e, *rulebook().conditions[e].implies)]
            hero = with_status(hero, hero.status.losing(*bringing))
        else:
            free = [e for e in rulebook().conditions if e not in (*sheet.conditions, "dinged")]
            phone.tap(f"[data-condition={(condition := dice.choice(free))}]")
            hero = with_status(hero, hero.status.gaining(condition))
        assert phone.numbers == by_the_engine(hero)
    phone.browser.refresh()
    assert phone.numbers == by_the_engine(hero)


def test_a_check_gets_its_band_and_shine_lifts_the_reroll(phone):
    phone.open(dana_holt())
    for face in (1, 2, 3, 8, 13, 20):
        phone.tap("[data-roll=might]", face)
        assert phone.result == [
            str(face),
            str(face + 12),
            str(band_of(face + 12, 15)),
            "/roll 1d20+12",
        ]
    phone.tap("[data-roll=might]", 2)
    phone.tap("#reroll", 3)
    assert phone.result[:3] == ["3", "25", "Success (3 Steps)"]
    assert phone.find("[data-counted=shine]").text == "0"
    phone.tap("[data-roll=might]", 2)
    assert not phone.find("#reroll").is_displayed()


def test_an_attack_gives_its_dc_and_knows_a_natural_20_and_a_1(phone):
    phone.open(dana_holt())
    for face, verdict in (
        (9, "Against 10 + Guard · Durability DC 27"),
        (20, "Critical hit · Durability DC 32"),
        (1, "Miss (natural 1)"),
    ):
        phone.tap("[data-attack='0']", face)
        assert phone.result[1:3] == [str(face + 8), verdict]


def test_with_scripts_off_it_is_a_whole_sheet_with_todays_numbers(phone):
    phone.open(hero := big_hero(), scripts=False)
    assert phone.numbers == by_the_engine(at_rest(hero).but(status=hero.status))
    words = phone.find("body").text
    assert all(each in words for each in ("Reeling", "Gauntlets", "Feint", "Crowbar", "Her sister"))
    assert "Paralysed" not in words


def test_text_stays_text_and_nothing_overflows_or_loads(phone):
    nasty = "</script><!--<img src=//x onerror=alert(1)>\"'&amp;" + "W" * 25
    powers = [make_power("blast", label=nasty, note=nasty, form=nasty[:40])]
    phone.open(dana_holt().but(name=nasty, notes=nasty * 9, powers=powers))
    phone.tap("[data-attack='2']", 10)
    assert (phone.find("h1").text, phone.find("#title").text) == (nasty, nasty)
    facts = """return [document.documentElement.scrollWidth, document.images.length,
        performance.getEntriesByType("resource").length]"""
    assert phone.browser.execute_script(facts) == [390, 0, 0]


def test_a_burn_bryte_character_rolls_adjusted_pools_and_earns_nova(phone):
    sylo = new_character("Sylo").but(
        nova={"ticks": [4, 6, 8, 10]}, adjustments=[{"name": "Hurt", "applies_to": "physical"}]
    )
    phone.open(sylo)
    assert phone.find('[data-odds="athletics"]').text == "3d12 · 76.4%"
    phone.tap('[data-roll="athletics"]', 1, 10, 20)
    assert [phone.find(each).text for each in ("#verdict", "#chat")] == ["Success", "/roll 3d12"]
    assert phone.find('[data-counted="nova"]').text == "1"
    phone.tap('[data-count="complexity"][data-by="1"]')
    phone.tap('[data-roll="athletics"]', 20, 1, 10, 20)
    assert phone.find("#verdict").text == "Failure: doubles of 12"
    phone.browser.refresh()
    assert phone.find('[data-tick][aria-pressed="true"]').text == "d12"
    assert phone.find('[data-odds="athletics"]').text == "4d12 · 57.3%"
