"""Decides what pages some files make in a layout."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from keeper.core.words import counted
from keeper.kinds import Kept
from keeper.printing.blocks import Card, Printout
from keeper.printing.hero_sheet import blank_hero, hero_cards, hero_printout
from keeper.printing.options import Layout


@dataclass
class Job:
    title: str
    sheets: list[Printout] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)

    @property
    def printouts(self) -> list[Printout]:
        return self.sheets


def job_of(files: Sequence[Kept], layout: Layout) -> Job:
    if layout == "blank":
        return Job("Blank sheet", [blank_hero()])
    others = f" and {counted(len(files) - 1, 'other')}" if len(files) > 1 else ""
    job = Job(files[0].name + others)
    for kept in files:
        if layout == "cards":
            job.cards += hero_cards(kept)
        else:
            job.sheets.append(hero_printout(kept, full=layout == "full"))
    return job
