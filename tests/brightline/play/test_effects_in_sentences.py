"""What an effect does to its target is told in sentences."""

import pytest

from keeper.brightline.play.events import ActionTaken
from keeper.brightline.text.stories import story_of
from tests.makers import having, make_power
from tests.playing import Table, told


@pytest.mark.parametrize(
    ("name", "option", "result"),
    [
        ("Healing", "dinged", "It clears up to 2 Dinged."),
        ("Healing", "rattled", "It ends Rattled."),
        ("Born Leader", "rattled", "It ends Rattled."),
        ("Dampen", "", "Using a power now takes them a check against 15."),
        ("Teamwork", "", "They get +3 on their next check or attack."),
        ("Cover Fire", "", "Attacks on them lose 2."),
    ],
)
def test_an_effects_result_is_a_sentence_of_its_own(name, option, result):
    powers = make_power("healing", 2), make_power("dampen", 5)
    hero = having(*powers, edges=["born-leader", "teamwork", "cover-fire"], name="Ada")
    ally = having(name="Bo", status={"dinged": 1, "conditions": ["rattled"]})
    used = Table("encounter", hero, ally).do(name, "Bo", option=option)
    assert story_of(told(used, ActionTaken)[0]) == f"Ada uses {name} on Bo. {result}"
