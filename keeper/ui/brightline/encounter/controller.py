"""What the GM does in an encounter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.build.building import switch_power
from keeper.brightline.model.catalog import catalog_with
from keeper.brightline.model.encounter import Combatant, Encounter, Hazard
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import fight, lineup, recovery
from keeper.brightline.play.changes import play_changes, status_changes
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.fighter import Fighter, combatant_fighter
from keeper.brightline.play.harm import Resisted
from keeper.brightline.play.recovery import Remedy
from keeper.brightline.play.resolver import Exchange, resolve
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.core.report import Report
from keeper.core.words import dotted, first_of
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.initiative_dialog import ask_initiative
from keeper.ui.brightline.encounter.outcomes import ExchangeDialog, face_hazard
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.encounter.sources import Sources
from keeper.ui.brightline.play.attack_dialog import AttackDialog, Plan
from keeper.ui.brightline.play.roller import Roller
from keeper.ui.brightline.play.take_hit import TakeHit
from keeper.ui.brightline.play.target_memory import TargetMemory
from keeper.ui.brightline.play.targets import Candidate, TargetList
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import Dialog, lines_card, tell

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


class _CombatantRoller(Roller):
    """For a lone check, which goes in the log as well as on the roll panel."""

    def __init__(self, controller: EncounterController, key: int) -> None:
        last = controller.encounter.get(key)

        def fighter() -> Fighter:
            # They may have left while their reroll is still on offer.
            here = (e for e in controller.encounter.combatants if e.key == key)
            return combatant_fighter(next(here, last))

        super().__init__(controller.dialog_parent, controller.session, fighter)
        self._controller, self._key, self._is_hero = controller, key, last.is_hero
        self._paid: Reroll | None = None

    def pay(self, reroll: Reroll) -> None:
        self._paid = reroll

    def record(self, report: Report) -> None:
        paid, self._paid = self._paid, None
        public = f"{report.who}: {report.title} {report.total}" if self._is_hero else ""

        def edit(encounter: Encounter) -> Encounter:
            encounter = encounter.changing_status(self._key, paid.paid) if paid else encounter
            return encounter.with_log_entry(report.text, public, self._key)

        self._controller.apply(report.title, edit)


class EncounterController:
    def __init__(
        self,
        dialog_parent: QWidget,
        session: Session,
        document: Document[Encounter],
        screen: PlayerScreen,
    ) -> None:
        self.dialog_parent, self.session, self._document, self._screen = (
            dialog_parent,
            session,
            document,
            screen,
        )
        self.apply = document.apply
        self._last_targets: dict[int, list[str]] = {}
        self._fighters: dict[int, tuple[Combatant, Fighter]] = {}

    @property
    def encounter(self) -> Encounter:
        return self._document.value

    def fighter(self, combatant: Combatant) -> Fighter:
        """Worked out again only for someone who has changed."""
        known = self._fighters.get(combatant.key)
        if known is None or known[0] is not combatant:
            known = self._fighters[combatant.key] = (combatant, combatant_fighter(combatant))
        return known[1]

    def roller(self, key: int) -> Roller:
        return _CombatantRoller(self, key)

    def _join(
        self,
        encounter: Encounter,
        character: Hero | Villain,
        count: int,
        source: str = "",
        copies: Sequence[str] = (),
    ) -> Encounter:
        """With the players watching, a villain arrives hidden, so that an ambush stays one."""
        hidden = isinstance(character, Villain) and self._screen.is_on
        return lineup.join(encounter, character, count, source, hidden=hidden, copies=copies)

    def add(self, character: Hero | Villain, count: int = 1) -> bool:
        """For one who has no file."""

        def edit(encounter: Encounter) -> Encounter:
            if isinstance(character, Villain):
                return self._join(encounter, character, count)
            for _ in range(count):
                encounter = self._join(encounter, character.but(id=fresh_id()), 1)
            return encounter

        return self.apply(f"Add {character.name}", edit)

    def _join_file(
        self, encounter: Encounter, path: Path, kept: Hero | Villain, count: int, sources: Sources
    ) -> Encounter:
        """A hero's file holds one hero's harm, so it joins once."""
        source, copies = sources.source_of(path), sources.copies_of(path, kept)
        if isinstance(kept, Villain):
            return self._join(encounter, kept, count, source, copies)
        originals = sources.originals(encounter.but(combatants=encounter.heroes, turn=None))
        if any(sources.source_of(found) == source for found, _ in originals.values()):
            raise KeeperError(f"{kept.name} is here already.")
        for each in encounter.heroes:
            if each.source and each.key not in originals and same_character(each.character, kept):
                self.session.navigator.say(f"{each.name} is linked to {path.name} again.")
                return encounter.changing(
                    each.key, partial(Combatant.but, source=source, copies=copies)
                )
        return self._join(encounter, kept, 1, source, copies)

    def add_files(self, paths: Sequence[Path], count: int = 1) -> bool:
        """Files and whole folders, as one undo step."""
        faults, sources, before = [], Sources(self.session), self.encounter

        def edit(encounter: Encounter) -> Encounter:
            for given in map(self.session.library.listed_as, paths):
                inside = self.session.library.files_under(str(given))
                originals = [Path(each.path) for each in inside if not each.is_copy]
                for path in originals if given.is_dir() else [given]:
                    try:
                        if isinstance(kept := self.session.documents.peek(path), Hero | Villain):
                            encounter = self._join_file(encounter, path, kept, count, sources)
                    except KeeperError as error:
                        faults.append(str(error))
            if encounter is before and not faults:
                raise KeeperError("There is no Brightline hero or villain in that.")
            return encounter

        self.apply("Add to the encounter", edit)
        if len(told := list(dict.fromkeys(faults))) == 1:
            self.session.navigator.say(told[0])
        elif told:
            tell(self.dialog_parent, "Some weren't added", *first_of(told, 30))
        return self.encounter is not before

    def remove(self, keys: Sequence[int]) -> None:
        if keys and self.apply("Remove from the encounter", lambda e: fight.remove(e, keys)):
            self.session.navigator.say("Removed from the encounter.", undoable=True)

    def shift(self, keys: Sequence[int], step: int) -> None:
        for key in keys[:1]:
            self.apply("Reorder", partial(lineup.shifted, key=key, step=step))

    def hide(self, keys: Sequence[int]) -> None:
        """Or reveal, if any of them is hidden."""
        hidden = not any(self.encounter.get(key).hidden for key in keys)
        self.apply("Hide" if hidden else "Reveal", lambda e: lineup.with_hidden(e, keys, hidden))
        self._screen.reveal(self._document, keys)

    def roll_for_latecomers(self) -> None:
        if self.encounter.round and any(
            each.initiative is None for each in self.encounter.combatants
        ):
            self.roll_initiative()

    def roll_initiative(self, *, everyone: bool = False) -> None:
        combatants = self.encounter.combatants
        waiting = [each for each in combatants if everyone or each.initiative is None]
        if not combatants:
            self.session.navigator.say("Add someone first.")
            return

        def done(faces: dict[int, int]) -> None:
            self.apply("Roll Initiative", lambda e: lineup.with_initiative(e, faces))

        ask_initiative(self.dialog_parent, self.session.dice, waiting or combatants, done)

    def next_turn(self) -> None:
        if (current := self.encounter.current) is None:
            self.roll_initiative()
            return

        def go(regenerate: bool) -> None:
            self.apply("Next turn", partial(fight.next_turn, regenerate=regenerate))

        healed = recovery.regenerate(current.status, self.fighter(current))
        if healed == current.status:
            go(False)
            return
        dialog = Dialog(self.dialog_parent, f"{current.name} regenerates")
        dialog.add(lines_card(list(status_changes(current.status, healed))))
        dialog.add_other("Not this turn", lambda: go(False))
        dialog.add_buttons("Regenerate", lambda: go(True))
        dialog.present()

    def remedy(self, key: int, remedy: Remedy) -> None:
        name = self.encounter.get(key).name
        self.apply(
            remedy.label,
            lambda e: e.changing_status(key, remedy.act).with_log_entry(f"{name}: {remedy.label}"),
        )

    def attack(self, key: int) -> None:
        me = self.encounter.get(key)
        attacker = self.fighter(me)
        if self.encounter.round > 1:
            opening = attacker.effects_that("first-attack-bonus")
            attacker = replace(
                attacker,
                active_effects=tuple(t for t in attacker.active_effects if t not in opening),
            )
        if not attacker.attacks:
            self.session.navigator.say(f"{me.name} has no attacks.")
            return

        def unlikely(each: Combatant) -> tuple[bool, bool, bool]:
            bystander = getattr(each.character, "role", "") == "bystander"
            return each.is_hero == me.is_hero, bystander, "down" in self.fighter(each).conditions

        others = sorted(
            (each for each in self.encounter.combatants if each.key != key), key=unlikely
        )
        offered = [
            Candidate(
                str(e.key),
                dotted(e.name, "Down" if unlikely(e)[2] else "", "hidden" if e.hidden else ""),
                partial(self.fighter, e),
            )
            for e in others
        ]
        standing = {str(each.key) for each in others if not unlikely(each)[2]}
        last = [each for each in self._last_targets.get(key, ()) if each in standing]
        targets = TargetList(offered, TargetMemory(last), loose=False)
        # Active powers first, so that the likeliest attack is the one that is ready.
        attacks = sorted(attacker.attacks, key=lambda each: (not each.active, -each.rank.value))
        AttackDialog(
            self.dialog_parent,
            self.session,
            attacker,
            attacks,
            targets,
            partial(self._resolve, attacker),
        )

    def _resolve(self, attacker: Fighter, plan: Plan) -> None:
        self._last_targets[attacker.key] = plan.keys

        def edit(
            exchange: Exchange, results: Sequence[Resisted]
        ) -> Callable[[Encounter], Encounter]:
            return lambda e: fight.carry_out(e, attacker, plan.aim, exchange, results)

        def costs(exchange: Exchange) -> str:
            was, now = (
                e.get(attacker.key).character
                for e in (self.encounter, edit(exchange, [])(self.encounter))
            )
            return (
                dotted(*play_changes(was, now))
                if isinstance(was, Hero) and isinstance(now, Hero)
                else ""
            )

        def apply(exchange: Exchange, results: Sequence[Resisted], also: str | None) -> None:
            hit = edit(exchange, results)
            self.apply(
                plan.attack.name,
                lambda e: fight.also_landing(hit(e), exchange, also) if also else hit(e),
            )

        def show(exchange: Exchange) -> None:
            ExchangeDialog(
                self.dialog_parent, self.session, attacker, exchange, plan.throw, costs, apply
            )

        self.session.dice.roll(
            self.dialog_parent, resolve(plan.attack, plan.targets), show, plan.throw
        )

    def take_hit(self, key: int) -> None:
        def apply(result: Resisted) -> None:
            self.apply("Take a hit", lambda e: fight.land(e, [result]))

        TakeHit(
            self.dialog_parent,
            self.session,
            self.fighter(self.encounter.get(key)),
            catalog_with(self.session.packs.in_use()),
            apply,
        )

    def switch(self, key: int, index: int, active: bool) -> None:
        def edit(each: Combatant) -> Combatant:
            assert isinstance(each.character, Hero)
            return each.but(character=switch_power(each.character, index, active))

        self.apply("Switch a power", lambda e: e.changing(key, edit))

    def hazard(self, hazard: Hazard, keys: Sequence[int] = ()) -> None:
        def apply(results: Sequence[fight.HazardResult]) -> None:
            self.apply(hazard.name, lambda e: fight.land(e, results))

        face_hazard(
            self.dialog_parent, self.session, hazard, self.encounter.combatants, keys, apply
        )
