"""A d100 table of failure prompts, from text as people paste it."""

import re
import unicodedata
from collections.abc import Container

from keeper.core.errors import KeeperError
from keeper.core.words import listed

PROMPTS = 100
MOST_LETTERS = 100_000
_LONGEST_QUOTE = 40
_MOST_MISSING_LISTED = 5

_NUMBERED = re.compile(r"([0-9]{1,3})(?:\s*[-–]\s*([0-9]{1,3})\b)?(?![0-9])[\s.):,;–—-]*(.*)")
# A spreadsheet's quotes or Markdown's bold, round the number that starts a cell.
_MARKED_NUMBER = re.compile(r'\A("|\*\*)([0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?[.):]?)\1')
_HEADING = re.compile(r"(d100|d%|roll|result|number|no|failure|prompts?|table|\W)*", re.IGNORECASE)


def _cells(text: str) -> list[str]:
    """Return the cells of a pasted table, less its headings. Lines, tabs and bars divide them."""
    cells = (
        " ".join(cell.split())
        for cell in re.split(r"[\r\n\t|]", unicodedata.normalize("NFC", text))
    )
    kept = (cell.strip("\ufeff") for cell in cells if not _HEADING.fullmatch(cell))
    return [_MARKED_NUMBER.sub(r"\2", cell) for cell in kept]


def _unquoted(prompt: str) -> str:
    """Return a prompt without the quotes that a spreadsheet puts round a cell."""
    quoted = len(prompt) > 1 and prompt[0] == prompt[-1] == '"'
    return prompt[1:-1].replace('""', '"') if quoted else prompt


def _numbers_of(entry: re.Match[str], taken: Container[int]) -> range:
    """Return the numbers that an entry covers, or raise if one is out of range or taken."""
    # On percentile dice, 00 is 100.
    first = int(entry[1]) or PROMPTS
    last = int(entry[2] or entry[1]) or PROMPTS
    if not first <= last <= PROMPTS:
        raise KeeperError(f"“{entry[0][:_LONGEST_QUOTE]}” isn't numbered from 1 to {PROMPTS}.")
    numbers = range(first, last + 1)
    if twice := [n for n in numbers if n in taken]:
        raise KeeperError(f"Number {twice[0]} is there twice.")
    return numbers


def _refuse_if_incomplete(table: dict[int, str]) -> None:
    """Raise if any number from 1 to 100 has no prompt."""
    missing = [str(n) for n in range(1, PROMPTS + 1) if not table.get(n)]
    if len(missing) > _MOST_MISSING_LISTED:
        raise KeeperError(f"There is no prompt for {missing[0]} and {len(missing) - 1} others.")
    if missing:
        raise KeeperError(f"There is no prompt for {listed(missing)}.")


def _by_number(cells: list[str]) -> list[str]:
    """Return the prompts of a numbered table in order, with any wrapped lines joined.

    Raise KeeperError if a number is missing, repeated or out of range, or a line lacks one.
    """
    table: dict[int, str] = {}
    latest = range(0)
    for cell in cells:
        entry = _NUMBERED.fullmatch(cell)
        # A number that has a cell to itself takes the next cell as its prompt.
        awaits_prompt = bool(latest) and not table[latest[0]]
        if entry and not awaits_prompt:
            latest = _numbers_of(entry, table)
            table |= dict.fromkeys(latest, entry[3])
        elif latest and (awaits_prompt or cell[0].islower()):
            table |= dict.fromkeys(latest, f"{table[latest[0]]} {cell}".strip())
        elif latest:
            raise KeeperError(f"“{cell[:_LONGEST_QUOTE]}” has no number, and the other lines do.")
    _refuse_if_incomplete(table)
    return [table[n] for n in range(1, PROMPTS + 1)]


def prompts_in(text: str) -> tuple[str, ...]:
    """Return the 100 prompts of a pasted table, numbered or not, in order.

    Raise KeeperError if the text is too long, or doesn't give one prompt for each number.
    """
    if len(text) > MOST_LETTERS:
        raise KeeperError(f"That is over the limit of {MOST_LETTERS:,} characters.")
    cells = _cells(text)
    if sum(bool(_NUMBERED.fullmatch(cell)) for cell in cells) * 3 > len(cells):
        cells = _by_number(cells)
    elif len(cells) != PROMPTS:
        raise KeeperError(f"A d100 table needs {PROMPTS} lines, and this has {len(cells)}.")
    return tuple(_unquoted(re.sub(r"^[-•*] ", "", cell)) for cell in cells)
