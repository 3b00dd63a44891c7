"""A villain, laid out."""

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.descriptions import immunities_text
from keeper.core.words import dotted, number, signed
from keeper.printing.blocks import Block, Card, Cell, Lines, Printout, Tile, Tiles, card, strong


def _effect_text(attack: Attack) -> str:
    return dotted(ladder_text(attack.effect), *attack.automatic, *attack.reminders)


def _traits(villain: Villain) -> list[tuple[str, str]]:
    skills = ", ".join(f"{name_of(key)} {signed(value)}" for key, value in villain.skills.items())
    return [
        ("Cannot be", condition_names(villain.cannot_be)),
        ("Immune to", immunities_text(villain)),
        ("Protection", f"{villain.protection} of its Durability" if villain.protection else ""),
        ("Skills", skills),
    ]


def _prose(villain: Villain) -> list[tuple[str, str]]:
    return [("", villain.notes), ("Private notes", villain.private_notes)]


def _tiles(villain: Villain) -> list[Tile]:
    tiles = [Tile(name_of(key), number(value)) for key, value in villain.defences]
    return [*tiles, Tile("Initiative", signed(villain.initiative))]


def stat_block(villain: Villain) -> Printout:
    lines = [
        *((name, text) for name, text in _traits(villain) if text),
        *(
            (each.name, dotted(each.text, _effect_text(each)))
            for each in fighter_of(villain).attacks
        ),
        *((each.name, each.note) for each in villain.actions),
        *((name, text) for name, text in _prose(villain) if text.strip()),
    ]
    subtitle = dotted(villain.subtitle, ", ".join(villain.tags))
    blocks: list[Block] = [Tiles("", _tiles(villain)), Lines("", lines)]
    return Printout(
        villain.name,
        subtitle,
        blocks,
        portrait=villain.portrait,
        portrait_box=bool(villain.portrait),
    )


def villain_card(villain: Villain) -> Card:
    tiles = [f"{tile.label} {tile.value}" for tile in _tiles(villain)]
    lines = [strong(dotted(*tiles[:2], tiles[5])), strong(dotted(*tiles[2:5]))]
    lines += [Cell(f"{name}: {text}") for name, text in _traits(villain) if text]
    for each in fighter_of(villain).attacks:
        lines.append(strong(f"{each.name}: {each.text}", _effect_text(each)))
    lines += [strong(each.name, each.note) for each in villain.actions]
    lines += [
        Cell(f"{name}: {text}" if name else text, "muted") for name, text in _prose(villain) if text
    ]
    return card(villain.subtitle, villain.name, lines, bookmark=villain.name)
