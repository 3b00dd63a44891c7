"""New Session and Catch Your Breath."""

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import Rest

REST_SUMMARIES: dict[Rest, str] = {
    "new-session": "For the start of a session: all harm clears and Shine resets.",
    "catch-your-breath": "For a short pause away from the fight: one Dinged clears.",
}


def rested_status(status: Status, rest: Rest) -> Status:
    return Status(mook=status.mook) if rest == "new-session" else status.less_dinged(1)


def take_rest(hero: Hero, rest: Rest) -> Hero:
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
    status = rested_status(hero.status, rest)
    for source in sheet_of(hero).sources:
        for effect in source.rule.rest_effects:
            if not source.active or effect.rest != rest:
                continue
            amount = effect.flat + effect.per_rank * source.rank
            if effect.does == "gain-shine":
                status = status.more_shine(amount)
            elif effect.does == "clear-dinged":
                status = status.less_dinged(amount)
            elif effect.condition:
                status = status.losing(effect.condition)
    return hero.but(status=status)
