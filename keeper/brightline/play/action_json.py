"""Writing an action as JSON, and reading one back."""

from functools import cache
from typing import Annotated

from pydantic import (
    Field,
    TypeAdapter,
    ValidationError,
)

from keeper.brightline.play.action_parts import (
    BaseAction,
)
from keeper.brightline.play.actions import Action
from keeper.core.errors import KeeperError


@cache
def _action_reader() -> TypeAdapter[Action]:
    """Return the validator that reads any action, choosing its type by `kind`."""
    return TypeAdapter(Annotated[Action, Field(discriminator="kind")])


def action_to_json(action: BaseAction) -> str:
    return action.model_dump_json()


def action_from_json(text: str | bytes) -> Action:
    """Return the action in that JSON. Raise KeeperError, naming the fault, if it is malformed."""
    try:
        return _action_reader().validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "action"
        raise KeeperError(f"That action can't be read. {place}: {first['msg']}") from error
