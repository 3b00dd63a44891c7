"""An action part of the way through: the scene so far, and what has happened."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import GRAB, HOLDING, Status, Timed
from keeper.brightline.model.traits import rulebook
from keeper.brightline.play.events import Attacked, Checked, Event, Replaced, Resisted
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.questions import DieKind, Playing, Question, QuestionKey, QuestionKind
from keeper.brightline.play.scene import Scene
from keeper.core.dice import Ask, DieKey
from keeper.core.errors import KeeperError


class Die(NamedTuple):
    """A d20 that has been rolled."""

    face: int
    key: DieKey


class Progress:
    """The state of an action in play. Every change goes through it, so no consequence is missed."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.events: list[Event] = []
        self._asked: Counter[tuple[object, ...]] = Counter()

    def get(self, key: int) -> Fighter:
        """Return the fighter with that key as they now are. Raise KeeperError if they have gone."""
        return self.scene.get(key)

    def tell(self, event: Event) -> None:
        """Record an event."""
        self.events.append(event)

    def retract(self) -> None:
        """Mark the latest event, which must be a roll, as no longer standing."""
        latest = self.events.pop()
        assert isinstance(latest, Checked | Attacked | Resisted)
        self.tell(Replaced(latest))

    def _count_repeat(self, *identity: object) -> int:
        """Count one more die or question with this identity, and return how many came before."""
        self._asked[identity] += 1
        return self._asked[identity] - 1

    def roll(
        self, kind: DieKind, who: int, ask: Ask, subject: tuple[object, ...] = ()
    ) -> Playing[Die]:
        """Ask a fighter for a d20. `subject` tells it from their other dice of that kind.

        Raise KeeperError if the answer isn't one face that the die could show.
        """
        repeat = self._count_repeat(kind, who, subject)
        ask = replace(ask, kind=kind, who=who, subject=subject, repeat=repeat)
        faces = yield ask
        if not ask.could_show(faces):
            raise KeeperError(f"{ask.label} needs one number from 1 to {ask.sides}.")
        return Die(faces[0], ask.key)

    def ask(
        self,
        kind: QuestionKind,
        who: int,
        label: str,
        subject: tuple[str | int | None, ...] = (),
        *,
        why_not: str = "",
        pause: str = "",
    ) -> Playing[bool]:
        """Offer a fighter a choice, and return whether it is taken.

        It is about the latest event. `pause` is for one that must be made before the next die.
        With a `why_not`, it is shown but can't be taken. `subject` tells it from others like it.
        """
        key = QuestionKey(kind, who, subject, self._count_repeat(kind, who, subject))
        taken = yield Question(key, label, why_not, len(self.events), pause)
        return bool(taken) and not why_not

    def change_status(self, key: int, edit: Callable[[Status], Status]) -> None:
        """Replace a fighter's status with `edit(status)`, and end what they can't then keep up."""
        fighter = self.get(key)
        if (changed := fighter.with_status(edit(fighter.status))) is not fighter:
            self.update(changed)

    def change_hero(self, key: int, edit: Callable[[Hero], Hero]) -> None:
        """Edit that fighter if they are a hero. A stat block is left alone."""
        fighter = self.get(key)
        if isinstance(hero := fighter.character, Hero) and (after := edit(hero)) != hero:
            self.update(replace(fighter, character=after))

    def end_timed(self, ends: Callable[[Fighter, Timed], bool]) -> None:
        """End each timed effect in the scene for which `ends(holder, timed)` is true."""
        for key in [each.key for each in self.scene.fighters if each.status.timed]:
            if holder := self.scene.find(key):
                self.update(holder.with_status(holder.status.without_timed(partial(ends, holder))))

    def gain(self, key: int, conditions: Sequence[str]) -> None:
        """Give a fighter conditions as a hit would, which may switch sustained powers off."""
        if not (bearable := [each for each in conditions if each not in self.get(key).cannot_be]):
            return
        self.change_status(key, lambda status: status.gaining(*bearable))
        self.knock_off(key, bearable)

    def knock_off(self, key: int, conditions: Sequence[str]) -> None:
        """Switch off the fighter's sustained powers that those conditions end."""
        if force := max((rulebook().conditions[e].switches_off for e in conditions), default=0):
            self.change_hero(key, partial(knocked_off, force=force))

    def remove(self, keys: Collection[int]) -> None:
        """Take fighters out of the scene, with their helpers and whatever they were keeping up."""
        fighters = self.scene.fighters
        gone = {e.key for e in fighters if e.key in keys or (e.helper and e.helper.by in keys)}
        self.scene = self.scene._replace(fighters=tuple(e for e in fighters if e.key not in gone))
        self.end_timed(lambda _, timed: timed.by in gone and timed.until != "used")

    def remove_helpers_and_targets(self) -> None:
        """Take out every helper and, on a lone sheet, everyone but its owner."""
        self.remove([each.key for each in self.scene.fighters if self.scene.is_passing(each)])

    def update(self, fighter: Fighter) -> None:
        """Put a changed fighter in the scene, and end whatever they can no longer keep up."""
        before = self.get(fighter.key)
        if fighter is before:
            return
        self.scene = self.scene.with_fighter(fighter)
        is_rebuilt = fighter.sources is not before.sources
        if is_rebuilt and (lapsed := _active_keys(before) - _active_keys(fighter)):
            self._end_lapsed_powers(before, lapsed)
        if fighter.why_cannot_act and not before.why_cannot_act:
            self.end_timed(lambda _, timed: timed.source == GRAB and timed.by == fighter.key)
        if before.status.timed != fighter.status.timed:
            self._end_empty_holds()

    def _end_lapsed_powers(self, owner: Fighter, lapsed: Collection[str]) -> None:
        """Remove the helpers and fields of those powers, and forget who saw through them."""
        key = owner.key
        helpers = [(each.key, each.helper) for each in self.scene.fighters if each.helper]
        self.remove([own for own, helper in helpers if helper.by == key and helper.power in lapsed])
        refs = {each.ref for each in owner.sources if each.key in lapsed}
        self.end_timed(
            lambda _, t: t.gives in ("field", "found") and t.by == key and t.source in refs
        )

    def _end_empty_holds(self) -> None:
        """End the Vulnerable of each holder who no longer has anyone Grabbed."""

        def is_empty(holder: Fighter, timed: Timed) -> bool:
            """Return whether this is a holder's Vulnerable for someone here who is now free."""
            held = self.scene.find(timed.by) if timed.source == HOLDING else None
            return held is not None and holder.key not in held.status.grabbed_by

        self.end_timed(is_empty)


def _active_keys(fighter: Fighter) -> set[str]:
    """Return the keys of a fighter's powers and Edges that are on."""
    return {each.key for each in fighter.sources if each.active}


def _force_withstood(power: BuiltPower) -> int:
    """Return the highest `switches_off` of a condition that leaves this sustained power on."""
    if power.features & {"on-when-down", "always-on"}:
        return 2
    return 1 if "on-until-down" in power.features else 0


def ended_by(power: BuiltPower, condition: str) -> bool:
    """Return whether gaining a condition switches this sustained power off."""
    return rulebook().conditions[condition].switches_off > _force_withstood(power)


def knocked_off(hero: Hero, force: int) -> Hero:
    """Return the hero with the sustained powers off that a condition of that force ends.

    `force` is the condition's `switches_off`. Steadfast withstands 1; Lingering and Always On, 2.
    """

    def lapses(power: BuiltPower) -> bool:
        """Return whether a power is sustained, is on, and can't withstand that force."""
        is_on = power.is_switched_on(hero.status.forms_off)
        return is_on and power.rule.duration == "sustained" and force > _force_withstood(power)

    lapsed = {each.id for each in hero.powers if lapses(built(each, hero.catalog))}
    if not lapsed:
        return hero
    remembered = {*lapsed, *hero.status.knocked_off}
    return hero.but(
        powers=[each.but(active=False) if each.id in lapsed else each for each in hero.powers],
        status=hero.status.but(knocked_off=[e.id for e in hero.powers if e.id in remembered]),
    )
