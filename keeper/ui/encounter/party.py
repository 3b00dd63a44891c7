"""What is done to the whole party, each with a preview."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline import fight, lineup
from keeper.brightline.compare import compare_characters
from keeper.brightline.encounter import Combatant, Encounter
from keeper.brightline.hero import Hero
from keeper.brightline.play_changes import play_changes
from keeper.brightline.rest import REST_SUMMARIES, take_rest
from keeper.brightline.traits import REST_NAMES, Rest
from keeper.core.errors import KeeperError
from keeper.storage.library import fresh_id, marked_name
from keeper.ui.common.dialog import ask_name, preview, tell
from keeper.ui.common.document import Document
from keeper.ui.common.pick import Pick
from keeper.ui.common.pick_list import pick_one
from keeper.ui.common.progress import for_each
from keeper.ui.encounter.sources import original_of, source_of

if TYPE_CHECKING:
    from keeper.ui.encounter.page import EncounterPage


class Party:
    def __init__(self, page: EncounterPage) -> None:
        self._page, self._desk, self._document = page, page.desk, page.document

    def actions(self) -> Iterator[tuple[str, Callable[[], object]]]:
        yield "End scene", self.end_scene
        for rest, name in reversed(REST_NAMES.items()):
            yield name, partial(self.rest, rest)
        yield "Refresh from file", self.refresh
        yield "Write status back to heroes", self.write_back
        yield "Go on to the next encounter", self.go_on

    def _confirm(
        self, title: str, about: str, edit: Callable[[Encounter], Encounter], *also: str
    ) -> None:
        before = self._document.value
        changes = [
            f"{was.name}: {line}"
            for was, now in zip(before.heroes, edit(before).heroes, strict=True)
            if isinstance(was.character, Hero) and isinstance(now.character, Hero)
            for line in play_changes(was.character, now.character)
        ]
        preview(
            self._page, title, about, [*changes, *also], lambda: self._document.apply(title, edit)
        )

    def end_scene(self) -> None:
        about = "For the heroes, Down and timed effects end and once-a-scene uses come back."
        order = ["The turn order is put away"] * bool(self._document.value.round)
        self._confirm("End scene", about, fight.end_scene, *order)

    def rest(self, rest: Rest) -> None:
        def edit(encounter: Encounter) -> Encounter:
            return lineup.for_party(encounter, partial(take_rest, rest=rest)).logging(
                REST_NAMES[rest]
            )

        self._confirm(REST_NAMES[rest], REST_SUMMARIES[rest], edit)

    def _lost(self, names: list[str]) -> str:
        return f" No file was found for {', '.join(names)}." if names else ""

    def refresh(self) -> None:
        encounter, changes, lost = self._document.value, [], []
        for each in encounter.combatants:
            if found := original_of(self._desk, each):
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
            self._page,
            title,
            about,
            changes,
            lambda: self._document.apply(title, lambda _: encounter),
            "Refresh",
        )

    def _file(self, combatants: Sequence[Combatant]) -> None:
        """Each keeps its id, so that its file is found again even after an Undo."""
        linked = self._document.value
        for each in combatants:
            hero = each.character.but(name=each.name, id=each.character.id or fresh_id())
            source = source_of(self._desk, self._desk.create(hero).path)
            linked = linked.changing(
                each.key, partial(Combatant.but, character=hero, source=source)
            )
        self._document.apply("Save the heroes", lambda _: linked)

    def write_back(self) -> None:
        writes: dict[Path, Hero] = {}
        unfiled: list[Combatant] = []
        changes, lost = [], []
        for each in self._document.value.heroes:
            found, played = original_of(self._desk, each), each.character
            if not (found or each.source):
                changes.append(f"{each.name}: saved as a new hero in the library")
                unfiled.append(each)
            elif not (found and isinstance(found[1], Hero) and isinstance(played, Hero)):
                lost.append(each.name)
            elif found[0] not in writes:
                lines = play_changes(found[1], lineup.with_play_state(found[1], played))
                changes += [f"{marked_name(found[0], found[1].name)}: {line}" for line in lines]
                writes[found[0]] = played

        def write(path: Path) -> None:
            edit = partial(lineup.with_play_state, played=writes[path])
            self._desk.edit(path, "Status from an encounter", edit)

        def act() -> None:
            self._file(unfiled)
            for_each(
                self._page, "Writing", list(writes), write, lambda _: self._desk.say("Written.")
            )

        about = "Each hero's own file takes their harm, Shine and switches from here." + self._lost(
            lost
        )
        preview(self._page, "Write status back to heroes", about, changes, act, "Write")

    def go_on(self) -> None:
        here, desk, projection = self._document.value, self._desk, self._page.projection
        if not here.heroes:
            desk.say("There are no heroes here yet.")
            return

        def arrive(there: Document[Encounter]) -> None:
            if projection.is_on:
                projection.show(there)
            desk.open_wanted.emit(there)

        def carry(there: Encounter) -> Encounter:
            # Who is waiting there must not be on the TV before the GM has looked.
            there = lineup.with_others_hidden(there) if projection.is_on else there
            return lineup.carry_party(here, there)

        def to_new(name: str) -> None:
            there = lineup.carry_party(here, Encounter(name=name, id=fresh_id()))
            arrive(desk.create(there, desk.folder_beside(self._document.path)))

        def to(path: Path) -> None:
            try:
                there = desk.open(path)
            except KeeperError as error:
                tell(self._page, "Can't open that", str(error))
                return
            there.apply("The party arrives", carry)
            arrive(there)

        new = partial(ask_name, self._page, "New encounter", "Create", "", to_new)
        picks = [Pick("A new encounter", "", "The party goes with its harm", new)] + [
            Pick(each.title, "", each.detail, partial(to, Path(each.path)))
            for each in desk.summaries_of("Encounter")
            if each.path != str(self._document.path)
        ]
        pick_one(self._page, "Go on to", "Search encounters", "Go", picks)
