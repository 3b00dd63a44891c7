"""The bundled villains: to read, roll, print and copy, but not to change."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from keeper.brightline.content.bestiary import bestiary, ready_villains
from keeper.brightline.model.villain import Villain
from keeper.core.words import dotted
from keeper.kinds import FOLDERS, SavedFile
from keeper.storage.file_names import safe_name
from keeper.storage.library import fresh_id
from keeper.ui.brightline.play.controller import PlayController
from keeper.ui.brightline.play.scenes import StatBlockScene
from keeper.ui.brightline.villain.stat_block_view import StatBlockView
from keeper.ui.session.file_jobs import add_all
from keeper.ui.session.page import plain_header
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Elided, Text, button
from keeper.ui.widgets.layout import Scroll, column, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.pick_list import PickList
from keeper.ui.widgets.theme import GAP


class BestiaryPage(QFrame):
    """A list of the rulebook's villains and those in packs, beside the chosen stat block."""

    def __init__(
        self, session: Session, print_: Callable[[Sequence[SavedFile], str], object]
    ) -> None:
        super().__init__()
        self._session = session
        self._print = print_
        self.setAccessibleName("Bestiary")
        self._villain = next(iter(bestiary().values()))
        self.list = PickList("Search the bestiary", lambda _: None)
        self._name = Elided("", "number")
        source = StatBlockScene(session, lambda: self._villain)
        self._view = StatBlockView(PlayController(self, session, source))
        header = plain_header(
            Text("Bestiary", "title"),
            Elided("The rulebook's numbers. Copy one to change it.", tone="muted"),
            button("Copy all, by faction", self._copy_all),
            button("Print all", lambda: print_(self.villains, "the bestiary")),
        )
        top = row((self._name, 1), button("Copy to my folder", self._copy, "primary"))
        detail = column(top, (Scroll(column(self._view, None)), 1))
        self.setLayout(column(header, (row((self.list, 2), (detail, 4), pad=GAP), 1), gap=0))
        self.list.moved.connect(self._show_chosen_villain)
        self.refresh()

    def refresh(self) -> None:
        """List the villains again, from the rulebook and the packs now in use."""

        def by_pack_then_name(found: tuple[str, Villain]) -> tuple[str, str]:
            pack, villain = found
            return pack, villain.name.casefold()

        ready = sorted(ready_villains(self._session.packs.in_use()), key=by_pack_then_name)
        self.villains = [each for _, each in ready]
        self.list.offer(
            [Pick(each.name, "", dotted(pack, each.subtitle), each) for pack, each in ready]
        )

    def print(self) -> None:
        """Open the print preview for the chosen villain."""
        self._print([self._villain], self._villain.name)

    def _show_chosen_villain(self) -> None:
        if pick := self.list.current:
            self._villain = pick.value
            self._name.say(pick.name)
            self._view.show_villain(pick.value)

    def _copy(self) -> None:
        """Copy the chosen villain into the library, and open the copy."""
        self._session.navigator.show(
            self._session.documents.create(self._villain.but(id=fresh_id()))
        )

    def _copy_all(self) -> None:
        """Copy every villain listed into the library, in a folder for each faction."""
        home = self._session.library.root / FOLDERS[Villain]
        places = [(home / safe_name(v.faction or "No faction"), v) for v in self.villains]
        add_all(self, self._session, "Copying", places)
