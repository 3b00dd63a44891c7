"""An action part of the way through: the scene so far, and what has happened."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import GRAB, HOLDING, Status, Timed
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.actions import Playing, Question
from keeper.brightline.play.events import Attacked, Checked, Event, Replaced, Resisted
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene


class Progress:
    """Every change goes through here, so that what follows from one is never missed."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.events: list[Event] = []
        self._asked: Counter[tuple[object, ...]] = Counter()

    def get(self, key: int) -> Fighter:
        return self.scene.get(key)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def retract(self) -> None:
        """The latest roll no longer stands."""
        latest = self.events.pop()
        assert isinstance(latest, Checked | Attacked | Resisted)
        self.tell(Replaced(latest))

    def ask(
        self, label: str, who: int, why_not: str = "", *, reroll: bool = False, ahead: bool = False
    ) -> Playing[bool]:
        """It is about the latest event or, if it looks `ahead`, the next."""
        self._asked[who, label] += 1
        key = (who, label, self._asked[who, label])
        taken = yield Question(key, label, who, why_not, len(self.events) + ahead, reroll)
        return bool(taken) and not why_not

    def change_status(self, key: int, edit: Callable[[Status], Status]) -> None:
        fighter = self.get(key)
        self._put(fighter.with_status(edit(fighter.status)))

    def change_hero(self, key: int, edit: Callable[[Hero], Hero]) -> None:
        fighter = self.get(key)
        if isinstance(hero := fighter.character, Hero) and (after := edit(hero)) is not hero:
            self._put(replace(fighter, character=after))

    def end_timed(self, ends: Callable[[Fighter, Timed], bool]) -> None:
        for key in [each.key for each in self.scene.fighters if each.status.timed]:
            if holder := self.scene.find(key):
                self._put(holder.with_status(holder.status.without_timed(partial(ends, holder))))

    def gain(self, key: int, conditions: Sequence[str]) -> None:
        """As from a hit. Rattled, Reeling and Down switch sustained powers off."""
        if not (bearable := [each for each in conditions if each not in self.get(key).cannot_be]):
            return
        self.change_status(key, lambda status: status.gaining(*bearable))
        self.knock_off(key, bearable)

    def knock_off(self, key: int, conditions: Sequence[str]) -> None:
        if force := max((rulebook().conditions[e].switches_off for e in conditions), default=0):
            self.change_hero(key, partial(knocked_off, force=force))

    def remove(self, keys: Collection[int]) -> None:
        """With their helpers, and whatever they were holding or keeping up."""
        fighters = self.scene.fighters
        gone = {e.key for e in fighters if e.key in keys or (e.helper and e.helper.by in keys)}
        self.scene = self.scene._replace(fighters=tuple(e for e in fighters if e.key not in gone))
        self.end_timed(lambda _, timed: timed.by in gone and timed.until != "used")

    def _put(self, fighter: Fighter) -> None:
        before = self.get(fighter.key)
        if fighter is before:
            return
        self.scene = self.scene.with_fighter(fighter)
        key = fighter.key
        if before.sheet and fighter.sheet and (lapsed := _running(before) - _running(fighter)):
            self.remove(
                [
                    e.key
                    for e in self.scene.fighters
                    if e.helper and e.helper.by == key and e.helper.power in lapsed
                ]
            )
            refs = {each.ref for each in before.sheet.sources if each.key in lapsed}
            self.end_timed(lambda _, t: t.gives == "field" and t.by == key and t.source in refs)
        if fighter.why_cannot_act and not before.why_cannot_act:
            self.end_timed(lambda _, timed: timed.source == GRAB and timed.by == key)
        if before.status.timed != fighter.status.timed:
            self._end_empty_holds()

    def _end_empty_holds(self) -> None:
        def is_empty(holder: Fighter, timed: Timed) -> bool:
            held = self.scene.find(timed.by) if timed.source == HOLDING else None
            return held is not None and not any(
                (t.source, t.by) == (GRAB, holder.key) for t in held.status.timed
            )

        self.end_timed(is_empty)


def _running(fighter: Fighter) -> set[str]:
    return {each.key for each in fighter.sheet.sources if each.active} if fighter.sheet else set()


def knocked_off(hero: Hero, force: int) -> Hero:
    def lapses(power: BuiltPower) -> bool:
        holds_out = (
            2
            if power.features & {"on-when-down", "always-on"}
            else int("on-until-down" in power.features)
        )
        return bool(power.power.active) and power.rule.duration == "sustained" and force > holds_out

    powers = (built(each, hero.catalog) for each in hero.powers)
    after = tuple(e.power.but(active=False) if lapses(e) else e.power for e in powers)
    return hero if after == hero.powers else hero.but(powers=after)
