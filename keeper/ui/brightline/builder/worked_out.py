"""The base of a view about a hero's build, whose content is worked out off the window's thread."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from keeper.brightline.model.hero import Hero
from keeper.ui.widgets.controls import Text
from keeper.ui.widgets.form import Form
from keeper.ui.widgets.jobs import Job

if TYPE_CHECKING:
    from PySide6.QtGui import QHideEvent, QShowEvent

T = TypeVar("T")


class WorkedOut(QWidget, Generic[T]):
    """A view that follows a form's hero while it is in sight, and never shows a stale result.

    A subclass lays itself out, with `_note` somewhere, and then calls `_follow`.
    """

    def __init__(self, form: Form, wait_ms: int) -> None:
        """`wait_ms` passes after an edit, so that a run of edits starts the work only once."""
        super().__init__()
        self.setAccessibleName("Advice")
        self._form = form
        self._hero: Hero | None = None
        self._job = Job(self)
        self.is_current = False
        self._timer = QTimer(self, singleShot=True, interval=wait_ms)
        self._timer.timeout.connect(self._start)
        self._note = Text(kind="small", tone="muted", wrap=True)

    def _depends_on(self, hero: Hero) -> object:
        """Return all of a hero that the result depends on."""
        return hero.build, hero.advancement, hero.status.forms_off, hero.status.mook

    def _work_for(self, hero: Hero) -> Callable[[], T]:
        """Return the function that works out a hero's result. It runs on another thread."""
        raise NotImplementedError

    def _show_result(self, hero: Hero, found: T) -> None:
        """Show what the work found for that hero."""
        raise NotImplementedError

    def _show_waiting(self) -> None:
        """Show that what is in sight is out of date. By default, nothing changes."""

    def _follow(self) -> None:
        """Start following the form's hero."""
        self._form.watch(self._restart_if_changed)

    def showEvent(self, event: QShowEvent) -> None:
        """Start the work soon, if what is shown is out of date."""
        if not self.is_current:
            self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        """Stop any work, whose result nobody would see."""
        self._job.cancel()

    def _restart_if_changed(self) -> None:
        """Drop any work and start again soon, if what the result depends on has changed."""
        hero = self._form.read()
        if self._hero is None or self._depends_on(hero) != self._depends_on(self._hero):
            self._hero = hero
            self.is_current = False
            self._job.cancel()
            if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
                # Qt leaves the focus nowhere when a whole card is greyed out.
                self.setFocus()
            self._show_waiting()
            self._timer.start()

    def _start(self) -> None:
        """Start the work, unless the view is out of sight."""
        if (hero := self._hero) is None or not self.isVisible():
            return

        def show(found: T) -> None:
            self.is_current = True
            self._show_result(hero, found)

        self._job.start_in_thread(
            self._work_for(hero),
            show,
            lambda error: self._note.say_or_hide(str(error)),
        )
