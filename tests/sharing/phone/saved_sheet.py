"""A saved sheet in a real browser, and heroes who have everything that it must play."""

from selenium.webdriver.common.by import By

from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, rulebook
from keeper.brightline.play.checks import added_to_die, power_check
from keeper.brightline.play.fighter import fighter_of
from keeper.sharing.phone import burnbryte_page
from keeper.sharing.phone.page import phone_sheet
from keeper.storage.file_format import encode
from tests.makers import make_edge, make_power, portrait
from tests.tour import big_hero

TAP = """const [selector, faces, fields] = arguments;
    Math.random = () => (faces.shift() - 0.5) / 20;
    const target = document.querySelector(selector);
    if (!target) throw new Error("There is no " + selector);
    const panel = target.closest("[role=tabpanel]");
    if (panel) document.getElementById(panel.id + "-tab").click();
    if (!target.checkVisibility()) throw new Error(selector + " is not on show");
    target.click();
    if (fields && document.getElementById("card").open) {
      for (const [id, value] of Object.entries(fields)) {
        document.getElementById(id)[typeof value === "boolean" ? "checked" : "value"] = value;
      }
      document.getElementById("roll").click();
    }"""


class Phone:
    def __init__(self, browser, folder):
        self.browser, self.path = browser, folder / "hero.html"

    def open(self, hero, *, scripts=True):
        make = phone_sheet if hero.kind == "brightline-hero" else burnbryte_page.phone_sheet
        self.path.write_text(make(hero, encode(hero)), encoding="utf-8")
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.get(self.path.as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).text

    def tap(self, selector, *faces):
        """With the faces that the dice will show."""
        self.browser.execute_script(TAP, selector, list(faces), None)

    def roll(self, selector, *faces, **fields):
        """Tap, fill in the card that opens, and roll."""
        fields = {key.replace("_", "-"): value for key, value in fields.items()}
        self.browser.execute_script(TAP, selector, list(faces), fields)

    def move(self, name, *faces):
        self.tap(f'[data-move="{name}"]', *faces)

    @property
    def numbers(self):
        script = """return [...document.querySelectorAll("[data-number]")]
            .map((each) => [each.dataset.number, each.textContent])"""
        return {
            key: int(text.replace("−", "-")) for key, text in self.browser.execute_script(script)
        }

    @property
    def facts(self):
        return self.browser.execute_script("return state.facts")

    @property
    def offers(self):
        script = 'return [...document.querySelectorAll("#offers button")].map((e) => e.textContent)'
        return self.browser.execute_script(script)

    @property
    def headline(self):
        return self.text("#result .headline")


def by_the_engine(hero):
    fighter = fighter_of(hero)
    traits = (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills)
    found = {trait: added_to_die(fighter, trait).value for trait in traits}
    for at, attack in enumerate(fighter.attacks):
        found[f"dc-{at}"] = attack.dc.value
        found |= {f"attack-{at}": attack.bonus.value} if attack.bonus else {}
    for at, power in enumerate(fighter.powers):
        if power.rule.check:
            found[f"power-{at}"] = power_check(fighter, at, 0).modifiers.value
    return found


HOMEBREW = {
    "name": "Table rules",
    "powers": [
        {
            "name": "Frost",
            "cost": 2,
            "range": "ranged",
            "attack": {
                "affliction": {
                    "resisted_with": "vigor",
                    "ladder": [["impaired"], ["reeling", "prone"], ["down"]],
                }
            },
        }
    ],
    "edges": [
        {
            "name": "Catnap",
            "rest_effects": [{"rest": "catch-your-breath", "does": "clear-dinged", "flat": 2}],
        },
    ],
}


def shapeshifter():
    """A hero with forms, suites, loadouts, Fading, Immunity, rerolls and homebrew."""
    hero = big_hero().but(homebrew=[HOMEBREW])
    frost = next(ref for ref, rule in hero.catalog.powers.items() if rule.name == "Frost")
    catnap = next(ref for ref, rule in hero.catalog.edges.items() if rule.name == "Catnap")
    more = [
        *(
            make_power("enhance", 4, target=e, form="Suit", suite="Arms")
            for e in ("aim", "agility")
        ),
        make_power("protection", 3, form="Suit", limits=["fading"]),
        make_power("blast", 3, form="Suit", suite="Arms", limits=["fading", "exposing"]),
        *(
            make_power("enhance", 5, target="combat", form=e, paid_by="pool")
            for e in ("Ape", "Eel")
        ),
        make_power(frost, 4, limits=["fading", "unreliable"]),
        make_power("immunity", 11, covers=["energy"], limits=["fading"], note="Poison"),
        make_power("insubstantial", 4, limits=["focus"], active=False),
        make_power("remote-sight", 2, active=False),
        make_power("flight", 2, boosts=["steadfast"], limits=["unreliable"]),
    ]
    edges = [make_edge(each) for each in ("iron-will", "second-wind", "lucky", catnap)]
    held = [each for each in hero.edges if each.edge not in {e.edge for e in edges}]
    flares = {"name": "Flares", "current": 1, "maximum": 3, "refilled_by": "catch-your-breath"}
    return hero.but(
        powers=[*hero.powers, *more], edges=[*held, *edges], portrait=portrait(), resources=[flares]
    )
