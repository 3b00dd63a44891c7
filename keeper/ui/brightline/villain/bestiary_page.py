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
    def __init__(
        self, session: Session, print_: Callable[[Sequence[SavedFile], str], object]
    ) -> None:
        super().__init__()
        self._session, self._print = session, print_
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
        self.list.moved.connect(self._show)
        self.refresh()

    def refresh(self) -> None:
        ready = sorted(
            ready_villains(self._session.packs.in_use()), key=lambda e: (e[0], e[1].name.casefold())
        )
        self.villains = [each for _, each in ready]
        self.list.offer(
            [Pick(each.name, "", dotted(pack, each.subtitle), each) for pack, each in ready]
        )

    def print(self) -> None:
        self._print([self._villain], self._villain.name)

    def _show(self) -> None:
        if pick := self.list.current:
            self._villain = pick.value
            self._name.say(pick.name)
            self._view.show_villain(pick.value)

    def _copy(self) -> None:
        self._session.navigator.show(
            self._session.documents.create(self._villain.but(id=fresh_id()))
        )

    def _copy_all(self) -> None:
        home = self._session.library.root / FOLDERS[Villain]
        places = [(home / safe_name(v.faction or "No faction"), v) for v in self.villains]
        add_all(self, self._session, "Copying", places)
