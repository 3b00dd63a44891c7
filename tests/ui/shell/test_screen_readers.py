from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget

from keeper.ui.brightline.builder import build_dialog
from keeper.ui.widgets.chance_bar import ChanceBar
from keeper.ui.widgets.charts import BarList, Histogram, StackedBar
from keeper.ui.widgets.layout import Card
from keeper.ui.widgets.painted import FoldHead
from tests.makers import arclight
from tests.tour import tour


def test_a_row_that_opens_is_a_button_that_says_so(keeper):
    head = keeper.start_with(arclight()).find("Blast", FoldHead)
    heard = QAccessible.queryAccessibleInterface(head)
    assert (heard.role(), head.accessibleName()[-9:]) == (QAccessible.Role.Button, "collapsed")
    keeper.click(head)
    assert head.accessibleName().endswith("expanded")


def test_a_new_cost_is_announced_once(keeper, monkeypatch):
    said = []
    monkeypatch.setattr(build_dialog, "announce", lambda _, text: said.append(text))
    keeper.start_with(arclight()).in_build("Build Blast")
    keeper.step("Rank", -1)
    assert [text.split(" · ")[0] for text in said] == [keeper.top.cost.cost.text()]


def test_the_latest_roll_can_be_reached_by_tab_and_read(keeper):
    keeper.start_with(arclight()).click("Notice")
    latest = keeper.window.workspace.rolls.latest
    assert latest.focusPolicy() == Qt.FocusPolicy.TabFocus
    keeper.find("Side panel").setFocus()
    keeper.press("Tab")
    assert (latest.hasFocus(), latest.accessibleName()) == (True, keeper.roll)


def test_every_card_has_a_name_and_every_chart_its_figures(keeper):
    charts = set()
    for screen in tour(keeper):
        keeper.wait_for(lambda: not keeper.is_working, 60_000)
        for each in filter(QWidget.isVisible, keeper.top.findChildren(QWidget)):
            assert each.accessibleName() or not isinstance(each, Card), screen
            if isinstance(each, BarList | StackedBar | Histogram | ChanceBar):
                charts.add(type(each))
                assert any(map(str.isdigit, each.accessibleDescription())), (screen, each.content)
    assert len(charts) == 4
