"""The part of a hero that changes in play, and that a fight holds while it lasts."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from keeper.brightline.model.hero import Quantity
from keeper.brightline.model.status import Status
from keeper.core.items import ItemId
from keeper.core.record import Record, at_most


class Switch(Record):
    """Whether one of a hero's powers is switched on, and how many ranks it has faded."""

    id: ItemId = ""
    active: StrictBool = False
    faded: Annotated[StrictInt, Field(ge=0, le=20)] = 0


class Amount(Record):
    """How much is left of one of a hero's resources."""

    id: ItemId = ""
    current: Quantity = 0


class PlayState(Record):
    status: Status = Field(default_factory=Status)
    switches: Annotated[tuple[Switch, ...], at_most(500)] = ()
    amounts: Annotated[tuple[Amount, ...], at_most(100)] = ()
