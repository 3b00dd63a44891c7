"""Passing a Spreading hit on by hand. A close attack or a grab does it through `hits.touch`."""

from collections.abc import Iterator

from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import Spread
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.hits import catch_spreading
from keeper.brightline.play.offers import Inputs, Offer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene

MOST_TOUCHING = 6


def _spread_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    """Yield an offer to pass on each Spreading hit that the fighter has landed on someone."""
    for nth, (bearer, at, mark) in enumerate(scene.marks_by(fighter.key)):
        if "spread" in mark.features and mark.has_landed:
            label = f"{fighter.catalog.name_of(mark.source)} spreads from {bearer.name}"
            yield Offer(
                Spread(actor=fighter.key, bearer=bearer.key, mark=at),
                group="use",
                verb=label,
                label=label,
                about="To whoever touches them",
                inputs=Inputs(MOST_TOUCHING),
                mark=nth,
                seldom=True,
            )


def _spread(play: Progress, action: Spread) -> Playing[None]:
    """Have each target resist the Spreading hit that the bearer carries."""
    mark = play.get(action.bearer).status.marks[action.mark]
    for key in action.targets:
        yield from catch_spreading(play, key, mark)


RULES = ActionRules(Spread, _spread, _spread_offers)
