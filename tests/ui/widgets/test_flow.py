"""Widgets that wrap like words."""

import gc

import shiboken6
from PySide6.QtWidgets import QApplication, QWidget

from keeper.ui.widgets.layout import Flow


def box(width=100, height=20):
    made = QWidget()
    made.setFixedSize(width, height)
    return made


def corners(flow):
    QApplication.processEvents()
    return [each.pos().toTuple() for each in flow.widgets if each.isVisible()]


def test_a_flow_wraps_and_closes_up_round_a_hidden_widget(qtbot):
    qtbot.addWidget(flow := Flow(box(), box(), box(), gap=5))
    flow.resize(210, 45)
    flow.show()
    assert corners(flow) == [(0, 0), (105, 0), (0, 25)]
    assert [flow.heightForWidth(width) for width in (310, 309, 50)] == [20, 45, 70]
    flow.widgets[0].hide()
    assert corners(flow) == [(0, 12), (105, 12)]


def test_a_flow_lets_go_of_widgets_that_are_deleted_or_taken_away(qtbot):
    qtbot.addWidget(flow := Flow())
    flow.show()
    for _ in range(50):
        deleted, taken, kept = box(), box(), box()
        flow.hold(deleted, taken, kept)
        shiboken6.delete(deleted)
        taken.setParent(None)
        assert (flow.widgets, flow.layout().count()) == ([kept], 1)
    gc.collect()
    assert len(corners(flow)) == 1
