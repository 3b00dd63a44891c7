"""The rules as they bear on one hero, worked out here so that the page only adds and looks up."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.numbers import effect_size
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.hero import MOST_QUANTITY, Hero
from keeper.brightline.model.status import MOST_DINGED, MOST_SHINE
from keeper.brightline.model.traits import INITIATIVE, name_of, rulebook
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.aiming import hit_made
from keeper.brightline.play.checks import BANDS, SHINE, Reroll, Roll, band_of, check_of
from keeper.brightline.play.effect_rules import strike_first
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import OWNER, HouseRules, lone_scene
from keeper.brightline.play.sight import sight_obstacle
from keeper.brightline.text.in_play import costs_of_attack
from keeper.core.money import MOST_CENTS
from keeper.core.total import Total
from keeper.sharing.phone import harm_tables, rest_tables
from keeper.sharing.phone.facts import Fading, facts_of, in_use
from keeper.sharing.phone.lookups import Data, Lookups, Step, Wording, all_of, no
from keeper.sharing.phone.number_tables import TRAITS, NumberTables, Part
from keeper.sharing.phone.rest_tables import Recovery
from keeper.sharing.phone.switch_tables import SwitchTables

_FACES = range(1, 21)
# Past these, a total that is further from the Difficulty is in the same band.
_MARGINS = range(-20, 21)


class HeroTables(NamedTuple):
    """All that a hero's page looks up."""

    lookups: Lookups
    # What its dice need: numbers, checks, attacks, hits and bands.
    rolls: Data
    recoveries: list[Recovery]
    fading: Fading


def _faces(attack: Attack, reroll: Reroll | None) -> Iterator[Data]:
    """Yield for each face of the die what it gains, and what it makes of an attack."""
    for face in _FACES:
        roll = Roll(face, Total(), reroll)
        hit = hit_made(attack, roll, None, HouseRules())
        harder = hit.dc.value - attack.dc.value if hit else 0
        yield {"gains": roll.total.value - face, "misses": hit is None, "harder": harder}


def _band(margin: int) -> Data:
    """Return how a roll that beats its Difficulty by `margin` is described."""
    band = band_of(margin, 0)
    about = rulebook().bands[BANDS.index(band)]
    return {"text": str(band), "good": band.success, "steps": band.steps, "about": about}


def _check(fighter: Fighter, trait: str) -> Data:
    """Return a check's name, its usual Difficulty if it has one, and any move that it makes."""
    check = check_of(fighter, trait)
    return {
        "name": check.name,
        "difficulty": check.difficulty,
        "canFail": check.can_fail,
        "move": "fix-loadout" if trait == INITIATIVE else None,
    }


def _power_checks(sheet: Sheet) -> Iterator[tuple[str, Data]]:
    """Yield the check of each power that is one, with what its Steps of success give."""
    for at, power in enumerate(sheet.built):
        if check := power.rule.check:
            named = {"name": power.name, "steps": check.steps}
            yield f"power-{at}", named | {"canFail": True, "move": f"use:{at}"}


def _attack(attack: Attack) -> Data:
    """Return an attack's labels, and the move that using it makes."""
    return {
        "name": attack.name,
        "move": "basic-action" if attack.power is None else f"use:{attack.power}",
        "against": f"Against 10 + {name_of(attack.against)}",
        "resisted": name_of(attack.effect.resisted_with),
    }


def _add_counts(tables: Lookups, hero: Hero) -> None:
    """Add the limits and the label of each count that the player changes by hand."""
    tables.limits |= {"dinged": (0, MOST_DINGED), "shine": (0, MOST_SHINE)}
    tables.limits["cash"] = (-MOST_CENTS, MOST_CENTS)
    tables.counts |= {"dinged": "Dinged", "shine": "Shine"}
    for at, gear in enumerate(hero.gear):
        tables.limits[f"gear:{at}"] = (0, MOST_QUANTITY)
        tables.counts[f"gear:{at}"] = gear.name or "Gear"
    for at, resource in enumerate(hero.resources):
        tables.limits[f"resource:{at}"] = (0, resource.maximum or MOST_QUANTITY)
        tables.counts[f"resource:{at}"] = resource.name or "Resource"


def _add_sight_warnings(tables: Lookups, rested: Hero) -> None:
    """Add a warning to each attack that Dazzled gets in the way of. The table decides the rest."""
    scene = lone_scene(rested.but(status=rested.status.gaining("dazzled")))
    for offer in actions_for(scene, OWNER):
        found = sight_obstacle(scene, scene.get(OWNER), offer, [])
        if found and isinstance(offer.action, MakeAttack):
            tables.texts[f"warning:{offer.action.attack}"] = [Wording("held:dazzled", found.reason)]


def _add_attack_costs(tables: Lookups, sheet: Sheet) -> None:
    """Add what each attack does to its user, to be read before the roll."""
    for at, attack in enumerate(sheet.attacks):
        if costs := costs_of_attack(sheet, attack):
            tables.texts[f"costs:{at}"] = [Wording(True, " ".join(f"{each}." for each in costs))]


def _add_strike_first(tables: Lookups, sheet: Sheet) -> Data:
    """Add the move that uses up a scene's first-attack bonuses, and return them as a number."""
    parts = []
    tables.moves["attacked"] = []
    for at in harm_tables.sources_that(sheet, strike_first.RULES.does):
        source = sheet.sources[at]
        used = f"used:{source.ref}"
        size = effect_size(source.rule, source.rank)
        parts.append(Part(source.name, size, all_of(in_use(sheet, at), no(used))))
        tables.moves["attacked"].append(Step(in_use(sheet, at), put={used: 1}))
    return {"parts": parts}


def tables_for(fighter: Fighter) -> HeroTables:
    """Return all the data that the page's script needs to play this hero."""
    sheet = fighter.sheet
    assert sheet
    tables, fading = Lookups(facts_of(sheet.hero)), Fading(sheet)
    _add_counts(tables, sheet.hero)
    SwitchTables(tables, fighter, fading).add()
    harm_tables.add_conditions(tables, sheet)
    rest_tables.add_rests(tables, sheet, fading)
    tables.moves["basic-action"] = []
    tables.texts["why:basic-action"] = [Wording(True, see="cannot-act")]
    shine = {"label": SHINE.label, "when": "shine", "move": harm_tables.SPEND_SHINE}
    strike = sheet.attacks[0]
    _add_sight_warnings(tables, fading.rested.hero)
    _add_attack_costs(tables, sheet)
    first_attack = _add_strike_first(tables, fading.rested)
    rolls = {
        "numbers": NumberTables(fading).numbers() | {"first-attack": first_attack},
        "checks": {trait: _check(fighter, trait) for trait in TRAITS} | dict(_power_checks(sheet)),
        "attacks": list(map(_attack, sheet.attacks)),
        "hits": harm_tables.add_hits(tables, fading),
        "rerolls": [shine | {"faces": "shine"}, *harm_tables.add_rerolls(tables, fading)],
        "immunities": list(harm_tables.narrow_immunities(fading)),
        "faces": {"plain": list(_faces(strike, None)), "shine": list(_faces(strike, SHINE))},
        "lowestMargin": _MARGINS[0],
        "bands": list(map(_band, _MARGINS)),
    }
    recoveries = [
        *rest_tables.add_second_winds(tables, fading),
        *rest_tables.add_restorations(tables, sheet),
    ]
    return HeroTables(tables, rolls, recoveries, fading)
