"""What the table can add to any roll: a situational modifier, and an ally's help."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictInt

from keeper.brightline.build.numbers import effect_size
from keeper.brightline.model.catalog import core
from keeper.core.record import Record
from keeper.core.total import Term

SITUATIONAL = (-20, 20)
HELP = 2
_TEAMWORK = "teamwork"

Situational = Annotated[StrictInt, Field(ge=SITUATIONAL[0], le=SITUATIONAL[1])]


def _help_bonus(teamwork: int | None) -> int:
    """Return what help adds, from an ally with that rank of Teamwork. None is no help.

    An ally without the Edge, at rank 0, adds 2.
    """
    if teamwork is None:
        return 0
    return effect_size(core().edges[_TEAMWORK], teamwork) if teamwork else HELP


def _check_teamwork_rank(rank: int) -> int:
    """Return the rank unchanged. Raise ValueError unless it is from 0 to Teamwork's highest."""
    highest = core().edges[_TEAMWORK].max_rank
    if not 0 <= rank <= highest:
        raise ValueError(f"A rank of Teamwork is from 0 to {highest}.")
    return rank


def help_options() -> list[tuple[int | None, str]]:
    """Return each value that `RollModifiers.helpers_teamwork` can have, with its label."""
    teamwork = core().edges[_TEAMWORK]
    options: list[tuple[int | None, str]] = [(None, "No help"), (0, f"An ally helps (+{HELP})")]
    for rank in range(1, teamwork.max_rank + 1):
        options.append((rank, f"Ally with {teamwork.name} {rank} (+{_help_bonus(rank)})"))
    return options


class RollModifiers(Record):
    situational: Situational = 0
    # The Teamwork rank of an ally who helps: 0 if they lack the Edge, and None if nobody helps.
    helpers_teamwork: Annotated[StrictInt, AfterValidator(_check_teamwork_rank)] | None = None

    @property
    def terms(self) -> tuple[Term, Term]:
        """The two terms to add to a roll: the situational modifier, and an ally's help."""
        help_ = Term("help", _help_bonus(self.helpers_teamwork))
        return Term("situational", self.situational), help_


NO_MODIFIERS = RollModifiers()
