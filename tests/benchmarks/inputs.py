"""A library of files at the usual size, or at ten times that.

The docstrings give the usual numbers, which `size` multiplies.
"""

import base64
import random
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.board.fog import lifted_by_sight
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.board import Board, Door, Fog, Zone
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.catalog import core
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.lineup import join
from keeper.core.brief import picture_line
from keeper.storage.adventures import set_order
from keeper.storage.campaigns import start_campaign
from keeper.storage.library import add_to
from keeper.storage.scene_pictures import store_picture
from tests.makers import archetype_hero, portrait

SIZES = {1: "Usual", 10: "Ten times"}
WORDS = ("the", "Bureau", "harbour", "watched", "while", "we", "ran", "across", "a", "roof")
BOARDS = {1: (48, 27), 10: (150, 85)}


class Inputs(NamedTuple):
    hero: Path
    pack: Path
    campaign: Path
    adventure: Path
    fight: Path
    board: Path
    villains: Path


def prose(words, seed=0):
    """Return that many words, in paragraphs of 50."""
    chance = random.Random(seed)
    paragraphs = (" ".join(chance.choices(WORDS, k=50)) + "." for _ in range(words // 50))
    return "\n\n".join(paragraphs)


def journal(count):
    return [
        {"date": "2026-03-01", "title": f"Night {n}", "text": prose(100, n)} for n in range(count)
    ]


def veteran(size, archetype="gadgeteer", name="Veteran"):
    """Return a hero with 30 gear rows, 5 pages of notes, 20 journal entries and 50 awards."""
    return archetype_hero(archetype, name, id=name, portrait=portrait(512, 512)).but(
        gear=[{"name": f"Tool {n}", "note": "From the depot"} for n in range(30 * size)],
        resources=[{"name": f"Charge {n}", "maximum": 3} for n in range(3 * size)],
        notes=prose(2_500 * size),
        story={"journal": journal(20 * size)},
        advancement=[
            {"date": "2026-03-01", "points": (-1) ** n, "note": f"Night {n}"}
            for n in range(50 * size)
        ],
    )


def changed_copy(hero):
    """Return the hero as another computer might have them, with other Scale, gear and notes."""
    gear = [each.but(quantity=2) if at % 10 == 0 else each for at, each in enumerate(hero.gear)]
    return hero.but(scale=11, gear=gear, notes=hero.notes.replace("roof", "tower"))


def party(count):
    archetypes = zip(range(count), cycle(core().archetypes))
    return [
        archetype_hero(ref, f"Hero {n}", id=f"hero {n}", portrait=portrait(256, 256 + n))
        for n, ref in archetypes
    ]


def different_villains(count):
    """Return villains of whom no two have the same name or numbers."""
    return [
        each.but(name=f"{each.name} {n}", id=f"villain {n}", initiative=n // 20)
        for n, each in zip(range(count), cycle(bestiary().values()))
    ]


def pack_of(size):
    """Return a pack of 50 entries: 30 powers, 10 Edges and 10 pieces of gear."""

    def copies(entries, count):
        chosen = enumerate(islice(cycle(entries), count))
        return [each.but(id=f"entry-{n}", name=f"{each.name} {n}") for n, each in chosen]

    pack = starter_pack("Harbour")
    return pack.but(
        powers=[*pack.powers, *copies(core().powers.values(), 30 * size)],
        edges=[*pack.edges, *copies(core().edges.values(), 10 * size)],
        gear=[*pack.gear, *copies(pack.gear, 10 * size)],
    )


def fight_of(size):
    """Return 4 heroes against 8 different villains, with 2 pages of brief."""
    fight = Encounter(name="Fight", id="fight", brief=prose(1_000 * size))
    for each in (*party(4 * size), *different_villains(8 * size)):
        fight = join(fight, each)
    return fight


def in_rooms(fight, size):
    """Return the fight in fog, on a board of rooms with two doors each and a zone in some."""
    columns, rows = BOARDS[size]
    corners = [(x, y) for x in range(0, columns - 5, 6) for y in range(0, rows - 4, 5)]
    walls, doors = [], []
    for x, y in corners:
        walls += [f"{x + n},{y} {x + n + 1},{y}" for n in range(6) if n != 3]
        walls += [f"{x},{y + n} {x},{y + n + 1}" for n in range(5) if n != 2]
        doors.append(Door(line=f"{x + 3},{y} {x + 4},{y}", state="open"))
        doors.append(Door(line=f"{x},{y + 2} {x},{y + 3}", state="shut" if y % 2 else "open"))
    zones = [Zone(name=f"Room {x} {y}", corner=(x, y), columns=6, rows=5) for x, y in corners[::4]]
    board = Board(columns=columns, rows=rows, walls=walls, doors=doors, zones=zones)
    squares = random.Random(2).sample([(x + 2, y + 2) for x, y in corners], len(fight.combatants))
    placed = [each.but(square=at) for each, at in zip(fight.combatants, squares, strict=True)]
    return lifted_by_sight(
        fight.but(id="board", name="Rooms", board=board, fog=Fog(), combatants=placed)
    )


def add_adventure(folder, scenes):
    """Make an adventure whose scenes each have a brief, a picture and another villain."""
    set_order(folder)
    example = bundled_encounter("checkpoint-north-7")
    for number, villain in zip(range(scenes), cycle(bestiary().values())):
        picture = store_picture(folder / "any", base64.b64decode(portrait(1920, 1080 + number)))
        scene = join(example, villain).with_brief(f"{picture_line(picture)}\n{example.brief_text}")
        add_to(folder, scene.but(name=f"Scene {number}", id=f"scene {number}"))
    return folder


def fill(library, size):
    """Write the files, which include a campaign of 4 heroes and 10 scenes, and 50 villains."""
    table = library / "Tuesdays"
    campaign = start_campaign(table, Campaign(name="Tuesdays", notes=journal(20 * size)))
    for each in party(4 * size):
        add_to(table, each)
    for each in different_villains(50 * size):
        add_to(library / "Villains", each)
    fight = fight_of(size)
    return Inputs(
        hero=add_to(library / "Heroes", veteran(size)),
        pack=add_to(library / "Packs", pack_of(size)),
        campaign=campaign,
        adventure=add_adventure(table / "The Job", 10 * size),
        fight=add_to(table, fight),
        board=add_to(table, in_rooms(fight, size)),
        villains=library / "Villains",
    )
