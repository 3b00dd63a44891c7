"""A hero being built, with the installed packs on offer."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from keeper.brightline.content.homebrew import equipped, trimmed
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.ui.widgets.draft import Draft


class HeroEditor:
    """Edits a hero with every installed pack on offer. They keep only the entries they use."""

    def __init__(self, draft: Draft[Hero], packs: Callable[[], Sequence[Pack]]) -> None:
        self.draft = draft
        self.packs = packs

    @property
    def value(self) -> Hero:
        """The hero, with every installed pack in their catalog."""
        return equipped(self.draft.value, self.packs())

    def apply(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        """Make an edit as an undo step called `text`, and return whether it was accepted."""
        packs = self.packs()
        return self.draft.apply(text, lambda hero: trimmed(edit(equipped(hero, packs))))


class PendingEditor(HeroEditor):
    """An editor of a hero with a pending change, which is kept only if another edit follows it."""

    def __init__(self, editor: HeroEditor, text: str, pending: Callable[[Hero], Hero]) -> None:
        self._editor = editor
        self._text = text
        self._pending = pending
        self.packs = editor.packs

    @property
    def value(self) -> Hero:
        """The hero, with the pending change made."""
        return self._pending(self._editor.value)

    def apply(self, text: str, edit: Callable[[Hero], Hero]) -> bool:
        """Make the pending change and then this edit, as one step named after the first."""
        return self._editor.apply(self._text, lambda hero: edit(self._pending(hero)))
