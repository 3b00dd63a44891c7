"""Backlash and Price: the Limits that turn a power's failure on its user."""

from collections.abc import Iterator

from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.effects import Effect, Feature
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.hits import take_hit
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import HouseRules
from keeper.core.total import Total


def can_backfire(power: BuiltPower) -> bool:
    """Return whether a power has Backlash or Price, which turn its failure on its user."""
    return bool(power.features & {"hit-on-failure", "resist-on-failure"})


def backfires(
    user: Fighter, index: int | None, rules: HouseRules, *, nullified: bool = False
) -> Iterator[tuple[Hit, str]]:
    """Yield each hit that a failure of that power turns on its user, with its Limit's name.

    Backlash is the power's own harm, or else Energy. Price is the power's own attack, and doesn't
    apply when it was `nullified`. With no `index`, there are none.
    """
    if index is None:
        return
    power = user.power(index)
    own = power.rule.attack
    effects: dict[Feature, Effect | None] = {
        "hit-on-failure": own if own and own.harm else Effect(harm="energy"),
        "resist-on-failure": None if nullified else own,
    }
    for feature, effect in effects.items():
        if effect and feature in power.features:
            rank = Total.of("rank", power.rank)
            hit = Hit(effect, rank, reeling_goes_down=rules.reeling_goes_down)
            yield hit, user.catalog.name_of(power.source_of(feature))


def backfire(
    play: Progress, user: Fighter, index: int | None, *, nullified: bool = False
) -> Playing[None]:
    """Have a power's user take its `backfires`. Pass `user` as they were before Fading applied."""
    for hit, cause in backfires(user, index, play.scene.rules, nullified=nullified):
        yield from take_hit(play, user.key, hit, cause)
