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
_ANSWERS = {"yes": True, "y": True, "true": True, "x": True, "1": True}
_ANSWERS |= {"no": False, "n": False, "false": False, "0": False, "": False}


def plain(cell: str) -> str:
    """For matching: without letter case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", cell).casefold())


def tidied(cell: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).strip()


def _needs_apostrophe(text: str) -> bool:
    return bool(_FORMULA.match(text)) or is_error_text(text.lstrip("'"))


def as_text(text: str) -> str:
    """With the apostrophe that tells a spreadsheet not to run it."""
    return f"'{text}" if _needs_apostrophe(text) else text


def unmarked(cell: str) -> str:
    """The reverse of `as_text`."""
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
    """Such as a dash. The game has a Null Society, and NA may be a faction's initials."""
    return bool(_PLACEHOLDER.fullmatch(cell))


def whole(cell: str) -> int:
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).removeprefix("'").strip()
    # Two decimals at most, unless it has an exponent: "1,000" is not 1.
    found = re.fullmatch(
        r"([-+]?) ?(\d{1,9}(?:(?:[.,]\d{1,15})?[eE][-+]?0?\d|[.,]00?)?)", text, re.ASCII
    )
    if found and (value := Decimal(found[1] + found[2].replace(",", "."))) == int(value):
        return int(value)
    if len(re.findall(r"\b\d+(?:[.,]\d+)*\b", text)) == 2:
        raise KeeperError(f"“{cell[:40]}” has two numbers, and Keeper needs one.")
    raise KeeperError(f"“{cell[:40]}” isn't a whole number.")


def answer(cell: str) -> bool:
    if (found := _ANSWERS.get(cell.strip().lower())) is None:
        raise KeeperError(f"“{cell[:40]}” isn't yes or no.")
    return found


def items_in(cell: str) -> list[str]:
    """One that holds a comma is in quotes."""
    found = (e[1].replace('""', '"') if e[1] else e[0] for e in _ITEM.finditer(cell))
    return [each.strip() for each in found if each.strip()]


def items_text(items: Iterable[str]) -> str:
    quoted = ('"' + e.replace('"', '""') + '"' if re.search('[,;\n"]', e) else e for e in items)
    return ", ".join(quoted)


def names_in(cell: str) -> list[str]:
    parts = re.split(r"[,;\n/|&+]|\b(?:and|or)\b", cell, flags=re.IGNORECASE)
    return [part.strip() for part in parts if plain(part) not in ("", "none", "na")]


def _conditions() -> dict[str, str]:
    return {plain(each): each for each in rulebook().conditions}


def is_condition(name: str) -> bool:
    return british(plain(name)) in _conditions()


def conditions_in(cell: str) -> list[str]:
    names, known = names_in(cell), _conditions()
    if stranger := next((each for each in names if not is_condition(each)), None):
        raise KeeperError(unknown("condition", stranger, rulebook().conditions))
    return [known[british(plain(each))] for each in names]
