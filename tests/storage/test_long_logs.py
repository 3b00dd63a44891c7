import json

import pytest
from pydantic import ValidationError

from keeper.brightline.model.encounter import MOST_LOGGED, Encounter, Logged, OwnRoll
from keeper.storage.file_format import decode, dump, encode, to_tree

ROLL = OwnRoll(who=7, title="Might", face=17, total="17", working="d20 17")


def test_each_save_has_the_log_as_it_then_stands():
    entries = [Logged(text=str(n)) for n in range(MOST_LOGGED)]
    full = Encounter(name="Alley", notes='\n  "log": [', log=entries)
    later = full.with_log_entry("Dana rolls 17.\nd20 17", "Dana rolls.", 7, own=ROLL)
    for each in (full, later, full):
        assert decode(encode(each)) == each
        assert encode(each) == dump(to_tree(each))
    log = json.loads(encode(later))["log"]
    assert (log[0], log[-1]["own"]["face"]) == ({"round": 0, "text": "1"}, 17)
    assert (full.last_key, later.last_key) == (0, 7)


def test_an_edit_shares_a_log_that_it_leaves_alone_and_is_still_checked():
    fight = Encounter(name="Alley").with_log_entry("Round 1")
    assert fight.but(round=2).log is fight.log
    assert fight.but(log=()).log == ()
    for wrong in ({"round": -1}, {"log": [3]}):
        with pytest.raises(ValidationError):
            fight.but(**wrong)
