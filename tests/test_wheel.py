"""What goes into the wheel."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_listed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    setup = project["tool"]["setuptools"]
    found = {
        ".".join(each.parent.relative_to(ROOT).parts)
        for each in (ROOT / "keeper").rglob("__init__.py")
    }
    assert set(setup["packages"]) == found | set(setup["package-dir"])
