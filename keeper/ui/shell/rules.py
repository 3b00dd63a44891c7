"""Opens the rule that a link asks for. Nothing of the reference loads until one does."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.brightline.text.own_names import own_names
from keeper.brightline.text.terms import rule_terms
from keeper.burnbryte.character import Character
from keeper.burnbryte.terms import TERMS
from keeper.core.terms import Terms, sparing
from keeper.ui.session.session import Session
from keeper.ui.widgets.rule_links import RuleLinks

if TYPE_CHECKING:
    from keeper.ui.rules.view import RulesView
    from keeper.ui.shell.references import References

RULES = "Rules"


class Rules(QObject):
    """Answers every link in a window: in the side panel, or beside the dialog that is open."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self._view: RulesView | None = None
        # Where Escape returns the focus to.
        self._came_from: QWidget | None = None
        RuleLinks(window, self._terms).wanted.connect(self._open)

    def _terms(self) -> Terms:
        """Return the words that are links, with the homebrew of any hero in sight."""
        document = self._session.navigator.document
        shown = document.value if document else None
        if isinstance(shown, Character):
            return TERMS
        terms = rule_terms(shown.catalog if isinstance(shown, Hero) else core())
        return sparing(terms, frozenset(own_names(shown)))

    @cached_property
    def references(self) -> References:
        from keeper.ui.shell import references  # noqa: PLC0415

        return references.References(self._session)

    def tab(self) -> RulesView:
        """Return the side panel's tab, making it if this is the first time."""
        if self._view is None:
            from keeper.ui.rules import view  # noqa: PLC0415

            self._view = view.RulesView(self.references.holding)
            self._view.left.connect(self._return_focus)
            self._session.documents.value_changed.connect(self.refresh)
            self._session.library.changed.connect(self.refresh)
        return self._view

    def refresh(self, *_: object) -> None:
        """Have the tab follow what is in sight, if it is in sight itself. Arguments are ignored."""
        if self._view is not None and self._view.isVisible():
            self._view.refresh()

    def look_up(self) -> None:
        """Bring the tab into sight, with the focus in its search box."""
        search = self._bring_forward().search
        search.setFocus()
        search.selectAll()

    def _open(self, _: QWidget, key: str) -> None:
        """Show a rule, and give it the focus."""
        if dialog := QApplication.activeModalWidget():
            self._open_beside(dialog, key)
        else:
            view = self._bring_forward()
            view.open(key)
            view.reader.setFocus()

    def _bring_forward(self) -> RulesView:
        """Bring the tab into sight and return it, noting where the focus was."""
        view = self.tab()
        focus = QApplication.focusWidget()
        if focus is not None and not view.isAncestorOf(focus):
            self._came_from = focus
        self._session.navigator.side_tab_wanted.emit(RULES)
        return view

    def _open_beside(self, dialog: QWidget, key: str) -> None:
        """Show a rule in the dialog's own Rules window, opening that if need be."""
        from keeper.ui.rules.dialog import RulesDialog  # noqa: PLC0415

        opened = dialog.findChildren(RulesDialog, options=Qt.FindChildOption.FindDirectChildrenOnly)
        window = next((each for each in opened if each.isVisible()), None)
        if window is None:
            window = RulesDialog(dialog, self.references.holding)
            window.start()
        window.view.open(key)
        window.raise_()
        window.activateWindow()

    def _return_focus(self) -> None:
        if self._came_from is not None and isValid(self._came_from):
            self._came_from.setFocus()
