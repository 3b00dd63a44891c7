"""Decides what pages some files make in a layout."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import assert_never

from keeper.brightline.content.bestiary import CREDIT, without_credit
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.villain import Villain
from keeper.burnbryte.character import Character
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.blocks import Card, Printout
from keeper.printing.brightline import (
    gm_pack,
    handouts,
    hero_cards,
    hero_summary,
    party,
    stat_block,
    story,
)
from keeper.printing.brightline.hero_sheet import blank_hero, hero_printout
from keeper.printing.brightline.pack_listing import pack_printout
from keeper.printing.burnbryte import sheet
from keeper.printing.contents import on_the_pages
from keeper.printing.options import Layout


@dataclass
class Job:
    title: str
    # Each starts a page.
    sheets: list[Printout] = field(default_factory=list)
    # Many to a page, after the sheets.
    stat_blocks: list[Printout] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    # At the foot of each page of stat blocks or cards.
    credit: str = ""

    @property
    def printouts(self) -> list[Printout]:
        return [*self.sheets, *self.stat_blocks]


def job_of(
    files: Sequence[SavedFile], layout: Layout, *, resting: bool = True, for_players: bool = False
) -> Job:
    """Return the pages. `for_players` says that the villains have come without their numbers."""
    if layout == "blank":
        other_game = files and all(isinstance(each, Character) for each in files)
        return Job(
            "Blank sheet",
            [
                sheet.character_printout(Character(name="Blank"), blank=True)
                if other_game
                else blank_hero()
            ],
        )
    # The party's page is named for those on it, whatever else was chosen with them.
    named = on_the_pages(files, layout) if layout == "party" else files
    others = f" and {counted(len(named) - 1, 'other')}" if len(named) > 1 else ""
    job = Job(named[0].name + others)
    files = on_the_pages(files, layout)
    heroes = [each for each in files if isinstance(each, Hero)]
    if layout == "party" and heroes and not any(isinstance(each, Campaign) for each in files):
        job.sheets.append(party.party_printout(None, heroes))
    for kept in files:
        villains = (
            gm_pack.villains_in(kept)
            if isinstance(kept, Encounter)
            else kept.villains
            if isinstance(kept, Pack)
            else [kept]
        )
        if any(isinstance(e, Villain) and without_credit(e.notes) != e.notes for e in villains):
            job.credit = CREDIT
        match kept:
            case Campaign():
                job.sheets.append(party.party_printout(kept, heroes))
            case Hero() if layout == "party":
                pass
            case Hero() if layout == "cards":
                job.cards += hero_cards.hero_cards(kept)
            case Hero() if layout == "chat":
                job.sheets.append(hero_summary.hero_summary(kept))
            case Hero() if layout == "journal":
                job.sheets.append(story.story_printout(kept))
            case Hero():
                job.sheets.append(hero_printout(kept, full=layout == "full", resting=resting))
            case Villain() if for_players and layout == "cards":
                job.cards.append(handouts.villain_handout_card(kept))
            case Villain() if for_players:
                job.stat_blocks.append(handouts.villain_handout(kept))
            case Villain() if layout == "cards":
                job.cards.append(stat_block.villain_card(kept))
            case Villain():
                job.stat_blocks.append(stat_block.stat_block(kept))
            case Encounter() if for_players:
                job.sheets.append(handouts.encounter_handout(kept))
            case Encounter():
                job.sheets.append(gm_pack.gm_printout(kept))
                job.stat_blocks += map(stat_block.stat_block, gm_pack.villains_in(kept))
            case Pack():
                job.sheets.append(pack_printout(kept))
                job.stat_blocks += map(stat_block.stat_block, kept.villains)
            case Character():
                job.sheets.append(sheet.character_printout(kept))
            case _:
                assert_never(kept)
    return job
