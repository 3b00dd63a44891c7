"""A hero being built, with the installed packs on offer."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.ui.widgets.draft import Draft


class HeroEditor:
    """An edit can use any installed entry. The hero then carries what it used, and no more."""

    def __init__(self, draft: Draft[Hero], packs: Callable[[], Sequence[Pack]]) -> None:
        self.draft, self.packs = draft, packs

    @property
    def value(self) -> Hero:
        return equipped(self.draft.value, self.packs())

    def apply(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        packs = self.packs()
        return self.draft.apply(text, lambda hero: trimmed(edit(equipped(hero, packs))))


class PendingEditor(HeroEditor):
    """The hero with a change that is kept only if another edit follows it."""

    def __init__(self, editor: HeroEditor, text: str, pending: Callable[[Hero], Hero]) -> None:
        self._editor, self._text, self._pending = editor, text, pending
        self.packs = editor.packs

    @property
    def value(self) -> Hero:
        return self._pending(self._editor.value)

    def apply(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        return self._editor.apply(self._text, lambda hero: edit(self._pending(hero)))
