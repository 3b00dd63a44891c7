"""The tables for how a hero recovers on their saved sheet: End scene, the rests and the like."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.brightline.build.numbers import effect_size
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.build.switches import with_scene_switches_off
from keeper.brightline.model.status import MOST_DINGED, Status
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play.actions import RestorePower
from keeper.brightline.play.effect_rules import second_wind
from keeper.brightline.play.engine import actions_for
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.rest import status_after_scene, take_rest, with_rest_effect
from keeper.brightline.play.scene import OWNER, hero_after, lone_scene
from keeper.sharing.phone.facts import NOT_FIXED, Fading, facts_of, in_use
from keeper.sharing.phone.harm_tables import CONDITIONS, sources_that
from keeper.sharing.phone.lookups import Lookups, Step, When, Wording, all_of, any_of, has_text, no

END_SCENE = "end-scene"


class Recovery(NamedTuple):
    """A move that is offered only while the meaning of the same name holds."""

    move: str
    label: str


def _ending_the_scene(sheet: Sheet, rested: Sheet) -> Iterator[Step]:
    """Yield the steps of End scene, which a New Session starts with."""
    stopped = with_scene_switches_off(rested.hero).powers
    after = status_after_scene(sheet.hero.status)
    for at, power in enumerate(sheet.built):
        if power.rule.duration == "sustained" or power.power.id in sheet.hero.status.knocked_off:
            comes_back = () if power.rule.while_on else (f"set:{at}",)
            yield Step(f"knocked:{at}", put={f"knocked:{at}": 0}, then=comes_back)
    for at, source in enumerate(sheet.sources[: len(sheet.built)]):
        yield Step(not stopped[at].active, put={f"on:{at}": 0})
        is_freed = sheet.hero.status.why_blocked(source.key) and not after.why_blocked(source.key)
        yield Step(bool(is_freed), put={f"blocked:{at}": 0})
        yield Step(stopped[at].paid_by == "scene", put={f"gone:{at}": 1})
    for each in CONDITIONS:
        yield Step(no(f"lasts:{each}"), put={f"has:{each}": 0})
    renewed = {f"used:{each.ref}": 0 for each in sheet.sources if each.rule.play_effect}
    yield Step(put={"fixed": NOT_FIXED, **renewed, **{f"timed:{each}": 0 for each in CONDITIONS}})


def _rest_effects(rested: Sheet, rest: Rest) -> Iterator[Step]:
    """Yield a step for what each power or Edge does at a rest, by trying it on the worst harm."""
    worst = Status(dinged=MOST_DINGED, shine=0, conditions=tuple(CONDITIONS))
    for at, source in enumerate(rested.sources):
        for effect in source.rule.rest_effects:
            if effect.rest == rest:
                after = with_rest_effect(worst, effect, source.rank)
                gained = {"dinged": after.dinged - worst.dinged, "shine": after.shine}
                ended = (f"lose:{e}" for e in worst.conditions if e not in after.conditions)
                yield Step(in_use(rested, at), add=gained, then=tuple(ended))


def _resting(rested: Sheet, rest: Rest) -> Iterator[Step]:
    """Yield the steps of a rest, by trying it on a hero with the most Dinged and nothing left."""
    emptied = [each.but(current=0) for each in rested.hero.resources]
    spent = rested.hero.but(powers=(), edges=(), resources=emptied)
    after = take_rest(spent.but(status=Status(dinged=MOST_DINGED)), rest)
    if rest == "new-session":
        yield Step(then=(END_SCENE, *(f"lose:{each}" for each in CONDITIONS)))
        yield Step(put={"shine": after.status.shine})
    yield Step(
        put={f"faded:{at}": 0 for at in range(len(rested.built))},
        add={"dinged": after.status.dinged - MOST_DINGED},
        raise_to={f"resource:{at}": each.current for at, each in enumerate(after.resources)},
    )
    yield from _rest_effects(rested, rest)


def add_rests(tables: Lookups, sheet: Sheet, fading: Fading) -> None:
    """Add the moves of End scene and of both rests."""
    tables.moves[END_SCENE] = list(_ending_the_scene(sheet, fading.rested))
    for rest in REST_NAMES:
        tables.moves[rest] = list(_resting(fading.rested, rest))


def _offer(tables: Lookups, recovery: Recovery, when: When, steps: list[Step]) -> Recovery:
    """Add a recovery's move, and the test of whether it is on offer. Return the recovery."""
    tables.moves[recovery.move] = steps
    tables.meanings[recovery.move] = when
    tables.texts[f"why:{recovery.move}"] = [Wording(no(when), "That can't be done now.")]
    return recovery


def add_restorations(tables: Lookups, sheet: Sheet) -> Iterator[Recovery]:
    """Add and yield a move to get back each thing that is lost, lent or Nullified."""
    scene = lone_scene(sheet.hero)
    found = (each for each in actions_for(scene, OWNER) if isinstance(each.action, RestorePower))
    # Every Gadget of a lost form offers to bring the whole form back.
    offers = {each.label if each.for_whole_form else each.power: each for each in found}
    for offer in offers.values():
        after = facts_of(hero_after(without_dice(scene, offer.action.but(overruled=True)).after))
        cleared = [e for e in tables.start if e not in after and e.startswith(("blocked:", "off:"))]
        blocked = any_of(*(each for each in cleared if each.startswith("blocked:")))
        can_act = no(has_text("cannot-act")) if offer.cost else True
        recovery = Recovery(f"restore:{offer.power}", offer.label)
        steps = [Step(put=dict.fromkeys(cleared, 0))]
        yield _offer(tables, recovery, all_of(blocked, can_act), steps)


def add_second_winds(tables: Lookups, fading: Fading) -> Iterator[Recovery]:
    """Add and yield a move for each Edge that clears Dinged once a scene, as Second Wind does."""
    for at in sources_that(fading.rested, second_wind.RULES.does):
        if at < len(fading.rested.built):
            continue
        source = fading.rested.sources[at]
        used = f"used:{source.ref}"
        steps = [Step(put={used: 1}, add={"dinged": -effect_size(source.rule, source.rank)})]
        is_ready = all_of("dinged", no(used), no(has_text("cannot-act")))
        yield _offer(tables, Recovery(f"clear-dinged:{at}", f"Use {source.name}"), is_ready, steps)
