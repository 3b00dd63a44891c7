"""The rules as they bear on one hero, worked out here so that the page only adds and looks up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from keeper.brightline.build.attacks import BASIC_ACTIONS, Attack, basic_action, power_attack
from keeper.brightline.build.numbers import Numbers, Source, has_effect
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.build.switches import (
    rival_loadouts,
    starting_powers,
    switch_power,
    switched_by_form,
)
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import (
    MOST_DINGED,
    MOST_SHINE,
    Status,
    as_it_stands,
    check_penalty,
    conditions_of,
)
from keeper.brightline.model.traits import (
    ABILITIES,
    DEFENCES,
    DODGING_DEFENCES,
    INITIATIVE,
    name_of,
    rulebook,
)
from keeper.brightline.play.aiming import hit_made
from keeper.brightline.play.checks import BANDS, Reroll, Roll, band_of
from keeper.brightline.play.progress import knocked_off
from keeper.brightline.play.scene import HouseRules
from keeper.core.total import Total

Data = dict[str, Any]
# Nerve, when it resists a Mental hit.
MENTAL = "mental"
_FACES = range(1, 21)
# Past these, a total that is further from the Difficulty is in the same band.
_MARGINS = range(-20, 21)


def attack_at(sheet: Sheet, place: int) -> tuple[Source | None, Callable[[Numbers], Attack]]:
    """Return the power behind an attack, and a function that works it out from any numbers.

    `place` is the attack's index on the sheet. A basic action has None for its power.
    """
    attack = sheet.attacks[place]
    if attack.power is None:
        name = list(BASIC_ACTIONS)[place]
        return None, lambda numbers: basic_action(name, numbers, Total())
    power, source = sheet.built[attack.power], sheet.sources[attack.power]
    return source, lambda numbers: power_attack(power, attack.effect, source, numbers, Total())


def _terms(
    sheet: Sheet, total: Callable[[Numbers], Total], using: Source | None = None
) -> list[Any]:
    """Return the terms that add up to a total, for the page to sum.

    Each is a label and an amount, and then the index of any power that must be on for it to count.
    `using` is the power that makes the attack, which always counts as on.
    """
    adding = [replace(e, active=True) for e in sheet.sources if e.rule.bonuses and e is not using]
    always = [*(each for each in adding if each.index is None), *([using] if using else [])]
    base = total(Numbers.now(sheet.hero, always, using))
    terms: list[Any] = [[each.label, each.amount] for each in base.terms]
    for each in (each for each in adding if each.index is not None):
        if gain := total(Numbers.now(sheet.hero, [*always, each], using)).value - base.value:
            terms.append([each.name, gain, each.index])
    return terms


def _numbers(sheet: Sheet) -> Iterator[tuple[str, Data]]:
    """Yield the key and terms of every trait, attack bonus and DC that the page shows."""
    for trait in (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills):
        terms = _terms(sheet, partial(Numbers.total, trait=trait))
        is_check = trait not in (*DEFENCES, INITIATIVE)
        kind = {"check": is_check, "dodge": trait in DODGING_DEFENCES, "hit": trait == "durability"}
        yield trait, {"name": name_of(trait), "terms": terms, "banded": trait != INITIATIVE, **kind}
        if trait == "nerve":
            yield (
                MENTAL,
                {
                    "name": "Nerve, against a Mental hit",
                    "terms": terms,
                    "banded": True,
                    "hit": True,
                },
            )
    for place, attack in enumerate(sheet.attacks):
        using, made = attack_at(sheet, place)
        yield f"dc-{place}", {"terms": _terms(sheet, lambda n, made=made: made(n).dc, using)}  # type: ignore[misc]
        if attack.bonus:
            terms = _terms(sheet, lambda n, made=made: made(n).bonus or Total(), using)  # type: ignore[misc]
            yield f"attack-{place}", {"name": attack.name, "terms": terms, "check": True}


def _attack(attack: Attack) -> Data:
    """Return an attack's labels, and its outcome for each face of the die."""

    def outcome(roll: Roll) -> Data:
        """Return whether a roll misses, and how much it adds to the DC."""
        hit = hit_made(attack, roll, None, HouseRules())
        return {"misses": hit is None, "harder": hit.dc.value - attack.dc.value if hit else 0}

    return {
        "name": attack.name,
        "power": attack.power,
        "against": f"Against 10 + {name_of(attack.against)}",
        "resisted": name_of(attack.effect.resisted_with),
        "failsOn": attack.fails_on,
        "faces": [outcome(Roll(face, Total())) for face in _FACES],
        "rerolledFaces": [outcome(Roll(face, Total(), Reroll())) for face in _FACES],
    }


def _with_everything_on(hero: Hero) -> Hero:
    """Return the hero with every power and every form switched on."""
    powers = [each.but(active=True) for each in hero.powers]
    return hero.but(powers=powers, status=hero.status.but(forms_off=()))


def _off_in(hero: Hero) -> list[int]:
    """Return the indexes of the hero's powers that are switched off."""
    return [at for at, each in enumerate(hero.powers) if not each.active]


def _powers(sheet: Sheet) -> Iterator[Data]:
    """Yield for each power whether it is on, and what switching it does to the others."""
    all_on = _with_everything_on(sheet.hero)
    forms = list(sheet.forms)
    pools = [
        each.index for each in sheet.sources if has_effect(each, "pool") and each.index is not None
    ]
    for at, (power, source) in enumerate(zip(sheet.built, sheet.sources, strict=False)):
        rivals = _off_in(switch_power(all_on, at, True)) if source.suite else []
        yield {
            "on": bool(power.power.active),
            "knockedOff": power.power.id in sheet.hero.status.knocked_off,
            "needs": pools if source.loadout else None,
            "brings": power.while_on,
            "rivals": rivals,
            "form": forms.index(power.power.form_key) if power.power.form_key else None,
        }


def _forms(sheet: Sheet) -> Iterator[Data]:
    """Yield for each form whether it is off, its powers, and the forms that it takes off."""
    hero, forms = sheet.hero, list(sheet.forms)
    for form_key in forms:
        yield {
            "off": form_key in hero.status.forms_off,
            "members": switched_by_form(hero, form_key),
            "startsWith": starting_powers(hero, form_key),
            "rivals": [forms.index(each) for each in rival_loadouts(hero, form_key)],
        }


def _conditions(sheet: Sheet, dodges: Sequence[int]) -> Iterator[tuple[str, Data]]:
    """Yield each condition's effects, with what it makes of each Evade or Guard in `dodges`."""
    all_on = _with_everything_on(sheet.hero)
    for condition, rule in rulebook().conditions.items():
        if condition == "dinged":
            continue
        dodging = (
            as_it_stands("evade", Total.of("", each), Status(), [condition], sheet.catalog).value
            for each in dodges
        )
        effects = {
            "name": rule.name,
            "holds": list(conditions_of(Status(conditions=(condition,)))),
            "replaces": rule.replaces,
            "penalty": check_penalty([condition]).value,
            "dodge": list(dodging) if rule.defences else None,
            "stops": _off_in(knocked_off(all_on, rule.switches_off)),
        }
        yield condition, effects


def _band(margin: int) -> Data:
    """Return how a roll that beats its Difficulty by `margin` is described."""
    band = band_of(margin, 0)
    return {"text": str(band), "good": band.success, "about": rulebook().bands[BANDS.index(band)]}


def tables_for(sheet: Sheet) -> Data:
    """Return all the data that the page's script needs to play this hero."""
    numbers = dict(_numbers(sheet))
    amounts = [[term[1] for term in numbers[each]["terms"]] for each in DODGING_DEFENCES]
    lowest = min(sum(n for n in each if n < 0) for each in amounts)
    dodges = range(lowest, max(sum(n for n in each if n > 0) for each in amounts) + 1)
    status = sheet.hero.status
    return {
        "numbers": numbers,
        "attacks": list(map(_attack, sheet.attacks)),
        "powers": list(_powers(sheet)),
        "forms": list(_forms(sheet)),
        "conditions": dict(_conditions(sheet, dodges)),
        "lowestDodge": lowest,
        "lowestMargin": _MARGINS[0],
        "bands": list(map(_band, _MARGINS)),
        "rerolled": [Roll(face, Total(), Reroll()).total.value for face in _FACES],
        "most": {"dinged": MOST_DINGED, "shine": MOST_SHINE, "difficulty": 99},
        "start": {
            "dinged": status.dinged,
            "shine": status.shine,
            "difficulty": sheet.hero.difficulty,
            "conditions": status.conditions,
        },
    }
