"""Links from any screen to the rules. A rule's key looks like "condition:rattled"."""

from __future__ import annotations

import html
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from keeper.core.terms import Span, Terms
from keeper.ui.widgets.announcing import announce
from keeper.ui.widgets.controls import Text, Tone, add_item, button, pop_up
from keeper.ui.widgets.theme import Type, look

W = TypeVar("W", bound=QWidget)
# Before some words, in place of a key, it asks for a search.
SEARCH = "search:"
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_F1)


class RuleLinks(QObject):
    """Where every link inside a window, or one of its dialogs, sends its request."""

    # The widget that asks, and the rule's key.
    wanted = Signal(object, str)

    def __init__(self, window: QWidget, terms: Callable[[], Terms]) -> None:
        super().__init__(window)
        # Returns the terms of the game in sight, with its homebrew.
        self.terms = terms


def _links_above(widget: QWidget) -> RuleLinks | None:
    """Return the links of the nearest parent that has any."""
    parent: QWidget | None = widget
    while parent is not None:
        found = parent.findChild(RuleLinks, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if found is not None:
            return found
        parent = parent.parentWidget()
    return None


def open_rule(widget: QWidget, key: str) -> None:
    """Show a rule: beside the sheet, or over the dialog that the widget is in."""
    if links := _links_above(widget):
        links.wanted.emit(widget, key)


def add_rule_item(menu: QMenu, widget: QWidget, key: str, name: str = "") -> None:
    """Add an item that opens a rule to a widget's menu. `name` is the rule's."""
    add_item(
        menu, f"Read about {name}" if name else "Read the rule", lambda: open_rule(widget, key)
    )


class _HelpKey(QObject):
    """Has F1 open a rule while its parent, or something inside that, has the focus."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.key = ""
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_F1 and self.key):
            return False
        # Accepting the override keeps the key from the Manual's shortcut.
        event.accept()
        if event.type() == QEvent.Type.KeyPress and isinstance(watched, QWidget):
            open_rule(watched, self.key)
        return True


def link_rule(widget: W, key: str) -> W:
    """Have F1 on a widget open a rule, and return the widget. Call it again to change the key.

    A right click offers the rule too, unless the widget already has a custom menu: give that
    one `add_rule_item`. An empty key turns the link off.
    """
    found = widget.findChild(_HelpKey, options=Qt.FindChildOption.FindDirectChildrenOnly)
    help_key = found or _HelpKey(widget)
    help_key.key = key

    def offer() -> None:
        if help_key.key:
            pop_up(widget, lambda menu: add_rule_item(menu, widget, help_key.key), at_pointer=True)

    if found is None and widget.contextMenuPolicy() == Qt.ContextMenuPolicy.DefaultContextMenu:
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(offer)
    return widget


def rule_button(key: str, name: str, text: str = "Rule") -> QPushButton:
    """Return a small link that opens the rule called `name`."""
    made: QPushButton = button(
        text, lambda: open_rule(made, key), "link", name=f"Read about {name}"
    )
    return made


class RuleText(Text):
    """Wrapping text in which rule terms are links, and all else stays plain text.

    It finds the terms of the game in sight by itself, unless it is given its own. It is one Tab
    stop: Left and Right choose a link, and Enter opens it. `text()` gives the plain text.
    """

    def __init__(
        self, text: str = "", kind: Type = "body", tone: Tone = "", *, wrap: bool = True
    ) -> None:
        self._plain = ""
        self._own_terms: Terms | None = None
        self._spans: tuple[Span, ...] = ()
        self._chosen = 0
        super().__init__(text, kind, tone, wrap=wrap)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.linkActivated.connect(self._open_link)

    def say_linked(self, text: str, terms: Mapping[str, str] | Terms) -> None:
        """Show text in which only these terms are links. Each maps to its rule's key."""
        self._own_terms = terms if isinstance(terms, Terms) else Terms(terms)
        self._plain = text
        self._find_links()

    def text(self) -> str:
        return self._plain

    def links(self) -> dict[str, str]:
        """Return each linked term with its rule's key."""
        return {span.text: span.key for span in self._spans if span.key}

    def _set_text(self, text: str) -> None:
        if text != self._plain:
            self._plain = text
            self._find_links()

    def _find_links(self) -> None:
        """Split the text at its terms, and show it."""
        terms = self._own_terms
        if terms is None and self.isVisible() and (links := _links_above(self)):
            terms = links.terms()
        self._spans = terms.split(self._plain) if terms else (Span(self._plain),)
        self._chosen = 0
        self.setAccessibleName(self._plain)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.links() else Qt.FocusPolicy.NoFocus)
        self._draw()

    def _linked(self) -> list[int]:
        """Return the places among the spans of those that are links."""
        return [at for at, span in enumerate(self._spans) if span.key]

    def _draw(self) -> None:
        """Show the spans, marking the link that Enter would open."""
        linked = self._linked()
        if not linked:
            self.setTextFormat(Qt.TextFormat.PlainText)
            self.setText(self._plain)
            return
        parts = [html.escape(span.text) for span in self._spans]
        for at in linked:
            style = f"color: {look.colours.link}; text-decoration: none"
            if self._tone in ("good", "bad"):
                # The colour says whether it is good for the heroes, so a link must keep it.
                style = f"color: {getattr(look.colours, self._tone)}; text-decoration: underline"
            if self.hasFocus() and at == linked[self._chosen]:
                style = f"color: {look.colours.link}; background: {look.colours.link_wash}"
            parts[at] = f'<a href="{at}" style="{style}">{parts[at]}</a>'
        spaces = "pre-wrap" if self.wordWrap() else "pre"
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setText(f'<span style="white-space: {spaces}">{"".join(parts)}</span>')

    def _open_link(self, place: str) -> None:
        open_rule(self, self._spans[int(place)].key)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._find_links()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.PaletteChange and self.isVisible():
            self._draw()
        is_help = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_F1
        if kind == QEvent.Type.ShortcutOverride and is_help:
            event.accept()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._draw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._draw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        linked = self._linked()
        if (
            linked
            and event.key() in _STEPS
            and not event.modifiers() & Qt.KeyboardModifier.AltModifier
        ):
            self._chosen = (self._chosen + _STEPS[event.key()]) % len(linked)
            self._draw()
            announce(self, self._spans[linked[self._chosen]].text)
        elif linked and event.key() in _OPENING_KEYS:
            open_rule(self, self._spans[linked[self._chosen]].key)
        else:
            event.ignore()
