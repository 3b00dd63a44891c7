"""A user's own failure prompts. They are in the library, so a backup has them."""

from pathlib import Path

from keeper.burnbryte.character import rules
from keeper.burnbryte.prompts import prompts_in
from keeper.core.errors import KeeperError
from keeper.storage.file_names import free_path
from keeper.storage.files import read_bytes
from keeper.storage.safe_write import errors_about, write_whole


def prompts_path(library: Path) -> Path:
    return library / "Failure prompts.txt"


def load_prompts(library: Path) -> tuple[str, ...]:
    """Return the user's failure prompts if they have any, and otherwise Keeper's.

    Raise FileError if the user's file can't be read or used.
    """
    path = prompts_path(library)
    with errors_about(path):
        if not path.exists():
            return rules().failure_prompts
        try:
            return prompts_in(read_bytes(path, 2**20).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise KeeperError("It isn't UTF-8 text. Paste the table in again.") from None


def numbered(prompts: tuple[str, ...]) -> str:
    """Return the prompts as text, each on a line after its number and a tab."""
    return "".join(f"{number}\t{prompt}\n" for number, prompt in enumerate(prompts, 1))


def save_prompts(library: Path, prompts: tuple[str, ...]) -> None:
    """Save the user's failure prompts. A table that they replace is kept beside them."""
    path = prompts_path(library)
    data = numbered(prompts).encode(errors="replace")
    with errors_about(library):
        library.mkdir(parents=True, exist_ok=True)
        if path.exists() and (earlier := read_bytes(path)) != data:
            write_whole(free_path(library, f"{path.stem} (earlier)", path.suffix), earlier)
    write_whole(path, data)
