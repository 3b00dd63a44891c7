"""New Session and Catch Your Breath."""

from collections.abc import Collection

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.build.switches import with_harm_undone, with_scene_switches_off
from keeper.brightline.content.homebrew import trimmed
from keeper.brightline.model.effects import RestEffect
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import Rest, rulebook
from keeper.brightline.play.lasting_wounds import is_lasting

REST_SUMMARIES: dict[Rest, str] = {
    "new-session": "For the start of a session: all harm clears and Shine resets.",
    "catch-your-breath": "For a short pause away from the fight: one Dinged clears.",
}
END_SCENE_SUMMARY = (
    "Heroes' conditions end, but not Dinged. Powers that harm switched off come back on, and so do "
    "once-a-scene uses."
)


def conditions_ending(status: Status) -> list[str]:
    """Return the conditions that a hero loses when a scene ends.

    That is all of them but Lasting Wounds' and Transform's last rung. Down ends whatever caused it.
    """
    lasting = [e for e in status.conditions if e in status.enduring or is_lasting(status, e)]
    held = [each for each in rulebook().conditions if status.holds(each)]
    return [each for each in held if each == "down" or each not in lasting]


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


def hero_after_scene(hero: Hero, keep: Collection[str] = ()) -> Hero:
    """Return a hero without the conditions and powers that end with a scene, but for `keep`.

    What harm switched off comes back on, unless they are kept Down. Permanent powers that cost a
    use switch off.
    """
    if "down" not in keep:
        hero = with_harm_undone(hero)
    hero = with_scene_switches_off(hero)
    powers = [each for each in hero.powers if each.paid_by != "scene"]
    ending = [each for each in conditions_ending(hero.status) if each not in keep]
    status = status_after_scene(hero.status).losing(*ending).gaining(*keep)
    after = hero.but(powers=powers, status=status, others=())
    return trimmed(after) if len(powers) < len(hero.powers) else after


def with_rest_effect(status: Status, effect: RestEffect, rank: int) -> Status:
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
        was = hero.status
        status = Status(mook=was.mook, blocked=was.blocked, forms_off=was.forms_off)
    else:
        status = hero.status.less_dinged(1)
    for source in sheet_of(hero).sources:
        for effect in source.rule.rest_effects:
            if source.active and effect.rest == rest:
                status = with_rest_effect(status, effect, source.rank)
    return hero.but(status=status)
