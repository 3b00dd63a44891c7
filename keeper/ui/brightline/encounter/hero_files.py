"""Which file each of an encounter's heroes is, and asking when there is none or more than one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play import holding, lineup
from keeper.core.errors import KeeperError
from keeper.core.identity import identity_of, same_character
from keeper.core.words import listed
from keeper.storage.library import add_to, fresh_id, home_folder
from keeper.storage.sendings import as_received
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import pick_one

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def joined_by_file(session: Session, encounter: Encounter, at: Path, file: Path) -> Encounter:
    """Return the encounter, whose own file is `at`, with the hero of `file` added and linked."""
    hero = session.documents.stored(file)
    assert isinstance(hero, Hero)
    encounter = lineup.join(encounter, hero, from_file=True)
    reference = session.documents.scopes.reference_to(file, hero, at)
    return encounter.replacing(encounter.combatants[-1].but(file=reference))


class HeroFiles:
    """Finds, links and creates the files of an encounter's heroes."""

    def __init__(self, session: Session, document: Document[Encounter]) -> None:
        self._session = session
        self._document = document
        self._scopes = session.documents.scopes

    @property
    def scope(self) -> Path:
        """The folder in which the heroes' files are looked for: the campaign, or the library."""
        return self._scopes.scope_for(self._document.path)

    @property
    def where(self) -> str:
        """What the encounter's campaign is called, or else the library."""
        return self._scopes.name_of(self.scope)

    def found(self, encounter: Encounter | None = None) -> dict[int, tuple[Path, Hero]]:
        """Return each hero's file and what it holds, by key, leaving out those with none known.

        It looks at the open encounter unless another is given.
        """
        return self._scopes.hero_files(self._document.path, encounter or self._document.value)

    def _candidates(self, hero: Combatant) -> list[Path]:
        """Return the files that could be this hero's, and are no other combatant's."""
        files = self._scopes.files_of(hero.character, self.scope)
        taken = {path for path, _ in self.found().values()} if files else set()
        return [each for each in files if each not in taken]

    def in_doubt(self) -> list[Combatant]:
        """Return the heroes whose file has gone, or could be one of several.

        There are none until the library has been read.
        """
        if not self._session.library.has_settled:
            return []
        found = self.found()
        others = (each for each in self._document.value.heroes if each.key not in found)
        return [each for each in others if each.from_file or self._candidates(each)]

    def never_saved(self) -> list[Combatant]:
        """Return the heroes who have never had a file, such as archetypes that were added here."""
        known = self.found().keys() | {each.key for each in self.in_doubt()}
        return [each for each in self._document.value.heroes if each.key not in known]

    def doubt_text(self) -> str:
        """Return sentences that name the heroes whose file is missing or uncertain, or ""."""
        doubts = [(each.name, len(self._candidates(each))) for each in self.in_doubt()]
        gone = listed(name for name, count in doubts if not count)
        unsure = listed(name for name, count in doubts if count)
        sentences = []
        if gone:
            sentences.append(f"There is no file for {gone} in {self.where}.")
        if unsure:
            sentences.append(f"Keeper can't tell which file in {self.where} is {unsure}.")
        return " ".join(sentences)

    def elsewhere_text(self) -> str:
        """Return which heroes have come from another fight or gone on to one, or nothing."""
        encounter = self._document.value
        if encounter.round and self._document.stored.holds_heroes and not encounter.holds_heroes:
            return "The party has gone on from this fight. Playing on here brings them back to it."
        away = [e for e in encounter.heroes if e.carried_on and not e.outcome]
        found = self.found() if away else {}
        live = self._session.documents.live
        by_fight: dict[str, list[str]] = {}
        for each in away:
            if each.key in found and (fight := live.fight_holding(*found[each.key])):
                by_fight.setdefault(fight.name, []).append(each.name)
        if encounter.wrapped_up:
            return " ".join(
                f"{listed(names)} went on to “{fight}”. The harm shown here is from that fight."
                for fight, names in by_fight.items()
            )
        return " ".join(
            f"“{fight}” hasn't been wrapped up, so its harm comes here with {listed(names)}."
            for fight, names in by_fight.items()
        )

    def linked(self, encounter: Encounter, key: int, file: Path) -> Encounter:
        """Return the encounter with that file as the one that a hero stands for."""
        hero = self._session.documents.stored(file)
        assert isinstance(hero, Hero)
        reference = self._scopes.reference_to(file, hero, self._document.path)
        combatant = encounter.get(key)
        character = combatant.character.but(id=hero.id)
        if not same_character(character, hero):
            character = character.but(name=hero.name)
        return encounter.replacing(
            combatant.but(character=character, file=reference, from_file=True)
        )

    def add_file(self, hero: Hero) -> Path:
        """Save a hero as a new file in the campaign, or else among the heroes. Return its path."""
        library = self._session.library
        folder = self._scopes.campaign_of(self._document.path) or home_folder(library.root, hero)
        if folder.is_relative_to(library.root):
            library.prepare()
        path = add_to(folder, hero)
        self._session.documents.note_new_file(path, hero)
        return path

    def copy_in(self, hero: Hero) -> Path:
        """Save a copy of a hero from elsewhere here, say so, and return the new file's path."""
        path = self.add_file(as_received(hero))
        self._session.navigator.say(f"Keeper copied {hero.name} into {self.where}.")
        return path

    def save_as_new(self, combatant: Combatant) -> None:
        """Save a hero to a new file, as they stood before the fight, and link the combatant to it.

        The fight still holds what has happened to them since.
        """
        hero = holding.hero_of(holding.as_before_the_fight(combatant))
        is_taken = bool(self._scopes.files_of(hero, self.scope))
        own_id = fresh_id() if is_taken else identity_of(hero)
        path = self.add_file(hero.but(name=combatant.name, id=own_id))

        def link(encounter: Encounter) -> Encounter:
            """Return the encounter with the combatant linked to their new file."""
            character = encounter.get(combatant.key).character.but(name=combatant.name)
            named = encounter.replacing(encounter.get(combatant.key).but(character=character))
            return self.linked(named, combatant.key, path)

        self._document.apply_to_file(f"Save {combatant.name}", link)

    def _choices(self, hero: Combatant) -> Iterator[Pick]:
        """Yield the answers to which file a hero is: each likely file, a new one, or Not now."""
        library = self._session.library.root
        files = self._candidates(hero)
        if self.scope != library:
            files += self._scopes.files_of(hero.character, library)
        for file in files:
            link = partial(self.linked, key=hero.key, file=file)
            place = self._scopes.name_of(self._scopes.scope_for(file))
            choose = partial(self._document.apply_to_file, f"Choose {hero.name}'s file", link)
            yield Pick(
                file.name, "This file", f"In {place}, in the folder {file.parent.name}", choose
            )
        save = partial(self.save_as_new, hero)
        yield Pick("Save as a new hero", "", f"In {self.where}, from what this encounter has", save)
        yield Pick("Not now", "", "They stay in the encounter, and no file changes", lambda: None)

    def ask(self, parent: QWidget, heroes: Sequence[Combatant], then: Callable[[], object]) -> None:
        """Ask which file each of those heroes is, one after another, and then call `then`."""
        if not heroes:
            then()
            return

        def answer(choose: Callable[[], object]) -> None:
            """Carry out the user's choice, and ask about the next hero."""
            try:
                choose()
            except KeeperError as error:
                self._session.navigator.say(str(error))
            self.ask(parent, heroes[1:], then)

        picks = [e._replace(value=partial(answer, e.value)) for e in self._choices(heroes[0])]
        pick_one(parent, f"Which file is {heroes[0].name}?", "Search", "Choose", picks)
