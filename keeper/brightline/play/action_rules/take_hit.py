"""Taking a hit from someone who isn't in the scene."""

from collections.abc import Iterator

from keeper.brightline.play import hits
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import TakeHit
from keeper.brightline.play.effect_rules import interpose
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.offers import Obstacle, Offer, impossible
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene
from keeper.core.total import Total


def _take_hit_offers(scene: Scene, fighter: Fighter) -> Iterator[Offer]:
    yield Offer(
        TakeHit(actor=fighter.key),
        group="hit",
        verb="Take a hit",
        label="Take a hit",
        about="Resist harm or an affliction",
        seldom=True,
        happens_to_them=True,
    )


def hit_for(scene: Scene, action: TakeHit) -> Hit:
    """Return the hit that this action describes."""
    return Hit(
        action.effect,
        Total.of("rank", action.rank),
        critical=action.critical,
        piercing=action.piercing,
        reeling_goes_down=scene.rules.reeling_goes_down,
        situational=action.situational,
        features=frozenset({"phase"} if action.phase_touch else ()),
    )


def _obstacle(scene: Scene, action: TakeHit) -> Obstacle | None:
    """Return an obstacle if they would Interpose with an Edge that isn't ready."""
    fighter = scene.get(action.actor)
    ready = [each.source.ref for each in interpose.ready_edges(fighter)]
    if action.interpose_with and action.interpose_with not in ready:
        return impossible(f"{fighter.name} can't take a hit for an ally now.")
    return None


def _share(scene: Scene, action: TakeHit, nth: int) -> TakeHit:
    """Return one member's hit. One who can't Interpose takes it all the same."""
    return action.but(interpose_with=None) if _obstacle(scene, action) else action


def _take_hit(play: Progress, action: TakeHit) -> Playing[None]:
    """Have the actor resist the hit that is described, using up Interpose if it is for an ally."""
    if action.interpose_with:
        interpose.use_up(play, action.actor, action.interpose_with)
    yield from hits.take_hit(play, action.actor, hit_for(play.scene, action), main=True)


RULES = ActionRules(
    TakeHit, _take_hit, _take_hit_offers, _obstacle, share=_share, needs_offer=False
)
