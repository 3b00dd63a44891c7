"""Wrap up: ending a scene, saving to the heroes' files and going on, in one preview."""

from __future__ import annotations

from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.actions import EndScene
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.text.changes import change_lines
from keeper.core.errors import KeeperError
from keeper.core.record import LONGEST_NAME
from keeper.core.words import listed
from keeper.ui.brightline.encounter.going_on import GoingOn
from keeper.ui.brightline.encounter.handing_over import Handover, carry_out_and_tell
from keeper.ui.brightline.encounter.hero_files import HeroFiles
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.ending_scene import KeepTicks
from keeper.ui.session.document import Document
from keeper.ui.widgets.controls import Text, allow, show_if
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.fields import Choice, Stepper, line_field, tick_box
from keeper.ui.widgets.layout import column, labelled, scrolling_card

if TYPE_CHECKING:
    from PySide6.QtGui import QUndoStack


class _Then(Enum):
    """What can follow Wrap up, besides an encounter that has a file."""

    STAY = auto()
    NEW_SCENE = auto()


class WrapUpDialog(Dialog):
    """Asks which parts of Wrap up to do, for points and where to go next, and lists the changes."""

    def __init__(
        self, play: PlayController, document: Document[Encounter], going_on: GoingOn
    ) -> None:
        super().__init__(play.dialog_parent, "Wrap up", 540, 500)
        self._play = play
        self._session = play.session
        self._document = document
        self._going_on = going_on
        self._ends = tick_box("End the scene", ticked=True)
        self._saves = tick_box("Save harm and Shine to the heroes' files", ticked=True)
        self._keep = KeepTicks(play.scene)
        self._points = Stepper("Points for each hero", 0, 999)
        self._why = line_field("For", "For their log, which players see", most=LONGEST_NAME)
        self._then = Choice("Then", self._destinations())
        self._name = line_field("New scene's name", "What is it called?", most=LONGEST_NAME)
        self._fields = labelled(self._points, self._why, self._then, self._name)
        self._changes = Text(wrap=True)
        where = HeroFiles(self._session, document).where
        self.add(
            column(self._ends, self._saves, gap=4),
            self._fields,
            Text(f"What will change in {where}", "small", "muted", wrap=True),
            (scrolling_card(self._keep, self._changes), 1),
        )
        self._main = self.add_buttons("Wrap up", self._wrap_up)
        for signal in (
            self._ends.toggled,
            self._saves.toggled,
            self._keep.changed,
            self._points.valueChanged,
            self._then.currentIndexChanged,
            self._name.textChanged,
        ):
            signal.connect(self._preview)
        self._preview()
        self.first_focus = self._points if document.value.heroes else None

    def _destinations(self) -> list[tuple[Path | _Then, str]]:
        """Return where the GM can go afterwards. The usual choice is first."""
        choices: list[tuple[Path | _Then, str]] = []
        others = dict(self._going_on.others())
        if following := self._going_on.next_scene():
            path, name = following
            others.pop(path, None)
            choices.append((path, f"Go on to the next scene, {name}"))
        choices += [(_Then.STAY, "Stay here"), (_Then.NEW_SCENE, "Go on to a new scene")]
        return choices + [(path, f"Go on to {name}") for path, name in others.items()]

    @property
    def _ends_scene(self) -> bool:
        """Whether the scene is to end, and hasn't been wrapped up already."""
        return self._ends.isChecked() and not self._document.value.wrapped_up

    @property
    def _is_whole(self) -> bool:
        """Whether both parts are ticked, which is when points can be awarded."""
        return self._ends.isChecked() and self._saves.isChecked()

    def _handover(self) -> Handover:
        """Return the handover that the fields describe."""
        return Handover(
            self._session,
            self._document,
            wraps_up=self._is_whole,
            points=self._points.value() if self._is_whole else 0,
            note=self._why.text(),
            keep=self._keep.kept,
        )

    def _ending_lines(self) -> list[str]:
        """Return what ending the scene does. A handover tells of the heroes, if there is one."""
        lines = ["The scene ends"]
        if self._document.value.round:
            lines.append("The turn order is put away")
        scene = self._play.scene
        if not self._saves.isChecked():
            result = without_dice(scene, EndScene(keep=self._keep.kept))
            lines += change_lines(result.before, result.after)
        elif helpers := [each.name for each in scene.fighters if scene.is_passing(each)]:
            lines.append(f"{listed(helpers)} {'leaves' if len(helpers) == 1 else 'leave'}")
        return lines

    def _lines(self) -> list[str]:
        """Return a line for each change. Raise KeeperError if a hero can't take theirs."""
        lines = self._ending_lines() if self._ends_scene else []
        if self._saves.isChecked():
            lines += self._handover().preview()
        if self._then.value is not _Then.STAY and self._document.value.heroes:
            lines.append("The party goes on, with any harm that it still has")
        return lines

    def _why_not(self) -> str:
        """Return what the fields still need, or "" if Wrap up can go ahead."""
        if self._then.value is _Then.NEW_SCENE and not self._name.text().strip():
            return "Type the new scene's name first"
        is_ticked = self._ends.isChecked() or self._saves.isChecked()
        return "" if is_ticked or self._then.value is not _Then.STAY else "Choose something to do"

    def _preview(self) -> None:
        """Show the fields that apply, and list the changes or say why they can't be made."""
        for field in (self._points, self._why):
            self._fields.setRowVisible(field, self._is_whole and bool(self._document.value.heroes))
        show_if(self._keep, self._ends_scene and self._keep.has_any)
        self._fields.setRowVisible(self._name, self._then.value is _Then.NEW_SCENE)
        try:
            self._changes.say("\n".join(self._lines()) or "Nothing will change.")
            allow(self._main, self._why_not())
        except KeeperError as error:
            self._changes.say(str(error))
            allow(self._main, str(error))

    def _wrap_up(self) -> None:
        """Do the parts that are ticked and then, unless a hero's file failed, go on."""
        steps_before = self._document.undo_stack.index()
        if self._saves.isChecked():
            if not carry_out_and_tell(self._play.dialog_parent, self._handover()):
                return
        elif self._ends_scene:
            self._play.act("End scene", EndScene(keep=self._keep.kept))
        has_changed = self._document.undo_stack.index() > steps_before
        then = self._then.value
        if then is _Then.NEW_SCENE:
            self._going_on.go_to_new(self._name.text().strip())
            self._offer_undo(has_changed, None)
        elif isinstance(then, Path):
            self._go_to(then, has_changed)

    def _go_to(self, path: Path, has_changed: bool) -> None:
        """Take the party to the encounter at that path, or say why it can't be opened."""
        try:
            there = self._session.documents.open(path)
        except KeeperError as error:
            tell(self._play.dialog_parent, "Can't open that", str(error))
            return
        before = there.stored
        self._going_on.go_to(there)
        self._offer_undo(has_changed, None if there.stored is before else there.undo_stack)

    def _offer_undo(self, has_changed: bool, arrival: QUndoStack | None) -> None:
        """If the last scene `has_changed`, have Undo in the next take the whole Wrap up back."""
        if has_changed:
            take_back = partial(self._going_on.come_back, arrival)
            self._session.undo.add("Wrap up", take_back, this_page_only=True)
            told = f"“{self._document.value.name}” is wrapped up."
            self._session.navigator.say(told, undoable=True)
