"""`keeper update`, on files that are typed and edited by hand."""

import json
import shutil

import pytest

from keeper.storage.files import load

ADA = {
    "kind": "brightline-hero",
    "version": 2,
    "name": "Ada",
    "cash_cents": 500,
    "notes": "First",
    "powers": [{"power": "blast", "rank": 4}, {"power": "blast", "rank": 8}],
    "gear": [{"name": "Rope"}],
    "story": {
        "real_name": "Ada Quill",
        "real_name_private": False,
        "journal": [{"date": "2026-05-01", "title": "Ferry", "text": "Wet"}],
    },
}
AWARD = {"date": "2026-06-01", "points": 3, "note": "Ferry"}


def change(path, edit):
    tree = json.loads(path.read_text("utf-8"))
    edit(tree)
    path.write_text(json.dumps(tree), "utf-8")


def add(path, field, item):
    change(path, lambda tree: tree.setdefault(field, []).append(item))


def points(path):
    return sum(each.points for each in load(path).advancement)


@pytest.fixture
def own(tmp_path):
    (path := tmp_path / "own.json").write_text(json.dumps(ADA), "utf-8")
    return path


@pytest.fixture
def send(command, tmp_path):
    def send(source, name):
        assert command("export", source, "-o", tmp_path / name)[0] == 0
        return tmp_path / name

    return send


@pytest.fixture
def sent(own, send):
    return send(own, "sent.json")


def test_a_copy_that_comes_back_with_an_award_reverts_nothing(command, own, sent, tmp_path):
    change(own, lambda tree: tree.update(cash_cents=900, notes="Second"))
    add(own, "gear", {"name": "Lamp"})
    add(sent, "advancement", AWARD)
    # Another place is as good as another computer: nothing but the two files is used.
    moved = shutil.copy(own, tmp_path / "moved.json")
    status, out, _ = command("update", moved, sent)
    ada = load(moved)
    assert (status, "Award added: +3 points" in out) == (0, True)
    assert (ada.cash_cents, ada.notes, points(moved)) == (900, "Second", 3)
    assert [each.name for each in ada.gear] == ["Rope", "Lamp"]
    written = moved.read_bytes()
    assert command("update", moved, sent)[:2] == (0, "Nothing to change.\n")
    assert moved.read_bytes() == written


def test_ones_own_old_copy_changes_nothing(command, own, sent):
    change(own, lambda tree: tree.update(cash_cents=900))
    assert command("update", own, sent)[0] == 0
    assert load(own).cash_cents == 900


def test_the_gms_copy_takes_each_newer_file_and_no_older_one(command, own, send, tmp_path):
    first = send(own, "first.pdf")
    command("import", first, "--into", tmp_path / "gm")
    add(gms := tmp_path / "gm" / "Ada.json", "advancement", AWARD)
    change(own, lambda tree: tree.update(cash_cents=900))
    assert command("update", gms, send(own, "second.html"))[0] == 0
    assert command("update", gms, first)[0] == 0
    assert (load(gms).cash_cents, points(gms)) == (900, 3)


@pytest.mark.parametrize(("prefer", "cash"), [("mine", 100), ("theirs", 200)])
def test_what_both_changed_is_asked(command, own, sent, prefer, cash):
    change(own, lambda tree: tree.update(cash_cents=100))
    change(sent, lambda tree: tree.update(cash_cents=200, scale=11))
    before = own.read_bytes()
    status, out, _ = command("update", own, sent)
    assert (status, "Cash. Mine: $1.00. Theirs: $2.00." in out, own.read_bytes()) == (
        1,
        True,
        before,
    )
    assert command("update", own, sent, "--prefer", prefer)[0] == 0
    assert (load(own).cash_cents, load(own).scale) == (cash, 11)


def test_with_nothing_known_every_difference_is_asked(command, own, tmp_path):
    change(other := shutil.copy(own, tmp_path / "other.json"), lambda t: t.update(scale=11))
    status, out, _ = command("update", own, other)
    assert (status, "Nothing says which" in out, "Scale 10 → 11" in out) == (1, True, True)


def test_an_edit_lands_on_its_own_blast_and_two_new_ones_are_both_kept(command, own, sent):
    change(own, lambda tree: tree["powers"].pop(0))
    add(own, "powers", {"power": "blast", "rank": 1, "label": "Spark"})
    change(sent, lambda tree: tree["powers"][1].update(rank=9))
    add(sent, "powers", {"power": "blast", "rank": 2, "label": "Spark"})
    assert command("update", own, sent)[0] == 0
    assert sorted(each.rank for each in load(own).powers) == [1, 2, 9]


@pytest.mark.parametrize("prefer", ["mine", "theirs"])
def test_an_award_that_both_wrote_down_is_asked_about(command, own, sent, prefer):
    add(own, "advancement", AWARD | {"date": "2026-06-02", "note": "From the GM"})
    add(sent, "advancement", AWARD)
    status, out, _ = command("update", own, sent)
    assert (status, "one award, written down twice" in out) == (1, True)
    command("update", own, sent, "--prefer", prefer)
    assert points(own) == 3


def test_shine_that_one_gave_and_the_other_spent_both_count(command, own, sent):
    change(own, lambda tree: tree.update(status={"shine": 0}))
    change(sent, lambda tree: tree["status"].update(shine=3))
    assert command("update", own, sent)[0] == 0
    assert load(own).status.shine == 2


def test_what_has_been_made_private_stays_private(command, own, sent, send):
    def hide(tree):
        tree["story"]["real_name_private"] = tree["story"]["journal"][0]["private"] = True

    change(own, hide)
    change(sent, lambda tree: tree["story"]["journal"][0].update(text="Very wet"))
    assert command("update", own, sent, "--prefer", "theirs")[0] == 0
    story = load(own).story
    assert (story.real_name, story.real_name_private) == ("Ada Quill", True)
    assert [(each.text, each.private) for each in story.journal] == [("Wet", True)]
    again = send(own, "again.json").read_text("utf-8")
    assert "Quill" not in again and "Ferry" not in again


def test_somebody_else_is_refused(command, own, tmp_path):
    (other := tmp_path / "bea.json").write_text(json.dumps(ADA | {"name": "Bea"}), "utf-8")
    status, _, error = command("update", own, other)
    assert (status, "Bea is not another copy of Ada" in error) == (2, True)


def test_a_campaigns_export_has_only_its_own_heroes(command, own, tmp_path):
    outer, inner = tmp_path / "Harbour", tmp_path / "Harbour" / "Side"
    for folder, name in ((outer, "Ada"), (inner, "Cy")):
        command("new", "--campaign", folder.name, "-o", folder)
        (folder / f"{name}.json").write_text(json.dumps(ADA | {"name": name}), "utf-8")
    shutil.copy(outer / "Ada.json", outer / "Ada (conflicted copy).json")
    command("export", outer / "campaign.json", "-o", page := tmp_path / "party.pdf")
    command("import", page, "--into", back := tmp_path / "back")
    assert sorted(each.stem for each in back.iterdir()) == ["Ada", "Harbour"]
