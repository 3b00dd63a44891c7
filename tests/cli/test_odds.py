import json

from keeper.storage.files import save
from tests.makers import arclight, dana_holt


def test_odds_against_a_bundled_villain(command, tmp_path):
    save(path := tmp_path / "dana.json", dana_holt())
    strike = json.loads(command("odds", path, "ghostlight", "--json")[1])[0]
    failed_by = [0.12, 0.16, 0.1625, 0.2075]
    assert strike == {"name": "Strike", "miss": 0.35, "resisted": 0.0, "failed_by": failed_by}
    assert "Bite of Light" in command("odds", "Ghostlight", path)[1]


def test_every_attack_is_listed_active_or_not(command, tmp_path):
    save(path := tmp_path / "arc.json", arclight())
    names = [each["name"] for each in json.loads(command("odds", path, path, "--json")[1])]
    assert names == ["Strike", "Hurl", "Blast", "Magnet"]


def test_an_unknown_side_gets_the_nearest_villain(command):
    status, _, error = command("odds", "Ghostlite", "missing.json")
    assert (status, len(error.splitlines())) == (2, 2)
    assert "“Ghostlight”" in error
