"""New Session and Catch Your Breath."""

from keeper.brightline.build.powers import built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.homebrew import trimmed
from keeper.brightline.model.effects import RestEffect
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import Rest

REST_SUMMARIES: dict[Rest, str] = {
    "new-session": "For the start of a session: all harm clears and Shine resets.",
    "catch-your-breath": "For a short pause away from the fight: one Dinged clears.",
}


def status_after_scene(status: Status) -> Status:
    """Return a status without what ends with a scene. Lost Gadgets and Lasting Wounds stay."""
    lasting = [
        each.but(features=["lasting"]) for each in status.marks if "lasting" in each.features
    ]
    lost = [each for each in status.blocked if each.why == "lost"]
    status = status.but(
        timed=(), follow_ups=(), arrivals=(), markers=(), marks=lasting, blocked=lost
    )
    return status.but(fixed_loadout=None).losing().renewing("turn", "round", "scene")


def hero_after_scene(hero: Hero) -> Hero:
    """Return a hero who is no longer Down, and has no power that was only for the scene.

    Permanent powers that cost a use switch off.
    """
    powers = (built(each, hero.catalog) for each in hero.powers if each.paid_by != "scene")
    kept = [
        e.power.but(active=False) if e.rule.duration == "permanent" and e.bites_on_use else e.power
        for e in powers
    ]
    after = hero.but(powers=kept, status=status_after_scene(hero.status).losing("down"), others=())
    return trimmed(after) if len(kept) < len(hero.powers) else after


def _with_rest_effect(status: Status, effect: RestEffect, rank: int) -> Status:
    """Return the status after a rest effect gives Shine, clears Dinged or ends a condition."""
    amount = effect.flat + effect.per_rank * rank
    if effect.does == "gain-shine":
        return status.more_shine(amount)
    if effect.does == "clear-dinged":
        return status.less_dinged(amount)
    return status.losing(effect.condition) if effect.condition else status


def take_rest(hero: Hero, rest: Rest) -> Hero:
    """Return a hero after a rest, with faded ranks and resources restored.

    Catch Your Breath clears one Dinged. New Session ends the scene, clears all harm and resets
    Shine. The rest effects of their powers and Edges then apply.
    """
    if rest == "new-session":
        hero = hero_after_scene(hero)
    hero = hero.but(
        powers=tuple(power.but(faded=0) for power in hero.powers),
        # What a minute's pause refills, the gap between sessions refills too.
        resources=tuple(
            resource.but(current=max(resource.current, resource.maximum))
            if resource.refilled_by in (rest, "catch-your-breath")
            else resource
            for resource in hero.resources
        ),
    )
    if rest == "new-session":
        status = Status(mook=hero.status.mook, blocked=hero.status.blocked)
    else:
        status = hero.status.less_dinged(1)
    for source in sheet_of(hero).sources:
        for effect in source.rule.rest_effects:
            if source.active and effect.rest == rest:
                status = _with_rest_effect(status, effect, source.rank)
    return hero.but(status=status)
