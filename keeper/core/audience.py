"""Who may see each field of a saved record, and the record with the other fields taken out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from keeper.core.appearance import Appearance
from keeper.core.lineage import Lineage, Sending, SendingName
from keeper.core.record import Record

Audience = Literal["owner", "gm", "players"]
RecordTypes = frozenset[type[Record]]
R = TypeVar("R", bound=Record)


class Viewer(NamedTuple):
    """Who a record is being shown to."""

    audience: Audience
    # The types of record whose private notes their owner has asked to include.
    private_notes_of: RecordTypes = frozenset()
    # The names of those in a fight whom they have been shown so far, in the order of meeting.
    has_met: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fields:
    """One record's field names, separated by spaces, under the widest audience that sees them.

    A field that is listed nowhere is seen by its owner alone.
    """

    players: str = ""
    gm: str = ""
    # The owner's, unless they ask to include private notes.
    private: str = ""
    # The owner's, whatever they ask.
    owner: str = ""
    # What stands in for a withheld field that has no default.
    stand_ins: Mapping[str, object] = field(default_factory=dict)
    # Takes out what is secret because of its value, such as a private entry in a public list.
    narrow: Callable[[Any, Viewer], Any] | None = None
    # The record is the players' own, so they see inside it whatever a GM would.
    belongs_to_players: bool = False

    @property
    def names(self) -> list[str]:
        """The name of every field that is listed, whatever its audience."""
        return f"{self.players} {self.gm} {self.private} {self.owner}".split()

    @cached_property
    def seen_by(self) -> dict[Audience, frozenset[str]]:
        """The names of the fields that the players see, and of those that a GM sees."""
        public = frozenset(self.players.split())
        return {"players": public, "gm": public.union(self.gm.split())}


Declared = Mapping[type[Record], Fields]
COMMON_FIELDS: Declared = {
    Appearance: Fields(players="colour emblem across down zoom"),
    # It has digests of public fields only.
    Lineage: Fields(players="copy_id sendings"),
    Sending: Fields(players="by when knew digests shine cash_cents place"),
    SendingName: Fields(players="by when"),
}


def without_secrets(record: R, viewer: Viewer, declared: Declared) -> R:
    """Return the record with only what the viewer may see, at any depth.

    `declared` gives each type's audiences. A withheld field goes back to its default or stand-in.
    """
    if viewer.audience == "owner":
        return record
    fields = declared.get(type(record)) or Fields()
    if fields.narrow:
        record = fields.narrow(record, viewer)
    if fields.belongs_to_players:
        viewer = viewer._replace(audience="gm")
    allowed = fields.seen_by[viewer.audience]
    if type(record) in viewer.private_notes_of:
        allowed = allowed.union(fields.private.split())
    kept = {
        name: _value_without_secrets(value, viewer, declared) if value else value
        for name, value in record.__dict__.items()
        if name in allowed
    }
    # With nothing to take out it stays the same object, which is what a board's caches go by.
    if {**_defaults(type(record)), **fields.stand_ins, **kept} == record.__dict__:
        return record
    return record.model_validate({**fields.stand_ins, **kept})


@cache
def _defaults(kind: type[Record]) -> dict[str, object]:
    return {name: each.default for name, each in kind.model_fields.items()}


def _value_without_secrets(value: object, viewer: Viewer, declared: Declared) -> object:
    """Return a field's value with the secrets taken out of every record inside it."""
    # Plain values are most of a file, and asking pydantic whether one is a record is slow.
    if isinstance(value, (str, int)):
        return value
    if isinstance(value, Record):
        return without_secrets(value, viewer, declared)
    if isinstance(value, tuple):
        if set(map(type, value)) == {str}:
            return value
        return tuple(_value_without_secrets(each, viewer, declared) for each in value)
    if isinstance(value, dict):
        return {key: _value_without_secrets(each, viewer, declared) for key, each in value.items()}
    return value
