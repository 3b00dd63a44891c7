import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.ui.brightline.builder.build_screen import BuildScreen
from keeper.ui.brightline.builder.build_summary import CapMeter
from keeper.ui.brightline.builder.rank_rows import RankRow
from keeper.ui.rules.dialog import RulesDialog
from keeper.ui.widgets.fields import Stepper
from keeper.ui.widgets.group_box import GroupBox
from keeper.ui.widgets.rule_links import RuleLinks
from tests.makers import archetype_hero, make_power


def pilot(**changes):
    names = ("blast", "snare", "protection", "flight", "senses")
    return Hero(name="Ironwake", powers=[make_power(each, rank=4) for each in names]).but(**changes)


def suited():
    return pilot(
        powers=[
            make_power("blast", rank=8, form="Suit", suite="Weapons", limits=["gadget"]),
            make_power("senses", rank=2),
            make_power("flight", rank=4, form="suit", limits=["gadget"]),
            make_power("snare", rank=4, form="Suit", suite="Weapons", limits=["gadget"]),
            make_power("swim", rank=2, boosts=["inborn"]),
        ]
    )


def layout(keeper):
    return [(each.power, each.form.title(), each.suite) for each in keeper.value.powers]


def power(keeper, ref):
    return next(each for each in keeper.value.powers if each.power == ref)


def drag(keeper, name, onto, down=0):
    handle, target = keeper.find(name), keeper.find(onto)
    spot = handle.mapFromGlobal(target.mapToGlobal(target.rect().center() + QPoint(0, down)))
    QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=QPoint(5, 5))
    QTest.mouseMove(handle, spot)
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=spot)
    keeper.settle()


def write(keeper, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    keeper.settle()


def test_a_form_of_four_gadgets_takes_at_most_eight_actions(keeper):
    keeper.start_with(pilot())
    actions = [
        lambda: keeper.tab("Build"),
        lambda: keeper.click("Tick Blast"),
        lambda: keeper.click("Tick Snare"),
        lambda: keeper.click("Tick Protection"),
        lambda: keeper.click("Tick Flight"),
        lambda: keeper.click("+ Form"),
        lambda: write(keeper, "Suit"),
        lambda: keeper.click("Gadget, for all of it"),
    ]
    for act in actions:
        act()
    assert len(actions) <= 8
    found = [(each.form, each.limits) for each in keeper.saved.powers]
    assert found == [*[("Suit", ("gadget",))] * 4, ("", ())]
    keeper.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert keeper.value.powers == pilot().powers


def test_scattered_members_share_one_box_and_looking_changes_nothing(keeper):
    keeper.start_with(suited()).tab("Build")
    shown = [
        each.accessibleName() for each in keeper.page.stack.currentWidget().findChildren(GroupBox)
    ]
    assert sorted(shown) == ["Suit form", "Weapons suite"]
    assert keeper.find("Cost of Snare").content.value == "+1"
    assert keeper.value.powers == suited().powers


def test_a_power_dragged_into_a_form_of_gadgets_is_one_unless_it_cannot_be(keeper):
    keeper.start_with(suited()).tab("Build")
    drag(keeper, "Senses", "Flight", down=-6)
    assert [each.power for each in keeper.value.powers][:4] == [
        "blast",
        "snare",
        "senses",
        "flight",
    ]
    assert (power(keeper, "senses").form, power(keeper, "senses").limits) == ("Suit", ("gadget",))
    keeper.click("More for Swim")
    keeper.pick("Put in Suit")
    assert power(keeper, "swim").limits == ()
    assert "Swim can't be a Gadget. Can't go with Inborn." in keeper.words
    assert keeper.find("Gadget, for all of it", QCheckBox).isChecked()
    keeper.press("Ctrl+Z", "Ctrl+Z")
    assert keeper.value.powers == suited().powers


def test_keys_reorder_a_power_and_take_it_in_and_out_of_boxes(keeper):
    keeper.start_with(suited()).tab("Build")
    keeper.click("Senses")
    keeper.press("Alt+Up")
    assert layout(keeper)[0] == ("senses", "", "")
    keeper.press("Alt+Right", "Alt+Right")
    assert layout(keeper)[2] == ("senses", "Suit", "Weapons")
    assert not any("together" in each for each in sheet_of(keeper.value).problems)
    keeper.press("Alt+Left", "Alt+Left")
    assert layout(keeper)[3] == ("senses", "", "")
    keeper.press("Del")
    assert len(keeper.value.powers) == 4


def test_an_empty_form_waits_for_a_suite_and_keeps_its_name_and_tick(keeper):
    powers = [make_power(each, rank=4, suite="Weapons") for each in ("blast", "snare")]
    keeper.start_with(pilot(powers=powers)).tab("Build")
    keeper.click("+ Form")
    keeper.press("Return", "Ctrl+Z")
    assert not keeper.find_all("Form form")
    keeper.click("+ Form")
    write(keeper, "Suit")
    keeper.click("Gadget, for all of it")
    drag(keeper, "Move Weapons suite", "Suit form")
    assert layout(keeper) == [("blast", "Suit", "Weapons"), ("snare", "Suit", "Weapons")]
    assert {each.limits for each in keeper.value.powers} == {("gadget",)}
    assert [each.active for each in keeper.value.powers] == [True, False]


def test_a_form_is_renamed_with_its_switch_and_dissolved_with_its_suite_whole(keeper):
    hero = suited()
    hero = hero.but(
        powers=[*hero.powers, make_power("leap", form="Wolf")],
        status=hero.status.but(forms_off=["suit"]),
    )
    keeper.start_with(hero).tab("Build")
    keeper.type("Name of Suit form", "wolf")
    keeper.press("Return")
    assert power(keeper, "flight").form_key != "wolf"
    keeper.press("Ctrl+Z")
    assert keeper.value.powers == hero.powers
    keeper.type("Name of Suit form", "Armour")
    keeper.press("Return")
    assert keeper.value.status.forms_off == ("armour",)
    keeper.click("More for Armour form")
    keeper.pick("Dissolve")
    assert power(keeper, "snare").suite == "Weapons"
    assert (power(keeper, "snare").form, keeper.value.status.forms_off) == ("", ())
    assert sheet_of(keeper.value).ledger.spent == sheet_of(hero).ledger.spent


def test_a_loadout_is_a_box_that_the_pool_pays_for(keeper):
    powers = [make_power("variable", rank=2), make_power("flight", rank=2)]
    keeper.start_with(pilot(powers=powers)).tab("Build")
    keeper.click("Tick Flight", "+ Loadout", "More for Loadout loadout")
    keeper.pick("Add powers from a pack")
    keeper.type("Search", "Swim")
    keeper.click("Add", "Close", "More for Variable")
    keeper.pick("Put in Loadout")
    assert [each.paid_by for each in keeper.value.powers] == [None, "pool", "pool"]
    keeper.click("More for Flight")
    keeper.pick("Take out of Loadout")
    assert power(keeper, "flight").paid_by is None


def test_ranks_change_where_they_stand_and_are_undone_together(keeper):
    keeper.start_with(pilot()).press("Ctrl+E")
    keeper.step("Blast rank", 3)
    assert keeper.find("Cost of Blast").content.value == "14"
    keeper.press("Ctrl+Z")
    assert keeper.find("Blast rank").value() == power(keeper, "blast").rank == 4


@pytest.mark.parametrize(
    ("blast", "shown"),
    [
        (1, ("Strike's attack (allowed)", "20 / 10", "text")),
        (12, ("Best attack", "12 / 10", "bad")),
    ],
)
def test_the_attack_meter_counts_strike_but_only_a_power_breaks_it(keeper, blast, shown):
    hero = pilot(scale=5, abilities={"might": 20}, powers=[make_power("blast", rank=blast)])
    keeper.start_with(hero).tab("Build")
    content = keeper.page.findChildren(CapMeter)[-1].content
    assert (content.name, content.value, content.ink) == shown


def test_what_if_is_the_same_screen_and_advice_is_beside_build_only(keeper):
    keeper.start_with(archetype_hero("brick")).tab("Build")
    assert keeper.window.workspace.side.title == "Advice"
    keeper.click("What if…")
    assert keeper.top.findChild(BuildScreen)
    keeper.click("Throw it away")
    keeper.tab("Hero")
    assert "Advice" not in keeper.window.workspace.side.titles


def test_a_name_still_being_typed_in_what_if_is_adopted(keeper):
    keeper.start_with(pilot()).tab("Build")
    keeper.click("What if…", "Tick Blast", "Tick Snare", "+ Suite")
    write(keeper, "Big guns")
    keeper.click("Adopt it")
    assert [each.suite for each in keeper.value.powers][:3] == ["Big guns", "Big guns", ""]


def test_a_powers_name_asks_for_its_rule(keeper):
    keeper.start_with(pilot()).tab("Build")
    asked = []
    keeper.window.findChild(RuleLinks).wanted.connect(lambda _, key: asked.append(key))
    keeper.click("Snare", "Stealth", "Best skill")
    assert asked == ["power:snare", "skill:stealth", "topic:caps"]


def test_a_clicked_rank_is_typed_over_and_tab_goes_to_the_next(keeper):
    keeper.start_with(pilot()).tab("Build")
    might = keeper.find("Might", Stepper)
    assert might.childAt(might.rect().center()) is None
    QTest.mouseClick(might, Qt.MouseButton.LeftButton)
    for rank in "432":
        write(keeper, rank)
        keeper.press("Tab")
    assert keeper.value.abilities == {"might": 4, "grit": 3, "agility": 2}
    asked = []
    keeper.window.findChild(RuleLinks).wanted.connect(lambda _, key: asked.append(key))
    keeper.press("F1")
    assert asked == ["ability:aim"]


def test_a_power_that_leaves_a_form_of_gadgets_stops_being_one(keeper):
    keeper.start_with(suited()).tab("Build")
    said = []
    keeper.page.findChild(BuildScreen).removed.connect(said.append)
    assert keeper.find("Flight").content.detail == ""
    keeper.click("More for Flight")
    keeper.pick("Take out of Suit")
    assert (power(keeper, "flight").limits, power(keeper, "blast").limits) == ((), ("gadget",))
    assert said == ["Flight is no longer a Gadget, so it costs 8 points."]


def test_boxes_keep_their_order_as_they_fill_and_ranks_line_up(keeper):
    keeper.start_with(pilot()).tab("Build")
    keeper.click("+ Form", "+ Suite")

    def corner(name):
        return keeper.find(name).mapToGlobal(QPoint())

    for name, box in (("Blast", "Suite suite"), ("Flight", "Form form")):
        drag(keeper, name, box)
        assert corner("Form form").y() < corner("Suite suite").y()
    assert (power(keeper, "blast").suite, power(keeper, "flight").form) == ("Suite", "Form")
    assert corner("Blast rank").x() == corner("Snare rank").x()


def test_a_defence_says_what_the_cap_counts_while_armour_is_off(keeper):
    armour = make_power("protection", rank=10, suite="Kit", active=False)
    keeper.start_with(pilot(powers=[make_power("blast", suite="Kit"), armour])).tab("Build")
    row = next(each for each in keeper.page.findChildren(RankRow) if each.trait == "durability")
    assert (row.figure.content.value, row.figure.content.detail) == ("= 0", "(up to 10)")


def test_the_default_emblem_is_the_main_powers():
    hero = pilot(powers=[make_power("remote-sight", rank=3), make_power("blast", rank=10)])
    assert hero.badge.emblem == hero.catalog.powers["blast"].icon


def test_a_cost_below_a_point_a_rank_reads_plainly():
    hero = pilot(powers=[make_power("protection", rank=10, limits=["gadget"])])
    working = "5 for 10 ranks. With Gadget, it is 1 point for every 2 ranks"
    assert sheet_of(hero).built[0].cost.working == working


def test_what_if_narrows_for_as_long_as_the_rules_are_beside_it(keeper):
    keeper.start_with(pilot()).tab("Build")
    keeper.click("What if…")
    dialog = keeper.top
    width = dialog.width()
    keeper.click("Snare")
    assert dialog.width() < width
    dialog.findChild(RulesDialog).reject()
    assert dialog.width() == width
