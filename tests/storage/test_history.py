from datetime import UTC, datetime, timedelta
from pathlib import Path

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play import lineup
from keeper.storage.history import History, Version, thinned
from tests.makers import dana_holt, portrait

NOW = datetime(2026, 6, 15, 12, tzinfo=UTC)


def test_a_portrait_is_stored_once_and_comes_back(tmp_path):
    history, hero = (
        History(tmp_path / "versions"),
        dana_holt(portrait=portrait(), notes='\n  "portrait": "x"'),
    )
    versions = [hero, hero.but(scale=11), lineup.join(Encounter(name="E"), hero, 2)]
    for each in (*versions, versions[-1]):
        history.take(each)
    assert [history.read(each) for each in history.versions()] == versions[::-1]
    assert sum(portrait().encode() in each.read_bytes() for each in history.folder.iterdir()) == 1


def test_old_unnamed_versions_are_thinned_with_their_portraits(tmp_path):
    history = History(tmp_path / "versions")
    ages = [timedelta(days=100, minutes=n) for n in (3, 2, 1)]
    ages += [timedelta(days=5, minutes=n) for n in (2, 1)]
    ages += [timedelta(days=n) for n in (4, 3)]
    ages += [timedelta(minutes=n) for n in range(12, 0, -1)]
    for at, age in enumerate(ages):
        hero = dana_holt(notes=str(at), portrait=portrait(at + 1))
        history.take(hero, "Before Scale 11" * (at == 0), NOW - age)
    kept = [int(history.read(each).notes) for each in reversed(history.versions())]
    assert kept == [0, 2, *range(4, 19)]
    assert len(list(history.folder.glob("*.portrait"))) == len(kept)


def test_a_damaged_version_is_passed_over(tmp_path):
    history = History(tmp_path / "versions")
    history.take(dana_holt())
    history.take(dana_holt().but(scale=11))
    history.versions()[0].path.write_bytes(bytes(100))
    assert history.last_good()[1] == dana_holt()


def test_one_a_day_gives_way_to_one_a_month():
    days = [Version(Path(str(n)), NOW - timedelta(days=n)) for n in range(100)]

    ages = [(NOW - each.when).days for each in thinned(days)]

    assert ages == [*range(30), 30, 46, 76]


def test_a_clock_a_year_ahead_prunes_nothing_and_misdates_nothing_else(tmp_path):
    history = History(tmp_path / "versions")
    times = [NOW - timedelta(days=n) for n in range(20, 0, -1)]
    times += [NOW + timedelta(days=365), NOW, NOW + timedelta(hours=1)]
    for at, when in enumerate(times):
        history.take(dana_holt(notes=str(at)), now=when)

    versions = history.versions()[::-1]

    assert [each.when for each in versions] == times
    assert [int(history.read(each).notes) for each in versions] == list(range(len(times)))
