"""Qt's model tester watches every model in the real window, through edits, Undo and reload."""

import importlib
import pkgutil

import pytest
from PySide6.QtCore import QAbstractItemModel, QPersistentModelIndex, Qt
from PySide6.QtTest import QAbstractItemModelTester

import keeper.ui as ui
from keeper.brightline.content.authoring import starter_pack
from keeper.brightline.content.bestiary import bestiary, bundled_encounter
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.play import lineup
from keeper.burnbryte.character import new_character
from keeper.storage.campaigns import start_campaign
from keeper.storage.files import save
from keeper.ui.brightline.builder.edges_model import EdgesModel
from keeper.ui.brightline.encounter.odds_table import OddsModel
from keeper.ui.brightline.packs.entries_tab import SectionModel
from keeper.ui.library.tree_model import TreeModel
from keeper.ui.widgets.list_model import ROOT, EditableListModel, FieldModel, ListModel, RowEdit
from keeper.ui.widgets.table import TableModel
from tests.makers import archetype_hero, make_edge, make_power

ENTRIES = [{"date": "2030-01-01", "text": "One"}, {"date": "2030-01-02", "text": "Two"}]
TWO_NAMES = [{"name": "One"}, {"name": "Two"}]


def hero():
    return archetype_hero("brick", "Ada", id="ada").but(
        powers=[make_power("flight", 2, suite="Rig"), make_power("leap", 2)],
        edges=[make_edge("feint"), make_edge("inventor")],
        twists=[{"text": "One"}, {"text": "Two"}],
        gear=TWO_NAMES,
        resources=TWO_NAMES,
        story={"journal": ENTRIES},
    )


def villain():
    return bestiary()["halcyon"].but(actions=TWO_NAMES)


def encounter():
    return lineup.join(bundled_encounter("checkpoint-north-7"), hero()).but(clocks=TWO_NAMES)


def burn_bryte():
    return new_character("Sylo").but(nova_abilities=TWO_NAMES, adjustments=TWO_NAMES)


def show(make, tab=None, button=None):
    """Return a function that opens a file, and goes to one of its screens."""

    def go(keeper):
        keeper.start_with(make())
        if tab:
            keeper.tab(tab)
        if button:
            keeper.click(button)

    return go


def show_story(keeper):
    keeper.start_with(hero()).side_tab("Story")


def show_party(keeper):
    folder = keeper.keep(hero(), "Thursdays").parent
    keeper.start(start_campaign(folder, Campaign(name="Thursdays")))


# How to reach each screen, the classes of model that it must have, and the fields that they edit.
SCREENS = {
    "hero": (show(hero), {ListModel, TreeModel}, {"resources"}),
    "build": (show(hero, "Build"), {EdgesModel}, {"twists"}),
    "advancement": (show(hero, "Build", "Advancement…"), {FieldModel}, {"advancement"}),
    "gear": (show(hero, "Gear"), {FieldModel}, {"gear", "resources"}),
    "story": (show_story, {FieldModel}, {"journal"}),
    "villain": (show(villain, button="Edit"), {FieldModel}, {"attacks", "actions"}),
    "fight": (show(encounter), {TableModel}, set()),
    "brief": (show(encounter, "Prepare"), {FieldModel}, {"hazards", "clocks"}),
    "odds": (show(encounter, "Is it fair?"), {OddsModel}, set()),
    "party": (show_party, {TableModel}, set()),
    "pack": (show(lambda: starter_pack("Harbour")), {SectionModel}, {"powers", "villains"}),
    "burn bryte": (
        show(burn_bryte, button="Edit"),
        {FieldModel},
        {"nova_abilities", "adjustments"},
    ),
}
BASE_CLASSES = {EditableListModel}


def models_in(root):
    found = root.findChildren(QAbstractItemModel)
    return [each for each in found if type(each).__module__.startswith("keeper.")]


def put_under_test(model):
    """Attach Qt's model tester. pytest-qt fails the test if it finds a fault."""
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)


def edits_of(model):
    """Yield a function for each sort of edit that a model with some rows takes."""
    yield lambda: model.removeRow(0)
    if isinstance(model, FieldModel | EdgesModel) and model.rowCount() > 1:
        yield lambda: model.moveRow(ROOT, 0, ROOT, 2)
    if isinstance(model, FieldModel):
        first = model.data(model.index(0), Qt.ItemDataRole.EditRole)
        words = next(each for each in ("name", "text", "note") if each in dict(first))
        yield lambda: model.append(first.but(**{words: "Another"}))
        yield lambda: model.setData(model.index(0), first.but(**{words: "Changed"}))


def check_edit_undo_and_reload(document, model, edit):
    before, rows_before = document.stored, model.items
    assert edit()
    after, rows_after = document.stored, model.items
    assert rows_after != rows_before
    document.undo_stack.undo()
    assert (document.stored, model.items) == (before, rows_before)
    for outside, rows in ((after, rows_after), (before, rows_before)):
        document.save()
        save(document.path, outside, overwrite=True)
        document.save()
        assert model.items == rows


@pytest.mark.parametrize("screen", SCREENS)
def test_each_model_keeps_qts_rules_through_edits_undo_and_reload(keeper, screen):
    go, classes, fields = SCREENS[screen]
    go(keeper)
    assert classes <= set(map(type, models_in(keeper.window)))
    for model in models_in(keeper.window):
        put_under_test(model)
    document = keeper.page.document
    in_sight = [each for each in models_in(keeper.top) if each.parent().isWidgetType()]
    in_sight = [each for each in in_sight if each.parent().isVisible()]
    assert fields <= {each.field for each in in_sight if isinstance(each, FieldModel)}
    for model in in_sight:
        # A pack's form, and the lists in it, go when its entry does.
        is_in_a_form = screen == "pack" and not isinstance(model, SectionModel)
        if not is_in_a_form and isinstance(model, EditableListModel) and model.items:
            for edit in edits_of(model):
                check_edit_undo_and_reload(document, model, edit)

    # The models that only show things follow a change of the whole file, and of the library.
    if screen in ("fight", "odds"):
        document.apply("Join", lambda fight: lineup.join(fight, villain()))
        keeper.wait_for(lambda: not keeper.is_working, timeout=60_000)
        document.undo_stack.undo()
    document.save()
    save(document.path, document.stored.but(name="Reloaded"), overwrite=True)
    document.save()
    assert document.value.name == "Reloaded"
    newcomer = keeper.keep(hero().but(id="bo", name="Bo"), "Thursdays")
    keeper.list_again()
    newcomer.unlink()
    keeper.list_again()


def test_every_class_of_model_is_on_one_of_those_screens():
    classes = set()
    for found in pkgutil.walk_packages(ui.__path__, "keeper.ui."):
        for each in vars(importlib.import_module(found.name)).values():
            is_ours = isinstance(each, type) and each.__module__ == found.name
            if is_ours and issubclass(each, QAbstractItemModel):
                classes.add(each)
    assert classes - BASE_CLASSES == set().union(*(each for _, each, _ in SCREENS.values()))


def test_the_list_model_keeps_a_rows_identity(qapp):
    put_under_test(model := ListModel(None))
    model.show_items("abcd")
    held = QPersistentModelIndex(model.index(2))
    for items in ("acd", "xyacd", "xyacq"):
        model.show_items(items)
        assert (model.items, held.data()) == (tuple(items), "c")


def test_a_model_refuses_what_it_cannot_do_and_changes_nothing(keeper):
    keeper.start_with(hero()).tab("Gear")
    gear = next(e for e in keeper.page.findChildren(FieldModel) if e.field == "gear")
    before = keeper.value
    assert not gear.setData(gear.index(0), RowEdit("Change", lambda item: item.but(quantity=-1)))
    assert not gear.setData(gear.index(2), before.gear[0])
    assert not gear.removeRow(2)
    assert not gear.moveRow(ROOT, 0, ROOT, 1)
    assert not gear.moveRow(ROOT, 0, ROOT, 3)
    assert keeper.value == before
