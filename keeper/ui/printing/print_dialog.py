"""The print preview."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Hero
from keeper.core.audience import Audience
from keeper.core.errors import KeeperError
from keeper.core.words import counted
from keeper.kinds import KINDS, SavedFile
from keeper.printing.board.pages import miniatures_pages, with_boards
from keeper.printing.contents import has_party
from keeper.printing.options import (
    AUDIENCES,
    LAYOUTS,
    PAPERS,
    Layout,
    PrintOptions,
    Source,
    local_paper,
)
from keeper.sharing.export import audience_matters, carried_by_pdf, markdown_of, pages_of
from keeper.ui.printing import sending
from keeper.ui.printing.page_view import PageView
from keeper.ui.printing.printer_dialog import choose_printer
from keeper.ui.printing.saving_exports import finish_with, save_export
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import Text, allow, button, explain, named, wide
from keeper.ui.widgets.dialog import Dialog
from keeper.ui.widgets.fields import Choice, tick_box
from keeper.ui.widgets.jobs import Job
from keeper.ui.widgets.layout import Card, Scroll, boxed, captioned, column, row
from keeper.ui.widgets.theme import px

if TYPE_CHECKING:
    from keeper.printing.typeset import Typeset

SCREEN_PPI = 96
LEAST_PPI = 20
# As wide as Letter and as tall as A4, so that either fits.
PAGE_INCHES = (8.5, 11.7)
ZOOMS = (
    ("width", "Page width"),
    ("page", "Whole page"),
    *((n / 100, f"{n}%") for n in (75, 100, 150, 200)),
)
ADVENTURE_LAYOUTS: dict[Layout, str] = {
    "sheet": "Booklet",
    "large": "Booklet in large type",
    "cards": "Villains' cards",
    "miniatures": "Maps for miniatures",
}
MOST_SHEETS_PREVIEWED = 12
MINIATURES_NOTES: dict[Audience, str] = {
    "gm": "One inch to the square, with no tokens, hazards or locks. It is the whole map, with no "
    "fog, so cover what the heroes haven't seen.",
    "players": "One inch to the square, with no tokens, hazards or locks. What is under the fog "
    "is left out.",
}


def _layouts_for(files: Sequence[SavedFile]) -> list[Layout]:
    """Return the layouts on offer for those files, or just "blank" if there are no files.

    "chat" is never offered, "party" only if the files have a party, and "miniatures" only if
    they have a board.
    """
    if not files:
        return ["blank"]
    suits = {"chat": False, "party": has_party(files), "miniatures": bool(with_boards(files))}
    return [each for each in LAYOUTS if suits.get(each, True)]


def _allowed_to_players(
    session: Session, files: Sequence[SavedFile], source: Source
) -> list[SavedFile]:
    """Return the files, with each scene less what is kept off the player view."""
    allowed = list(files)
    scenes = (at for at, each in enumerate(files) if isinstance(each, Encounter))
    for at, path in zip(scenes, source.scenes, strict=False):
        allowed[at] = session.allowed_to_players(path, files[at])
    return allowed


def _pdf_note(files: Sequence[SavedFile], options: PrintOptions) -> str:
    """Return what a saved PDF holds besides its pages, or "" if it holds nothing more."""
    if options.source.adventure:
        return "The booklet is for a GM. It has the secrets, and none of the party."
    carried = carried_by_pdf(files, options)
    if not carried:
        return ""
    heroes = sum(isinstance(each, Hero) for each in carried)
    if heroes == 1:
        held = "the whole hero, with the journal"
    elif heroes:
        held = "each whole hero, with the journal"
    elif any(isinstance(each, Encounter) and each.heroes for each in carried):
        held = "the scene and its heroes, with their journals"
    else:
        held = "the files behind its pages"
    return (
        f"A saved PDF holds {held}, for Keeper to open again. "
        "It holds nothing marked private unless you tick Include private notes."
    )


class PrintDialog(Dialog):
    """A preview of the pages, with their options and the ways to print or save them."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        files: Sequence[SavedFile],
        title: str,
        *,
        source: Source,
    ) -> None:
        super().__init__(parent, f"Print {title}", 1080, 900)
        self._session = session
        self._files = files
        self._allowed = _allowed_to_players(session, files, source)
        self._name = title
        self._source = source
        self._job = Job(self)
        paper = session.preferences.settings.paper or local_paper(QLocale.system().name())
        names = ADVENTURE_LAYOUTS if source.adventure else LAYOUTS
        offered = _layouts_for(files)
        self._layout = Choice("Layout", ((e, name) for e, name in names.items() if e in offered))
        if files and isinstance(files[0], Campaign):
            self._layout.show_value("party")
        for_gm = any(KINDS[each.kind].audience == "gm" for each in files)
        self._audience = Choice("Who it is for", AUDIENCES.items(), "gm" if for_gm else "players")
        explain(self._audience, "The players get no brief, no villain's numbers and nobody hidden")
        self._audience_row = boxed(captioned(self._audience))
        self._paper = Choice("Paper", PAPERS.items(), paper)
        self._zoom = Choice("Zoom", ZOOMS)
        self._private = tick_box("Include private notes")
        explain(
            self._private,
            "Story and journal also has the private entries and real name. "
            "A PDF carries only those that its pages show",
        )
        self._black = tick_box("Plain black ink")
        self._black.toggled.connect(self._preview)
        self._status = Text("Keeper is making the pages…", tone="muted", wrap=True)
        self._about = Text(kind="small", wrap=True)
        self._warnings = Text(kind="small", tone="bad", wrap=True)
        self.view = PageView()
        self._scroll = named(QScrollArea(), "Preview")
        self._scroll.setWidgetResizable(True)
        self._scroll.setWidget(self.view)
        self.view.setAutoFillBackground(False)
        side = Card(
            "Options",
            captioned(self._layout),
            self._audience_row,
            *map(captioned, (self._paper, self._zoom)),
            self._black,
            self._private,
            self._status,
            self._about,
            self._warnings,
            None,
            Text("For a wiki", "small", "muted"),
            wide(button("Copy as Markdown", self._copy_markdown)),
            wide(button("Save Markdown…", partial(self._save, ".md"))),
            gap=8,
        )
        options = Scroll(column(side))
        options.setFixedWidth(px(230))
        self.add(row(options, (self._scroll, 1)))
        self._note = Text(tone="muted", wrap=True)
        self.foot.insertWidget(0, self._note, 100)
        self.foot.addWidget(button("Close", self.reject))
        save = button("Save PDF…", partial(self._save, ".pdf"))
        self.foot.addWidget(save)
        self._finishers = (save, self.add_main("Print…", self._print))
        for choice in (self._layout, self._audience, self._paper, self._zoom):
            choice.currentIndexChanged.connect(self._preview)
        self._paper.activated.connect(lambda: session.preferences.remember(paper=self._paper.value))
        self._private.toggled.connect(self._preview)
        self._audience_row.setVisible(self._audience_matters())

    def start(self) -> None:
        """Show the dialog, and begin to typeset the preview."""
        self.present(self._layout)
        self._preview()

    @property
    def options(self) -> PrintOptions:
        """The print options that are chosen now."""
        return PrintOptions(
            self._layout.value,
            self._paper.value,
            self._private.isChecked(),
            self._black.isChecked(),
            audience=self._audience.value if self._audience_matters() else None,
            source=self._source,
        )

    @property
    def _chosen_files(self) -> Sequence[SavedFile]:
        return self._allowed if self.options.audience == "players" else self._files

    def _audience_matters(self) -> bool:
        """Return whether a GM's pages would differ from the players', in this layout."""
        if self._source.adventure:
            return False
        has_secrets = any(map(audience_matters, self._files))
        return has_secrets and self._layout.value not in ("party", "blank")

    def _screen_ppi(self) -> float:
        """Return the pixels per inch at which the chosen zoom shows the pages."""
        short, long = PAGE_INCHES
        across, down = (long, short) if self._layout.value == "cards" else (short, long)
        by_width = (self._scroll.width() - px(44)) / across
        by_height = (self._scroll.height() - px(28)) / down
        zoom = self._zoom.value
        if zoom == "width":
            ppi = by_width
        elif zoom == "page":
            ppi = min(by_width, by_height)
        else:
            ppi = zoom * SCREEN_PPI
        return float(max(LEAST_PPI, ppi))

    def _preview(self) -> None:
        """Begin to typeset the pages with the chosen options, in place of any earlier preview."""
        self._audience_row.setVisible(self._audience_matters())
        ratio = self.devicePixelRatioF()
        is_map = self._layout.value == "miniatures"
        self._private.setVisible(not is_map)
        self._note.say_or_hide("" if is_map else _pdf_note(self._chosen_files, self.options))
        self._about.setVisible(is_map)
        self._about.say(MINIATURES_NOTES[self.options.audience or "gm"])
        try:
            count = miniatures_pages(self._chosen_files, self.options.millimetres) if is_map else 0
        except KeeperError as error:
            self._refuse(str(error))
            return
        for each in self._finishers:
            allow(each, "")

        def show_pages(made: Typeset) -> None:
            self.view.show_pages(made.pages, ratio)
            shown = len(made.pages)
            rest = f", of which the preview shows {shown}" if count > shown else ""
            self._status.say(counted(count or shown, "page") + rest)
            self._warnings.say("\n".join(made.warnings))

        options = replace(self.options, most_sheets=MOST_SHEETS_PREVIEWED)
        work = partial(pages_of, self._chosen_files, options, self._screen_ppi() * ratio)
        self._status.say(f"Keeper is making {counted(count, 'page') if count else 'the pages'}…")
        self._warnings.say("")
        self._job.start_in_thread(work, show_pages, lambda e: self._warnings.say(str(e)))

    def _refuse(self, reason: str) -> None:
        """Show no pages, and say why they can't be printed or saved."""
        self._job.cancel()
        self.view.show_pages([], 1)
        self._status.say("No pages")
        self._warnings.say(reason)
        for each in self._finishers:
            allow(each, reason)

    def _copy_markdown(self) -> None:
        QApplication.clipboard().setText(markdown_of(self._chosen_files, self.options))
        self._status.say("The Markdown is copied.")

    def _save(self, ending: str) -> None:
        """Ask where to save the export with that file ending, and write it."""
        save_export(
            self, self._session, self._chosen_files, self.options, name=self._name, ending=ending
        )

    def _print(self) -> None:
        """Ask for a printer, and send the pages to it."""

        def send(request: sending.PrintRequest) -> None:
            """Close the dialog, and print in the background."""
            work = partial(sending.send_to, request, self._chosen_files, self.options)
            done = "Opened in Preview." if request.in_preview else "Sent to the printer."
            finish_with(self, self._session, work, done)

        choose_printer(self, self._name, self.options, send)
