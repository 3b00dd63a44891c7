"""A long job, a little at a time, with progress and Cancel."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from keeper.core.errors import KeeperError
from keeper.core.words import first_of
from keeper.ui.widgets.controls import Text, button, named
from keeper.ui.widgets.dialog import Dialog, tell

T = TypeVar("T")
U = TypeVar("U")

# A job that ends this soon needs no dialog.
QUIET_SECONDS = 0.03
SLICE_SECONDS = 0.015
MOST_FAULTS_SHOWN = 50


def for_each(
    parent: QWidget,
    title: str,
    items: Sequence[T],
    work: Callable[[T], U],
    done: Callable[[list[U]], object],
    cancelled: Callable[[list[U]], object] | None = None,
) -> None:
    """An item that fails stops no other, and is told of at the end."""
    window, waiting = parent.window(), list(reversed(items))
    results: list[U] = []
    faults: list[str] = []

    def work_for(seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while waiting and time.perf_counter() < deadline:
            try:
                results.append(work(waiting.pop()))
            except KeeperError as error:
                faults.append(str(error))

    def finish() -> None:
        (cancelled or done if waiting else done)(results)
        if faults:
            tell(window, f"{title}: not all done", *first_of(faults, MOST_FAULTS_SHOWN))

    work_for(QUIET_SECONDS)
    if not waiting:
        finish()
        return
    dialog = Dialog(window, title)
    count, bar = (
        Text(tone="muted"),
        named(QProgressBar(maximum=len(items), textVisible=False), title),
    )
    dialog.add(count, bar)
    dialog.foot.addWidget(button("Cancel", dialog.reject))
    timer = QTimer(dialog)

    def step() -> None:
        work_for(SLICE_SECONDS)
        bar.setValue(len(items) - len(waiting))
        count.say(f"{bar.value():,} of {len(items):,}")
        if not waiting:
            dialog.accept()

    timer.timeout.connect(step)
    dialog.finished.connect(timer.stop)
    dialog.finished.connect(lambda: finish())
    timer.start()
    dialog.present()
