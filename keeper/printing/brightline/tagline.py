"""What a hero is, in a few words."""

from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.sheet import Sheet

_MOST_ADJECTIVES = 3
# An ability this high, or higher, is beyond any ordinary person's.
_REMARKABLE = 7
_BY_ABILITY = {
    "might": "super-strong",
    "grit": "tough",
    "agility": "nimble",
    "mind": "brilliant",
    "sense": "sharp-eyed",
    "heart": "charismatic",
}
_BY_POWER = {
    "protection": "armoured",
    "flight": "flying",
    "speed": "super-fast",
    "teleport": "teleporting",
    "morph": "shape-changing",
    "insubstantial": "ghostly",
    "concealment": "unseen",
    "grow": "towering",
    "shrink": "shrinking",
    "regenerate": "fast-healing",
    "mind-read": "mind-reading",
}


def _fighter_noun(attack: Attack | None) -> str:
    """Return a word for someone whose best attack power is this one, or who has none."""
    if attack is None:
        return "brawler"
    if attack.effect.resisted_with == "nerve":
        return "mind-bender"
    if attack.effect.affliction:
        return "trickster"
    return "brawler" if attack.range == "close" else "sharpshooter"


def tagline_of(sheet: Sheet, attacks: list[Attack]) -> str:
    """Return the summary of the hero's archetype, or else words such as "Flying sharpshooter".

    Those come from their highest abilities and powers and from `attacks`, which are best first.
    A hero with nothing to remark on gets "".
    """
    if sheet.hero.archetype:
        return sheet.catalog.archetypes[sheet.hero.archetype].summary
    abilities = ((sheet.abilities[key].value, word) for key, word in _BY_ABILITY.items())
    ranked = [(rank, word) for rank, word in abilities if rank >= _REMARKABLE]
    ranked += [(e.rank, _BY_POWER[e.power]) for e in sheet.hero.powers if e.power in _BY_POWER]
    adjectives = list(dict.fromkeys(word for _, word in sorted(ranked, reverse=True)))
    best = next((each for each in attacks if each.power is not None), None)
    if not adjectives and best is None:
        return ""
    return f"{', '.join(adjectives[:_MOST_ADJECTIVES])} {_fighter_noun(best)}".strip().capitalize()
