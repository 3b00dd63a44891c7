"""Burn Bryte's skill rules to read, with the engine's own numbers."""

from functools import cache

from keeper.burnbryte.character import COMPLEXITIES, DIE_SIZES, GROUPS, rules
from keeper.burnbryte.rolls import FAILURE_IN_COMBAT, LOWEST_COMPLEXITY, chance, chance_text
from keeper.burnbryte.terms import TERMS
from keeper.core.reference import Reference, Rows, written_topics
from keeper.core.words import listed, percent

CHAPTERS = {
    "Skill rolls": "Choosing a skill, rolling it, and what comes of it",
    "Your character": "Skills, Nova points and advancement",
}


def _tables() -> dict[str, Rows]:
    """Return the tables that topics can name."""
    odds = ((str(n), *(percent(chance(die, n)) for die in DIE_SIZES)) for n in COMPLEXITIES)
    skills = rules().skills.values()
    groups = ((e.title(), ", ".join(s.name for s in skills if s.group == e)) for e in GROUPS)
    spread = ((f"d{die}", str(sum(e.starting_die == die for e in skills))) for die in DIE_SIZES)
    return {
        "complexities": (("Dice", "The task is"), *((str(n), e) for n, e in COMPLEXITIES.items())),
        "odds": (("Dice", *(f"d{die}" for die in DIE_SIZES)), *odds),
        "skills": (("Group", "Skills"), *groups),
        "spread": (("Die", "Skills"), *spread),
    }


@cache
def burn_bryte_reference() -> Reference:
    """Return Burn Bryte's skill rules."""
    numbers = {
        "sizes": listed(f"d{die}" for die in DIE_SIZES),
        "biggest": f"d{max(DIE_SIZES)}",
        "lowest": LOWEST_COMPLEXITY,
        "highest": max(COMPLEXITIES),
        "skills": len(rules().skills),
        "in_combat": FAILURE_IN_COMBAT,
        "chance_4d10": chance_text(chance(10, 4)),
    }
    topics = written_topics("rules/burn-bryte-topics.toml", numbers, _tables())
    return Reference("Burn Bryte", CHAPTERS, topics, TERMS)
