"""An encounter's page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.brightline.play.hiding import secret_keys
from keeper.brightline.text.hazards import hazard_sentence
from keeper.core.words import dotted, first_of, listed
from keeper.printing.brightline.gm_pack import encounter_subtitle
from keeper.sharing.maps import is_map
from keeper.storage.summaries import COMBATANTS, read_summary
from keeper.ui.brightline.encounter.add_dialog import AddDialog
from keeper.ui.brightline.encounter.brief_view import BriefCard
from keeper.ui.brightline.encounter.controller import EncounterController
from keeper.ui.brightline.encounter.fight_tab import FightTab
from keeper.ui.brightline.encounter.log_text import LogText
from keeper.ui.brightline.encounter.projection import PlayerScreen
from keeper.ui.brightline.encounter.scene_links import SceneLinks
from keeper.ui.brightline.encounter.show_picture import ShowPictureButton
from keeper.ui.session.document import Document
from keeper.ui.session.page import Banner, Page
from keeper.ui.session.phones_button import PhonesButton
from keeper.ui.session.session import Session
from keeper.ui.widgets.controls import add_item, button, explain, menu_button, restyle
from keeper.ui.widgets.dialog import Dialog, lines_card
from keeper.ui.widgets.digit_keys import digit_keys
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.layout import boxed, column, put, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.portrait_button import is_picture
from keeper.ui.widgets.theme import GAP

WIDTH_WANTED, WIDTH_WITH_A_BOARD = 1100, 1500
VIEW_TIP = "A second window, for a TV or a turned screen"
VIEW_IS_ELSEWHERE = "The player view isn't on this scene. Press to bring it here"


def _can_join(path: Path) -> bool:
    """Return whether a path is a folder, or the file of a hero or villain."""
    if path.is_dir():
        return True
    summary = read_summary(path)
    return summary is not None and summary.category in COMBATANTS


class EncounterPage(Page[Encounter]):
    """An encounter's page: its banners, and the Fight, Prepare, "Is it fair?" and Log tabs."""

    width_wanted = WIDTH_WANTED

    cast_chosen = Signal(int)
    writing_wanted = Signal()
    # Whether to start by fitting the grid.
    board_editor_wanted = Signal(bool)

    def __init__(self, document: Document[Encounter], session: Session, parent: QWidget) -> None:
        super().__init__(document, session, parent)
        self.player_screen = PlayerScreen.of(parent.window(), session)
        self.player_screen.changed.connect(self._show_projection)
        self._withheld = Banner(
            "note", lambda: [button("Show them", self._reveal_withheld, "small")]
        )
        self.banners.addWidget(self._withheld)
        self._fight: FightTab | None = None
        self.controller = EncounterController(self, session, document, self.player_screen)
        self.closing.connect(self.controller.settler.abandon)
        self.controller.settler.signals.wanted.connect(partial(self.go_to_tab, 0))
        self.controller.board.editor_wanted.connect(self._edit_board)
        self.controller.board.fit_wanted.connect(partial(self._edit_board, fit_grid=True))
        self._tab_before_board = 1
        self._party = self.controller.party
        self._doubts = Banner("note", lambda: [button("Choose…", self._ask_about_files, "small")])
        self._elsewhere = Banner("note")
        put(self.banners, self._doubts, self._elsewhere)
        self.form.watch(self._show_hero_files)
        session.library.settled.connect(self._show_hero_files)
        self._view = button("", self.show_players, name="Player view")
        self.add_buttons(PhonesButton(session.navigator, document, is_scene=True), self._view)
        self._show_picture = ShowPictureButton(self.player_screen, document)
        self._wrap_up = button("Wrap up", self._party.wrap_up, tip="End the scene, and go on")
        self.add_buttons(self._show_picture, self._wrap_up, menu_button("More", self._fill_more))
        self.form.watch(self._light_wrap_up)
        self.form.watch(self._ask_for_room)
        self.put_tabs_beside_name()
        self.beside_tabs.addWidget(SceneLinks(session, document))
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        self._digits = digit_keys(self, within, self._start_typing_a_die)
        self.stack.currentChanged.connect(self._take_digits_in_the_fight)
        self.add_tab("Fight", self._fight_tab)
        self.add_tab("Prepare", self._prepare_tab)
        self.add_tab("Is it fair?", self._fairness_tab)
        self.add_tab("Log", self._log_tab)
        self.stack.currentChanged.connect(self._place_withheld)
        self.form.watch(self._place_withheld)
        self.refresh()
        self._show_projection()

    def _start_typing_a_die(self, digit: str) -> None:
        if self._fight:
            self._fight.panel.start_typing_a_die(digit)

    def _take_digits_in_the_fight(self, *_: object) -> None:
        """Have digits start a die only while the Fight tab is the one in sight."""
        for each in self._digits:
            each.setEnabled(self.tab_bar.currentIndex() == 0)

    def _prepare_tab(self, form: Form) -> QWidget:
        """Create the Prepare tab, whose code is loaded only now."""
        from keeper.ui.brightline.encounter.prepare_tab import PrepareTab  # noqa: PLC0415

        tab = PrepareTab(self.controller, form)
        tab.cast_chosen.connect(self._select_in_fight)
        self.writing_wanted.connect(tab.write)
        self.board_editor_wanted.connect(tab.edit_board)
        tab.board_finished.connect(lambda: self.go_to_tab(self._tab_before_board))
        return tab

    def _edit_board(self, *, fit_grid: bool = False) -> None:
        """Go to the Prepare tab and open the board's editor, whose Done comes back here."""
        self._tab_before_board = self.tab_bar.currentIndex()
        self.go_to_tab(1)
        self.board_editor_wanted.emit(fit_grid)

    def set_editing(self, editing: bool) -> None:
        """Start to fit the grid if the page is opened to edit, as one made from a picture is."""
        board = self.document.value.board
        if editing and board and board.picture:
            self._edit_board(fit_grid=True)

    def _take_maps(self, paths: Sequence[Path]) -> None:
        """Make a dropped map file the board, or else a dropped picture."""
        from keeper.ui.brightline.encounter.board_files import new_board  # noqa: PLC0415

        # A map's folder often has a picture of it too.
        paths = [each for each in paths if is_map(each)] or paths
        if len(paths) > 1:
            self.session.navigator.say("A scene has one board. Drop one picture or map file.")
        else:
            new_board.add_board_from(self.controller, paths[0])

    def _write_brief(self) -> None:
        """Go to the Prepare tab, and open the brief's editor."""
        self.go_to_tab(1)
        self.writing_wanted.emit()

    def _select_in_fight(self, key: int) -> None:
        """Go to the Fight tab, and select a combatant."""
        self.go_to_tab(0)
        self.cast_chosen.emit(key)

    def _fairness_tab(self, form: Form) -> QWidget:
        """Create the "Is it fair?" tab, whose code is loaded only now."""
        from keeper.ui.brightline.encounter import fairness_tab  # noqa: PLC0415

        return fairness_tab.FairnessTab(self.controller, form)

    def describe(self) -> str:
        """Return the page's subtitle, which says so if the player view shows this encounter."""
        shown = "On the player view" if self.player_screen.shows(self.document) else ""
        return dotted(encounter_subtitle(self.document.value), shown)

    def _fight_tab(self, form: Form) -> QWidget:
        """Create the Fight tab."""
        self._fight = tab = FightTab(self.controller, form)
        brief = BriefCard(self.controller, form, self._write_brief)
        brief.view.cast_chosen.connect(self.cast_chosen)
        self.cast_chosen.connect(tab.select)
        tab.brief_slot.addWidget(brief)
        tab.hazards_wanted.connect(partial(self.go_to_tab, 1))
        return tab

    def _place_withheld(self, *_: object) -> None:
        """Put the banner of what is kept back below a board in play, so as not to move it."""
        is_in_play = self.tab_bar.currentIndex() == 0 and self.controller.encounter.board
        place = self._fight.under_board if self._fight and is_in_play else None
        place = self.banners if place is None else place
        if place.indexOf(self._withheld) < 0:
            place.addWidget(self._withheld)
            self._show_save_state()

    def _show_projection(self) -> None:
        """Say whether the player view shows this encounter, and what is kept off it."""
        self.subtitle.say(self.describe())
        is_elsewhere = self.player_screen.is_on and not self.player_screen.shows(self.document)
        self._view.setText("Player view · elsewhere" if is_elsewhere else "Player view")
        explain(self._view, VIEW_IS_ELSEWHERE if is_elsewhere else VIEW_TIP)
        kept = first_of([each.name for each in self.player_screen.withheld(self.document)], 6)
        board = ["parts of the board"] if self.player_screen.withholds_board(self.document) else []
        names = listed([*board, *kept])
        where = "player view" if self.player_screen.shows(self.document) else "phones"
        self._withheld.say(f"Kept off the {where} until you say so: {names}" if names else "")
        self._place_withheld()
        self._show_save_state()

    def _show_hero_files(self) -> None:
        """Update the banners about heroes whose files are unknown, or who are in another fight."""
        self._doubts.say(self.controller.files.doubt_text())
        self._elsewhere.say(self.controller.files.elsewhere_text())
        self._show_save_state()

    def _ask_about_files(self) -> None:
        """Ask which file each hero is, where Keeper can't tell."""
        files = self.controller.files
        files.ask(self, files.in_doubt(), self._show_hero_files)

    def _reveal_withheld(self) -> None:
        """Let the player view show all that was being kept off it."""
        self.player_screen.reveal_withheld(self.document)

    def unsettled_action(self) -> str:
        waiting = self.controller.settler.waiting
        return waiting.plan.title if waiting else ""

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Add dropped files and return True, or False if any is no hero, villain or folder.

        Newcomers to a fight that has begun then roll Initiative. A picture or a map file becomes
        the board.
        """
        if all(is_map(path) or is_picture(path) for path in paths):
            self._take_maps(paths)
            return True
        if not all(_can_join(path) for path in paths):
            return False
        if self.controller.add_files(paths):
            self.controller.roll_for_latecomers()
        return True

    def _ask_for_room(self) -> None:
        """Have the side panel give way to a board, and the library too during a fight on one."""
        encounter = self.document.value
        width = WIDTH_WITH_A_BOARD if encounter.board else WIDTH_WANTED
        folds = bool(encounter.board and encounter.round)
        if (width, folds) != (self.width_wanted, self.folds_library):
            self.width_wanted, self.folds_library = width, folds
            self.session.navigator.room_wanted.emit()

    def _light_wrap_up(self) -> None:
        """Make Wrap up stand out once a side is out of the fight."""
        is_won = lineup.side_out(self.controller.play.scene)
        restyle(self._wrap_up, "look", "primary" if is_won else "")

    def _fill_more(self, menu: QMenu) -> None:
        """Fill the More menu with Print, and what is seldom done to the whole scene."""
        add_item(menu, "Print…", self.print_wanted.emit)
        if self.document.value.board:
            share = partial(self.session.navigator.share_wanted.emit, self.document.value)
            add_item(menu, "Share the board…", share)
        menu.addSeparator()
        for name, act in self._party.actions():
            add_item(menu, f"{name}…", act)
        add_item(
            menu, "Roll Initiative afresh…", partial(self.controller.roll_initiative, everyone=True)
        )

    def show_players(self) -> None:
        """Open the player view. Before a fight, first ask about villains who aren't hidden."""
        document = self.document
        secret = secret_keys(document.value)
        seen = [e.name for e in document.value.combatants if not (e.is_hero or e.key in secret)]
        if not seen or document.value.round or self.player_screen.shows(document):
            self.player_screen.show(document)
            return

        def hide_first() -> None:
            """Hide everyone but the heroes, and then open the player view."""
            document.apply("Hide the others", lineup.with_others_hidden)
            self.player_screen.show(document)

        dialog = Dialog(self, "Who can the players see?", 520)
        dialog.add(lines_card(["Besides the heroes, these aren't hidden:", listed(seen)]))
        dialog.add_other("These too", partial(self.player_screen.show, document, agreed=True))
        dialog.add_buttons("Only the heroes", hide_first)
        dialog.present()

    def _log_tab(self, form: Form) -> QWidget:
        """Create the Log tab, which shows the fight's log and can copy it."""
        text = LogText()

        def copy() -> None:
            """Copy the log to the clipboard, and warn that it has the villains' numbers."""
            QApplication.clipboard().setText(self.document.value.log_text)
            has_secrets = any(each.own and each.own.secret for each in self.document.value.log)
            also = " and secret rolls" if has_secrets else ""
            told = f"Keeper copied the log. It has the villains' numbers{also} in it."
            self.session.navigator.say(told)

        form.watch(lambda: text.show_log(self.document.value.log))
        return boxed(column((text, 1), row(None, button("Copy the log", copy)), pad=GAP))

    def commands(self) -> Iterator[Pick]:
        """Yield what the command search offers for this encounter."""
        controller, encounter = self.controller, self.document.value
        yield Pick(
            "Next turn" if encounter.round else "Roll Initiative", "Do", "", controller.next_turn
        )
        if encounter.round:
            yield Pick("Suggest", "Do", "Play this turn sensibly", controller.suggest.start)
        yield Pick("Add to the encounter", "Do", "", lambda: AddDialog(controller).present())
        words = " ".join(each.text for each in encounter.brief_blocks)
        yield Pick("Brief", "Show", "Read it", partial(self.go_to_tab, 1), words=words)
        yield Pick("Edit the brief", "Do", "", self._write_brief)
        if encounter.board:
            yield Pick("Edit the board", "Do", "", self._edit_board)
        yield Pick("Player view", "Show", "", self.show_players)
        yield Pick("Show the players a picture", "Show", "", self._show_picture.choose)
        for each in encounter.combatants:
            yield Pick(each.name, "Attack with", "", partial(controller.play.attack, each.key))
        for hazard in encounter.hazards:
            yield Pick(
                hazard.name, "Hazard", hazard_sentence(hazard), partial(controller.hazard, hazard)
            )
        for name, act in self._party.actions():
            yield Pick(name, "Party", "", act)
        yield Pick("Wrap up", "Party", "", self._party.wrap_up)
