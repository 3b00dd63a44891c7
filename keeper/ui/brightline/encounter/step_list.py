"""The column of a waiting action's steps, and the area in which it scrolls."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLayout, QWidget

from keeper.ui.widgets.controls import show_if
from keeper.ui.widgets.layout import Scroll, column

MOST_MADE_AT_ONCE = 8
LAST_MADE_FIRST = 2


def _tab_stops(step: QWidget) -> list[QWidget]:
    widgets = [step, *step.findChildren(QWidget)]
    return [each for each in widgets if each.focusPolicy() & Qt.FocusPolicy.TabFocus]


class StepList(QWidget):
    """Steps in a column. Those in the middle of a long one are made as the window is idle."""

    def __init__(self, makers: Sequence[Callable[[], QWidget]], *, can_wait: bool) -> None:
        super().__init__()
        is_slow = can_wait and len(makers) > MOST_MADE_AT_ONCE
        self._to_make = deque(makers[1:-LAST_MADE_FIRST] if is_slow else ())
        at_once = [makers[0], *makers[-LAST_MADE_FIRST:]] if is_slow else makers
        self.steps = [make() for make in at_once]
        self._column = column(*self.steps, gap=6)
        self.setLayout(self._column)
        show_if(self, bool(makers))
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._make_next)
        if is_slow:
            self._timer.start()

    def _make_next(self) -> None:
        at, step = len(self.steps) - LAST_MADE_FIRST, self._to_make.popleft()()
        earlier = [stop for each in self.steps[:at] for stop in _tab_stops(each)][-1:]
        self.steps.insert(at, step)
        self._column.insertWidget(at, step)
        for first, second in pairwise([*earlier, *_tab_stops(step)]):
            QWidget.setTabOrder(first, second)
        if not self._to_make:
            self._timer.stop()


class StepScroll(Scroll):
    """Keeps the end of a waiting action in sight, with no step cut in half at the top."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(layout)
        self._content = layout
        self._list: StepList | None = None
        # The steps have their places only once the layout is done.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._start_at_a_step)
        self.verticalScrollBar().rangeChanged.connect(self._show_the_end)

    def follow(self, steps: StepList | None) -> None:
        """Keep to the end of those steps, or with None scroll as usual."""
        self._list = steps
        if steps:
            self._soon.start()
        else:
            self._start_at_a_step()

    def _show_the_end(self) -> None:
        if self._list:
            bar = self.verticalScrollBar()
            bar.setValue(bar.maximum())
            self._soon.start()

    def _start_at_a_step(self) -> None:
        """Leave just enough room below the end that the top of the view is the top of a step."""
        content, view = self.widget(), self.viewport()
        assert content
        cut = self._content.totalHeightForWidth(view.width()) - view.height()
        steps = self._list.steps if self._list and cut > 0 else ()
        tops = (each.mapTo(content, QPoint()).y() for each in steps)
        top = next((each for each in tops if each >= cut), None)
        content.setMinimumHeight(0 if top is None else top + view.height())
