"""Who could be a target. A lone sheet draws on the bestiary and the library."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from keeper.brightline.content.bestiary import ready_villains
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import ROLE_NAMES, Villain
from keeper.brightline.play.actions import Needs
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.scene import Scene, as_target, with_target
from keeper.brightline.text.changes import status_text
from keeper.core.errors import KeeperError
from keeper.core.words import dotted, in_order
from keeper.storage.summaries import COMBATANTS
from keeper.ui.brightline.play.plan import Setting
from keeper.ui.session.session import Session


class Candidate(NamedTuple):
    key: str
    label: str
    # Puts that copy of them in the scene. Called only for a pick, because it may read a file.
    join: Callable[[Scene, int], tuple[Scene, int]]
    # There could be several of them, and only the GM knows how they stand.
    loose: bool = False
    # Another hero's file, which takes the result.
    path: Path | None = None
    down: bool = False


def _here(fighter: Fighter) -> Candidate:
    label = dotted(fighter.name, status_text(fighter), "hidden" if fighter.hidden else "")
    down = "down" in fighter.conditions
    return Candidate(str(fighter.key), label, lambda scene, _: (scene, fighter.key), down=down)


def _read(session: Session, path: str) -> Hero | Villain:
    kept = session.documents.peek(Path(path))
    if not isinstance(kept, Hero | Villain):
        raise KeeperError(f"{path} is no longer a hero or a villain.")
    return kept


def _loose(key: str, label: str, read: Callable[[], Hero | Villain]) -> Candidate:
    target = cache(lambda: as_target(read()))
    return Candidate(key, label, lambda scene, copy: with_target(scene, target(), copy), loose=True)


def _foes(setting: Setting) -> Iterator[Candidate]:
    session = setting.session
    hurt = {e.name: status_text(e) for e in setting.scene.fighters[1:] if not e.helper}
    for pack, each in ready_villains(session.campaigns.packs_for(setting.path)):
        label = dotted(each.name, hurt.get(each.name, ""), ROLE_NAMES[each.role], pack)
        yield _loose(f"{pack}/{each.id or each.name}", label, each.but)
    for file in session.documents.summaries_of(*COMBATANTS):
        if file.path != str(setting.path):
            label = dotted(file.title, hurt.get(file.title, ""), f"your {file.noun.lower()}")
            yield _loose(file.path, label, partial(_read, session, file.path))


def _guests(setting: Setting) -> Iterator[Candidate]:
    def join(path: str, scene: Scene, _: int) -> tuple[Scene, int]:
        return scene.joined_by(fighter_of(_read(setting.session, path)))

    for file in setting.session.documents.summaries_of("hero"):
        if file.path != str(setting.path):
            yield Candidate(file.path, file.title, partial(join, file.path), path=Path(file.path))


def candidates(setting: Setting, who: int, needs: Needs) -> list[Candidate]:
    """The likeliest first."""
    scene, me = setting.scene, setting.scene.get(who)

    if needs.among is not None:
        return [_here(scene.get(key)) for key in needs.among]

    def unlikely(each: Fighter) -> tuple[bool, bool, bool]:
        wrong_side = (each.side == me.side) != needs.allies
        return wrong_side, each.side is None, "down" in each.conditions and not needs.allies

    others = sorted((e for e in scene.fighters if e.key != who), key=unlikely)
    first = [_here(me)] if needs.oneself else []
    if not scene.lone:
        return [*first, *map(_here, others)]
    if needs.allies:
        return [*first, *map(_here, scene.allies_of(me)), *_guests(setting)]
    # The first of each kind has its row already.
    further = [e for e in others if e.helper or e.name != e.character.name]
    return [*map(_here, further), *sorted(_foes(setting), key=lambda each: in_order(each.label))]
