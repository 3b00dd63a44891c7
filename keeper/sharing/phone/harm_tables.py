"""The tables for what befalls a hero on their saved sheet: conditions, hits and rerolls."""

from collections.abc import Iterator
from functools import partial

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.effects import Effect
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Status, conditions_of
from keeper.brightline.model.traits import condition_names, name_of, rulebook
from keeper.brightline.play.action_rules.shake_off import SHAKEABLE
from keeper.brightline.play.checks import BANDS
from keeper.brightline.play.effect_rules import immunity, iron_will
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.play.harm import Hit, lands
from keeper.brightline.play.hits import suffer
from keeper.brightline.play.progress import Progress, ended_by
from keeper.brightline.play.scene import OWNER, lone_scene
from keeper.brightline.text.offers import effects_in
from keeper.core.total import Total
from keeper.sharing.phone.facts import Fading, in_use, with_only
from keeper.sharing.phone.lookups import (
    Data,
    Lookups,
    News,
    Step,
    Wording,
    all_of,
    any_of,
    no,
    was,
)

CONDITIONS = [each for each in rulebook().conditions if each != "dinged"]
_MOST_STEPS = max(each.steps for each in BANDS if not each.success)
SPEND_SHINE = "spend-shine"


def _gaining(sheet: Sheet, condition: str) -> list[Step]:
    """Return the steps that give a condition as a hit would, switching off the powers it ends."""
    steps = [Step(put={f"has:{condition}": 1})]
    for other in CONDITIONS:
        kept = Status(conditions=(other,)).gaining(condition).conditions
        if other not in kept:
            steps.append(Step(put={f"has:{other}": 0}))
        if condition not in kept:
            steps.append(Step(f"has:{other}", put={f"has:{condition}": 0}))
    for at, power in enumerate(sheet.built):
        if power.rule.duration == "sustained" and ended_by(power, condition):
            steps.append(Step(f"running:{at}", put={f"on:{at}": 0, f"knocked:{at}": 1}))
    return steps


def _causes(sheet: Sheet, condition: str) -> Iterator[Wording]:
    """Yield each other condition and each power that brings a condition, with its test."""
    name = condition_names([condition])
    for other in CONDITIONS:
        if other != condition and condition in conditions_of(Status(conditions=(other,))):
            cause = condition_names([other])
            yield Wording(f"own:{other}", f"{name} comes with {cause}, and ends when that does.")
    for at, power in enumerate(sheet.built):
        if power.while_on and condition in conditions_of(Status(conditions=power.while_on)):
            yield Wording(f"works:{at}", f"{name} lasts for as long as {power.name} is on.")


def add_conditions(tables: Lookups, sheet: Sheet) -> None:
    """Add whether each condition is held, and the moves that give it, end it and flip it."""
    stopping = []
    for each in CONDITIONS:
        own, causes = f"own:{each}", list(_causes(sheet, each))
        tables.meanings[own] = any_of(f"has:{each}", f"timed:{each}")
        tables.meanings[f"held:{each}"] = any_of(own, *(cause.when for cause in causes))
        # One that only comes with another condition is covered by that one's chip and rule.
        powers = (f"works:{at}" for at, power in enumerate(sheet.built) if each in power.while_on)
        tables.meanings[f"listed:{each}"] = any_of(own, *powers)
        tables.texts[f"cause:{each}"] = causes
        tables.texts[f"why:flip:{each}"] = [Wording(no(own), see=f"cause:{each}")]
        tables.moves[f"gain:{each}"] = _gaining(sheet, each)
        ended = {f"{fact}:{each}": 0 for fact in ("has", "timed", "lasts")}
        tables.moves[f"lose:{each}"] = [Step(put=ended)]
        tables.moves[f"flip:{each}"] = [
            Step(was(own), then=(f"lose:{each}",)),
            Step(no(was(own)), then=(f"gain:{each}",)),
            *(Step(cause.when, say=cause.text) for cause in causes),
        ]
        holder = fighter_of(Hero(name=sheet.hero.name, status=Status(conditions=(each,))))
        if holder.why_cannot_act:
            stopping.append(Wording(f"held:{each}", holder.why_cannot_act))
    tables.texts["cannot-act"] = stopping
    names = {f"held:{each}": condition_names([each]) for each in CONDITIONS}
    tables.news.insert(0, News("Now", "No longer", names))
    tables.moves[SPEND_SHINE] = [Step(add={"shine": -1})]
    tables.texts[f"why:{SPEND_SHINE}"] = [Wording(no("shine"), "No Shine left")]
    for each in SHAKEABLE:
        tables.moves[f"shake-off:{each}"] = [Step(then=(SPEND_SHINE, f"lose:{each}"))]
        tables.meanings[f"can-shake-off:{each}"] = all_of(f"own:{each}", "shine")
        gone = Wording(no(f"own:{each}"), f"You aren't {condition_names([each])}.")
        tables.texts[f"why:shake-off:{each}"] = [gone, Wording(True, see=f"why:{SPEND_SHINE}")]


def _landing(bare: Hero, hit: Hit, steps: int) -> list[Step]:
    """Return the steps of a hit that is failed by that many Steps, by trying it on `bare`."""

    def suffered(*conditions: str) -> Status:
        play = Progress(lone_scene(bare.but(status=bare.status.gaining(*conditions))))
        suffer(play, OWNER, hit, steps, None)
        return play.get(OWNER).status

    after = suffered()
    landed = [each for each in lands(hit, fighter_of(bare), steps) if each != "dinged"]
    wakes = "entranced" not in suffered("entranced").conditions
    # Down ends with the scene, whatever caused it.
    lasting = {f"lasts:{each}": 1 for each in after.enduring if each != "down"}
    return [
        Step(wakes, then=("lose:entranced",)),
        Step(bool(after.dinged), add={"dinged": after.dinged}),
        Step(put=lasting, then=tuple(f"gain:{each}" for each in landed)),
    ]


def sources_that(sheet: Sheet, does: str) -> list[int]:
    """Return the places of the powers and Edges that have that kind of play effect."""
    effects = (each.rule.play_effect for each in sheet.sources)
    return [at for at, each in enumerate(effects) if each and each.does == does]


def _immunities(fading: Fading, hit: Hit) -> Iterator[Wording]:
    """Yield the name of each power or Edge that keeps a hit off by itself, with its test."""

    def protection(at: int, sheet: Sheet) -> str:
        return immunity.immunity_to(hit, fighter_of(with_only(sheet, at)))

    for at in sources_that(fading.rested, immunity.RULES.does):
        for when, name in fading.outcomes(at, partial(protection, at)):
            if name:
                yield Wording(all_of(in_use(fading.rested, at), when), name)


def _kind_of_hit(tables: Lookups, fading: Fading, place: int, effect: Effect) -> Data:
    """Add what a kind of hit lands and what stops it, and return how it is resisted."""
    bare = fading.rested.hero.but(powers=(), edges=())
    hit = Hit(effect, Total())
    landed = []
    for steps in range(1, _MOST_STEPS + 1):
        tables.moves[f"land:{place}:{steps}"] = _landing(bare, hit, steps)
        landed.append(condition_names(lands(hit, fighter_of(bare), steps)))
    tables.texts[f"immune:{place}"] = list(_immunities(fading, hit))
    phased = hit._replace(features=frozenset({"phase"}))
    tables.texts[f"immune-to-phase:{place}"] = list(_immunities(fading, phased))
    defence = effect.resisted_with
    return {
        "trait": defence,
        "defence": name_of(defence),
        "number": f"against-harm:{defence}" if hit.is_harm else f"against-affliction:{defence}",
        "pierced": f"pierced:{defence}",
        "dc": hit.dc.value,
        "critical": hit._replace(critical=True).dc.value - hit.dc.value,
        "lands": landed,
    }


def add_hits(tables: Lookups, fading: Fading) -> list[Data]:
    """Add the tables of every kind of hit, and return how each is resisted."""
    kinds = enumerate(effects_in(fading.rested.catalog))
    return [
        {"name": name, **_kind_of_hit(tables, fading, place, effect)}
        for place, (effect, name) in kinds
    ]


def narrow_immunities(fading: Fading) -> Iterator[Data]:
    """Yield the offer of each Immunity to one danger, which only the table can say applies."""

    def label(at: int, sheet: Sheet) -> str:
        play = Progress(lone_scene(with_only(sheet, at)))
        asking = immunity.offer_narrow_immunity(play, play.get(OWNER))
        return next((each.label for each in asking), "")

    for at in sources_that(fading.rested, immunity.RULES.does):
        for when, text in fading.outcomes(at, partial(label, at)):
            if text:
                yield {"label": text, "when": all_of(in_use(fading.rested, at), when)}


def add_rerolls(tables: Lookups, fading: Fading) -> Iterator[Data]:
    """Add the move that pays for each reroll of an Edge such as Iron Will, and yield its offer."""

    def rerolls(at: int, sheet: Sheet) -> tuple[str, ...]:
        effect = sheet.sources[at].rule.play_effect
        assert effect
        offered = iron_will.rerolls(fighter_of(with_only(sheet, at)), effect.defence)
        return tuple(each.label for each in offered)

    for at in sources_that(fading.rested, iron_will.RULES.does):
        source = fading.rested.sources[at]
        assert source.rule.play_effect
        used = f"used:{source.ref}"
        tables.moves[f"reroll:{at}"] = [Step(put={used: 1})]
        for when, labels in fading.outcomes(at, partial(rerolls, at)):
            if labels:
                yield {
                    "label": labels[0],
                    "when": all_of(in_use(fading.rested, at), when, no(used)),
                    "move": f"reroll:{at}",
                    "trait": source.rule.play_effect.defence,
                    "faces": "plain",
                }
