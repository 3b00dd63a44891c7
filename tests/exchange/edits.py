"""What people do to a hero. Each text holds a number that is used once, so it can be traced.

An item's text is its own tag and then the number of its latest edit, such as "gear7 12".
"""

from datetime import date

from keeper.brightline.build.advancement import with_award
from keeper.brightline.model.hero import Gear
from keeper.brightline.model.story import JournalEntry
from tests.makers import make_hero, make_power

TODAY = date(2026, 3, 1)


def typed_hero(name):
    """Return a hero with two Blasts that have the same name, and a secret of each sort."""
    diary = {"date": str(TODAY), "title": f"<{name} diary>", "text": f"<{name} text>"}
    return make_hero(
        name,
        id=name.lower(),
        powers=[make_power("blast", note=f"{tag} 0") for tag in ("first", "second")],
        gear=[Gear(name="Rope", note="rope 0")],
        status={"shine": 5},
        private_notes=f"<{name} private notes>",
        story={"real_name": f"<{name} real name>", "journal": [diary | {"private": True}]},
    )


def _changed(items, number, change):
    at = number % len(items) if items else None
    return [change(each) if place == at else each for place, each in enumerate(items)]


def _noted(items, number):
    return _changed(items, number, lambda each: each.but(note=f"{each.note.split()[0]} {number}"))


def _with_story(hero, **changes):
    return hero.but(story=hero.story.but(**changes))


def _with_entry(hero, number, *, private):
    entry = JournalEntry(
        date=str(TODAY), title=f"<title {number}>", text=f"<text {number}>", private=private
    )
    return _with_story(hero, journal=[entry, *hero.story.journal])


def _with_entry_changed(hero, number, change):
    return _with_story(hero, journal=_changed(hero.story.journal, number, change))


def awarded(hero, points, note):
    return with_award(hero, points, note, TODAY)


def hurt(hero):
    return hero.but(status=hero.status.but(dinged=hero.status.dinged + 1))


EDITS = {
    "cash": lambda hero, n: hero.but(cash_cents=n),
    "notes": lambda hero, n: hero.but(notes=f"notes {n}"),
    "add gear": lambda hero, n: hero.but(gear=[*hero.gear, Gear(name="Rope", note=f"gear{n} 0")]),
    "change gear": lambda hero, n: hero.but(gear=_noted(hero.gear, n)),
    "drop gear": lambda hero, n: hero.but(gear=hero.gear[1:]),
    "add a Blast": lambda hero, n: hero.but(
        powers=[make_power("blast", note=f"blast{n} 0"), *hero.powers]
    ),
    "change a Blast": lambda hero, n: hero.but(powers=_noted(hero.powers, n)),
    "drop a Blast": lambda hero, n: hero.but(powers=hero.powers[:-1]),
    "public entry": lambda hero, n: _with_entry(hero, n, private=False),
    "private entry": lambda hero, n: _with_entry(hero, n, private=True),
    "rewrite an entry": lambda hero, n: _with_entry_changed(
        hero, n, lambda entry: entry.but(text=f"<text {n}>")
    ),
    "hide or show an entry": lambda hero, n: _with_entry_changed(
        hero, n, lambda entry: entry.but(private=not entry.private)
    ),
    "real name": lambda hero, n: _with_story(hero, real_name=f"<name {n}>"),
    "hide or show the name": lambda hero, n: _with_story(
        hero, real_name_private=not hero.story.real_name_private
    ),
    "gain Shine": lambda hero, n: hero.but(status=hero.status.more_shine(1)),
    "spend Shine": lambda hero, n: hero.but(status=hero.status.more_shine(-1)),
    "get hurt": lambda hero, n: hurt(hero),
    "own award": lambda hero, n: awarded(hero, 1, f"own award {n}"),
}
