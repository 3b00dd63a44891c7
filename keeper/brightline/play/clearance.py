"""What the GM has let the player view show. No Undo, restored version or reload adds to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from keeper.brightline.board.clearance import BoardClearance
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.play.hiding import secret_keys
from keeper.core.identity import identity_of


def _is_of_party(combatant: Combatant) -> bool:
    return combatant.is_hero or bool(combatant.helper and not combatant.helper.for_villains)


def _named_in_public(encounter: Encounter) -> set[int]:
    return {key for each in encounter.log for key in each.names}


def _names_by_number(combatants: Iterable[Combatant]) -> dict[int, str]:
    """Return their names by key, with "Thug 9" before "Thug 10"."""
    return {e.key: e.name for e in sorted(combatants, key=lambda e: (len(e.name), e.name))}


def _identity(combatant: Combatant) -> str:
    """Return what tells a combatant's character from any other, whatever their key."""
    return identity_of(combatant.character)


@dataclass(frozen=True)
class Clearance:
    """Whom the GM has let the players see. Nobody else is shown, however the encounter changes."""

    # Each cleared combatant's identity, by key, since a key can come to mean someone else.
    cleared: Mapping[int, str]
    # Heroes and their helpers are cleared as they arrive, unless they have ever been hidden.
    hidden_heroes: frozenset[str] = frozenset()
    board: BoardClearance = field(default_factory=BoardClearance)
    # On a board, the GM's name for each who has been in sight, by key and in the order of meeting.
    met: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, encounter: Encounter) -> "Clearance":
        """Clear everyone who isn't hidden now, and those who have left but are in the log."""
        gone = {key: "" for each in encounter.log for key in each.names}
        return cls(gone | {e.key: _identity(e) for e in encounter.combatants}).afresh(encounter)

    def afresh(self, encounter: Encounter) -> "Clearance":
        """Return the clearance for a view that is just opening, with the board as the file has it.

        The players have met only those who are in sight, or in the log.
        """
        met = {}
        if encounter.board:
            strangers = secret_keys(encounter) - _named_in_public(encounter)
            met = _names_by_number(e for e in encounter.combatants if e.key not in strangers)
        return replace(self, board=BoardClearance.of(encounter), met=met).following(encounter)

    def following(self, encounter: Encounter, before: Encounter | None = None) -> "Clearance":
        """Return the clearance brought up to date with the encounter.

        Pass `before` only if the GM has just made the encounter from that one by hand. Nothing else
        lifts fog, or brings into sight someone whom the players haven't met.
        """
        now = self._following_combatants(encounter)
        if not (encounter.board or self.board.board):
            return now
        now = replace(now, board=self.board.following(encounter, before))
        if self.board.board is None:
            # Until there was a board, everyone who is cleared was in sight.
            shown = (each for each in encounter.combatants if each.key in now.cleared)
            now = replace(now, met=_names_by_number(shown))
        in_sight = now._in_sight(encounter)
        if before is None:
            strangers = {e.key for e in in_sight if e.key not in now.met and not _is_of_party(e)}
            cleared = {key: who for key, who in now.cleared.items() if key not in strangers}
            now = replace(now, cleared=cleared)
            in_sight = now._in_sight(encounter) if strangers else in_sight
        return now._meeting(encounter, in_sight, forgets=now.board.covers_some_of(self.board))

    def applied_to(self, encounter: Encounter) -> Encounter:
        """Return the encounter with anyone who isn't cleared hidden, and only the cleared squares.

        The clearance must be up to date with it.
        """
        combatants = [
            each if each.hidden or each.key in self.cleared else each.but(hidden=True)
            for each in encounter.combatants
        ]
        return encounter.but(combatants=combatants, fog=self.board.fog)

    def known_keys(self, encounter: Encounter) -> set[int]:
        """Return the keys of those whom the players may read about in the log."""
        strangers = {e.key for e in encounter.combatants if e.key not in self.met}
        return self.cleared.keys() - (strangers if encounter.board else set())

    def allowed_of(self, encounter: Encounter) -> Encounter:
        """Return the encounter with all that is kept back hidden, covered or out of the log.

        Whatever is made for the players starts from this, and then goes through `seen_by`.
        """
        now = self.following(encounter)
        known = now.known_keys(encounter)
        log = [e if known.issuperset(e.names) else e.but(public="") for e in encounter.log]
        return now.applied_to(encounter).but(log=log)

    def _in_sight(self, encounter: Encounter) -> list[Combatant]:
        secret = secret_keys(self.applied_to(encounter))
        return [each for each in encounter.combatants if each.key not in secret]

    def _meeting(
        self, encounter: Encounter, in_sight: list[Combatant], *, forgets: bool
    ) -> "Clearance":
        """Return the clearance once the players have met those in sight.

        With `forgets`, as when a move is undone, anyone only glimpsed gives up their number.
        """
        here = {each.key: each.name for each in encounter.combatants}
        kept = self.cleared.keys() | (self.met.keys() - here.keys())
        if forgets:
            kept &= _named_in_public(encounter).union(each.key for each in in_sight)
        met = {key: here.get(key, name) for key, name in self.met.items() if key in kept}
        return replace(self, met=met | _names_by_number(in_sight) if encounter.board else {})

    def _following_combatants(self, encounter: Encounter) -> "Clearance":
        """Return the clearance with `cleared` brought up to date.

        New heroes are cleared, as are the helpers of anyone cleared. Anyone who is hidden, or whose
        key now means someone else, stops being cleared.
        """
        hidden = self.hidden_heroes | {
            _identity(e) for e in encounter.combatants if e.hidden and (e.is_hero or e.helper)
        }
        cleared = {e.key: _identity(e) for e in encounter.heroes if _identity(e) not in hidden}
        callers = cleared.keys() | self.cleared.keys()
        cleared |= {
            e.key: _identity(e)
            for e in encounter.combatants
            if e.helper and e.helper.by in callers and _identity(e) not in hidden
        }
        cleared = {**self.cleared, **cleared}
        for each in encounter.combatants:
            if each.hidden or cleared.get(each.key) != _identity(each):
                cleared.pop(each.key, None)
        return replace(self, cleared=cleared, hidden_heroes=hidden)

    def revealing(self, encounter: Encounter, keys: Iterable[int]) -> "Clearance":
        """Return the clearance with the combatants who have those keys cleared too."""
        cleared = {**self.cleared, **{key: _identity(encounter.get(key)) for key in keys}}
        return replace(self, cleared=cleared).following(encounter, encounter)

    def revealing_board(self, encounter: Encounter) -> "Clearance":
        """Return the clearance with all that the encounter's fog has left cleared too."""
        return replace(self, board=BoardClearance.of(encounter)).following(encounter, encounter)

    def after_reset(self, encounter: Encounter) -> "Clearance":
        """Return the clearance with a board that is on show cleared as the GM prepared it.

        Reset may lift nothing that the file hadn't lifted, and yet more than an Undo has left.
        """
        now = self.following(encounter)
        return now if now.board.is_new else now.revealing_board(encounter)

    def withheld(self, encounter: Encounter) -> list[Combatant]:
        """Return those who aren't marked as hidden, but aren't cleared or are on a kept square."""
        shown = set(self.cleared)
        if self.board.withholds(encounter):
            shown -= secret_keys(self.applied_to(encounter)) - secret_keys(encounter)
        return [e for e in encounter.combatants if not e.hidden and e.key not in shown]
