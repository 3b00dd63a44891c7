"""Files as each released format saved them. Never change one: every Keeper must open it."""

import json
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docs.generate import schema
from keeper.cli.facts import facts_of
from keeper.core.bundled import bundled
from keeper.core.errors import KeeperError
from keeper.kinds import FORMAT_VERSION, KINDS
from keeper.printing.job import job_of
from keeper.storage.file_format import decode, encode
from keeper.storage.summaries import summary_of

FILES = Path(__file__).parents[1] / "files"
SAMPLES = {each.stem: each.read_bytes() for each in sorted(FILES.glob("v1/*.json"))}
JUNK = [None, True, -1, 0, 1.5, 10**30, "", "x", "\0", "\ud800", "/", [], [[]], ["x"], {}, {"x": 1}]


def test_every_kind_and_format_version_has_a_sample():
    for version in range(1, FORMAT_VERSION + 1):
        assert {each.stem for each in FILES.glob(f"v{version}/*.json")} == set(KINDS)


def holds(saved, loaded):
    if isinstance(saved, dict):
        return all(holds(each, loaded[key]) for key, each in saved.items())
    if isinstance(saved, list):
        return all(holds(*pair) for pair in zip(saved, loaded, strict=True))
    return saved == loaded


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_released_file_opens_whole(kind):
    assert holds(json.loads(SAMPLES[kind]), decode(SAMPLES[kind]).model_dump(mode="json"))


@pytest.mark.parametrize("kind", KINDS)
def test_the_shipped_schema_fits_the_models_and_the_sample(kind):
    def keys(made):
        return {
            name: list(each["properties"])
            for name, each in (made.get("$defs", {}) | {"": made}).items()
        }

    shipped = json.loads(bundled(f"schemas/{kind}.schema.json").read_bytes())
    assert keys(shipped) == keys(schema(kind))
    jsonschema.validate(json.loads(SAMPLES[kind]), shipped)


def places(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from places(each)


def opens_or_says_why(data):
    """Whatever opens must also list, show and save."""
    kept = None
    with suppress(KeeperError):
        kept = decode(data)
    if kept:
        summary_of("", kept), facts_of(kept), job_of([kept], "full")
        assert decode(encode(kept)) == kept


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=150)
@given(chance=st.randoms(use_true_random=True))
def test_a_mutated_file_gives_only_a_clean_error(kind, chance):
    tree = json.loads(data := SAMPLES[kind])
    holder, key = chance.choice(list(places(tree)))
    holder[key] = chance.choice(JUNK)
    opens_or_says_why(json.dumps(tree).encode())
    del holder[key]
    opens_or_says_why(json.dumps(tree).encode())
    at = chance.randrange(len(data))
    opens_or_says_why(
        data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.randrange(9) :]
    )
