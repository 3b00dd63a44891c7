"""The player view's clearance as the settings keep it, so that a restart reveals nothing."""

import hashlib
from typing import Any

from keeper.brightline.board.clearance import BoardClearance
from keeper.brightline.model.board import Board, Fog
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.clearance import Clearance
from keeper.core.caching import cached_by_identity
from keeper.storage.settings import Settings


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest() if picture else ""


@cached_by_identity
def _board_digest(board: Board | None) -> str:
    return digest_of(board.model_dump_json().encode()) if board else ""


def as_settings(clearance: Clearance) -> dict[str, Any]:
    """Return the settings that hold a clearance."""
    board = clearance.board
    return {
        "cleared": clearance.cleared,
        "hidden_heroes": sorted(clearance.hidden_heroes),
        "board_digest": "" if board.is_new else _board_digest(board.board),
        "shown_fog": board.fog.rows if board.fog else None,
        "met": clearance.met,
    }


def remembered_clearance(settings: Settings, encounter: Encounter) -> Clearance:
    """Return the clearance that the settings hold. It has none of a board that has changed."""
    fog = None if settings.shown_fog is None else Fog(rows=settings.shown_fog)
    is_same = _board_digest(encounter.board) == settings.board_digest
    board = BoardClearance(encounter.board, fog if is_same else Fog(), is_new=not is_same)
    return Clearance(settings.cleared, frozenset(settings.hidden_heroes), board, settings.met)
