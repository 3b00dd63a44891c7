import pytest

from keeper.brightline.model.encounter import Hazard
from keeper.brightline.play.actions import FaceHazard
from keeper.brightline.play.scene import HouseRules, scene_of
from tests.makers import having
from tests.playing import played, with_these


@pytest.mark.parametrize("reeling_goes_down", [False, True])
def test_a_hazard_follows_the_reeling_option(reeling_goes_down):
    encounter = with_these(having(status={"conditions": ["reeling"]}))
    scene = scene_of(encounter, HouseRules(reeling_goes_down))
    fire = Hazard(name="Fire", harm="energy", rank=5)

    # Against DC 20, a 14 fails by 2 Steps.
    result = played(scene, FaceHazard(targets=(1,), hazard=fire), [14])

    assert ("down" in result.after.get(1).conditions) == reeling_goes_down
