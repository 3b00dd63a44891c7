"""Powers that are built already, from core entries. They arrive as ordinary powers."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import count

from pydantic import TypeAdapter

from keeper.brightline.build.building import at_rest
from keeper.brightline.build.fitting import WRITTEN_FOR, within_caps
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.choices import Powers
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Entry
from keeper.core.bundled import bundled


class ReadyBuilt(Entry):
    powers: Powers


@cache
def ready_built() -> list[ReadyBuilt]:
    """Return the ready-built powers that come with Keeper."""
    data = bundled("packs/brightline-ready-built.json").read_bytes()
    return TypeAdapter(list[ReadyBuilt]).validate_json(data)


def add_ready_built(hero: Hero, ready: ReadyBuilt) -> Hero:
    """Add a ready-built set of powers, at ranks that suit the hero's Scale and fit the caps.

    Its suite or form takes the set's name, with a number if the hero already has one of that name.
    """
    taken = {key for each in hero.powers for key in (each.suite_key, each.form_key)}
    names = (f"{ready.name} {n}" if n > 1 else ready.name for n in count(1))
    group = next(each for each in names if each.casefold() not in taken)
    ideal = {}
    for power in ready.powers:
        rule = hero.catalog.powers[power.power]
        place = Ranked("powers", len(hero.powers))
        power = power.but(
            suite=group if power.suite else "",
            form=group if power.form else "",
            active=power.active and not rule.while_on,
        )
        # Where each rank means something different, as with Insubstantial, Scale leaves it alone.
        grows = len(rule.at_rank) <= 1
        ideal[place] = power.rank * hero.scale / WRITTEN_FOR if grows else power.rank
        hero = place.at(hero.but(powers=(*hero.powers, power)), round(ideal[place]))
    return within_caps(hero, ideal, basic_actions=True)


def costs_for(hero: Hero, offered: Iterable[ReadyBuilt]) -> dict[str, int | Fraction]:
    """Return the points that each ready-built set would cost this hero, by its id."""
    hero = at_rest(hero)
    spent = sheet_of(hero).ledger.spent
    return {each.id: sheet_of(add_ready_built(hero, each)).ledger.spent - spent for each in offered}
