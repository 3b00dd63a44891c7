"""Handing a fight's outcome, and any points, to its heroes' files."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play import holding
from keeper.brightline.play.actions import EndScene, KeptCondition
from keeper.brightline.play.handovers import Gift, award_id, fight_id, with_gift, with_outcome
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.changes import play_changes
from keeper.brightline.text.events import with_result
from keeper.core.errors import KeeperError
from keeper.core.words import counted, listed
from keeper.storage.copies import marked_name
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.hero_files import HeroFiles
from keeper.ui.session.document import Document
from keeper.ui.session.file_edits import FileEdits
from keeper.ui.session.session import Session
from keeper.ui.widgets.dialog import tell

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

TO_CHANGE_POINTS = (
    "To change the points, Undo the Wrap up, or use “+ Award points” on the hero's Build tab."
)


class Handover:
    """One Wrap up, or one writing back. Doing it again changes nothing."""

    def __init__(
        self,
        session: Session,
        document: Document[Encounter],
        *,
        wraps_up: bool,
        points: int = 0,
        note: str = "",
        keys: Collection[int] | None = None,
        keep: tuple[KeptCondition, ...] = (),
    ) -> None:
        """Prepare a handover to the heroes with those `keys`, or to them all if it is None.

        `keep` has the conditions that Wrap up is not to end.
        """
        self._keep = keep
        self._session = session
        self._document = document
        self._files = HeroFiles(session, document)
        self._wraps_up = wraps_up
        self._keys = keys
        self._award = Gift(date.today(), points, note)
        self._text = "Wrap up" if wraps_up else "Save to the heroes' files"

    def _is_for(self, hero: Combatant) -> bool:
        """Return whether this handover includes that hero."""
        return self._keys is None or hero.key in self._keys

    def _ended_encounter(self) -> Encounter:
        """Return the encounter, with its scene ended if this is its first Wrap up."""
        encounter = self._document.value
        if encounter.wrapped_up or not self._wraps_up:
            return encounter
        scene = scene_of(encounter, self._session.campaigns.rules_for(self._document.path))
        return with_result(encounter, without_dice(scene, EndScene(keep=self._keep)))

    def _with_outcome_and_award(self, hero: Hero, before: Combatant, ended: Encounter) -> Hero:
        """Return a file's hero, with the fight's outcome and any points handed to them.

        `before` is their combatant before the scene ended, and `ended` the encounter after it.
        """
        hero = with_outcome(hero, before, ended.get(before.key))
        return with_gift(hero, self._award, award_id(ended))

    def _has_had_points(self, hero: Hero, ended: Encounter) -> bool:
        """Return whether points are being awarded to a hero who has had this fight's already."""
        return bool(self._award.points) and award_id(ended) in hero.handed_over

    def _lines_for(self, hero: Hero, key: int, ended: Encounter) -> list[str]:
        """Return a line for each thing that would change in `hero`, combatant `key`'s file.

        `ended` is the encounter that is being handed over.
        """
        lines = list(
            play_changes(
                hero, self._with_outcome_and_award(hero, self._document.value.get(key), ended)
            )
        )
        if self._has_had_points(hero, ended):
            had = sum(each.points for each in hero.advancement if each.id == award_id(ended))
            points = counted(had, "point") if had else "the points"
            lines.append(f"Has had {points} for this fight already")
        elif self._award.points:
            lines.append(f"Awarded {counted(self._award.points, 'point')}")
        return lines

    def preview(self) -> list[str]:
        """Return what would change, a line for each thing, such as "Ada: Awarded 2 points".

        Raise KeeperError if a hero can't take it.
        """
        ended = self._ended_encounter()
        lines = []
        is_second_award = False
        for key, (path, hero) in self._files.found().items():
            if self._is_for(ended.get(key)):
                name = marked_name(str(path), hero.name)
                lines += [f"{name}: {line}" for line in self._lines_for(hero, key, ended)]
                is_second_award |= self._has_had_points(hero, ended)
        if is_second_award:
            lines.append(TO_CHANGE_POINTS)
        for each in filter(self._is_for, self._files.never_saved()):
            lines.append(f"{each.name}: saved as a new hero in {self._files.where}")
        for each in filter(self._is_for, self._files.in_doubt()):
            lines.append(f"{each.name}: has no file here, so is given nothing")
        return lines

    def _gives_anything(self, ended: Encounter) -> bool:
        """Return whether any hero's file has yet to take the fight's outcome or these points."""
        return any(
            ended.get(key).outcome
            or (self._award.points and award_id(ended) not in hero.handed_over)
            for key, (_, hero) in self._files.found().items()
            if self._is_for(ended.get(key))
        )

    def _after(self, ended: Encounter, keys: Collection[int]) -> Encounter:
        """Return `ended` as it is to be stored once the heroes with those keys have their outcome.

        They stay held if the fight goes on, and are released if not. Wrap up is recorded.
        """
        for key in keys:
            if (hero := ended.get(key)).outcome:
                hero = self._still_held(hero) if ended.round else holding.released(hero)
                ended = ended.replacing(hero)
        if self._wraps_up:
            ended = ended.but(fight=fight_id(ended), wrapped_up=True)
        return holding.with_earlier_state(ended, self._document.stored)

    def _still_held(self, hero: Combatant) -> Combatant:
        """Return a hero whose file has just caught up with a fight that goes on."""
        _, filed = self._files.found()[hero.key]
        state = holding.play_state_of(holding.as_combatant(filed))
        return hero.but(outcome=fresh_id(), carried_on=(), filed=state)

    def carry_out(self) -> list[str]:
        """Write the heroes' files and then the encounter, as one step, and return any faults.

        After a fault the encounter stays as it is, so that the rest can be handed over later.
        """
        document = self._document
        faults = []
        # The fight's own ids must be on disk before any hero records them.
        document.save()
        document.show_afresh()
        for each in filter(self._is_for, self._files.never_saved()):
            try:
                self._files.save_as_new(each)
            except KeeperError as error:
                faults.append(str(error))
        before, ended = document.value, self._ended_encounter()
        files = {
            k: path for k, (path, _) in self._files.found().items() if self._is_for(ended.get(k))
        }
        edits = FileEdits(self._session, self._text)
        is_repeat = self._wraps_up and before.wrapped_up and not self._gives_anything(ended)
        with self._session.documents.editing_many():
            for key, path in files.items():
                edit = partial(self._with_outcome_and_award, before=before.get(key), ended=ended)
                try:
                    edits.edit(path, edit)
                except KeeperError as error:
                    faults.append(f"{before.get(key).name} was given nothing. {error}")
        if faults:
            edits.finish_in(document, lambda stored: stored, "Wrap up isn't finished.")
        else:
            after = self._after(ended, files)
            message = self._closing_message(len(files), is_repeat=is_repeat)
            edits.finish_in(document, lambda stored: stored if after == before else after, message)
        return faults

    def _closing_message(self, count: int, *, is_repeat: bool) -> str:
        """Return what to tell the user once `count` heroes' files have been written.

        If any hero's file is unknown, it says only that nothing was written for them.
        """
        left_out = listed(each.name for each in filter(self._is_for, self._files.in_doubt()))
        if left_out:
            return f"Nothing was written for {left_out}, as Keeper doesn't know their file."
        if count and is_repeat:
            return "This fight was wrapped up already, so nobody was given anything more."
        if count:
            return f"The heroes' files in {self._files.where} are up to date."
        return "The scene has ended."


def carry_out_and_tell(parent: QWidget, handover: Handover) -> bool:
    """Carry out a handover, show any faults, and return whether there were none."""
    if faults := handover.carry_out():
        again = "Do it again once that is mended. Nobody is given anything twice."
        tell(parent, "Not every hero's file was written", *faults, again)
    return not faults
