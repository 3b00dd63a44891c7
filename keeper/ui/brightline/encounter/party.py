"""What is done to the whole party, each with a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import REST_NAMES, Rest
from keeper.brightline.play import lineup
from keeper.brightline.play.actions import Action
from keeper.brightline.play.rest import REST_SUMMARIES
from keeper.brightline.text.changes import play_changes
from keeper.brightline.text.compare import compare_characters
from keeper.core.errors import KeeperError
from keeper.storage.copies import marked_name
from keeper.storage.library import fresh_id
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.encounter.sources import Sources
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.session.document import Document
from keeper.ui.widgets.dialog import ask_name, preview, tell
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one
from keeper.ui.widgets.progress import for_each


class Party:
    def __init__(
        self, play: PlayController, document: Document[Encounter], screen: PlayerScreen
    ) -> None:
        self._play, self._parent, self._session = play, play.dialog_parent, play.session
        self._document, self._screen = document, screen

    def actions(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "End scene", self.end_scene
        for rest, name in reversed(REST_NAMES.items()):
            yield name, partial(self.rest, rest)
        yield "Refresh from file", self.refresh
        yield "Write status back to heroes", self.write_back
        yield "Go on to the next encounter", self.go_on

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

    def _file(self, unfiled: dict[int, Hero]) -> None:
        """Each has an id, so that its file is found again even after an Undo."""
        linked, sources = self._document.value, Sources(self._session)
        for key, hero in unfiled.items():
            source = sources.source_of(self._session.documents.create(hero).path)
            linked = linked.changing(
                key, partial(Combatant.but, character=hero, source=source, copies=())
            )
        self._document.apply("Save the heroes", lambda _: linked)

    def write_back(self) -> None:
        writes: dict[Path, Hero] = {}
        unfiled: dict[int, Hero] = {}
        changes, lost = [], []
        originals = Sources(self._session).originals(self._document.value)
        for each in self._document.value.heroes:
            (path, filed), played = originals.get(each.key, (None, None)), each.character
            assert isinstance(played, Hero)
            if path in writes or not (path or each.source):
                # A file takes one hero's harm, so a second copy of it needs a file of its own.
                own_id = "" if path else played.id
                unfiled[each.key] = lineup.written_back(played, played).but(
                    name=each.name, id=own_id or fresh_id()
                )
                changes.append(f"{each.name}: saved as a new hero in the library")
            elif path and isinstance(filed, Hero):
                lines = play_changes(filed, lineup.written_back(filed, played))
                changes += [f"{marked_name(str(path), filed.name)}: {line}" for line in lines]
                writes[path] = played
            else:
                lost.append(each.name)

        def write(path: Path) -> None:
            edit = partial(lineup.written_back, played=writes[path])
            self._session.documents.edit(path, "Status from an encounter", edit)

        def act() -> None:
            self._file(unfiled)
            for_each(
                self._parent,
                "Writing",
                list(writes),
                write,
                lambda _: self._session.navigator.say("Written."),
            )

        about = "Each hero's own file takes their harm, Shine and switches from here." + self._lost(
            lost
        )
        preview(self._parent, "Write status back to heroes", about, changes, act, "Write")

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
