"""A d100 table of failure prompts, from text as people paste it."""

import re
import unicodedata

from keeper.core.errors import KeeperError
from keeper.core.words import listed

PROMPTS = 100
MOST_LETTERS = 100_000

_NUMBERED = re.compile(r"([0-9]{1,3})(?:\s*[-–]\s*([0-9]{1,3})\b)?(?![0-9])[\s.):,;–—-]*(.*)")
_HEADING = re.compile(r"(d100|d%|roll|result|number|no|failure|prompts?|table|\W)*", re.IGNORECASE)


def _cells(text: str) -> list[str]:
    """A table copied from a page has its cells between tabs or bars, perhaps two entries a line."""
    cells = (
        " ".join(cell.split())
        for cell in re.split(r"[\r\n\t|]", unicodedata.normalize("NFC", text))
    )
    return [cell.strip("\ufeff") for cell in cells if not _HEADING.fullmatch(cell)]


def _unquoted(prompt: str) -> str:
    quoted = len(prompt) > 1 and prompt[0] == prompt[-1] == '"'
    return prompt[1:-1].replace('""', '"') if quoted else prompt


def _by_number(cells: list[str]) -> list[str]:
    table: dict[int, str] = {}
    latest = range(0)
    for cell in cells:
        if (found := _NUMBERED.fullmatch(cell)) and (not latest or table[latest[0]]):
            # On percentile dice, 00 is 100.
            latest = range(int(found[1]) or PROMPTS, (int(found[2] or found[1]) or PROMPTS) + 1)
            if not latest or latest[-1] > PROMPTS:
                raise KeeperError(f"“{cell[:40]}” isn't numbered from 1 to {PROMPTS}.")
            if twice := [n for n in latest if n in table]:
                raise KeeperError(f"Number {twice[0]} is there twice.")
            table |= dict.fromkeys(latest, found[3])
        elif latest and (not table[latest[0]] or cell[0].islower()):
            table |= dict.fromkeys(latest, f"{table[latest[0]]} {cell}".strip())
        elif latest:
            raise KeeperError(f"“{cell[:40]}” has no number, and the other lines do.")
    if missing := [str(n) for n in range(1, PROMPTS + 1) if not table.get(n)]:
        some = (
            listed(missing) if len(missing) <= 5 else f"{missing[0]} and {len(missing) - 1} others"
        )
        raise KeeperError(f"There is no prompt for {some}.")
    return [table[n] for n in range(1, PROMPTS + 1)]


def prompts_in(text: str) -> tuple[str, ...]:
    if len(text) > MOST_LETTERS:
        raise KeeperError(f"That is over the limit of {MOST_LETTERS:,} characters.")
    cells = _cells(text)
    if sum(bool(_NUMBERED.fullmatch(cell)) for cell in cells) * 3 > len(cells):
        cells = _by_number(cells)
    elif len(cells) != PROMPTS:
        raise KeeperError(f"A d100 table needs {PROMPTS} lines, and this has {len(cells)}.")
    return tuple(_unquoted(re.sub(r"^[-•*] ", "", cell)) for cell in cells)
