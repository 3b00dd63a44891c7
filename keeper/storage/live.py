"""Heroes and encounters as they now stand, which for each depends on the other's file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from keeper.brightline.board.upkeep import kept_true, with_everyone_placed
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play import held_sheet, holding, lineup
from keeper.core.identity import same_character
from keeper.core.merging import merged
from keeper.kinds import K, SavedFile
from keeper.storage.error_log import logging_failure
from keeper.storage.library import fresh_id
from keeper.storage.live_party import with_live_party
from keeper.storage.scopes import Scopes

ENCOUNTER = "brightline-encounter"


class Fight(NamedTuple):
    """An encounter that holds a hero's play state, and who they are in it."""

    path: Path
    name: str
    combatant: Combatant


def _latest(fights: list[Fight]) -> list[Fight]:
    """Return those that no other of the fights has gone on from."""
    earlier = {outcome for each in fights for outcome in each.combatant.carried_on}
    return [each for each in fights if each.combatant.outcome not in earlier]


class LiveFiles:
    """Joins heroes' files with the encounters that hold their play state."""

    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes

    def _fights_with(self, file: Path, hero: Hero, besides: Path | None = None) -> list[Fight]:
        """Return each fight in a hero's scope that holds them, except the one at `besides`."""
        fights = []
        for listed in self.scopes.listing(ENCOUNTER, self.scopes.scope_of(file) or file):
            if listed.path != besides:
                with logging_failure("Looking for a hero's fight"):
                    fights += self._held_in(listed.path, file, hero)
        return fights

    def _held_in(self, path: Path, file: Path, hero: Hero) -> list[Fight]:
        """Return a `Fight` for each place in which the encounter at `path` holds this hero."""
        encounter = self.scopes.read(path)
        if not isinstance(encounter, Encounter):
            return []
        alike = [each for each in encounter.heroes if same_character(each.character, hero)]
        files = self.scopes.hero_files(path, encounter, alike)
        own = {key for key, (found, _) in files.items() if found == file}
        held = (e for e in alike if e.key in own and holding.shows_on_sheet(encounter, e, hero))
        return [Fight(path, encounter.name, each) for each in held]

    def fights_holding(self, path: Path, kept: SavedFile) -> list[Fight]:
        """Return the fights that hold a hero. There are two only if one was copied or synced."""
        return _latest(self._fights_with(path, kept)) if isinstance(kept, Hero) else []

    def fight_holding(self, path: Path, kept: SavedFile) -> Fight | None:
        """Return the fight that a hero's sheet shows. If two hold them, it shows neither."""
        fights = self.fights_holding(path, kept)
        return fights[0] if len(fights) == 1 else None

    def later_fight(self, path: Path, stored: SavedFile) -> Fight | None:
        """Return another fight that now holds a hero who has fought in the encounter at `path`."""
        if not (isinstance(stored, Encounter) and stored.fight):
            return None
        for file, hero in self.scopes.hero_files(path, stored).values():
            fights = self.fights_holding(file, hero)
            if fights and all(each.path != path for each in fights):
                return fights[0]
        return None

    def fight_taking(self, path: Path, stored: SavedFile, edited: SavedFile) -> Fight | None:
        """Return the fight that takes the play state from an edit of a hero's sheet.

        An Update can bring that fight's own outcome from another copy. Then the file takes it all.
        """
        fight = self.fight_holding(path, stored)
        if fight and isinstance(edited, Hero) and holding.is_present_fight(fight.combatant, edited):
            return fight
        return None

    def _holder(self, own: Fight, file: Path, hero: Hero) -> Combatant | None:
        """Return the combatant whose play state an encounter shows for one of its heroes.

        That is the one in its `own` fight if that is the latest to hold them, or else the one in
        the only other fight that does, or else None.
        """
        others = self._fights_with(file, hero, besides=own.path)
        if holding.holds(own.combatant, hero) and own in _latest([own, *others]):
            return own.combatant
        others = _latest(others)
        return others[0].combatant if len(others) == 1 else None

    def _with_live_heroes(self, path: Path, encounter: Encounter) -> Encounter:
        """Return an encounter with each hero brought up to date from their file and fight."""
        files = self.scopes.hero_files(path, encounter)
        changed = {}
        for each in encounter.heroes:
            if each.key in files:
                file, hero = files[each.key]
                holder = self._holder(Fight(path, encounter.name, each), file, hero)
                if (fresh := holding.in_step_with(each, hero, holder)) is not each:
                    changed[each.key] = fresh
        if not changed:
            return encounter
        return encounter.but(combatants=[changed.get(e.key, e) for e in encounter.combatants])

    def shown(self, path: Path, stored: K) -> K:
        """Return what a file holds as it now stands. Only heroes and encounters can differ."""
        if isinstance(stored, Encounter):
            live = self._with_live_heroes(path, with_live_party(self.scopes, path, stored))
            return cast(K, with_everyone_placed(live))
        if isinstance(stored, Hero) and (fight := self.fight_holding(path, stored)):
            return cast(K, held_sheet.on_their_sheet(stored, fight.combatant))
        return stored

    def stored_after(self, path: Path, stored: K, shown: K, edited: K) -> K:
        """Return what a file holds after an edit of what it showed.

        `stored` is what the file held, `shown` what the user saw, and `edited` what they made of
        it. A hero whom a fight holds keeps the stored play state, because the fight takes that.
        """
        if isinstance(stored, Encounter):
            assert isinstance(shown, Encounter) and isinstance(edited, Encounter)
            noted = kept_true(shown, lineup.noting_removals(shown, edited))
            played = holding.started_if_played(shown, noted, fresh_id)
            return cast(K, holding.with_earlier_state(played, stored))
        if isinstance(stored, Hero) and self.fight_taking(path, stored, edited):
            assert isinstance(shown, Hero) and isinstance(edited, Hero)
            return cast(K, held_sheet.without_play(edited, shown, stored))
        return edited

    def edits_after_wrap_up(
        self, path: Path, before: Encounter, after: Encounter
    ) -> dict[Path, Callable[[Hero], Hero]]:
        """Return what each hero's file takes from an edit of an ended scene, which holds nobody."""
        played = holding.played_after_wrap_up(before, after)
        files = self.scopes.hero_files(path, after) if played else {}
        return {
            files[e.key][0]: partial(holding.with_play_between, before=before.get(e.key), after=e)
            for e in played
            if e.key in files
        }


def with_sheet_edit(encounter: Encounter, key: int, before: Hero, after: Hero) -> Encounter:
    """Return an encounter with what an edit of a held hero's sheet did to their play state.

    `key` is the hero's combatant, and `before` and `after` are the sheet on each side of the edit.
    """
    return encounter.changing(key, lambda each: held_sheet.changed_on_sheet(each, before, after))


def with_change(current: K, before: K, after: K) -> K:
    """Return a file with the change from `before` to `after`. Whatever it has had since stays."""
    if isinstance(current, Hero):
        assert isinstance(before, Hero) and isinstance(after, Hero)
        return cast(K, holding.with_change(current, before, after))
    return cast(K, merged(before, after, current))
