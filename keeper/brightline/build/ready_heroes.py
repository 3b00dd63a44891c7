"""Heroes who are ready to play: an archetype with its suggested build and a name."""

from collections.abc import Iterable
from itertools import count

from keeper.brightline.build.building import from_archetype
from keeper.brightline.model.hero import Hero

# The names to suggest for each core archetype, in order.
_NAMES = {
    "brick": ("Keystone", "Anvil", "Bollard"),
    "speedster": ("Slipstream", "Shortcut", "Redline"),
    "blaster": ("Arclight", "Flashpoint", "Kilowatt"),
    "mentalist": ("Inkling", "Reverie", "Second Thought"),
    "gadgeteer": ("Sprocket", "Prototype", "Jury-Rig"),
    "martial-artist": ("Red Heron", "Counterpoint", "Open Hand"),
    "shapeshifter": ("Understudy", "Motley", "Anybody"),
    "mystic": ("Vesper", "Candlewick", "Augur"),
    "flyer": ("Updraft", "Petrel", "Skylark"),
    "leader": ("Pennant", "Lodestar", "Clarion"),
}


def _free_name(ref: str, taken: Iterable[str]) -> str:
    """Return the first of an archetype's names that isn't taken, with a number if all are."""
    used = {name.casefold() for name in taken}
    names = (name if n == 1 else f"{name} {n}" for n in count(1) for name in _NAMES[ref])
    return next(name for name in names if name.casefold() not in used)


def ready_hero(ref: str, taken: Iterable[str] = ()) -> Hero:
    """Return a hero of a core archetype at the usual Scale, with a name that isn't `taken`."""
    return from_archetype(Hero(name=_free_name(ref, taken)), ref)
