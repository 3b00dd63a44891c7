"""Turns pydantic's findings into a place and a cause that a player can act on."""

from collections.abc import Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from keeper.brightline.model.board import FOG_PATTERN, LINE_PATTERN
from keeper.core.errors import LONGEST_QUOTE, FieldError, unknown
from keeper.core.words import counted
from keeper.kinds import KINDS

_CAUSES = {
    "missing": "This is required, and is missing.",
    "union_tag_not_found": "This needs a “kind”.",
    "union_tag_invalid": "Its “kind” must be one of {expected_tags}.",
    "model_attributes_type": "This must be a set of keys and values, in braces.",
    "string_pattern_mismatch": "This must be a date, such as 2026-10-14.",
    "int_type": "This must be a whole number, without quotes.",
    "bool_type": "This must be true or false, without quotes.",
    "string_type": "This must be text, in quotes.",
    "string_unicode": "This text holds a broken character.",
    "tuple_type": "This must be a list, in [ ].",
    "dict_type": "This must be a set of keys and values, in braces.",
    "model_type": "This must be a set of keys and values, in braces.",
    "string_too_short": "This can't be empty.",
    "too_short": "This needs at least {min_length}.",
    "string_too_long": "This is longer than the limit of {max_length:,} characters.",
    "too_long": "This list is longer than the limit of {max_length:,}.",
    "greater_than_equal": "This can't be less than {ge:,}.",
    "less_than_equal": "This can't be more than {le:,}.",
    "greater_than": "This must be more than {gt:,}.",
    "less_than": "This must be less than {lt:,}.",
    "float_type": "This must be a number.",
    "float_parsing": "This must be a number.",
    "finite_number": "This must be an ordinary number.",
    "list_type": "This must be a list, in [ ].",
}
_LINE_CAUSE = (
    'This must be two points in quotes, each across and down in squares, such as "0,0 4,2.5".'
)
_SQUARE_CAUSE = "This must be a column and a row, counted from 0, such as [2, 6] for C7."
_CAUSES_BY_PATTERN = {
    LINE_PATTERN: _LINE_CAUSE,
    FOG_PATTERN: "A row of fog has # for each covered square, and a full stop for each lifted one.",
}
_SQUARE_KEYS = {"square", "prepared_square", "party_start", "corner"}


def _model_in(annotation: Any) -> type[BaseModel] | None:
    """Return the first model class that a type annotation mentions, if there is one."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _keys_at(model: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    """Return the keys that are allowed at that place in a file."""
    for step in place:
        if step in KINDS:
            model = KINDS[str(step)].model
        elif step in model.model_fields:
            model = _model_in(model.model_fields[str(step)].annotation) or model
    return list(model.model_fields)


def cause_of(error: ErrorDetails, model: type[BaseModel]) -> str:
    """Return one of pydantic's errors as a plain sentence."""
    details = error.get("ctx", {})
    match error["type"]:
        case "extra_forbidden":
            return unknown("key", str(error["loc"][-1]), _keys_at(model, error["loc"][:-1]))
        case "literal_error":
            return unknown("choice", str(error["input"]), details["expected"].split("'")[1::2])
        case "value_error":
            return str(details["error"])
        case "string_pattern_mismatch" if details["pattern"] in _CAUSES_BY_PATTERN:
            return _CAUSES_BY_PATTERN[details["pattern"]]
        case "string_type" if {"walls", "fences", "line"}.intersection(error["loc"][-2:]):
            return _LINE_CAUSE
        case "tuple_type" | "too_long" if _SQUARE_KEYS.intersection(error["loc"][-1:]):
            return _SQUARE_CAUSE
        case kind if kind in _CAUSES:
            return _CAUSES[kind].format(**details)
    return f"{error['msg']}."


def place_text(place: Sequence[str | int], data: Any = None) -> str:
    """Return a place in a file as text such as "powers[2].rank", with entries' names.

    The names come from `data`, the file's parsed JSON, if it is given.
    """
    text = ""
    # A union adds the kind that it chose, which is no key of the file.
    for step in (each for each in place if each not in KINDS):
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
            name = data.get("name") if isinstance(data, dict) else None
            text += f"[{step}]"
            if isinstance(name, str) and name:
                text += f" (“{name[:LONGEST_QUOTE]}”)"
        else:
            data = data.get(step) if isinstance(data, dict) else None
            text += f".{step[:LONGEST_QUOTE]}"
    return text.removeprefix(".")


def validation_message(failure: ValidationError, model: type[BaseModel], data: Any = None) -> str:
    """Return the place and cause of one fault in a file, and how many more there are.

    For example, "scale: This can't be more than 20. (1 more fault after that.)"
    """
    errors = failure.errors(include_url=False)
    # A misspelt key also makes the right one look missing, so it is reported first.
    first = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    inner = first.get("ctx", {}).get("error")
    place = place_text(
        (*first["loc"], *(inner.place if isinstance(inner, FieldError) else ())), data
    )
    more = f" ({counted(len(errors) - 1, 'more fault')} after that.)" if len(errors) > 1 else ""
    return (f"{place}: " if place else "") + cause_of(first, model) + more
