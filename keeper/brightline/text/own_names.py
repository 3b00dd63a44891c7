"""The names that users have given things, in which no word is a rule's."""

from collections.abc import Iterator

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain


def own_names(kept: object) -> Iterator[str]:
    """Yield the names in a hero, a villain or an encounter. Some may be empty."""
    if isinstance(kept, Hero):
        yield kept.name
        for power in kept.powers:
            yield from (power.label, power.form, power.suite)
        yield from (each.name for each in kept.gear)
        yield from (each.name for each in kept.resources)
        yield from (each.name for each in kept.others)
    elif isinstance(kept, Villain):
        yield kept.name
        yield from (each.name for each in kept.attacks)
        yield from (each.name for each in kept.actions)
    elif isinstance(kept, Encounter):
        yield kept.name
        yield from (each.name for each in kept.hazards)
        yield from (each.name for each in kept.clocks)
        for combatant in kept.combatants:
            yield combatant.name
            yield from own_names(combatant.character)
