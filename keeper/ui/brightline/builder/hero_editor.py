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
        self._draft, self.packs = draft, packs

    @property
    def value(self) -> Hero:
        return equipped(self._draft.value, self.packs())

    def apply(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        packs = self.packs()
        return self._draft.apply(text, lambda hero: trimmed(edit(equipped(hero, packs))))
