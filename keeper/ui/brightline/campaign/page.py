"""A campaign's page: the party, the GM's notes and the table's rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, Qt

from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.traits import DEFENCES, name_of
from keeper.brightline.text.party import Member, member_of
from keeper.core.words import dotted, first_of
from keeper.kinds import SavedFile
from keeper.sharing.maps import is_map
from keeper.sharing.tables.endings import TABLE_ENDINGS
from keeper.storage.campaigns import CAMPAIGN_FILE
from keeper.ui.brightline.builder.journal import Journal
from keeper.ui.brightline.campaign import library_heroes, party
from keeper.ui.session.document import Document
from keeper.ui.session.file_jobs import show_file
from keeper.ui.session.page import Page
from keeper.ui.session.phones_button import PhonesButton
from keeper.ui.session.session import Session
from keeper.ui.widgets.card_frame import CardFrame
from keeper.ui.widgets.chips import Chips
from keeper.ui.widgets.controls import Text, button, restyle, show_if
from keeper.ui.widgets.dialog import ask_name
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import Card, Scroll, boxed, column, labelled, row
from keeper.ui.widgets.painted import CENTRE, LEFT, draw_text
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.portrait_button import is_picture
from keeper.ui.widgets.portraits import draw_portrait, thumbnail
from keeper.ui.widgets.table import CellDelegate, Column, Table
from keeper.ui.widgets.theme import GAP, colour, font, px

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter
    from PySide6.QtWidgets import QWidget

HERO_COLUMN = 0
LEGAL_COLUMN = 2
MOST_PROBLEMS_SHOWN = 6
RESTING_NOTE = "These are resting defences, before harm and conditions. A hero's sheet has today's."


class PartyRow(NamedTuple):
    """One row of the party's table: a hero's file, and what is shown of them."""

    path: Path
    member: Member


class _MemberDelegate(CellDelegate[PartyRow]):
    """Draws each hero's portrait and player, whether they are legal, and their harm."""

    def draw_content(self, painter: QPainter, area: QRect, row: int, column: int) -> None:
        model = self.view.table
        member = model.rows[row].member
        if column == HERO_COLUMN:
            self._draw_hero(painter, area, member)
        elif column == LEGAL_COLUMN:
            ink = "bad" if member.problems else "good"
            draw_text(painter, area, model.text(row, column), "strong", ink, align=CENTRE)
        elif column == len(model.columns) - 1:
            self._draw_harm(painter, area, member)
        else:
            super().draw_content(painter, area, row, column)

    def _draw_hero(self, painter: QPainter, area: QRect, member: Member) -> None:
        """Draw a hero's portrait beside their name, player and Twists."""
        hero = member.hero
        place = QRect(area.left(), area.top() + px(8), px(40), px(40))
        draw_portrait(painter, place, thumbnail(hero.portrait, hero.badge.framing), hero.badge)
        line = QRect(place.right() + px(8), area.top() + px(3), area.width() - px(48), px(17))
        draw_text(painter, line, hero.name, "strong", "text")
        player = hero.player or "No player named"
        draw_text(painter, line.translated(0, px(16)), player, "small", "muted")
        draw_text(painter, line.translated(0, px(31)), member.twists, "small", "muted")

    def _draw_harm(self, painter: QPainter, area: QRect, member: Member) -> None:
        painter.setFont(font("small"))
        painter.setPen(colour("bad"))
        painter.drawText(area, LEFT | Qt.TextFlag.TextWordWrap, member.harm)


class PartyTable(Table[PartyRow]):
    """The table of a campaign's heroes, with their points, defences, Shine and harm."""

    def __init__(self) -> None:
        def hero_text(line: PartyRow) -> str:
            """Return a hero's name, player and Twists."""
            member = line.member
            return dotted(member.hero.name, member.hero.player, member.twists)

        def defence_column(key: str) -> Column[PartyRow]:
            return Column(
                name_of(key),
                lambda e: e.member.defences[key],
                14 + 6 * max(6, len(name_of(key))),
                centred=True,
                needs=620,
            )

        columns: list[Column[PartyRow]] = [
            Column("Hero", hero_text, 0),
            Column("Points", lambda e: e.member.points, 84, centred=True, needs=420),
            Column("Legal", lambda e: "No" if e.member.problems else "Yes", 48, centred=True),
            *map(defence_column, DEFENCES),
            Column("Notice", lambda e: e.member.notice, 54, centred=True),
            Column("Shine", lambda e: e.member.hero.status.shine, 48, centred=True),
            Column("Harm", lambda e: e.member.harm, 130, needs=800),
        ]
        super().__init__("The party", columns, row_height=56)
        self.setItemDelegate(_MemberDelegate(self))

    def tip(self, row: int, column: int) -> str:
        """Return a row's tooltip: the hero's problems, harm and Twists."""
        member = self.rows[row].member
        return "\n".join(filter(None, (*member.problems, member.harm, member.twists)))


class CampaignPage(Page[Campaign]):
    rolls_dice = False

    def __init__(self, document: Document[Campaign], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self._table = PartyTable()
        self.add_buttons(
            PhonesButton(session.navigator, document),
            button(
                "Give everyone…", self._ask_gift, tip="Shine, points, a new Scale or a New Session"
            ),
            button(
                "Files",
                lambda: session.navigator.folder_wanted.emit(self.folder),
                tip="Everything in its folder",
            ),
        )
        self.add_print_button()
        self.add_tab("Party", self._party_tab)
        self.add_tab(
            "Notes",
            lambda form: boxed(column(Journal(form, "notes", "The GM's notes"), pad=GAP)),
        )
        self.add_tab("Rules", self._rules_tab)
        for signal in (session.library.changed, session.library.saved_again):
            signal.connect(self._refresh_if_party_in_sight)
        self.refresh()

    @property
    def folder(self) -> Path:
        """The campaign's folder, which holds its heroes and encounters."""
        return self.document.path.parent

    def describe(self) -> str:
        """Return the line under the page's title, with the campaign's Scale."""
        return dotted("Campaign", f"Scale {self.document.value.scale}")

    def _refresh_if_party_in_sight(self) -> None:
        if self.isVisible() and not self.tab_bar.currentIndex():
            self.refresh()

    def _ask_gift(self) -> None:
        """Open the dialog that gives every hero Shine, points, a Scale or a New Session."""
        party.GiveDialog(self, self.session, self.document).present()

    def _ask_for_heroes(self) -> None:
        """Open the dialog that copies in heroes from the rest of the library."""
        library_heroes.CopyHeroesDialog(self, self.session, self.folder).present()

    def _open_selected_hero(self) -> None:
        if selected := self._table.selected:
            show_file(self, self.session, selected[0].path)

    def _name_player(self) -> None:
        """Ask who plays the selected hero, or else the first, and save it in the hero's file.

        The save raises KeeperError if that file can't be opened.
        """
        lines = self._table.selected or self._table.rows
        if not lines:
            return
        path, member = lines[0]

        def save_player(name: str) -> None:
            self.session.documents.open(path).apply("Player", lambda hero: hero.but(player=name))
            self.refresh()

        ask_name(self, f"Who plays {member.hero.name}?", "Save", member.hero.player, save_player)

    def _party_tab(self, form: Form) -> QWidget:
        """Return the tab with the table of heroes and their problems."""
        hint = Text(tone="muted", wrap=True)
        problems = Text(kind="small", tone="bad", wrap=True)
        resting = Text(RESTING_NOTE, "small", "muted", wrap=True)
        player = button("Name the player…", self._name_player, "small")
        copy_in = button("Copy in from your library…", self._ask_for_heroes, "small")
        self._table.opened.connect(self._open_selected_hero)

        def refresh() -> None:
            """Read the party's files again, and show each hero and any problems."""
            heroes = party.read_party(self.session, self.folder)
            lines = [
                PartyRow(path, member_of(hero, self.document.value))
                for path, hero in heroes.items()
            ]
            self._table.show_rows(lines, lambda line: line.path)
            hint.say(
                "Double-click a hero to open them. Drop a player's file or PDF here to copy it in."
                if lines
                else "No heroes yet. Drop your players' files or PDFs here, or choose New."
            )
            faults = [f"{e.hero.name}: {' '.join(e.problems)}" for _, e in lines if e.problems]
            problems.say_or_hide("\n".join(first_of(faults, MOST_PROBLEMS_SHOWN)))
            show_if(copy_in, bool(library_heroes.heroes_outside(self.session, self.folder)))
            restyle(copy_in, "look", "small" if lines else "primary")
            show_if(player, bool(lines))
            show_if(resting, bool(lines))
            misnamed = self.document.path.name != CAMPAIGN_FILE
            self.show_problems(
                [f"Its folder follows this file only if it is called {CAMPAIGN_FILE}."]
                if misnamed
                else []
            )

        form.watch(refresh)
        return boxed(
            column(
                row((hint, 1), copy_in, player),
                (CardFrame(column(self._table, pad=4)), 1),
                resting,
                problems,
                pad=GAP,
            )
        )

    def _rules_tab(self, form: Form) -> QWidget:
        """Return the tab for the campaign's name, Scale, packs and optional rule."""

        def pack_names_by_id() -> dict[str, str]:
            return {each.pack.id: each.pack.name for each in self.session.packs.listing()}

        about = Text(
            "Every hero and encounter in this folder follows these.", tone="muted", wrap=True
        )
        fields = labelled(
            form.line("name", "Name"),
            ("Scale", row(form.number("scale", "Scale"), None)),
            ("Packs", Chips.of(form, "packs", "Pack", pack_names_by_id)),
        )
        finishing = form.tick(
            "reeling_goes_down", "A Reeling target who fails by 2 Steps goes Down"
        )
        return Scroll(column(Card("This table", about, fields, finishing, gap=8), None, pad=GAP))

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Copy dropped files into the campaign, and return True.

        A table is offered for import instead, a map becomes an encounter, a picture is taken as a
        portrait, and a folder is ignored.
        """
        navigator = self.session.navigator
        to_copy = []
        for path in paths:
            if path.is_dir():
                continue
            if path.suffix.lower() in TABLE_ENDINGS:
                navigator.table_opened.emit(path)
            elif is_map(path):
                navigator.map_opened.emit(path)
            elif is_picture(path):
                navigator.picture_opened.emit(path)
            else:
                to_copy.append(path)
        navigator.copies_wanted.emit(self.folder, to_copy)
        return True

    def printed_files(self) -> list[SavedFile]:
        """Return what Print shows: the campaign, and then each of its heroes."""
        return [self.document.value, *party.read_party(self.session, self.folder).values()]

    def commands(self) -> Iterator[Pick]:
        """Yield what Ctrl+K offers on this page."""
        yield Pick("Give everyone", "Do", "Shine, points, a Scale or a New Session", self._ask_gift)
