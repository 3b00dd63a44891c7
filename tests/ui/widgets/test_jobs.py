"""Long work, in slices and in a thread."""

import threading

from PySide6.QtCore import QObject

from keeper.core.errors import KeeperError
from keeper.ui.widgets.jobs import Job, SliceEnd


def test_a_step_that_waits_ends_the_slice_and_the_rest_follow(qtbot):
    owner, taken, seen = QObject(), [], []

    def steps():
        taken.append("first")
        yield SliceEnd.WAITING
        taken.append("second")

    job = Job(owner, slice_seconds=60)
    job.start(steps(), lambda: seen.append((len(taken), job.is_running)))
    qtbot.waitUntil(lambda: not job.is_running)
    assert seen == [(1, True), (2, False)]


def test_only_the_latest_work_in_a_thread_is_told_of(qtbot):
    owner, told, may_end = QObject(), [], threading.Event()

    def fail():
        raise KeeperError("No paper.")

    job = Job(owner)
    job.start_in_thread(may_end.wait, told.append, told.append)
    job.start_in_thread(fail, told.append, lambda error: told.append(str(error)))
    may_end.set()
    qtbot.waitUntil(lambda: not job.is_running)
    assert told == ["No paper."]
