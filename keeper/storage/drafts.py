"""Builds in progress wait in the data folder, in case Keeper is shut down before they end."""

import os
import zlib
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field, ValidationError

from keeper.brightline.model.hero import Hero
from keeper.core.errors import KeeperError
from keeper.core.record import Label, Record
from keeper.storage.file_format import dump, from_tree, parse, to_tree
from keeper.storage.files import read_bytes
from keeper.storage.library import fresh_id
from keeper.storage.safe_write import errors_about, write_whole

# The setup's steps, as a draft numbers them. An older Keeper's 1 is now part of the first.
FIRST_STEP = 0
SPEND_STEP = 2


class BuildDraft(Record):
    """A new hero's setup, a setup that is run again, or a What if, as far as it has got."""

    purpose: Literal["setup", "setup-again", "what-if"]
    # The folder that a new hero is for, or else the file of the hero that it is about.
    place: str
    hero: Hero
    # The setup's name box, which can be empty, and its step.
    name: Label = ""
    step: int = Field(default=FIRST_STEP, ge=FIRST_STEP, le=SPEND_STEP)


def _folder(library: Path) -> Path:
    """Return the folder of one library's drafts. Another library's Keeper may be running."""
    data = platformdirs.user_data_path("Keeper", appauthor=False)
    return data / "drafts" / f"{zlib.crc32(os.fsencode(library)):08x}"


def new_draft_path(library: Path) -> Path:
    """Return a path at which no draft has been saved."""
    return _folder(library) / f"{fresh_id()}.json"


def draft_paths(library: Path) -> list[Path]:
    """Return the paths of the drafts that were never finished or thrown away."""
    return sorted(_folder(library).glob("*.json"))


def save_draft(path: Path, draft: BuildDraft) -> None:
    """Write the draft. Its hero is in the usual format, so that a later Keeper can upgrade it."""
    with errors_about(path):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_whole(path, dump(dict(draft) | {"hero": to_tree(draft.hero)}))


def load_draft(path: Path) -> BuildDraft:
    """Return the draft that is saved there, or raise if it can't be read."""
    with errors_about(path):
        tree = parse(read_bytes(path))
        try:
            return BuildDraft.model_validate(tree | {"hero": from_tree(tree["hero"])})
        except (ValidationError, KeyError, TypeError) as error:
            raise KeeperError("This isn't a draft that Keeper can read.") from error


def drop_draft(path: Path) -> None:
    """Remove the draft, if one was saved."""
    with errors_about(path):
        path.unlink(missing_ok=True)
