"""A hero for a terminal, and for a script. Neither gets the private notes."""

from collections.abc import Iterable, Iterator, Mapping

from keeper.brightline.sheet import Sheet
from keeper.brightline.traits import name_of
from keeper.core.money import dollars
from keeper.core.total import Total
from keeper.core.words import dotted, number, plain_number, signed


def values(totals: Mapping[str, Total]) -> dict[str, int]:
    return {key: total.value for key, total in totals.items()}


def section(title: str, lines: Iterable[str]) -> Iterator[str]:
    if found := [line for line in lines if line]:
        yield f"\n{title}"
        yield from (f"  {line}" for line in found)


def in_rows(totals: Mapping[str, Total], across: int) -> Iterator[str]:
    cells = [f"{name_of(key)} {number(total.value)}" for key, total in totals.items()]
    width = max(map(len, cells), default=0) + 3
    for start in range(0, len(cells), across):
        yield "".join(cell.ljust(width) for cell in cells[start : start + across]).rstrip()


def hero_facts(sheet: Sheet) -> dict[str, object]:
    hero, ledger = sheet.hero, sheet.ledger
    points = {
        "budget": ledger.budget,
        "abilities": ledger.abilities.points,
        "defences": ledger.defences.points,
        "skills": ledger.skills.points,
        "powers_and_edges": ledger.powers_and_edges.points,
        "left": ledger.left,
    }
    return {
        "kind": hero.kind,
        "name": hero.name,
        "scale": hero.scale,
        "points": {key: plain_number(value) for key, value in points.items()},
        "abilities": values(sheet.abilities),
        "defences": values(sheet.defences),
        "initiative": sheet.initiative.value,
        "skills": values(sheet.skills),
        "powers": [
            {
                "power": line.built.power.power,
                "name": line.built.name,
                "rank": line.built.power.rank,
                "cost": line.built.cost.points,
                "active": line.active,
            }
            for line in sheet.powers
        ],
        "edges": [
            {"edge": line.edge.edge, "rank": line.edge.rank, "cost": line.cost}
            for line in sheet.edges
        ],
        "shine": hero.status.shine,
        "dinged": hero.status.dinged,
        "conditions": list(sheet.conditions),
        "problems": sheet.problems,
        "advice": sheet.advice,
    }


def hero_lines(sheet: Sheet) -> Iterator[str]:
    hero, status = sheet.hero, sheet.hero.status
    yield hero.name
    yield sheet.subtitle
    yield dotted(
        f"Initiative {signed(sheet.initiative.value)}",
        f"Shine {status.shine}",
        f"Dinged {status.dinged}",
        "Mook" if status.mook else "",
        *(held.name for held in sheet.conditions.values()),
    )
    yield from section("Problems", sheet.problems)
    yield from section("Advice", sheet.advice)
    yield from section("Abilities", in_rows(sheet.abilities, 4))
    yield from section("Defences", in_rows(sheet.defences, 5))
    yield from section("Skills", in_rows(sheet.skills, 4))
    yield from section("Basic actions", (f"{a.name}: {a.text}" for a in sheet.basic_actions))
    yield from section(
        "Powers",
        (
            f"{line.built.name}: "
            + dotted(line.text, line.suite and f"{line.suite} suite", "" if line.active else "off")
            for line in sheet.powers
        ),
    )
    yield from section("Edges", (f"{line.rule.name}: {line.text}" for line in sheet.edges))
    yield from section("Points", (f"{e.label}: {number(e.points)}" for e in sheet.ledger.lines))
    yield from section("Twists", (twist.text for twist in hero.twists))
    yield from section(
        "Gear",
        [
            dollars(hero.cash_cents) if hero.cash_cents else "",
            *(dotted(f"{each.quantity} × {each.name}", each.note) for each in hero.gear),
            *(f"{each.name}: {each.current} of {each.maximum}" for each in hero.resources),
        ],
    )
    yield from section("Notes", hero.notes.splitlines())
