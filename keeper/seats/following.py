"""Who has a seat, and which scene each seat is in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play.holding import hero_of, shows_on_sheet
from keeper.core.identity import identity_of, same_character
from keeper.storage.scopes import Scopes


@dataclass(frozen=True)
class SeatedHero:
    """A hero who has a seat. The seat's id stays the same whatever becomes of them."""

    id: str
    hero: Hero
    file: Path | None
    # Their file is not one of the party's own, so it is found by its path alone.
    is_guest: bool = False

    def moved(self, old: Path, new: Path) -> "SeatedHero":
        """Return them with their file followed through the move of a file or a folder."""
        if self.file and self.file.is_relative_to(old):
            return replace(self, file=new / self.file.relative_to(old))
        return self


class Table(NamedTuple):
    """An encounter that may be on the phones, with its heroes' files by key."""

    encounter: Encounter
    files: dict[int, tuple[Path, Hero]]
    # The GM put it before the players. Any other counts only for the heroes whom it holds.
    is_presented: bool
    # The GM has begun to roll in it, and nothing has landed yet.
    is_rolling: bool = False
    # It is wrapped up, and the GM has gone on from it.
    is_left: bool = False

    def combatant_of(self, seated: SeatedHero) -> Combatant | None:
        """Return who a seat's hero is here: by their file, or by id if they have none here."""
        for key, (file, _) in self.files.items():
            if file == seated.file:
                return self.encounter.get(key)
        unfiled = [e for e in self.encounter.heroes if e.key not in self.files]
        alike = [each for each in unfiled if same_character(each.character, seated.hero)]
        return min(alike, key=lambda each: each.character.name != seated.hero.name, default=None)

    def holds(self, combatant: Combatant) -> bool:
        """Return whether this fight has a combatant's play state."""
        _, hero = self.files.get(combatant.key, (None, hero_of(combatant)))
        return shows_on_sheet(self.encounter, combatant, hero)


def table_of(seated: SeatedHero, tables: Sequence[Table]) -> tuple[int, Combatant] | None:
    """Return which of the tables, the latest first, a seat is at, and who its hero is there.

    It is the latest that was presented, one that holds them or is being rolled in, or one that has
    just ended. Return None for their own sheet. A hero with no file stays where they were last.
    """
    found = [(at, who) for at, each in enumerate(tables) if (who := each.combatant_of(seated))]
    latest = next((at for at, each in enumerate(tables) if each.is_presented), None)
    for at, combatant in found:
        table = tables[at]
        if table.encounter.wrapped_up:
            is_there = not table.is_left and (latest is None or at <= latest)
        else:
            is_there = at == latest or table.holds(combatant)
        if is_there or table.is_rolling:
            return at, combatant
    return found[0] if found and seated.file is None else None


def found_again(seated: SeatedHero, scopes: Scopes, scope: Path) -> SeatedHero:
    """Return a seat's hero as their file now has them, or with no file if it has left the party."""
    own = scopes.files_of(seated.hero, scope)
    file = seated.file
    is_in_place = file is not None and (seated.is_guest or file in own)
    if not is_in_place:
        file = own[0] if len(own) == 1 else None
    hero = scopes.hero_at(file, seated.hero) if file else None
    return replace(seated, hero=hero or seated.hero, file=file if hero else None)


def with_newcomers(
    seats: Sequence[SeatedHero],
    party: Iterable[tuple[Path | None, Hero]],
    scopes: Scopes,
    scope: Path,
) -> list[SeatedHero]:
    """Return the seats, with one more for each of the party who has none."""
    seats = list(seats)
    for file, hero in party:
        if any(file and each.file == file for each in seats):
            continue
        is_guest = file is not None and file not in scopes.files_of(hero, scope)
        alike = [each for each in seats if same_character(each.hero, hero)]
        # A file that was copied and given another name is somebody else.
        known = next((e for e in alike if e.hero.name == hero.name or not (file and e.file)), None)
        if known is None:
            taken = {each.id for each in seats}
            names = (identity_of(hero), f"{identity_of(hero)}-{identity_of(hero.but(id=''))}")
            if seat_id := next((each for each in names if each not in taken), None):
                seats.append(SeatedHero(seat_id, hero, file, is_guest))
        elif known.file is None:
            seats[seats.index(known)] = SeatedHero(known.id, hero, file, is_guest)
    return seats
