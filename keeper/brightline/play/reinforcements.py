"""The helpers that a stat block's attack or action brings, now or in a later round."""

from functools import partial

from keeper.brightline.build.roles import usual_scale, villain_for
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.encounter import MOST_COMBATANTS
from keeper.brightline.model.status import MOST_ARRIVALS, Arrival, Helper, Status
from keeper.brightline.model.villain import Deed, Villain
from keeper.brightline.play.events import ActionTaken
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import source_of
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene
from keeper.core.words import listed


def _stat_block_named(name: str, scene: Scene, caller: Fighter) -> Villain:
    """Return the stat block of that name in the scene, or else in the bestiary.

    Failing both, return Keeper's usual Mook for the caller's Scale, under that name.
    """
    here = (each.character for each in scene.fighters)
    for block in (*here, *bestiary().values()):
        if isinstance(block, Villain) and block.name.casefold() == name.casefold():
            return block
    mook = villain_for("mook", usual_scale(caller.character.scale, "villain", "mook"), name)
    return mook.but(notes="These figures are Keeper's, as no stat block had this name.")


def _arrive(play: Progress, key: int, arrival: Arrival) -> None:
    """Add as many of the helpers as the scene has room for, to act after whoever called them."""
    caller = play.get(key)
    block = _stat_block_named(arrival.name, play.scene, caller)
    helper = Helper(by=key, power=arrival.source, for_villains=caller.side == "villains")
    count = min(arrival.count, MOST_COMBATANTS - len(play.scene.fighters))
    after = play.scene.squad_keys(key)[-1]
    arrived = []
    for _ in range(count):
        name = play.scene.free_name(block.name, numbered=arrival.count > 1)
        fighter = Fighter(name, block, helper=helper, hidden=caller.hidden, place=caller.place)
        play.scene, after = play.scene.joined_by(fighter, after)
        arrived.append(play.get(after).participant)
    names = listed(each.name for each in arrived) or "nobody, as the scene is full"
    story = f"{caller.name} is joined by {names}"
    play.tell(
        ActionTaken(caller.participant, "Helpers arrive", tells_of=tuple(arrived), story=story)
    )


def call_helpers(play: Progress, key: int, deed: Deed) -> None:
    """Bring the helpers of a fighter's attack or action, or note the round that they come in.

    Nobody comes to a stat block's own page, or to the forecast.
    """
    if deed.brings is None or play.scene.lone or play.scene.is_forecast:
        return
    arrival = Arrival(
        source=source_of(deed),
        name=deed.brings.name,
        count=deed.brings.count,
        round=max(1, play.scene.round) + deed.brings.in_rounds,
    )
    if deed.brings.in_rounds:
        arrivals = (*play.get(key).status.arrivals, arrival)[:MOST_ARRIVALS]
        play.change_status(key, partial(Status.but, arrivals=arrivals))
    else:
        _arrive(play, key, arrival)


def bring_those_due(play: Progress) -> None:
    """Bring the helpers whose round has come, even if whoever called them is Down."""
    if play.scene.is_forecast:
        return
    round_ = play.scene.round
    for caller in [each for each in play.scene.fighters if each.status.arrivals]:
        later = [each for each in caller.status.arrivals if each.round > round_]
        play.change_status(caller.key, partial(Status.but, arrivals=later))
        for arrival in caller.status.arrivals:
            if arrival.round <= round_:
                _arrive(play, caller.key, arrival)
