"""A hero in brief, for a chat or a picture."""

from keeper.brightline.build.building import as_printed
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import name_of
from keeper.brightline.text.descriptions import icon_on
from keeper.core.words import cut_short, dotted, number, signed
from keeper.printing.blocks import Block, Cell, Printout, Table, Tile, Tiles, filled, with_badge
from keeper.printing.brightline.hero_powers import attacks_in_order, lost_note, powers_in_brief
from keeper.printing.brightline.hero_sheet import defence_tiles
from keeper.printing.brightline.tagline import tagline_of

_LONGEST_LOOKS = 140


def _in_a_line(title: str, items: list[tuple[str, str]]) -> Table:
    """Return a table of names and figures that text formats write on one line."""
    return Table(
        title,
        (1, 0),
        [(Cell(name), Cell(figure)) for name, figure in items],
        right=(1,),
        in_a_line=True,
    )


def hero_summary(hero: Hero) -> Printout:
    """Lay out a hero's main numbers, attacks, powers, Edges and trained skills."""
    sheet = sheet_of(as_printed(hero))
    in_order = attacks_in_order(sheet)
    attacks = [
        (
            Cell(
                each.name,
                "strong",
                "" if each.power is None else lost_note(sheet.powers[each.power]),
                icon=icon_on(sheet, each),
            ),
            Cell(each.to_hit_text),
            Cell(each.resist_text),
        )
        for each in in_order
    ]
    edges = [(e.rule.name, str(e.edge.rank) if e.rule.max_rank > 1 else "") for e in sheet.edges]
    skills = [(name_of(each), signed(sheet.skills[each].value)) for each in hero.skill_ranks]
    blocks: list[Block] = [
        Tiles("Abilities", [Tile(name_of(k), number(e.value)) for k, e in sheet.abilities.items()]),
        defence_tiles(sheet.defences, sheet.initiative),
        Table("Attacks", (1, 0, 0), attacks),
        powers_in_brief(sheet),
        _in_a_line("Edges", edges),
        _in_a_line("Skills", skills),
    ]
    printout = Printout(
        hero.name,
        dotted(sheet.archetype, f"Scale {hero.scale}"),
        filled(blocks),
        tagline=tagline_of(sheet, in_order),
        looks=cut_short(hero.story.appearance.strip().partition("\n")[0], _LONGEST_LOOKS),
    )
    return with_badge(printout, hero.badge, hero.portrait)
