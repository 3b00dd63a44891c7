"""The frame around any open file: its header, its tabs and whether it is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from keeper.core.appearance import VILLAIN_COLOURS, Badge
from keeper.core.errors import KeeperError
from keeper.core.words import first_of
from keeper.kinds import K, SavedFile
from keeper.storage import sendings
from keeper.ui.session.document import Document
from keeper.ui.session.notices import Notice
from keeper.ui.session.session import Session
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Elided, Text, button, explain, named, restyle, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.header import Header
from keeper.ui.widgets.keys import PAGE_KEYS
from keeper.ui.widgets.layout import (
    FillScroll,
    Flow,
    Part,
    boxed,
    bring_to_front,
    column,
    discard,
    row,
    scroll_by_page,
)
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.portrait_button import PortraitButton
from keeper.ui.widgets.theme import GAP, PAD, px, set_type

if TYPE_CHECKING:
    from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent

MOST_PROBLEMS_SHOWN = 4
MOST_PROBLEMS_IN_TIP = 40
LEAST_TAB_HEIGHT = 360


class Banner(QFrame):
    """A strip with a message and buttons. Its parts are made when it first has a message."""

    def __init__(self, style: str, actions: Callable[[], Sequence[Part]] = tuple) -> None:
        super().__init__()
        self.setObjectName(style)
        self._actions = actions
        self._text: Text | None = None
        self.hide()

    def say(self, text: str, *, is_news: bool = True) -> None:
        """Show that text, or hide the banner if it is empty. News is announced too."""
        if text and self._text is None:
            self._text = Text(tone="bad" if self.objectName() == "bad" else "", wrap=True)
            box = row((self._text, 1), *self._actions())
            box.setContentsMargins(PAD, 6, GAP, 6)
            self.setLayout(box)
        if self._text:
            if is_news and text != self._text.text():
                announce(self, text)
            self._text.say(text)
            show_if(self, bool(text))


def _notice_buttons(notice: Notice, dismiss: Callable[[], object]) -> list[QPushButton]:
    """Return the notice's own button, if it has one, and Dismiss."""
    acts = [button(notice.verb, notice.act, "small")] if notice.act else []
    return [*acts, button("Dismiss", dismiss, "small")]


def plain_header(title: QWidget, subtitle: QWidget, *buttons: QWidget) -> QWidget:
    """Return the header for a view that isn't one file, such as a folder."""
    box = row((column(title, subtitle, gap=0), 1), Flow(*buttons, gap=GAP))
    box.setContentsMargins(PAD + 4, 6, PAD + 4, PAD)
    return boxed(box, "header")


class Tab:
    """One tab of a page. It is made when first shown, and refreshed only while in sight."""

    def __init__(self, make: Callable[[Form], QWidget], form: Form) -> None:
        self.make = make
        self.form = form
        self.widget: QWidget | None = None
        self.focus: QWidget | None = None


class SideTab(NamedTuple):
    """One tab of the side panel. `make` is called once, when it is first shown."""

    title: str
    make: Callable[[], QWidget]
    # It comes to the front when it appears, and gives way again when it goes.
    leads: bool = False


class Page(QFrame, Generic[K]):
    """The base of each kind of file's page. A subclass adds tabs and buttons, and `describe`."""

    save_as_wanted = Signal()
    print_wanted = Signal()
    # `side_tabs` may now give something else.
    side_tabs_changed = Signal()
    editing_began = Signal()
    # It is about to be deleted.
    closing = Signal()
    # Where the side panel would leave the page less than this, it stays folded until asked for.
    # Such a page shows its own rolls.
    width_wanted = 0
    # Whether the library, too, stays folded to leave it that width.
    folds_library = False
    # The side panel gets out of the way of a page that rolls nothing.
    rolls_dice = True

    def __init__(self, document: Document[K], session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.document: Document[K] = document
        self.session = session
        self.form = self._new_form()
        self.editing = False
        self._has_tabs_beside_name = False
        self._tabs: list[Tab] = []
        self._edit_button: QPushButton | None = None
        self.portrait = PortraitButton(self.form) if hasattr(document.value, "portrait") else None
        self.name = Elided("", "huge" if self.portrait else "title")
        self.subtitle = Elided("", tone="muted")
        self.saved = Text(tone="muted")
        self.buttons = Flow(gap=GAP)
        self.tab_bar = named(QTabBar(), "Sections")
        set_type(self.tab_bar, "tab")
        self.tab_bar.setExpanding(False)
        self.tab_bar.setUsesScrollButtons(False)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tab_bar.currentChanged.connect(self._show_tab)
        self.tab_bar.currentChanged.connect(self.side_tabs_changed)
        self.stack = QStackedWidget()
        self._unsaved = Banner(
            "bad",
            lambda: (self._put_back_button, button("Save As…", self.save_as_wanted.emit, "small")),
        )
        self._no_history = Banner("bad")
        self.banners = column(self._unsaved, self._no_history, gap=4)
        self.banners.setContentsMargins(GAP, GAP, GAP, 2)
        self._banner_box = boxed(self.banners)
        # At the foot, so that its coming doesn't move what is under the pointer.
        self.problems = Banner("bad")
        self._foot = boxed(column(self.problems, pad=6))
        self._foot.hide()
        self.setLayout(
            column(self._make_header(), self._banner_box, (self.stack, 1), self._foot, gap=0)
        )
        self._notices: list[Banner] = []
        self._notice_texts: set[str] = set()
        self._rebuild_notices()
        document.notices.changed.connect(self._show_notices)
        document.undone.connect(self._withdraw_offers)
        document.changed.connect(self.refresh)
        document.save_state_changed.connect(self._show_save_state)

    @cached_property
    def _put_back_button(self) -> QPushButton:
        return button("Put it back", self.save_now, "small", tip="Write the file again")

    def _new_form(self) -> Form:
        """Return a form whose fields show and edit the document."""
        return Form(lambda: self.document.value, self.document.apply)

    def _make_header(self) -> QWidget:
        """Return the band of portrait, name, subtitle, save state, buttons and tabs."""
        self._top = row((self.name, 1), self.buttons)
        # The subtitle runs on under the buttons, so that they never cut it short.
        self._below_name = row(self.subtitle, self.saved, None, gap=0)
        words = column(None, self._top, self._below_name, None, gap=0)
        # A page can put something of its own at the right.
        self.beside_tabs = row(self.tab_bar, None)
        beside = column((words, 1), self.beside_tabs, gap=2)
        box = row((beside, 1), gap=PAD + 4)
        if self.portrait:
            portrait = column(self.portrait, None)
            portrait.setContentsMargins(0, 2, 0, 8)
            box.insertLayout(0, portrait)
        box.setContentsMargins(PAD + 4, 6, PAD + 4, 0)
        self.header = Header()
        self.header.setLayout(box)
        return self.header

    def put_tabs_beside_name(self) -> None:
        """Make the header a line shorter. What goes `beside_tabs` is then beside the subtitle."""
        self.beside_tabs.removeWidget(self.tab_bar)
        self._top.setStretch(0, 0)
        self._top.insertLayout(1, row(self.tab_bar, None), 1)
        self._below_name.setContentsMargins(0, 0, 0, 5)
        self.beside_tabs = self._below_name
        self._has_tabs_beside_name = True

    def header_colours(self) -> tuple[str, str]:
        """Return the header's tint, and the colour that the tint fades into."""
        badge: Badge | None = getattr(self.document.value, "badge", None)
        tint = badge.colour if badge else VILLAIN_COLOURS["wine"]
        return tint, "header"

    def _rebuild_notices(self) -> None:
        """Replace the notices' banners with one for each notice that the document has now."""
        for banner in self._notices:
            self.banners.removeWidget(banner)
            discard(banner)
        self._notices = []
        notices = self.document.notices
        for topic, notice in notices.by_topic.items():
            banner = Banner(
                "note", partial(_notice_buttons, notice, partial(notices.dismiss, topic))
            )
            self.banners.addWidget(banner)
            banner.say(notice.text, is_news=notice.text not in self._notice_texts)
            self._notices.append(banner)
        self._notice_texts = {each.text for each in notices.by_topic.values()}

    def _show_notices(self) -> None:
        """Show the document's notices, and the box that holds the banners if it has any."""
        self._rebuild_notices()
        self._show_save_state()

    def add_tab(self, title: str, make: Callable[[Form], QWidget]) -> None:
        """Add a tab, whose contents `make` builds when it is first shown."""
        self._tabs.append(Tab(make, self._new_form()))
        self.tab_bar.addTab(title)
        self.tab_bar.setVisible(len(self._tabs) > 1)

    def add_buttons(self, *buttons: QWidget) -> None:
        """Add buttons to the header, after those that are there."""
        self.buttons.hold(*self.buttons.widgets, *buttons)

    def add_print_button(self) -> None:
        self.add_buttons(button("Print", self.print_wanted.emit, tip="Print, or save a PDF"))

    def add_edit_button(self) -> None:
        """Add the header's button that switches between Edit and Done."""
        self._edit_button = button("Edit", lambda: self.set_editing(not self.editing))
        self.add_buttons(self._edit_button)

    @property
    def edit_command(self) -> str:
        """The menu's words for what Ctrl+E does here, or "" if it does nothing."""
        if self._edit_button is None:
            return ""
        return "Finish &editing" if self.editing else "&Edit"

    def set_editing(self, editing: bool) -> None:
        """Switch the page into or out of Edit, if it has an Edit button."""
        if self._edit_button:
            self.editing = editing
            self._edit_button.setText("Done" if editing else "Edit")
            restyle(self._edit_button, "look", "primary" if editing else "")
            if editing:
                self.editing_began.emit()
            else:
                # Otherwise the focus would jump out of the page when its field is hidden.
                self.setFocus()
            self.refresh()

    def _withdraw_offers(self) -> None:
        """Remove this page's offers, such as a reroll, from the roll panel."""
        # What the latest roll cost may be what was undone.
        self.session.rolls.withdraw(self)

    def show_problems(self, problems: Sequence[str]) -> None:
        """Show the first few rule problems at the foot of the page, or hide it if none."""
        self.problems.say(" ".join(first_of(problems, MOST_PROBLEMS_SHOWN)))
        explain(self.problems, "\n".join(problems[:MOST_PROBLEMS_IN_TIP]))
        show_if(self._foot, bool(problems))

    def save_now(self) -> None:
        """Save at once, writing the file anew if it has gone. Say so if that fails."""
        try:
            self.document.put_back()
        except KeeperError as error:
            self.session.navigator.say(str(error))

    def unsettled_action(self) -> str:
        """Return the name of an action that has been rolled here and not applied, or ""."""
        return ""

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Use dropped files on this page and return True, or return False to have them opened."""
        return False

    def printed_files(self) -> list[SavedFile]:
        """Return what Print puts on paper for this page."""
        return [sendings.as_sent(self.document.value, self.document.path)]

    def commands(self) -> Iterable[Pick]:
        """Return what Ctrl+K can do on this page. Each pick's value is the function to call."""
        return ()

    def side_tabs(self) -> Sequence[SideTab]:
        """Return this page's tabs for the side panel. It is asked again as its own tab changes."""
        return ()

    def describe(self) -> str:
        """Return the line that goes under the name."""
        raise NotImplementedError

    def go_to_tab(self, index: int) -> None:
        self.tab_bar.setCurrentIndex(index)

    def _show_tab(self, index: int) -> None:
        """Bring a tab into sight, making it if this is the first time."""
        tab = self._tabs[index]
        if tab.widget is None:
            made = tab.make(tab.form)
            tab.focus = made.focusProxy()
            tab.widget = (
                made if isinstance(made, QScrollArea) else FillScroll(made, LEAST_TAB_HEIGHT)
            )
            self.stack.addWidget(tab.widget)
        else:
            tab.form.refresh()
        bring_to_front(self.stack, tab.widget)
        if tab.focus:
            self.setFocusProxy(tab.focus)
            if self.window().focusWidget() is self.stack:
                tab.focus.setFocus()

    def refresh(self) -> None:
        """Update the header and the tab in sight from the document."""
        self.name.say(self.document.value.name)
        self.setAccessibleName(self.document.value.name)
        self.subtitle.say(self.describe())
        self.header.wear(*self.header_colours())
        self.form.refresh()
        self._tabs[self.tab_bar.currentIndex()].form.refresh()
        self._show_save_state()

    def _show_save_state(self) -> None:
        """Show whether the document is saved, and any fault in saving it or its History."""
        document = self.document
        if fault := document.fault:
            self.saved.say(" · Not saved", "bad")
        else:
            self.saved.say(" · Saving…" if document.unsaved else " · Saved", "muted")
        explain(self.saved, str(document.path))
        self._unsaved.say(self._why_unsaved())
        lost = document.file.history_fault
        self._no_history.say(f"History can't keep versions of this. {lost}" if lost else "")
        if fault:
            show_if(self._put_back_button, document.file.stranded)
        self._banner_box.setVisible(not self.banners.isEmpty())

    def _why_unsaved(self) -> str:
        """Return why the last save failed and where the edits are, or "" if it didn't fail."""
        document = self.document
        if document.fault is None:
            return ""
        has_spare = document.file.has_spare(document.stored)
        where = "are still here" if has_spare else "are only in this window, so don't shut down"
        return f"Not saved. {document.fault.reason} Your edits {where}."

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Put the header's buttons under the name when the page is too narrow for both."""
        needed = px(390)
        if self._has_tabs_beside_name:
            needed = px(180) + self.tab_bar.sizeHint().width()
        narrow = self.width() < self.buttons.sizeHint().width() + needed
        way = QBoxLayout.Direction
        self._top.setDirection(way.TopToBottom if narrow else way.LeftToRight)
        if self._has_tabs_beside_name:
            self._top.setSpacing(2 if narrow else 2 * PAD)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Scroll the tab in sight on Page Up or Page Down, when the focus is outside it."""
        if event.key() in PAGE_KEYS:
            scroll_by_page(self.stack, down=event.key() == Qt.Key.Key_PageDown)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Skip Qt's repaint of the whole page, which looks no different with the focus."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Skip Qt's repaint, as `focusInEvent` does."""
