"""Where a page's scene comes from, and where the result of an action goes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import lineup
from keeper.brightline.play.events import Event
from keeper.brightline.play.playthrough import Playthrough
from keeper.brightline.play.scene import HouseRules, Scene, hero_after, lone_scene, scene_of
from keeper.brightline.text import events
from keeper.ui.session.document import Document
from keeper.ui.session.session import Session

T = TypeVar("T")


class SceneSource(Generic[T]):
    """A page's value as a scene, and the place where an action's result is kept."""

    def __init__(self, session: Session, read: Callable[[], T]) -> None:
        self._session = session
        self._read = read
        self._known: tuple[T, Scene] | None = None
        # On a lone sheet, the files of the other heroes who take part in the latest action.
        self.guests: Mapping[int, Path] = {}
        # The keys of those whose players were at their phones for the latest action.
        self.on_phones: frozenset[int] = frozenset()

    @property
    def path(self) -> Path | None:
        """The file that the scene comes from, or None if it has none."""
        return None

    @property
    def document(self) -> Document[Any] | None:
        """The open file in which results are kept, or None if there is none."""
        return None

    @property
    def value(self) -> T:
        return self._read()

    @property
    def stored(self) -> object:
        """What the last edit left in the file. The roll panel knows an Undo of a roll by this."""
        return self.value

    @property
    def scene(self) -> Scene:
        """The value as a scene, made again only when it or the house rules have changed."""
        value = self._read()
        rules = self._session.campaigns.rules_for(self.path)
        known, earlier = self._known or (None, None)
        if earlier is None or known is not value or earlier.rules != rules:
            earlier = self._scene_of(value, rules, earlier)
            self._known = value, earlier
        return earlier

    def _scene_of(self, value: T, rules: HouseRules, earlier: Scene | None) -> Scene:
        """Return a value as a scene under those rules. `earlier` is the last one made, if any."""
        raise NotImplementedError

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event], run: str) -> bool:
        """Keep a result as one undo step called `text`, and return whether that worked.

        `logged` is what was kept of it before a choice was taken. Steps of one `run` merge.
        """
        raise NotImplementedError


class SheetScene(SceneSource[Hero]):
    def __init__(self, session: Session, document: Document[Hero]) -> None:
        self._document = document
        super().__init__(session, lambda: document.value)

    @property
    def document(self) -> Document[Hero]:
        return self._document

    @property
    def path(self) -> Path:
        return self._document.path

    @property
    def stored(self) -> object:
        return self._document.stored

    def _scene_of(self, value: Hero, rules: HouseRules, earlier: Scene | None) -> Scene:
        return lone_scene(value, rules, earlier)

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event], run: str) -> bool:
        """Write a result to each other hero whom it changed, and then to this one.

        Return whether that worked: it stops at the first file that refuses.
        """
        for key, path in self.guests.items():
            guest = result.after.find(key)
            if guest and isinstance(guest.character, Hero) and guest != result.before.find(key):
                edit = partial(lineup.guest_after, played=guest.character)
                if not self._session.documents.open(path).apply(text, edit):
                    return False
        return self._document.apply(text, lambda _: hero_after(result.after), run)


class EncounterScene(SceneSource[Encounter]):
    def __init__(self, session: Session, document: Document[Encounter]) -> None:
        super().__init__(session, lambda: document.value)
        self._document = document
        self.as_one_step = document.as_one_step

    @property
    def document(self) -> Document[Encounter]:
        return self._document

    @property
    def path(self) -> Path:
        return self._document.path

    @property
    def stored(self) -> object:
        return self._document.stored

    def rolls_real_dice(self, key: int | None) -> bool:
        """Return whether a combatant's dice are real, by the settings or the file."""
        settings = self._session.preferences.settings
        found = (each for each in self._document.value.combatants if each.key == key)
        return settings.real_dice or any(
            each.real_dice or (each.is_hero and settings.players_roll) for each in found
        )

    def _scene_of(self, value: Encounter, rules: HouseRules, earlier: Scene | None) -> Scene:
        return scene_of(value, rules, earlier)

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event], run: str) -> bool:
        """Put a result in the encounter and its log, and return whether that was accepted."""
        before = self._document.value
        edit = partial(
            events.with_result,
            result=result,
            note=result.action.log_note,
            logged=logged,
            on_phones=self.on_phones,
        )
        if is_kept := self._document.apply(text, edit, run):
            self._document.played.emit(before)
        return is_kept


class StatBlockScene(SceneSource[Villain]):
    """A stat block's scene. Its targets' harm has no file, and lasts while its page does."""

    def __init__(
        self,
        session: Session,
        read: Callable[[], Villain],
        path: Callable[[], Path | None] = lambda: None,
    ) -> None:
        super().__init__(session, read)
        self._path = path

    @property
    def path(self) -> Path | None:
        return self._path()

    def _scene_of(self, value: Villain, rules: HouseRules, earlier: Scene | None) -> Scene:
        """Return the villain's lone scene, with the targets of the `earlier` one still in it."""
        scene = lone_scene(value, rules)
        targets = earlier.fighters[1:] if earlier else ()
        return scene._replace(fighters=(*scene.fighters, *targets))

    def keep(self, text: str, result: Playthrough, logged: Sequence[Event], run: str) -> bool:
        """Keep a result in memory only, with no undo step, and return True."""
        self._known = self._read(), result.after
        return True
