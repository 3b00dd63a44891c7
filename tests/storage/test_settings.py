"""One slip in the settings' file costs no other setting."""

import pytest

from keeper.storage.settings import Settings, load_settings, settings_path

KEPT = '"library": "D:/Games", "packs_off": ["harbour"], "targets": {"D:/Zoë": {"1": "Thug"}}'
WANTED = Settings(library="D:/Games", packs_off=["harbour"], targets={"D:/Zoë": {"1": "Thug"}})


def settings_from(text, encoding="utf-8"):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_bytes(text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_typed_settings_are_read_as_any_typed_file_is(encoding):
    assert settings_from(f"// Mine\r\n{{{KEPT},}}", encoding) == WANTED


@pytest.mark.parametrize(
    "slip", ['"theme": "Dark"', '"text_percent": 200', '"geometry": null', '"cleared": {"a": 1}']
)
def test_a_bad_setting_is_forgotten_with_the_player_view_and_the_rest_are_kept(slip):
    assert settings_from(f'{{{KEPT}, "projected": "Alley.json", {slip}}}') == WANTED
