"""Whatever happens in play is told in sentences that a GM could read aloud."""

import random
import re

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from keeper.brightline.play.playthrough import play_through
from keeper.brightline.text.changes import change_lines
from keeper.brightline.text.high_points import high_points
from keeper.brightline.text.stories import public_line, story_of
from tests.brightline.play.test_properties import usable
from tests.makers import dummy, heroes, make_hero, with_faces
from tests.playing import Table


# Shrinking a whole game takes minutes, and the failing sentence says enough.
@settings(max_examples=30, phases=[Phase.generate])
@given(heroes(), st.sampled_from(["sheet", "encounter"]), st.integers(0, 999))
def test_every_event_and_change_is_a_sentence(hero, place, seed):
    chance = random.Random(seed)
    # A made-up name could hold a colon of its own.
    hero = hero.but(name="Ada", powers=[each.but(label="") for each in hero.powers])
    table = Table(place, hero, dummy(defences={"durability": 2}), make_hero("Ally"))
    faces = iter(lambda: chance.randint(1, 20), None)
    for _ in range(8):
        _, action = chance.choice(list(usable(table)))
        result = with_faces(play_through(table.scene, action), faces)
        if result.questions:
            result = with_faces(result.taking(chance.choice(result.questions)), faces)
        table.keep(result)
        public = [public_line(each)[0] for each in result.events]
        assert not any("against DC" in each for each in public)
        lines = [*map(story_of, result.events), *change_lines(result.before, result.after)]
        lines += [*filter(None, public), *(e for v in high_points(result).values() for e in v)]
        for line in lines:
            assert re.fullmatch(r"[A-Z][^:·→]* [^:·→]*[^.:·→ ]\.", line), line
