"""Powers that are built already, from core entries. They arrive as ordinary powers."""

from functools import cache
from itertools import count

from pydantic import TypeAdapter

from keeper.brightline.build.fitting import WRITTEN_FOR, within_caps
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.choices import Powers
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Entry
from keeper.core.bundled import bundled


class ReadyBuilt(Entry):
    powers: Powers


@cache
def ready_built() -> list[ReadyBuilt]:
    data = bundled("packs/brightline-ready-built.json").read_bytes()
    return TypeAdapter(list[ReadyBuilt]).validate_json(data)


def add_ready_built(hero: Hero, ready: ReadyBuilt) -> Hero:
    """Its ranks follow the hero's Scale, and come down as far as the caps need."""
    taken = {key for each in hero.powers for key in (each.suite_key, each.form_key)}
    names = (f"{ready.name} {n}" if n > 1 else ready.name for n in count(1))
    group = next(each for each in names if each.casefold() not in taken)
    ideal, rules = {}, hero.catalog.powers
    for power in ready.powers:
        rule, place = rules[power.power], Ranked("powers", len(hero.powers))
        power = power.but(
            suite=power.suite and group,
            form=power.form and group,
            active=power.active and not rule.while_on,
        )
        # Where ranks are rungs with names, as Insubstantial's are, the rank is what it is.
        grows = len(rule.at_rank) <= 1
        ideal[place] = power.rank * hero.scale / WRITTEN_FOR if grows else power.rank
        hero = place.at(hero.but(powers=(*hero.powers, power)), round(ideal[place]))
    return within_caps(hero, ideal)
