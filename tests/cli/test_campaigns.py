from keeper.sharing.pdf_import import files_in_pdf
from keeper.storage.files import load, save


def test_heroes_are_made_and_checked_at_their_campaigns_scale(command, tmp_path):
    folder = tmp_path / "Thursdays"
    command("new", "--campaign", "Thursdays", "--scale", "8", "-o", folder)
    command("new", "--archetype", "brick", "--name", "Ada", "-o", ada := folder / "ada.json")
    assert (load(ada).scale, command("check", ada)[0]) == (8, 0)
    save(ada, load(ada).but(scale=10), overwrite=True)
    status, output, _ = command("check", ada)
    assert status == 1
    assert "Thursdays is played at Scale 8" in output


def test_the_gms_notes_stay_out_of_the_party_page(command, tmp_path):
    command("new", "--campaign", "Thursdays", "-o", tmp_path / "t")
    path = tmp_path / "t" / "campaign.json"
    notes = [{"date": "2026-10-14", "text": "psst"}]
    save(path, load(path).but(notes=notes), overwrite=True)
    for name in ("party.md", "party.pdf"):
        assert command("export", path, "-o", tmp_path / name)[0] == 0
    assert "psst" not in (tmp_path / "party.md").read_text(encoding="utf-8")
    assert [each.notes for each in files_in_pdf(tmp_path / "party.pdf")] == [()]
