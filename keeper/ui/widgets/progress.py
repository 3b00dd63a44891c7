"""Working through many items, with progress and Cancel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from keeper.core.errors import KeeperError
from keeper.core.words import first_of
from keeper.ui.widgets.controls import Text, button, named
from keeper.ui.widgets.dialog import Dialog, tell
from keeper.ui.widgets.jobs import Job, run_for
from keeper.ui.widgets.layout import column

T = TypeVar("T")
U = TypeVar("U")

# A job that ends this soon needs no dialog.
QUIET_SECONDS = 0.03
SLICE_SECONDS = 0.015
MOST_FAULTS_SHOWN = 50


class _Progress(QWidget):
    """A count of the items that are done, over a bar."""

    def __init__(self, name: str, total: int) -> None:
        super().__init__()
        self._count = Text(tone="muted")
        self._bar = named(QProgressBar(maximum=total, textVisible=False), name)
        self.setLayout(column(self._count, self._bar))

    def show_count(self, count: int) -> None:
        self._bar.setValue(count)
        self._count.say(f"{count:,} of {self._bar.maximum():,}")


def for_each(
    parent: QWidget,
    title: str,
    items: Sequence[T],
    work: Callable[[T], U],
    done: Callable[[list[U]], object],
    *,
    cancelled: Callable[[list[U]], object] | None = None,
) -> None:
    """Call `work` on each item and give `done` the results, with a dialog if that takes long.

    An item that fails stops no other, and is told of at the end. If the user cancels, the results
    so far go to `cancelled`, or else to `done`.
    """
    window = parent.window()
    results: list[U] = []
    faults: list[str] = []
    tried = 0

    def work_on(item: T) -> None:
        """Add one item's result to the results, or its fault to the faults."""
        nonlocal tried
        tried += 1
        try:
            results.append(work(item))
        except KeeperError as error:
            faults.append(str(error))

    def report_outcome() -> None:
        """Give the results to `done`, or to `cancelled` if cut short, and then show any faults."""
        if cancelled and tried < len(items):
            cancelled(results)
        else:
            done(results)
        if faults:
            tell(window, f"{title}: not all done", *first_of(faults, MOST_FAULTS_SHOWN))

    items = tuple(items)
    steps = map(work_on, items)
    run_for(QUIET_SECONDS, steps)
    if tried == len(items):
        report_outcome()
        return
    dialog = Dialog(window, title)
    progress = _Progress(title, len(items))
    dialog.add(progress)
    dialog.foot.addWidget(button("Cancel", dialog.reject))

    def show_progress() -> None:
        """Show how many items are done, and close the dialog if that is all of them."""
        progress.show_count(tried)
        if tried == len(items):
            dialog.accept()

    job = Job(dialog, SLICE_SECONDS)
    dialog.finished.connect(job.cancel)
    dialog.finished.connect(lambda: report_outcome())
    job.start(steps, show_progress)
    dialog.present()
