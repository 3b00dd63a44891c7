"""The words that name a rule of Brightline, and the keys of their entries in Rules."""

from functools import lru_cache

from keeper.brightline.model.catalog import Catalog, is_homebrew
from keeper.brightline.model.traits import rulebook
from keeper.core.terms import Terms

# The words that open each general topic.
_TOPIC_WORDS = {
    "difficulty": ("Difficulty", "DC"),
    "steps": ("Steps", "Step"),
    "shine": ("Shine",),
    "twists": ("Twists", "Twist"),
    "modifiers": ("Check Penalty", "Situational modifier"),
    "initiative": ("Initiative",),
    "strike-and-hurl": ("Strike", "Hurl"),
    "critical-hits": ("critical hit", "Critical hit"),
    "resisting": ("Kinetic", "Energy", "Mental"),
    "afflictions": ("affliction", "afflictions"),
    "grabs": ("Grab",),
    "rests": ("New Session", "Catch Your Breath"),
    "scenes": ("End scene", "Wrap up"),
    "scale": ("Scale",),
    "building": ("Build points", "Points left"),
    "caps": ("Caps", "caps"),
    "suites": ("Alternate suite", "suite"),
    "durations": ("sustained", "Sustained"),
    "mooks": ("Mook", "Mooks"),
    "villains": ("Cannot be",),
}
# Phrases that start with a rule's name, and mean something else.
_NOT_TERMS = ("Touch someone", "Touch another", "Read the", "Read their", "Read about")
# The first half of a key, for each section of a catalog that Rules lists.
SECTION_SORTS = {"powers": "power", "boosts": "boost", "limits": "limit", "edges": "edge"}


def trait_key(trait: str) -> str:
    """Return the key of the rule for an ability, a defence, a skill or another number, by id."""
    book = rulebook()
    for sort, ids in (
        ("ability", book.abilities),
        ("defence", book.defences),
        ("skill", book.skills),
    ):
        if trait in ids:
            return f"{sort}:{trait}"
    return "topic:initiative" if trait == "initiative" else "topic:attacks"


@lru_cache(maxsize=4)
def rule_terms(catalog: Catalog) -> Terms:
    """Return every word that names a rule. Homebrew never takes a word from the core rules."""
    book = rulebook()
    keys = {word: f"topic:{topic}" for topic, words in _TOPIC_WORDS.items() for word in words}
    keys |= {rule.name: f"condition:{each}" for each, rule in book.conditions.items()}
    for traits in (book.abilities, book.defences, book.skills):
        keys |= {rule.name: trait_key(each) for each, rule in traits.items()}
    keys |= {"Nullified": "power:nullify", "Dampened": "power:dampen"}
    keys["Concealed"] = "power:concealment"
    keys |= dict.fromkeys(_NOT_TERMS, "")
    entries = [
        (is_homebrew(ref), rule.name, f"{sort}:{ref}")
        for section, sort in SECTION_SORTS.items()
        for ref, rule in getattr(catalog, section).items()
    ]
    for _, name, key in sorted(entries):
        keys.setdefault(name, key)
    return Terms(keys)
