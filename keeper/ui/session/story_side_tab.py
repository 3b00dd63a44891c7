"""How a page offers its Story tab, to the side panel and to Ctrl+K."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from keeper.ui.session.document import Document
from keeper.ui.session.navigator import Navigator
from keeper.ui.session.page import SideTab
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.story_panel import StoryPanel

P = TypeVar("P", bound=StoryPanel)
STORY = "Story"
# How many characters of a text Ctrl+K shows.
EXCERPT_LENGTH = 120


class StorySideTab(Generic[P]):
    """A document's Story tab, whose panel `make` builds when it is first wanted."""

    def __init__(
        self, document: Document[Any], navigator: Navigator, make: Callable[[Document[Any]], P]
    ) -> None:
        self._document = document
        self._navigator = navigator
        self._make = make
        self.tab = SideTab(STORY, lambda: self._panel)

    @cached_property
    def _panel(self) -> P:
        return self._make(self._document)

    def show(self) -> P:
        """Bring the tab into sight, and return its panel."""
        self._navigator.side_tab_wanted.emit(STORY)
        return self._panel

    def write_in(self, field: str) -> None:
        """Bring the tab into sight, with the cursor in the text of that field."""
        panel = self.show()
        panel.write_in(panel.fields[field])

    def commands(self) -> Iterator[Pick]:
        """Yield a pick for the notes and one for the private notes, each found by its words."""
        notes, private = self._document.value.notes, self._document.value.private_notes
        write = self.write_in
        yield Pick("Notes", STORY, notes[:EXCERPT_LENGTH], partial(write, "notes"), words=notes)
        yield Pick("Private notes", STORY, "", partial(write, "private_notes"), words=private)
