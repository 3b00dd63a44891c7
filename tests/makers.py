"""Heroes for tests: `make_hero` for a known one, `heroes` for any that a file could hold."""

import base64
import struct
import zlib
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from keeper.brightline.build.building import from_archetype
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.model.choices import Edge, Power
from keeper.brightline.model.hero import Advance, Gear, Hero, Resource, Twist
from keeper.brightline.model.status import Status, Timed
from keeper.brightline.model.traits import ABILITIES, BOUGHT_DEFENCES, enhanceable, rulebook
from keeper.brightline.model.villain import Villain
from keeper.core.money import MOST_CENTS


def make_power(power, rank=1, **fields):
    return Power(power=power, rank=rank, **fields)


def make_edge(edge, rank=1):
    return Edge(edge=edge, rank=rank)


def make_hero(name="Test Hero", **fields):
    """Takes any Hero field, as records or as a file would give it."""
    return Hero(name=name, **fields)


def make_sheet(**fields):
    return sheet_of(make_hero(**fields))


def archetype_hero(archetype, name="Test Hero", **fields):
    """An archetype with its suggested build."""
    return from_archetype(make_hero(name, **fields), archetype)


def dana_holt(**fields):
    """The rulebook's example Brick."""
    return archetype_hero("brick", "Dana Holt", **fields)


def arclight():
    """A hero as someone would type one."""
    return Hero.model_validate(
        {
            "kind": "brightline-hero",
            "name": "Arclight",
            "scale": 10,
            "abilities": {"grit": 5, "agility": 4, "aim": 7},
            "defence_ranks": {"evade": 7, "guard": 8},
            "skill_ranks": {"marksmanship": 3, "sleight-of-hand": 2},
            "powers": [
                {
                    "power": "blast",
                    "rank": 10,
                    "boosts": ["sure-shot"],
                    "limits": ["tiring"],
                    "suite": "Arc",
                    "active": True,
                },
                {
                    "power": "move-object",
                    "rank": 6,
                    "suite": "Arc",
                    "active": False,
                    "label": "Magnet",
                    "note": "Metal only",
                },
            ],
            "edges": [{"edge": "brawlers-guard", "rank": 2}],
            "status": {"dinged": 2, "conditions": ["vulnerable"]},
            "notes": "Printed on the sheet.",
            "private_notes": "Never printed or exported unless asked for.",
        }
    )


def without_lineage(kept):
    """Return a file less its record of sendings, which is all that sending or receiving adds."""
    return kept.but(lineage=None) if hasattr(kept, "lineage") else kept


def without_item_ids(items):
    """Return a list's items less their ids, which are random for those added in the window."""
    return [each.but(id="") for each in items]


def texts(max_size=40):
    return st.text(max_size=max_size)


def names():
    return texts(80).filter(str.strip)


def _ranks(keys, lowest, highest):
    return st.dictionaries(st.sampled_from(list(keys)), st.integers(lowest, highest))


def _some(ids, max_size):
    return st.lists(st.sampled_from(list(ids)), max_size=max_size, unique=True)


def powers(ids=None):
    """Well-formed, but not always legal: any rank, with any Boosts and Limits."""
    return st.builds(
        Power,
        power=st.sampled_from(list(ids or core().powers)),
        rank=st.integers(1, 20),
        boosts=_some(core().boosts, 3),
        limits=_some(core().limits, 3),
        # Mostly from a few names, so that suites get more than one member.
        suite=st.sampled_from(["", "", "", "Arc", " arc ", "Mind"]) | st.just("") | texts(40),
        active=st.none() | st.booleans(),
        label=st.just("") | texts(80),
        note=st.just("") | texts(),
        target=st.none() | st.sampled_from(enhanceable()),
        faded=st.just(0) | st.integers(0, 20),
        from_archetype=st.booleans(),
    )


def edges():
    return st.builds(
        Edge,
        edge=st.sampled_from(list(core().edges)),
        rank=st.integers(1, 5),
        from_archetype=st.booleans(),
    )


def statuses():
    conditions = [each for each in rulebook().conditions if each != "dinged"]
    timed = st.builds(
        Timed,
        source=st.sampled_from(["tiring", "exposing", "all-out"]),
        until=st.sampled_from(["next-turn", "end-of-next-turn"]),
        condition=st.none() | st.sampled_from(conditions),
        lowers_defences=st.integers(0, 5),
        due=st.booleans(),
    )
    return st.builds(
        Status,
        dinged=st.integers(0, 99),
        conditions=_some(conditions, 4),
        timed=st.lists(timed, max_size=2),
        shine=st.integers(0, 99),
        mook=st.booleans(),
        used=_some(core().edges, 2),
    )


def heroes(**fields):
    """Any hero that opens, legal or not. Give a strategy for a field to narrow it."""
    quantities = st.integers(0, 99_999)
    gear = st.builds(Gear, name=texts(80), quantity=quantities, note=texts())
    resources = st.builds(
        Resource,
        name=texts(80),
        current=quantities,
        maximum=quantities,
        refilled_by=st.sampled_from([None, "new-session", "catch-your-breath"]),
    )
    every_field = {
        "name": names(),
        "id": texts(80),
        "scale": st.integers(1, 20),
        "archetype": st.none() | st.sampled_from(list(core().archetypes)),
        "abilities": _ranks(ABILITIES, -5, 20),
        "defence_ranks": _ranks(BOUGHT_DEFENCES, 0, 20),
        "skill_ranks": _ranks(rulebook().skills, 0, 40),
        "powers": st.lists(powers(), max_size=6),
        "edges": st.lists(edges(), max_size=5),
        "twists": st.lists(st.builds(Twist, text=texts()), max_size=3),
        "advancement": st.lists(
            st.builds(Advance, date=st.dates().map(str), points=st.integers(-9, 9), note=texts()),
            max_size=2,
        ),
        "status": statuses(),
        "difficulty": st.integers(0, 99),
        "cash_cents": st.integers(-MOST_CENTS, MOST_CENTS),
        "gear": st.lists(gear, max_size=3),
        "resources": st.lists(resources, max_size=3),
        "notes": texts(200),
        "private_notes": texts(200),
        # Not a picture: a hero must survive a portrait that can't be decoded.
        "portrait": st.just("") | texts(),
    }
    return st.builds(Hero, **(every_field | fields))


def portrait(width=64, height=64):
    """A real PNG, as a file stores it."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    head = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = b"".join(b"\0" + bytes([line % 256]) * width for line in range(height))
    chunks = chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()


def with_faces(rolling, faces):
    """Runs a roll to its end on known faces."""
    supply = iter(faces)
    try:
        ask = next(rolling)
        while True:
            ask = rolling.send(tuple(next(supply) for _ in range(ask.count)))
    except StopIteration as done:
        return done.value


def dummy(name="Dummy", **fields):
    """A target with every number at 0."""
    return Villain(
        name=name,
        **{"role": "villain", "attacks": [{"name": "Club", "bonus": 0, "rank": 5}]} | fields,
    )


def having(*powers, edges=(), name="Test Hero", **fields):
    edges = [make_edge(*([each] if isinstance(each, str) else each)) for each in edges]
    return make_hero(name, powers=powers, edges=edges, **fields)


def link(path, target):
    """Skips the test on a system that has no links, or under Wine, which only pretends to."""
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("it needs symbolic links")
