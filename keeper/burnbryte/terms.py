"""The words that name a rule of Burn Bryte, and the keys of their entries in Rules."""

from keeper.core.terms import Terms

_WORDS = {
    "rolls": ("skill roll", "doubles"),
    "complexity": ("Complexity", "complexity"),
    "nova": ("Nova",),
    "failure": ("failure prompt", "Failure prompt"),
    "adjustments": ("Adjustments", "adjustments"),
    "skills": ("starting spread",),
}
TERMS = Terms({word: f"burn-bryte:{key}" for key, words in _WORDS.items() for word in words})
