"""What a phone can send: the id of something that it was shown, and small choices about it."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints, TypeAdapter, ValidationError

from keeper.brightline.model.encounter import MOST_COMBATANTS
from keeper.brightline.model.hero import Quantity
from keeper.core.errors import KeeperError
from keeper.core.money import MOST_CENTS
from keeper.core.record import Label, Record, at_most

MOST_VALUES = 120
UNREADABLE = "Keeper couldn't read that, so nothing was done."

ShownId = Annotated[str, StringConstraints(max_length=200)]
_Typed = Annotated[str, StringConstraints(max_length=200)]
_Number = Annotated[StrictInt, Field(ge=-(10**6), le=10**6)]
_Face = Annotated[StrictInt, Field(ge=1, le=20)]
_Coordinate = Annotated[StrictInt, Field(ge=0, le=9999)]


class BaseTap(Record):
    # The phone makes it up, and uses it again if it has to send the tap again.
    id: Annotated[str, StringConstraints(min_length=1, max_length=64)]
    # The `Turn.stamp` that the page showed.
    turn: ShownId = ""


class TakeOffer(BaseTap):
    kind: Literal["offer"] = "offer"
    offer: ShownId
    targets: Annotated[tuple[ShownId, ...], at_most(MOST_COMBATANTS)] = ()
    # By each `Input.name`. One that is missing or "" is left as it starts. A number may be text.
    values: Annotated[
        dict[ShownId, StrictBool | _Number | _Typed], Field(max_length=MOST_VALUES)
    ] = Field(default_factory=dict)
    # What the player's real die shows, for their first roll. With none, the laptop rolls.
    face: _Face | None = None
    secret: StrictBool = False


class RollForCard(BaseTap):
    kind: Literal["roll"] = "roll"
    card: ShownId
    # What the player's real die shows. With none, the laptop rolls.
    face: _Face | None = None
    secret: StrictBool = False


class ChooseOnCard(BaseTap):
    kind: Literal["choice"] = "choice"
    card: ShownId
    # The id of one of the card's choices, or "" to decline them all.
    choice: ShownId = ""


class ChangeCash(BaseTap):
    kind: Literal["cash"] = "cash"
    # The cents that the page showed.
    was: Annotated[StrictInt, Field(ge=-MOST_CENTS, le=MOST_CENTS)]
    how: Literal["spend", "gain", "set"]
    # In dollars, as typed.
    amount: _Typed


class ChangeAmount(BaseTap):
    """Change how much there is of a piece of gear, or of a resource."""

    kind: Literal["gear", "resource"]
    item: ShownId
    was: Quantity
    now: _Number


class AddGear(BaseTap):
    kind: Literal["add-gear"] = "add-gear"
    name: Label
    quantity: Quantity = 1


class RemoveGear(BaseTap):
    kind: Literal["remove-gear"] = "remove-gear"
    item: ShownId


class MoveToken(BaseTap):
    kind: Literal["move"] = "move"
    # A `Mover.id`, which also stands for the square where the page showed the token.
    mover: ShownId
    to: tuple[_Coordinate, _Coordinate]


class EndMyTurn(BaseTap):
    kind: Literal["end-turn"] = "end-turn"


CardTap = RollForCard | ChooseOnCard
BelongingsTap = ChangeCash | ChangeAmount | AddGear | RemoveGear
PlayTap = TakeOffer | MoveToken | EndMyTurn | BelongingsTap
Tap = PlayTap | CardTap


@cache
def _tap_reader() -> TypeAdapter[Tap]:
    return TypeAdapter(Annotated[Tap, Field(discriminator="kind")])


def read_tap(sent: object) -> Tap:
    """Return the tap in JSON text, or in what that was parsed to.

    Raise KeeperError, with nothing that was sent in its message, if it is malformed.
    """
    try:
        if isinstance(sent, str | bytes):
            return _tap_reader().validate_json(sent)
        return _tap_reader().validate_python(sent)
    except ValidationError as error:
        raise KeeperError(UNREADABLE) from error
