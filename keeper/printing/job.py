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
from keeper.brightline.play.lineup import as_prepared
from keeper.burnbryte.character import Character
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import SavedFile
from keeper.printing.blocks import Card, Cover, Printout, distinct
from keeper.printing.board.pages import BoardPage, MiniaturesMap, PictureFinder
from keeper.printing.brightline import (
    booklet,
    gm_pack,
    handouts,
    hero_cards,
    hero_summary,
    party,
    stat_block,
    story,
)
from keeper.printing.brightline.blank_sheet import blank_hero
from keeper.printing.brightline.hero_sheet import hero_printout
from keeper.printing.brightline.pack_listing import pack_printout
from keeper.printing.burnbryte import sheet
from keeper.printing.contents import on_the_pages
from keeper.printing.options import Layout


@dataclass
class Job:
    """Everything that goes on the pages of one print or export."""

    title: str
    # Each starts a page.
    sheets: list[Printout] = field(default_factory=list)
    # Many to a page, after the sheets.
    stat_blocks: list[Printout] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    # At the foot of each page of stat blocks or cards.
    credit: str = ""
    # With one, the job is a booklet, whose pages are numbered right through.
    cover: Cover | None = None
    # Boards that go with no sheet, a page each, after the sheets.
    boards: list[BoardPage] = field(default_factory=list)
    miniatures: list[MiniaturesMap] = field(default_factory=list)

    @property
    def printouts(self) -> list[Printout]:
        """The sheets and then the stat blocks."""
        return [*self.sheets, *self.stat_blocks]


def _blank_sheet(files: Sequence[SavedFile]) -> Printout:
    """Return a blank Burn Bryte sheet if every file is of that game, or else a blank hero."""
    if files and all(isinstance(each, Character) for each in files):
        return sheet.character_printout(Character(name="Blank"), blank=True)
    return blank_hero()


def _title(files: Sequence[SavedFile]) -> str:
    """Return the first file's name, and a count of any others."""
    others = f" and {counted(len(files) - 1, 'other')}" if len(files) > 1 else ""
    return files[0].name + others


def _needs_credit(kept: SavedFile) -> bool:
    """Return whether a file has a villain whose notes credit the bestiary's source."""
    villains: Sequence[Villain] = ()
    if isinstance(kept, Encounter):
        villains = gm_pack.villains_in(kept)
    elif isinstance(kept, Pack):
        villains = kept.villains
    elif isinstance(kept, Villain):
        villains = [kept]
    return any(without_credit(each.notes) != each.notes for each in villains)


def _add_hero(job: Job, hero: Hero, layout: Layout, *, resting: bool) -> None:
    """Add a hero's own sheet or cards to the job. The party layout has neither.

    With `resting`, the sheet's numbers ignore conditions.
    """
    if layout == "cards":
        job.cards += hero_cards.hero_cards(hero)
    elif layout == "chat":
        job.sheets.append(hero_summary.hero_summary(hero))
    elif layout == "journal":
        job.sheets.append(story.story_printout(hero))
    elif layout != "party":
        job.sheets.append(hero_printout(hero, full=layout == "full", resting=resting))


def _add_character(job: Job, character: Character, layout: Layout) -> None:
    """Add a Burn Bryte character's sheet to the job, or their summary in the chat layout."""
    make_sheet = sheet.character_summary if layout == "chat" else sheet.character_printout
    job.sheets.append(make_sheet(character))


def _add_villain(job: Job, villain: Villain, layout: Layout, *, for_players: bool) -> None:
    """Add a villain's card or stat block to the job, or the players' handout in its place."""
    if layout == "cards":
        make_card = handouts.villain_handout_card if for_players else stat_block.villain_card
        job.cards.append(make_card(villain))
    else:
        make_block = handouts.villain_handout if for_players else stat_block.stat_block
        job.stat_blocks.append(make_block(villain))


def _add_encounter(
    job: Job, encounter: Encounter, find_picture: PictureFinder | None, *, for_players: bool
) -> None:
    """Add the players' handout to the job, or else the GM's sheet and the stat blocks."""
    if for_players:
        job.sheets.append(handouts.encounter_handout(encounter))
    else:
        job.sheets.append(gm_pack.gm_printout(encounter, find_picture))
        job.stat_blocks += map(stat_block.stat_block, gm_pack.villains_in(encounter))


def _party_sheet_without_campaign(files: Sequence[SavedFile], heroes: list[Hero]) -> list[Printout]:
    """Return the party's page, unless there are no heroes or a campaign will print it."""
    if heroes and not any(isinstance(each, Campaign) for each in files):
        return [party.party_printout(None, heroes)]
    return []


def job_of(
    files: Sequence[SavedFile],
    layout: Layout,
    *,
    resting: bool = True,
    for_players: bool = False,
    find_picture: PictureFinder | None = None,
) -> Job:
    """Lay out the files as the sheets, stat blocks and cards of one print job.

    With `resting`, heroes' numbers ignore conditions. `for_players` gives handouts in place of stat
    blocks and the GM's page. Without `find_picture`, a brief's pictures are only named. Raise
    KeeperError if the "party" layout has nobody to show.
    """
    if layout == "blank":
        return Job("Blank sheet", [_blank_sheet(files)])
    printed = on_the_pages(files, layout)
    heroes = [each for each in printed if isinstance(each, Hero)]
    if layout == "party":
        # The party's page is named for those on it, whatever else was chosen with them.
        job = Job(_title(printed), _party_sheet_without_campaign(printed, heroes))
    else:
        job = Job(_title(files))
    job.credit = CREDIT if any(map(_needs_credit, printed)) else ""
    for kept in printed:
        match kept:
            case Campaign():
                job.sheets.append(party.party_printout(kept, heroes))
            case Hero():
                _add_hero(job, kept, layout, resting=resting)
            case Villain():
                _add_villain(job, kept, layout, for_players=for_players)
            case Encounter():
                _add_encounter(job, kept, find_picture, for_players=for_players)
            case Pack():
                job.sheets.append(pack_printout(kept))
                job.stat_blocks += map(stat_block.stat_block, kept.villains)
            case Character():
                _add_character(job, kept, layout)
            case _:
                assert_never(kept)
    return job


def booklet_job(
    name: str, files: Sequence[SavedFile], layout: Layout, find_picture: PictureFinder
) -> Job:
    """Lay out an adventure: a cover, its scenes as they stand before play, and its stat blocks.

    Only the encounters and villains among the files are printed, the encounters in the order given.
    The "cards" layout has only a card for each villain, and raises KeeperError if there is none.
    """
    scenes = [as_prepared(each) for each in files if isinstance(each, Encounter)]
    villains = [villain for scene in scenes for villain in gm_pack.villains_in(scene)]
    villains += [each for each in files if isinstance(each, Villain)]
    credit = CREDIT if any(map(_needs_credit, villains)) else ""
    if layout == "cards":
        if not villains:
            raise KeeperError("This adventure has no villain to make a card of.")
        return Job(name, cards=distinct(map(stat_block.villain_card, villains)), credit=credit)
    pages = booklet.laid_out(name, scenes, villains, find_picture)
    return Job(name, pages.scenes, pages.stat_blocks, credit=credit, cover=pages.cover)
