"""A campaign and its party, on one page."""

from collections.abc import Sequence

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.text.party import member_of
from keeper.core.words import counted, dotted, number
from keeper.printing.blocks import Block, Cell, Printout, Table, filled, strong


def party_printout(campaign: Campaign | None, heroes: Sequence[Hero]) -> Printout:
    """Lay out the heroes on one page, with the campaign's rules and notes if there is one."""
    members = [member_of(each, campaign) for each in heroes]
    rows = [
        (
            Cell(e.hero.name, "strong", e.hero.player, icon=e.hero.badge.emblem),
            Cell(e.points),
            *(Cell(number(value)) for value in e.defences.values()),
            Cell(e.notice),
            Cell(str(e.hero.status.shine)),
            Cell(e.harm),
        )
        for e in members
    ]
    header = ("Hero", "Points", *map(name_of, DEFENCES), "Notice", "Shine", "Harm")
    notes = campaign.notes if campaign else ()
    blocks: list[Block] = [
        Table(
            "The party", (3, *[0] * 8, 2), rows, right=tuple(range(1, 9)), header=header, roomy=True
        ),
        Table(
            "Against the rules",
            (1, 4),
            [(strong(e.hero.name), Cell(" ".join(e.problems))) for e in members if e.problems],
        ),
        Table(
            "Twists", (1, 4), [(strong(e.hero.name), Cell(e.twists)) for e in members if e.twists]
        ),
        Table("Latest notes", (1, 4), [(strong(e.date, e.title), Cell(e.text)) for e in notes]),
    ]
    if campaign is None:
        return Printout(
            "The party", counted(len(heroes), "hero", "heroes"), filled(blocks), portrait_box=False
        )
    finishing = "A Reeling target goes Down at 2 Steps" if campaign.reeling_goes_down else ""
    subtitle = dotted(
        "Campaign", f"Scale {campaign.scale}", finishing, *(f"Pack: {e}" for e in campaign.packs)
    )
    return Printout(campaign.name, subtitle, filled(blocks), portrait_box=False)
