"""What a character's file knows of the other copies of that character."""

from typing import Annotated

from pydantic import Field, StrictInt

from keeper.core.money import MOST_CENTS
from keeper.core.record import Label, Record, at_most

MOST_SENDINGS = 12
# Microseconds. It only ever puts the sendings of one copy in order.
Moment = Annotated[StrictInt, Field(ge=0, le=2**53)]


class SendingName(Record):
    """Names one sending: the copy that was sent, and when."""

    by: Label = ""
    when: Moment = 0


class Sending(SendingName):
    """One copy of a character, as it stood when it was sent."""

    # The latest sending of each other copy that it had taken in by then.
    knew: Annotated[tuple[SendingName, ...], at_most(MOST_SENDINGS)] = ()
    # "KEY:VALUE" for each public field and item, in order. Both halves are digests.
    digests: Annotated[str, Field(max_length=2_000_000)] = ""
    # These two are in full, because both sides' changes to them can be added together.
    shine: Annotated[StrictInt, Field(ge=0, le=99)] = 0
    cash_cents: Annotated[StrictInt, Field(ge=-MOST_CENTS, le=MOST_CENTS)] = 0
    # A digest of the computer and the path that it was sent from.
    place: Label = ""


class Lineage(Record):
    # Tells this copy from the others. It is empty for the first.
    copy_id: Label = ""
    # The latest that this copy has taken in from each other copy, with the newest last.
    sendings: Annotated[tuple[Sending, ...], at_most(MOST_SENDINGS)] = ()
