"""An encounter as it is saved. Its villains are its own, and its heroes stand for their files."""

from collections.abc import Callable
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from keeper.brightline.model.board import Board, Fog, Square
from keeper.brightline.model.effects import HarmType
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.play_state import PlayState
from keeper.brightline.model.status import Helper, Status
from keeper.brightline.model.traits import ConditionId, Key, enhanceable
from keeper.brightline.model.villain import Villain
from keeper.core.brief import Block, escaped, linked_keys, parse
from keeper.core.caching import cached_by_identity
from keeper.core.errors import FieldError, KeeperError
from keeper.core.ids import AS_ID, one_of
from keeper.core.record import (
    LONGEST_NAME,
    LONGEST_REMARK,
    Label,
    Name,
    Notes,
    Record,
    Remark,
    at_most,
)
from keeper.core.words import counted

MOST_COMBATANTS = 200
MOST_LOGGED = 3_000
MOST_CARRIED = 50
MOST_HAZARDS = 100
FURTHEST_GONE = 99_999
LONGEST_LOG_TEXT = 20_000

Side = Literal["heroes", "villains"]
# What a public line of the log tells of. "out" is leaving the fight by any condition but Down.
LogKind = Literal["deed", "critical", "down", "out"]


class Combatant(Record):
    # It never changes, so that the turn and the log survive reordering.
    key: Key
    name: Name
    character: Annotated[Hero | Villain, Field(discriminator="kind")]
    # A villain's status. A hero's is kept in `character`.
    harm: Status | None = None
    initiative: Annotated[StrictInt, Field(ge=-(10**6), le=10**6)] | None = None
    hidden: StrictBool = False
    # What `hidden` was as the GM prepared it, once play has changed that.
    prepared_hidden: StrictBool | None = None
    helper: Helper | None = None
    # A Mook who has been split from the squad of those like it.
    apart: StrictBool = False
    # Like Mooks are one squad only if they have the same number here.
    squad: Key = 0
    # The side that the GM has put them on, if it isn't their own.
    side: Side | None = None
    # They fight for the other side for as long as they are Compelled or Controlled.
    turned: StrictBool = False
    # Their dice are rolled at the table, and Keeper asks for them.
    real_dice: StrictBool = False
    # Where their token stands. With none, they are treated as on a table with no board.
    square: Square | None = None
    # What `square` was as the GM prepared it, once play has changed that.
    prepared_square: Square | None = None
    # The GM has taken their token off the board, so it isn't put back by itself.
    off_board: StrictBool = False
    # How many squares their token has gone since their latest turn began.
    gone: Annotated[StrictInt, Field(ge=0, le=FURTHEST_GONE)] = 0
    # The rest are a hero's. This one says that they have a file, which is missed if it goes.
    from_file: StrictBool = False
    # They joined by themselves as one of the party, and so leave when they leave the campaign.
    with_party: StrictBool = False
    # Which file is theirs, if the user had to say. It is relative to the encounter, or in full.
    file: Annotated[str, Field(max_length=4_000)] = ""
    # While this is set, the fight holds their play state. Their file records it at Wrap up.
    outcome: Label = ""
    # The outcomes of other fights that this one has gone on from, and that end with it.
    carried_on: Annotated[tuple[Label, ...], at_most(MOST_CARRIED)] = ()
    # How they stood in their file, to tell what the fight has changed from what the file has.
    filed: PlayState | None = None

    @property
    def is_hero(self) -> bool:
        # This is asked thousands of times in an action, and `isinstance` is slow for a record.
        return type(self.character) is Hero

    @property
    def status(self) -> Status:
        """A hero's own status, or a villain's `harm`, which starts unhurt and with no Shine."""
        if isinstance(self.character, Hero):
            return self.character.status
        return self.harm or Status(shine=0)

    def with_status(self, status: Status) -> "Combatant":
        """Return the combatant with that status: in `character` if a hero, or else in `harm`."""
        if status == self.status:
            return self
        if isinstance(self.character, Hero):
            return self.but(character=self.character.but(status=status))
        return self.but(harm=status)

    def with_character(self, character: Hero | Villain) -> "Combatant":
        """Return the combatant with an edited character. If that was renamed, so are they."""
        if character == self.character:
            return self
        name = self.name.replace(self.character.name, character.name, 1)
        return self.but(character=character, name=name if len(name) <= LONGEST_NAME else self.name)


class Hazard(Record):
    name: Name
    # The trait to roll. With none, the condition is given without a roll.
    check: Annotated[str, one_of("ability, defence or skill", enhanceable)] | None = None
    difficulty: Annotated[StrictInt, Field(ge=0, le=99)] = 15
    condition: ConditionId | None = None
    # Whoever it catches takes a hit of this kind, at `rank`.
    harm: Annotated[HarmType, AS_ID] | None = None
    rank: Annotated[StrictInt, Field(ge=0, le=99)] = 0
    note: Remark = ""


class Clock(Record):
    name: Name
    # It runs out as this round ends.
    rounds: Annotated[StrictInt, Field(ge=1, le=999)] = 5

    def left_in(self, round_: int) -> int:
        """Return how many rounds it has left, counting that one."""
        return max(0, self.rounds - max(0, round_ - 1))

    def text_in(self, round_: int) -> str:
        """Describe the clock as it stands in a round, such as "Bomb: 2 rounds left"."""
        left = self.left_in(round_)
        if left <= 0:
            return f"{self.name}: time is up"
        return f"{self.name}: {counted(left, 'round')} left"


class Outcome(Record):
    who: Key
    # It follows their name, as "is Dinged" does.
    text: Remark = ""


class OwnRoll(Record):
    """A roll as its player may know it. It names nobody, as the players' names can change."""

    who: Key
    title: Remark = ""
    targets: Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS)] = ()
    # It is 0 for an attack with no roll to hit.
    face: Annotated[StrictInt, Field(ge=0, le=20)] = 0
    total: Label = ""
    working: Remark = ""
    verdict: Remark = ""
    good: StrictBool | None = None
    outcomes: Annotated[tuple[Outcome, ...], at_most(MOST_COMBATANTS)] = ()
    note: Remark = ""
    secret: StrictBool = False

    @property
    def last_key(self) -> int:
        """The highest key that it has."""
        return max([self.who, *self.targets, *(each.who for each in self.outcomes)])


class Logged(Record):
    round: Key = 0
    text: Annotated[str, Field(max_length=LONGEST_LOG_TEXT)] = ""
    # What the players may be told, and who it names.
    public: Remark = ""
    names: Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS)] = ()
    # Release 2's lines have none. They aren't sentences, so the player view leaves them out.
    kind: LogKind | None = None
    # For a roll by a hero or their helper, what their own phone is told.
    own: OwnRoll | None = None


def text_of_log(entries: tuple[Logged, ...]) -> str:
    """Return entries of the log as plain text, with each one's later lines indented."""
    return "\n".join(each.text.replace("\n", "\n    ") for each in entries)


@cached_by_identity
def _last_key_in(log: tuple[Logged, ...]) -> int:
    """Return the highest key that a log has, or 0."""
    named = chain.from_iterable({each.names for each in log})
    rolls = [each.own for each in log if each.own]
    rolled = {each.last_key if each.targets or each.outcomes else each.who for each in rolls}
    return max([*named, *rolled], default=0)


class Encounter(Record):
    kind: Literal["brightline-encounter"] = "brightline-encounter"
    name: Name
    id: Label = ""
    # Formatted text, as `core/brief.py` reads it.
    brief: Notes = ""
    # Plain text, from before there were briefs. It reads as the brief's end, until that is edited.
    notes: Notes = ""
    private_notes: Notes = ""
    hazards: Annotated[tuple[Hazard, ...], at_most(MOST_HAZARDS)] = ()
    clocks: Annotated[tuple[Clock, ...], at_most(20)] = ()
    board: Board | None = None
    # With none, the players see the whole board.
    fog: Fog | None = None
    # 0 until Initiative is rolled.
    round: Key = 0
    turn: Key | None = None
    # Whose turns have begun in this round. If it doesn't say: the present one, and those above it.
    begun: Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS)] = ()
    # Those of them who have put the rest of their turn off.
    delayed: Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS)] = ()
    # The heroes and helpers who have taken a standard action since their latest turn began.
    acted: Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS)] = ()
    # Those who have no turn in round 1, because of an ambush.
    surprised: Annotated[tuple[Key, ...], at_most(MOST_COMBATANTS)] = ()
    # While this is on, the player view is told of no roll.
    gm_only: StrictBool = False
    # The id of the latest fight here. Wrap up's award takes its own id from this.
    fight: Label = ""
    wrapped_up: StrictBool = False
    # The ids of the heroes whom the GM has removed, who don't come back with the party.
    left_out: Annotated[tuple[Label, ...], at_most(MOST_COMBATANTS)] = ()
    # In turn order.
    combatants: Annotated[tuple[Combatant, ...], at_most(MOST_COMBATANTS)] = ()
    log: Annotated[tuple[Logged, ...], at_most(MOST_LOGGED)] = ()

    @model_validator(mode="after")
    def _keys_differ(self) -> Self:
        """Raise if two combatants have the same key, or the turn is nobody's."""
        keys = {each.key for each in self.combatants}
        if len(keys) < len(self.combatants):
            raise FieldError(("combatants",), "Two have the same key.")
        if self.turn is not None and self.turn not in keys:
            raise FieldError(("turn",), "No combatant has this key.")
        return self

    def but(self, **changes: object) -> Self:
        """Return a copy with those fields changed. An unchanged log is shared, not copied."""
        if changes.get("log", self.log) is not self.log:
            return super().but(**changes)
        return super().but(**changes | {"log": ()}).model_copy(update={"log": self.log})

    @property
    def brief_text(self) -> str:
        """The whole brief as it is edited, with any plain notes at its end."""
        return "\n\n".join(filter(None, (self.brief, escaped(self.notes))))

    @property
    def brief_blocks(self) -> tuple[Block, ...]:
        """The whole brief as it is read, with its links fitted to the cast."""
        return parse(self.brief_text, {each.key: each.name for each in self.combatants})

    def with_brief(self, text: str) -> "Encounter":
        """Return the encounter with an edited `brief_text`, which has taken in the plain notes."""
        return self if text == self.brief_text else self.but(brief=text, notes="")

    @property
    def heroes(self) -> list[Combatant]:
        return [each for each in self.combatants if each.is_hero]

    @property
    def holds_heroes(self) -> bool:
        """Whether its fight may hold some hero's play state. Their file has the last word."""
        return any(each.outcome for each in self.combatants)

    @property
    def current(self) -> Combatant | None:
        """The combatant whose turn it is, if any."""
        return None if self.turn is None else self.get(self.turn)

    @property
    def has_begun(self) -> bool:
        """Whether anything has been played here since it was made or reset."""
        return bool(self.fight or self.round or self.log or self.holds_heroes)

    @property
    def is_over(self) -> bool:
        """Whether a fight has been played here and has ended."""
        return not self.round and any(each.round for each in self.log)

    @property
    def last_key(self) -> int:
        """The highest key in use, with the log's and the brief's, which no newcomer may inherit."""
        keys = (each.key for each in self.combatants)
        return max([_last_key_in(self.log), *keys, *linked_keys(self.brief)])

    def get(self, key: int) -> Combatant:
        """Return the combatant with that key. Raise KeeperError if they have left."""
        if found := next((each for each in self.combatants if each.key == key), None):
            return found
        raise KeeperError("They are no longer in this encounter.")

    def changing(self, key: int, edit: Callable[[Combatant], Combatant]) -> "Encounter":
        """Return the encounter with an edit applied to the combatant who has that key.

        If nobody has that key, nothing changes.
        """
        return self.but(combatants=[edit(e) if e.key == key else e for e in self.combatants])

    def replacing(self, combatant: Combatant) -> "Encounter":
        """Return the encounter with this combatant in place of the one who has the same key."""
        return self.changing(combatant.key, lambda _: combatant)

    def changing_status(self, key: int, edit: Callable[[Status], Status]) -> "Encounter":
        """Return the encounter with an edit applied to one combatant's status."""
        return self.changing(key, lambda each: each.with_status(edit(each.status)))

    def with_log_entry(
        self,
        text: str,
        public: str = "",
        *about: int,
        kind: LogKind = "deed",
        own: OwnRoll | None = None,
        is_a_players: bool = False,
    ) -> "Encounter":
        """Add `text` to the log. `public` is the players' wording, and `about` the keys it names.

        The players' wording is dropped if it is about someone hidden, or if rolls are for the GM
        only and this one isn't a player's. A full log loses its oldest entry.
        """
        is_gms = self.gm_only and not is_a_players
        if is_gms or any(each.hidden and each.key in about for each in self.combatants):
            public = ""
        entry = Logged(
            round=self.round,
            text=text[:LONGEST_LOG_TEXT],
            public=public[:LONGEST_REMARK],
            names=about if public else (),
            kind=kind if public else None,
            own=own and own.compact(),
        ).compact()
        return self.but(log=(*self.log, entry)[-MOST_LOGGED:])

    @property
    def log_text(self) -> str:
        """The GM's whole log as plain text."""
        return text_of_log(self.log)
