"""A hero's sheet."""

from collections.abc import Callable
from functools import partial

from keeper.brightline.hero import Hero
from keeper.brightline.play_changes import play_changes
from keeper.brightline.rest import REST_SUMMARIES, take_rest
from keeper.brightline.sheet import Sheet, sheet_of
from keeper.brightline.traits import REST_NAMES, Rest
from keeper.ui.brightline.build_tab import BuildTab
from keeper.ui.brightline.builder import Builder
from keeper.ui.brightline.gear_tab import gear_tab
from keeper.ui.brightline.hero_tab import HeroTab
from keeper.ui.common.desk import Desk
from keeper.ui.common.dialog import preview
from keeper.ui.common.document import Document
from keeper.ui.common.layout import boxed, row
from keeper.ui.common.page import Banner, Page
from keeper.ui.common.theme import GAP
from keeper.ui.common.widgets import Text, button, show_if

MOST_PROBLEMS_SHOWN = 4


class HeroPage(Page[Hero]):
    def __init__(self, document: Document[Hero], desk: Desk) -> None:
        super().__init__(document, desk)
        self._sheet = sheet_of(document.value)
        self._problems = Banner("bad")
        self._edit_bar = boxed(
            row(
                Text("Name"),
                (self.form.line("name", "Name"), 1),
                Text("Scale"),
                self.form.number("scale", "Scale"),
                button("Re-run character setup", self.rerun_setup),
                pad=GAP - 2,
            ),
            "note",
        )
        self.banners.addWidget(self._edit_bar)
        self.banners.addWidget(self._problems)
        for rest, name in REST_NAMES.items():
            self.add_buttons(button(name, partial(self.rest, rest), tip=REST_SUMMARIES[rest]))
        self.add_edit_button()
        self.add_tab("Hero", partial(HeroTab, self))
        self.add_tab("Build", partial(BuildTab, self))
        self.add_tab("Gear", gear_tab)
        self.form.watch(self._show_banners)
        self.refresh()

    @property
    def sheet(self) -> Sheet:
        if self._sheet.hero is not self.document.value:
            self._sheet = sheet_of(self.document.value)
        return self._sheet

    def describe(self) -> str:
        return self.sheet.subtitle

    def _show_banners(self) -> None:
        show_if(self._edit_bar, self.editing)
        problems = self.sheet.problems
        more = len(problems) - MOST_PROBLEMS_SHOWN
        shown = " ".join(problems[:MOST_PROBLEMS_SHOWN])
        self._problems.say(shown + (f" And {more} more." if more > 0 else ""))

    def confirm(self, title: str, about: str, edit: Callable[[Hero], Hero]) -> None:
        hero = self.document.value
        changes = play_changes(hero, edit(hero))
        preview(self, title, about, changes, lambda: self.document.apply(title, edit))

    def rest(self, rest: Rest) -> None:
        self.confirm(REST_NAMES[rest], REST_SUMMARIES[rest], lambda hero: take_rest(hero, rest))

    def rerun_setup(self) -> None:
        def finish(hero: Hero) -> None:
            self.document.apply("Character setup", lambda _: hero)

        Builder(self, self.document.value, finish)
