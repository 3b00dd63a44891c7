"""A villain, laid out."""

from dataclasses import replace

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.content.bestiary import without_credit
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import fighter_of
from keeper.brightline.text.descriptions import immunities_text
from keeper.core.words import dotted, number, signed
from keeper.printing.blocks import (
    Block,
    Card,
    Cell,
    Lines,
    Printout,
    Tile,
    Tiles,
    Track,
    card,
    counter,
    strong,
    with_badge,
)


def _effect_text(attack: Attack) -> str:
    """Describe what an attack's hit does, with its reminders."""
    return dotted(ladder_text(attack.effect), *attack.automatic, *attack.reminders)


def _traits(villain: Villain) -> list[tuple[str, str]]:
    """Return the label and text of a villain's immunities, Protection and skills, even if empty."""
    skills = ", ".join(f"{name_of(key)} {signed(value)}" for key, value in villain.skills.items())
    return [
        ("Cannot be", condition_names(villain.cannot_be)),
        ("Immune to", immunities_text(villain)),
        ("Protection", f"{villain.protection} of its Durability" if villain.protection else ""),
        ("Skills", skills),
    ]


def _prose(villain: Villain) -> list[tuple[str, str]]:
    """Return the label and text of a villain's notes and private notes, even if empty."""
    return [("", without_credit(villain.notes)), ("Private notes", villain.private_notes)]


def _tiles(villain: Villain) -> list[Tile]:
    """Return a tile for each defence and for Initiative."""
    tiles = [Tile(name_of(key), number(value)) for key, value in villain.defences]
    return [*tiles, Tile("Initiative", signed(villain.initiative))]


def stat_block(villain: Villain) -> Printout:
    """Lay out a villain's numbers, attacks, actions and notes for the GM."""
    lines = [
        *((name, text) for name, text in _traits(villain) if text),
        *(
            (each.name, dotted(each.text, _effect_text(each)))
            for each in fighter_of(villain).attacks
        ),
        *((each.name, each.text) for each in villain.actions),
        *((name, text) for name, text in _prose(villain) if text.strip()),
    ]
    subtitle = dotted(villain.subtitle, ", ".join(villain.tags))
    blocks: list[Block] = [Tiles("", _tiles(villain)), Lines("", lines)]
    printout = Printout(villain.name, subtitle, blocks, portrait_box=bool(villain.portrait))
    return with_badge(printout, villain.badge, villain.portrait)


def villain_card(villain: Villain) -> Card:
    """Return a villain's stat block as a card, with boxes for tracking harm."""
    lines = [Cell(f"{name}: {text}") for name, text in _traits(villain) if text]
    for each in fighter_of(villain).attacks:
        lines.append(strong(f"{each.name}: {each.text}", _effect_text(each)))
    lines += [strong(each.name, each.text) for each in villain.actions]
    lines.append(Cell(without_credit(villain.notes), "muted", flavour=True))
    if villain.private_notes:
        lines.append(Cell(f"Private notes: {villain.private_notes}", "muted"))
    tracks = [Track("Down")] if villain.role == "mook" else [counter("Dinged", 0, 8)]
    plain = card(villain.subtitle, villain.name, lines, bookmark=villain.name)
    made = replace(plain, tiles=_tiles(villain), tracks=tracks)
    return with_badge(made, villain.badge, villain.portrait)
