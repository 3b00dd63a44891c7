import json
import subprocess
import sys

import pytest

from keeper.brightline.model.catalog import core
from keeper.storage.files import load, save
from tests.conftest import os
from tests.makers import arclight, dana_holt


@pytest.mark.parametrize("archetype", core().archetypes)
def test_a_new_hero_passes_its_check(command, tmp_path, archetype):
    path = tmp_path / "hero.json"
    assert command("new", "--archetype", archetype, "--name", "Ada", "-o", path)[0] == 0
    assert command("check", path) == (0, f"{path}: No problems.\n", "")


def test_new_overwrites_only_with_force(command, tmp_path):
    save(path := tmp_path / "hero.json", dana_holt())
    arguments = ("new", "--archetype", "Martial Artist", "--name", "Ada", "-o", path)
    status, _, error = command(*arguments)
    assert (status, load(path).name) == (2, "Dana Holt")
    assert "--force" in error
    assert (command(*arguments, "--force")[0], load(path).name) == (0, "Ada")


def test_an_unknown_archetype_gets_the_nearest(command, tmp_path):
    status, _, error = command("new", "--archetype", "brik", "--name", "A", "-o", tmp_path / "a")
    assert status == 2
    assert "“brick”" in error


def test_show_gives_the_numbers_as_they_stand_and_no_private_notes(command, tmp_path):
    save(path := tmp_path / "hero.json", arclight())
    facts = json.loads(command("show", path, "--json")[1])
    assert list(facts["points"].values()) == [150, 32, 15, 2.5, 15, 85.5]
    assert facts["defences"] == {"evade": 6, "guard": 5, "vigor": 5, "durability": 5, "nerve": 0}
    assert facts["powers"][0]["cost"] == 11
    text = command("show", path)[1]
    assert "Printed on the sheet." in text
    assert "Never printed" not in text + json.dumps(facts)


def test_a_folder_stands_for_its_keeper_files_and_a_bad_one_stops_no_other(command, tmp_path):
    (tmp_path / "deep").mkdir()
    save(tmp_path / "deep" / "over.json", dana_holt().but(scale=9))
    (tmp_path / "package.json").write_text('{"name": "other", "version": "1.0"}')
    status, output, error = command("check", tmp_path)
    assert (status, error) == (1, "")
    assert "15 points over the budget of 135." in output
    (tmp_path / "bad.json").write_text("{")
    status, again, error = command("check", tmp_path, tmp_path / "missing.json")
    assert (status, again, len(error.splitlines())) == (2, output, 2)


def test_commands_import_no_qt(tmp_path):
    save(path := tmp_path / "hero.json", dana_holt())
    call = [sys.executable, "-X", "importtime", "-m", "keeper", "show", str(path)]
    done = subprocess.run(call, capture_output=True, text=True, check=True, encoding="utf-8")
    assert "Dana Holt" in done.stdout
    assert "pydantic" in done.stderr
    assert "PySide6" not in done.stderr
    assert "typst" not in done.stderr


def test_a_mistyped_command_is_an_error_and_opens_no_window(tmp_path):
    call = [sys.executable, "-m", "keeper", "chekc", "a.json"]

    done = subprocess.run(call, capture_output=True, encoding="utf-8", timeout=60)

    assert (done.returncode, "The nearest is “check”." in done.stderr) == (2, True)


def test_piped_output_is_utf_8_whatever_the_system_says(tmp_path):
    save(path := tmp_path / "hero.json", dana_holt().but(name="Zoë Łukasz"))
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}

    output = subprocess.check_output([sys.executable, "-m", "keeper", "show", path], env=plain)

    assert output.decode().startswith("Zoë Łukasz")
