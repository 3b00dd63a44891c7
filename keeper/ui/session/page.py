"""The frame around any open file: its header, its tabs and whether it is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic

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
from keeper.ui.widgets.controls import Elided, Text, button, explain, named, restyle, show_if
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.header import Header
from keeper.ui.widgets.layout import FillScroll, Flow, Part, boxed, column, discard, row
from keeper.ui.widgets.pick import Pick
from keeper.ui.widgets.portrait_button import PortraitButton
from keeper.ui.widgets.theme import GAP, PAD, px, set_type
from keeper.ui.widgets.toast import announce

if TYPE_CHECKING:
    from PySide6.QtGui import QFocusEvent, QResizeEvent

MOST_PROBLEMS_SHOWN = 4
LEAST_TAB_HEIGHT = 360


class Banner(QFrame):
    """Something that stays true until the user deals with it. Most never have anything to say."""

    def __init__(self, style: str, actions: Callable[[], Sequence[Part]] = tuple) -> None:
        super().__init__()
        self.setObjectName(style)
        self._actions = actions
        self._text: Text | None = None
        self.hide()

    def say(self, text: str) -> None:
        if text and self._text is None:
            self._text = Text(tone="bad" if self.objectName() == "bad" else "", wrap=True)
            box = row((self._text, 1), *self._actions())
            box.setContentsMargins(PAD, 6, GAP, 6)
            self.setLayout(box)
        if self._text:
            self._text.say(text)
            show_if(self, bool(text))


def _buttons_for(notice: Notice, dismiss: Callable[[], object]) -> list[QPushButton]:
    acts = [button(notice.verb, notice.act, "small")] if notice.act else []
    return [*acts, button("Dismiss", dismiss, "small")]


def plain_header(title: QWidget, subtitle: QWidget, *buttons: QWidget) -> QWidget:
    """For a page that isn't one file."""
    box = row((column(title, subtitle, gap=0), 1), Flow(*buttons, gap=GAP))
    box.setContentsMargins(PAD + 4, 6, PAD + 4, PAD)
    return boxed(box, "header")


class Tab:
    """Made when it is first shown, and refreshed only while it is in sight."""

    def __init__(self, make: Callable[[Form], QWidget], form: Form) -> None:
        self.make = make
        self.form = form
        self.widget: QWidget | None = None
        self.focus: QWidget | None = None


class Page(QFrame, Generic[K]):
    save_as_wanted = Signal()
    print_wanted = Signal()
    editing_began = Signal()

    def __init__(self, document: Document[K], session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.document: Document[K] = document
        self.session = session
        self.form = self._new_form()
        self.editing = False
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
        self.stack = QStackedWidget()
        self._unsaved = Banner(
            "bad", lambda: (self._put_back, button("Save As…", self.save_as_wanted.emit, "small"))
        )
        self._no_history = Banner("bad")
        self.banners = column(self._unsaved, self._no_history, gap=4)
        self.banners.setContentsMargins(GAP, GAP, GAP, 2)
        self._banner_box = boxed(self.banners)
        # At the foot, so that its coming doesn't move what is under the pointer.
        self.problems = Banner("bad")
        self._foot = boxed(column(self.problems, pad=6))
        self._foot.hide()
        self.setLayout(column(self._header(), self._banner_box, (self.stack, 1), self._foot, gap=0))
        self._notices: list[Banner] = []
        self._hold_notices()
        document.notices.changed.connect(self._show_notices)
        document.undone.connect(self._withdraw_offers)
        document.changed.connect(self.refresh)
        document.save_state_changed.connect(self._show_save_state)

    @cached_property
    def _put_back(self) -> QPushButton:
        return button("Put it back", self.save_now, "small", tip="Write the file again")

    def _new_form(self) -> Form:
        return Form(lambda: self.document.value, self.document.apply)

    def _header(self) -> QWidget:
        self._top = row((self.name, 1), self.buttons)
        # It runs on under the buttons, so that they never cut it short.
        words = column(None, self._top, row(self.subtitle, self.saved, None, gap=0), None, gap=0)
        # A page can put something of its own at the right.
        self.beside_tabs = row(self.tab_bar, None)
        beside = column((words, 1), self.beside_tabs, gap=2)
        portrait = [column(self.portrait, None)] if self.portrait else []
        for each in portrait:
            each.setContentsMargins(0, 2, 0, 8)
        box = row(*portrait, (beside, 1), gap=PAD + 4)
        box.setContentsMargins(PAD + 4, 6, PAD + 4, 0)
        self.header = Header()
        self.header.setLayout(box)
        return self.header

    def header_colours(self) -> tuple[str, str]:
        """Its tint, and the ground that the tint fades into."""
        badge: Badge | None = getattr(self.document.value, "badge", None)
        return badge.colour if badge else VILLAIN_COLOURS["wine"], "header"

    def _hold_notices(self) -> None:
        for banner in self._notices:
            self.banners.removeWidget(banner)
            discard(banner)
        notices, self._notices = self.document.notices, []
        for topic, notice in notices.by_topic.items():
            banner = Banner("note", partial(_buttons_for, notice, partial(notices.dismiss, topic)))
            self.banners.addWidget(banner)
            banner.say(notice.text)
            announce(banner, notice.text)
            self._notices.append(banner)

    def _show_notices(self) -> None:
        self._hold_notices()
        self._show_save_state()

    def add_tab(self, title: str, make: Callable[[Form], QWidget]) -> None:
        self._tabs.append(Tab(make, self._new_form()))
        self.tab_bar.addTab(title)

    def add_buttons(self, *buttons: QWidget) -> None:
        self.buttons.hold(*self.buttons.widgets, *buttons)

    def add_print_button(self) -> None:
        self.add_buttons(button("Print", self.print_wanted.emit, tip="Print, or save a PDF"))

    def add_edit_button(self) -> None:
        self._edit_button = button("Edit", lambda: self.set_editing(not self.editing))
        self.add_buttons(self._edit_button)

    def set_editing(self, editing: bool) -> None:
        if self._edit_button:
            self.editing = editing
            self._edit_button.setText("Done" if editing else "Edit")
            restyle(self._edit_button, "look", "primary" if editing else "")
            if editing:
                self.editing_began.emit()
            else:
                # Or the focus would jump out of the page when its field is hidden.
                self.setFocus()
            self.refresh()

    def _withdraw_offers(self) -> None:
        # What the latest roll cost may be what was undone.
        self.session.rolls.withdraw(self)

    def show_problems(self, problems: Sequence[str]) -> None:
        self.problems.say(" ".join(first_of(problems, MOST_PROBLEMS_SHOWN)))
        explain(self.problems, "\n".join(problems[:40]))
        show_if(self._foot, bool(problems))

    def save_now(self) -> None:
        try:
            self.document.put_back()
        except KeeperError as error:
            self.session.navigator.say(str(error))

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Whether it has a use of its own for these dropped files, in place of opening them."""
        return False

    def printed_files(self) -> list[SavedFile]:
        return [sendings.as_sent(self.document.value, self.document.path)]

    def commands(self) -> Iterable[Pick]:
        """What Ctrl+K can do here. Each pick's value is what to call."""
        return ()

    def describe(self) -> str:
        """The line under the name."""
        raise NotImplementedError

    def go_to_tab(self, index: int) -> None:
        self.tab_bar.setCurrentIndex(index)

    def _show_tab(self, index: int) -> None:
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
        self.stack.setCurrentWidget(tab.widget)
        if tab.focus:
            self.setFocusProxy(tab.focus)

    def refresh(self) -> None:
        self.name.say(self.document.value.name)
        self.subtitle.say(self.describe())
        self.header.wear(*self.header_colours())
        self.form.refresh()
        self._tabs[self.tab_bar.currentIndex()].form.refresh()
        self._show_save_state()

    def _show_save_state(self) -> None:
        document = self.document
        if fault := document.fault:
            self.saved.say(" · Not saved", "bad")
        else:
            self.saved.say(" · Saving…" if document.unsaved else " · Saved", "muted")
        explain(self.saved, str(document.path))
        spare = document.file.has_spare(document.stored)
        where = "are still here" if spare else "are only in this window, so don't shut down"
        self._unsaved.say(f"Not saved. {fault.reason} Your edits {where}." if fault else "")
        lost = document.file.history_fault
        self._no_history.say(f"History can't keep versions of this. {lost}" if lost else "")
        if fault:
            show_if(self._put_back, document.file.stranded)
        self._banner_box.setVisible(not self.banners.isEmpty())

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < self.buttons.sizeHint().width() + px(390)
        way = QBoxLayout.Direction
        self._top.setDirection(way.TopToBottom if narrow else way.LeftToRight)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """It looks no different, and Qt would repaint all of it as each dialog comes and goes."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.focusInEvent(event)
