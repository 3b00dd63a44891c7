"""Who is in a scene that is yet to be played: the party as it is now.

Nothing is saved for this until the scene is next edited, so looking at a scene changes no file.
"""

from collections import Counter
from functools import lru_cache
from pathlib import Path

from keeper.brightline.model.encounter import MOST_COMBATANTS, Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.play import lineup
from keeper.core.caching import Same
from keeper.core.identity import Identified, identity_of, same_character
from keeper.core.words import in_order
from keeper.storage import adventures
from keeper.storage.error_log import logging_failure
from keeper.storage.scopes import Scopes

HERO = "brightline-hero"
Party = dict[Path, Hero]


def campaign_party(scopes: Scopes, campaign: Path) -> Party:
    """Return a campaign's heroes by their files, in the order of their names."""
    listed = (e for e in scopes.listing(HERO, campaign) if scopes.scope_of(e.path) == campaign)
    party = {}
    for each in sorted(listed, key=lambda each: (in_order(each.name), each.path)):
        if hero := scopes.hero_at(each.path, each):
            party[each.path] = hero
    return party


def _party_before(scopes: Scopes, path: Path) -> Party:
    """Return the heroes of the nearest earlier scene of an adventure that has any with a file."""
    if not adventures.adventure_of(path):
        return {}
    with logging_failure("Looking for the scene before"):
        scenes = adventures.scenes_of(path.parent, scopes.read)
        earlier = scenes[: scenes.index(path)] if path in scenes else []
        for scene in reversed(earlier):
            kept = scopes.read(scene)
            if isinstance(kept, Encounter) and (files := scopes.hero_files(scene, kept)):
                return dict(files.values())
    return {}


def _without_leavers(scopes: Scopes, encounter: Encounter, campaign: Path) -> Encounter:
    """Return the encounter less those who joined with the party and have left the campaign.

    A hero whom the GM added stays, as the encounter may hold the last copy of them.
    """
    gone = {
        each.key
        for each in encounter.heroes
        if each.with_party and not each.file and not scopes.files_of(each.character, campaign)
    }
    if not gone:
        return encounter
    return encounter.but(combatants=[e for e in encounter.combatants if e.key not in gone])


def _who(hero: Identified) -> tuple[str, str]:
    """Return what tells heroes apart. A file that was copied and renamed is somebody else."""
    return identity_of(hero), hero.name


# Each open scene asks again after an edit of any hero or fight.
@lru_cache(maxsize=16)
def _joined_by(scene: Same[Encounter], newcomers: tuple[tuple[Same[Hero], str], ...]) -> Encounter:
    """Return a scene with those of the party added, each with the reference to their file."""
    encounter = scene.value
    for hero, reference in newcomers:
        encounter = lineup.join(encounter, hero.value, from_file=True)
        joined = encounter.combatants[-1].but(file=reference, with_party=True)
        encounter = encounter.replacing(joined)
    return encounter


def _with_newcomers(scopes: Scopes, path: Path, encounter: Encounter, party: Party) -> Encounter:
    """Return the encounter with those of the party whom it lacks, unless they were removed.

    A hero with two files joins once and is linked to neither, so that the GM is asked which.
    """
    found = scopes.hero_files(path, encounter)
    present = {_who(hero) for _, hero in found.values()}
    in_doubt = [each.character for each in encounter.heroes if each.key not in found]
    file_counts = Counter(map(_who, party.values()))
    newcomers: list[tuple[Same[Hero], str]] = []
    for file, hero in party.items():
        is_here = _who(hero) in present or any(same_character(each, hero) for each in in_doubt)
        has_room = len(encounter.combatants) + len(newcomers) < MOST_COMBATANTS
        if has_room and not is_here and identity_of(hero) not in encounter.left_out:
            present.add(_who(hero))
            has_one_file = file_counts[_who(hero)] == 1
            reference = scopes.reference_to(file, hero, path) if has_one_file else ""
            newcomers.append((Same(hero), reference))
    return _joined_by(Same(encounter), tuple(newcomers)) if newcomers else encounter


def with_live_party(scopes: Scopes, path: Path, encounter: Encounter) -> Encounter:
    """Return the encounter at `path` with its campaign's heroes, or else the scene before's.

    One that has begun keeps the heroes that it has.
    """
    if encounter.has_begun:
        return encounter
    campaign = scopes.campaign_of(path)
    party = campaign_party(scopes, campaign) if campaign else _party_before(scopes, path)
    if not party:
        return encounter
    if campaign:
        encounter = _without_leavers(scopes, encounter, campaign)
    return _with_newcomers(scopes, path, encounter, party)
