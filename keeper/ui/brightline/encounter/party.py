"""What is done to the whole party, each with a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.build.advancement import with_award
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Action
from keeper.brightline.play.playthrough import without_dice
from keeper.brightline.play.rest import REST_SUMMARIES
from keeper.brightline.text.changes import play_changes
from keeper.brightline.text.compare import compare_characters
from keeper.brightline.text.events import with_result
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.storage.copies import marked_name
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.encounter.sources import Sources
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.session.document import Document
from keeper.ui.session.file_edits import FileEdits
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.dialog import Dialog, ask_name, preview, tell
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.layout import labelled, scrolling_card
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one
from keeper.ui.widgets.progress import for_each


class _Writing(NamedTuple):
    # By file: the combatant's key, and the edit.
    edits: dict[Path, tuple[int, Callable[[Hero], Hero]]]
    # By key: those who need a file of their own.
    unfiled: dict[int, Hero]
    changes: list[str]
    lost: list[str]


def _written(hero: Hero, played: Combatant, points: int, why: str) -> Hero:
    hero = lineup.written_back(hero, played)
    return with_award(hero, points, why, date.today()) if points else hero


class Party:
    def __init__(
        self, play: PlayController, document: Document[Encounter], screen: PlayerScreen
    ) -> None:
        self._play, self._parent, self._session = play, play.dialog_parent, play.session
        self._document, self._screen = document, screen

    def actions(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "Wrap up", self.wrap_up
        yield "End scene", self.end_scene
        for rest, name in reversed(REST_NAMES.items()):
            yield name, partial(self.rest, rest)
        yield "Refresh from file", self.refresh
        yield "Write status back to heroes", self.write_back
        yield "Go on to the next encounter", self.go_on
        yield "Reset for another table", self.reset

    def end_scene(self) -> None:
        about = "For the heroes, Down and timed effects end and once-a-scene uses come back."
        order = ["The turn order is put away"] if self._document.value.round else []
        self._play.confirm("End scene", about, Action("end-scene"), *order)

    def rest(self, rest: Rest) -> None:
        self._play.confirm(REST_NAMES[rest], REST_SUMMARIES[rest], Action("rest", subject=rest))

    def _lost(self, names: list[str]) -> str:
        return (
            f" No file was found for {', '.join(names)}. Drag it here to link it again."
            if names
            else ""
        )

    def refresh(self) -> None:
        encounter, changes, lost = self._document.value, [], []
        originals = Sources(self._session).originals(encounter)
        for each in encounter.combatants:
            if found := originals.get(each.key):
                fresh = lineup.refreshed(each, found[1])
                lines = compare_characters(each.character, fresh.character).lines
                changes += [f"{each.name}: {line}" for line in lines]
                encounter = encounter.changing(each.key, lambda _, fresh=fresh: fresh)  # type: ignore[misc]
            elif each.source:
                lost.append(each.name)
        about = (
            "Each copy takes its file's numbers, and keeps its harm from this fight."
            + self._lost(lost)
        )
        title = "Refresh from file"
        preview(
            self._parent,
            title,
            about,
            changes,
            lambda: self._document.apply(title, lambda _: encounter),
            "Refresh",
        )

    def _filed(self, linked: Encounter, unfiled: dict[int, Hero]) -> Encounter:
        """Each has an id, so that its file is found again even after an Undo."""
        sources = Sources(self._session)
        for key, hero in unfiled.items():
            source = sources.source_of(
                self._session.documents.create(
                    hero, self._session.campaigns.folder_of(self._document.path)
                ).path
            )
            linked = linked.changing(
                key,
                partial(
                    Combatant.but,
                    character=hero,
                    source=source,
                    copies=(),
                    filed_status=hero.status,
                ),
            )
        return linked

    def reset(self) -> None:
        encounter = self._document.value
        changes = [f"{each.name} leaves" for each in encounter.heroes]
        changes += [
            "The villains are unharmed and hidden",
            "The turn order and the log are cleared",
        ]
        about = "Wrap up first if the heroes' files should have their harm."
        preview(
            self._parent,
            "Reset for another table",
            about,
            changes,
            lambda: self._document.apply("Reset", lineup.reset),
            "Reset",
        )

    def _writing(self, encounter: Encounter, points: int = 0) -> _Writing:
        plan = _Writing({}, {}, [], [])
        originals = Sources(self._session).originals(encounter)
        for each in encounter.heroes:
            (path, filed), played = originals.get(each.key, (None, None)), each.character
            assert isinstance(played, Hero)
            edit = partial(_written, played=each, points=points, why=encounter.name)
            if path in plan.edits or not (path or each.source):
                # A file takes one hero's harm, so a second copy of it needs a file of its own.
                own_id = "" if path else played.id
                plan.unfiled[each.key] = edit(played, played=each.but(filed_status=None)).but(
                    name=each.name, id=own_id or fresh_id()
                )
                plan.changes.append(f"{each.name}: saved as a new hero in the library")
            elif path and isinstance(filed, Hero):
                lines = [
                    *play_changes(filed, edit(filed)),
                    *([f"Awarded {counted(points, 'point')}"] if points else []),
                ]
                plan.changes.extend(
                    f"{marked_name(str(path), filed.name)}: {line}" for line in lines
                )
                plan.edits[path] = each.key, edit
            else:
                plan.lost.append(each.name)
        return plan

    def _write(self, text: str, encounter: Encounter, points: int = 0) -> None:
        """The encounter and the heroes' files change together, and one Undo takes both back."""
        document, plan = self._document, self._writing(encounter, points)
        edits = FileEdits(self._session, text)

        def write(path: Path) -> tuple[int, Hero]:
            edits.edit(path, plan.edits[path][1])
            filed = self._session.documents.peek(path)
            assert isinstance(filed, Hero)
            return plan.edits[path][0], filed

        def done(written: list[tuple[int, Hero]]) -> None:
            after = self._filed(encounter, plan.unfiled)
            for key, hero in written:
                after = after.changing(key, partial(lineup.in_step_with, filed=hero))
            edits.finish_in(document, lambda _: after, "The heroes' files are up to date.")

        for_each(self._parent, "Writing", list(plan.edits), write, done)

    def write_back(self) -> None:
        plan = self._writing(self._document.value)
        about = "Each hero's own file takes their harm, Shine and switches from here." + self._lost(
            plan.lost
        )
        preview(
            self._parent,
            "Write status back to heroes",
            about,
            plan.changes,
            partial(self._write, "Write status back", self._document.value),
            "Write",
        )

    def wrap_up(self) -> None:
        """End scene, write back and award points, with one preview."""
        ended = with_result(
            self._document.value, without_dice(self._play.scene, Action("end-scene"))
        )
        dialog, changes = Dialog(self._parent, "Wrap up", 520, 460), Text(wrap=True)
        points = Stepper("Points for each hero", 0, 999)

        def show() -> None:
            plan = self._writing(ended, points.value())
            changes.say(
                "\n".join(
                    filter(None, ("The scene ends", *plan.changes, self._lost(plan.lost).strip()))
                )
            )

        about = Text("Each hero's own file takes how they stand after it.", tone="muted", wrap=True)
        dialog.add(
            about,
            labelled(points),
            (scrolling_card(changes), 1),
        )
        dialog.add_buttons("Wrap up", lambda: self._write("Wrap up", ended, points.value()))
        points.valueChanged.connect(show)
        show()
        dialog.present(points)

    def go_on(self) -> None:
        session, player_screen, sources = (
            self._session,
            self._screen,
            Sources(self._session),
        )
        here = sources.relinked(self._document.value)
        if not here.heroes:
            session.navigator.say("There are no heroes here yet.")
            return

        def arrive(there: Document[Encounter]) -> None:
            if player_screen.is_on:
                player_screen.show(there, agreed=True)
            session.navigator.show(there)

        def carry(there: Encounter) -> Encounter:
            # Who is waiting there must not be on the TV before the GM has looked.
            there = lineup.with_others_hidden(there) if player_screen.is_on else there
            return lineup.carry_party(here, sources.relinked(there))

        def to_new(name: str) -> None:
            there = lineup.carry_party(here, Encounter(name=name, id=fresh_id()))
            arrive(
                session.documents.create(there, session.library.folder_beside(self._document.path))
            )

        def to(path: Path) -> None:
            try:
                there = session.documents.open(path)
            except KeeperError as error:
                tell(self._parent, "Can't open that", str(error))
                return
            there.apply("The party arrives", carry)
            arrive(there)

        new = partial(ask_name, self._parent, "New encounter", "Create", "", to_new)
        picks = [Pick("A new encounter", "", "The party goes with its harm", new)] + [
            Pick(each.title, "", each.detail, partial(to, Path(each.path)))
            for each in session.documents.summaries_of("encounter")
            if each.path != str(self._document.path)
        ]
        pick_one(self._parent, "Go on to", "Search encounters", "Go", picks)
