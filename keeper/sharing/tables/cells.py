"""What one cell of a table can hold, read and written."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from keeper.brightline.model.traits import rulebook
from keeper.core.errors import KeeperError, unknown
from keeper.core.words import british
from keeper.sharing.tables.error_cells import is_error_text

# What a spreadsheet could take for a formula, after any apostrophes that it already has.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@\uff1d\uff0b\uff0d\uff20])")
_PLACEHOLDER = re.compile(r"[-–—]+|(?i:n/a|none)|NULL")
_ITEM = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?=[,;\n]|$)|[^,;\n]+')
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]|\[([^\[\]]+)\]\((?:[^()]|\([^()]*\))*\)")
_ANNOTATED = re.compile(r"([-+−–]?[0-9]+) ?(?:\([^\d()]+\)|\[[^\d\[\]]+\]|[*†]+)")
_LONGEST_EXCERPT = 40
_ANSWERS = {"yes": True, "y": True, "true": True, "x": True, "1": True}
_ANSWERS |= {"no": False, "n": False, "false": False, "0": False, "": False}


def excerpt(text: str) -> str:
    """Return the first 40 characters of a text, for a message to quote."""
    return text[:_LONGEST_EXCERPT]


def plain(cell: str) -> str:
    """Return the text without letter case, spaces or punctuation, for matching."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", cell).casefold())


def tidied(cell: str) -> str:
    """Return the text trimmed and normalised, without zero-width characters."""
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).strip()


def _needs_apostrophe(text: str) -> bool:
    """Return whether a spreadsheet could take the text for a formula or an error."""
    return bool(_FORMULA.match(text)) or is_error_text(text.lstrip("'"))


def as_text(text: str) -> str:
    """Return the text with a leading apostrophe, if a spreadsheet might otherwise run it."""
    return f"'{text}" if _needs_apostrophe(text) else text


def unmarked(cell: str) -> str:
    """Return the text without the apostrophe that `as_text` adds."""
    return cell.removeprefix("'") if _needs_apostrophe(cell) else cell


def without_links(cell: str) -> str:
    """Return the text with each Markdown or wiki link replaced by the words that it shows."""
    return _LINK.sub(lambda found: found[1] or found[2], cell)


def without_strikes(cell: str) -> str:
    """Return the text without the tildes that strike words out in Markdown."""
    return re.sub("~~([^~]+)~~", r"\1", cell)


def is_whole(cell: str) -> bool:
    """Return whether the cell holds a whole number and nothing else."""
    try:
        whole(cell)
    except KeeperError:
        return False
    return True


def without_annotation(cell: str) -> str:
    """Return the 12 of "12 (armour)" or "12*". A cell with a second number stays as it is."""
    return found[1] if (found := _ANNOTATED.fullmatch(cell)) else cell


def is_placeholder(cell: str) -> bool:
    """Return whether the cell only stands for nothing, as a dash or "n/a" does.

    "Null" and "NA" don't count: the game has a Null Society, and NA may be a faction's initials.
    """
    return bool(_PLACEHOLDER.fullmatch(cell))


def whole(cell: str) -> int:
    """Return the whole number in a cell, or raise KeeperError if it holds anything else."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).removeprefix("'").strip()
    # Two decimals at most, unless it has an exponent: "1,000" is not 1.
    found = re.fullmatch(
        r"([-+]?) ?(\d{1,9}(?:(?:[.,]\d{1,15})?[eE][-+]?0?\d|[.,]00?)?)", text, re.ASCII
    )
    if found and (value := Decimal(found[1] + found[2].replace(",", "."))) == int(value):
        return int(value)
    if len(re.findall(r"\b\d+(?:[.,]\d+)*\b", text)) == 2:
        raise KeeperError(f"“{excerpt(cell)}” has two numbers, and Keeper needs one.")
    raise KeeperError(f"“{excerpt(cell)}” isn't a whole number.")


def answer(cell: str) -> bool:
    """Return whether the cell says yes, or raise KeeperError if it says neither yes nor no."""
    if (found := _ANSWERS.get(cell.strip().lower())) is None:
        raise KeeperError(f"“{excerpt(cell)}” isn't yes or no.")
    return found


def items_in(cell: str) -> list[str]:
    """Split a cell at commas, semicolons and line breaks, except those inside quotes."""
    found = (e[1].replace('""', '"') if e[1] else e[0] for e in _ITEM.finditer(cell))
    return [each.strip() for each in found if each.strip()]


def items_text(items: Iterable[str]) -> str:
    """Join items with commas, quoting any that `items_in` would otherwise split."""
    quoted = ('"' + e.replace('"', '""') + '"' if re.search('[,;\n"]', e) else e for e in items)
    return ", ".join(quoted)


def names_in(cell: str) -> list[str]:
    """Split a cell into names at punctuation, "and" and "or", leaving out "none" and "n/a"."""
    parts = re.split(r"[,;\n/|&+]|\b(?:and|or)\b", cell, flags=re.IGNORECASE)
    return [part.strip() for part in parts if plain(part) not in ("", "none", "na")]


def _conditions_by_plain_name() -> dict[str, str]:
    return {plain(each): each for each in rulebook().conditions}


def is_condition(name: str) -> bool:
    """Return whether this names a condition, in any case and in British or US spelling."""
    return british(plain(name)) in _conditions_by_plain_name()


def conditions_in(cell: str) -> list[str]:
    """Return the ids of the conditions in a cell, or raise KeeperError at an unknown one."""
    names, known = names_in(cell), _conditions_by_plain_name()
    if unknown_name := next((each for each in names if not is_condition(each)), None):
        raise KeeperError(unknown("condition", unknown_name, rulebook().conditions))
    return [known[british(plain(each))] for each in names]
