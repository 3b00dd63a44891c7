"""What can be chosen about a printout."""

import locale
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from keeper.core.audience import Audience

Layout = Literal[
    "sheet", "full", "cards", "large", "journal", "party", "miniatures", "chat", "blank"
]
Paper = Literal["a4", "letter"]

LAYOUTS: dict[Layout, str] = {
    "sheet": "Sheet",
    "full": "Full, for the GM to check",
    "cards": "Cards",
    "large": "Large type",
    "journal": "Story and journal",
    "party": "The party on one page",
    "miniatures": "Map for miniatures",
    "chat": "In brief, as for a chat",
    "blank": "Blank, to fill in",
}
AUDIENCES: dict[Audience, str] = {"players": "The players", "gm": "A GM"}
PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_MILLIMETRES: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
_LETTER_REGIONS = {
    "US",
    "CA",
    "MX",
    "PH",
    "PR",
    "CL",
    "CO",
    "VE",
    "CR",
    "GT",
    "PA",
    "SV",
    "NI",
    "DO",
}


@dataclass(frozen=True)
class Source:
    """Where the files to print came from."""

    # The files of any scenes among them, by which their pictures are found.
    scenes: tuple[Path, ...] = ()
    # If they are an adventure's scenes and villains, its name.
    adventure: str = ""


@dataclass(frozen=True)
class PrintOptions:
    layout: Layout = "sheet"
    paper: Paper = "a4"
    private_notes: bool = False
    black_ink: bool = False
    # In place of `paper`: a printer's own, as its width and height in millimetres.
    sheet_size: tuple[float, float] | None = None
    # With none, each file goes to the usual audience for its kind.
    audience: Audience | None = None
    source: Source = Source()
    # For a preview: how many sheets of each map for miniatures to make. With None, all of them.
    most_sheets: int | None = None

    @property
    def is_booklet(self) -> bool:
        """Whether the pages are an adventure's booklet or its cards, which only a GM gets."""
        has_pages = self.layout not in ("party", "blank", "miniatures")
        return bool(self.source.adventure) and has_pages and self.audience != "players"

    @property
    def millimetres(self) -> tuple[float, float]:
        """The paper's width and height."""
        return self.sheet_size or _MILLIMETRES[self.paper]


def local_paper(system_locale: str = "") -> Paper:
    """Return "letter" or "a4", whichever is usual in this computer's region.

    `system_locale`, such as "en_US", counts after LC_ALL and LC_PAPER but before LANG.
    """
    names = [*map(os.environ.get, ("LC_ALL", "LC_PAPER")), system_locale, os.environ.get("LANG")]
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    # Windows spells the country out.
    name = name.replace("United States", "US").replace("Canada", "CA").replace("Mexico", "MX")
    return "letter" if _LETTER_REGIONS.intersection(re.split("[_.@-]", name)[1:]) else "a4"
