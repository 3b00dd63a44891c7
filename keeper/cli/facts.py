"""What `keeper show --json` tells a script."""

from collections.abc import Mapping
from typing import assert_never

from keeper.brightline.board.squares import square_name
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.board import Board, Segment
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import SECTIONS, Pack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.scene import combatant_fighter
from keeper.burnbryte.character import COMPLEXITIES, Character
from keeper.burnbryte.rolls import chance
from keeper.core.brief import plain_text
from keeper.core.total import Total
from keeper.core.words import plain_number
from keeper.kinds import SavedFile


def values(totals: Mapping[str, Total]) -> dict[str, int]:
    """Return each total's number, without its explanation."""
    return {key: total.value for key, total in totals.items()}


def hero_facts(sheet: Sheet) -> dict[str, object]:
    """Return a hero's points, traits, powers, Edges, status, problems and advice for JSON."""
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
                "rank": line.built.rested_rank,
                "cost": line.built.cost.points,
                "active": line.active,
                "faded": line.built.rested_rank - line.built.rank,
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


def villain_facts(villain: Villain) -> dict[str, object]:
    """Return a villain's fields for JSON, less private notes, portrait, id and appearance."""
    return villain.model_dump(
        mode="json", exclude={"private_notes", "portrait", "id", "appearance"}
    )


def board_facts(board: Board) -> dict[str, object]:
    """Return a board's size and what is drawn on it, for JSON."""
    middles = (Segment.of(each.line).middle for each in board.doors)
    return {
        "columns": board.columns,
        "rows": board.rows,
        "doors": sum(0 <= x <= board.columns and 0 <= y <= board.rows for x, y in middles),
        "walls": len(board.walls),
        "fences": len(board.fences),
        "zones": [each.name for each in board.zones],
        "picture": board.picture.name if board.picture else None,
    }


def encounter_facts(encounter: Encounter) -> dict[str, object]:
    """Return the brief, the round and turn, each combatant, the hazards and the board, for JSON."""
    fighters = [(each, combatant_fighter(each)) for each in encounter.combatants]
    return {
        "kind": encounter.kind,
        "name": encounter.name,
        "brief": plain_text(encounter.brief_blocks),
        "round": encounter.round,
        "turn": encounter.current.name if encounter.current else None,
        "combatants": [
            {
                "name": each.name,
                "kind": each.character.kind,
                "hidden": each.hidden,
                "initiative": each.initiative,
                "defences": values(fighter.defences),
                "dinged": fighter.status.dinged,
                "conditions": list(fighter.conditions),
                "square": square_name(each.square) if each.square and encounter.board else None,
            }
            for each, fighter in fighters
        ],
        "hazards": [each.model_dump(mode="json") for each in encounter.hazards],
        "board": board_facts(encounter.board) if encounter.board else None,
    }


def character_facts(character: Character) -> dict[str, object]:
    """Return a Burn Bryte character's nova, problems, and skills with their odds, for JSON."""
    skills = {
        skill: {
            "name": character.skill_name(skill),
            "die": die,
            "odds": {str(n): float(chance(die, n)) for n in COMPLEXITIES},
        }
        for skill, die in character.skills.items()
    }
    told = character.model_dump(
        mode="json", include={"kind", "name", "nova", "nova_abilities", "adjustments"}
    )
    return told | {"skills": skills, "problems": character.problems}


def facts_of(kept: SavedFile) -> dict[str, object]:
    """Return what `keeper show --json` prints for a file of any kind."""
    match kept:
        case Hero():
            return hero_facts(sheet_of(kept))
        case Villain():
            return villain_facts(kept)
        case Encounter():
            return encounter_facts(kept)
        case Pack():
            names = {
                name: [e.name for e in getattr(kept, name)]
                for name in (*SECTIONS, "gear", "villains")
            }
            return kept.model_dump(include={"kind", "id", "name", "author", "pack_version"}) | names
        case Campaign():
            return kept.model_dump(mode="json", exclude={"id", "notes"})
        case Character():
            return character_facts(kept)
        case _:
            assert_never(kept)
