"""`keeper forecast`."""

import json
from argparse import Namespace
from collections import deque

from keeper.brightline.analysis.forecast.forecast import MOST_FIGHTS, Forecast
from keeper.brightline.analysis.forecast.left_out import left_out
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.play.scene import scene_of
from keeper.brightline.text.forecast import comparison, headline, method, outcomes, summary
from keeper.cli.run import Run
from keeper.core.errors import KeeperError
from keeper.storage.campaigns import campaign_of, house_rules
from keeper.storage.files import load
from keeper.storage.settings import load_settings


def forecast(run: Run, options: Namespace) -> None:
    """Play an encounter many times, and print how its fights turn out.

    Raise KeeperError if the file isn't an encounter, or --fights is out of range.
    """
    if options.fights is not None and not 1 <= options.fights <= MOST_FIGHTS:
        raise KeeperError(f"--fights: Give a number from 1 to {MOST_FIGHTS:,}.")
    if not isinstance(encounter := load(options.encounter), Encounter):
        raise KeeperError(f"{options.encounter}: A forecast is of an encounter.")
    encounter = run.shown(options.encounter, encounter)
    scene = scene_of(encounter, house_rules(campaign_of(options.encounter), load_settings()))
    made = Forecast(scene, options.tactics, options.seed)
    # This plays every fight, and throws away the reports of progress.
    deque(made.playing(options.fights), maxlen=0)
    if careless := made.careless():
        deque(careless.playing(), maxlen=0)
    down: dict[str, float] = {}
    for fighter, chance in made.down:
        # Two can have been given one name.
        down[f"{fighter.name} #{fighter.key}" if fighter.name in down else fighter.name] = chance
    omitted = left_out(made.scene, made.tactics)
    if options.json:
        keys = (
            "fights",
            "verdict",
            "length",
            "heroes_win",
            "villains_win",
            "undecided",
            "nobody_down",
            "mean_rounds",
            "tactics",
        )
        facts = {key: getattr(made, key) for key in keys}
        facts |= {"margin": made.margin / 100, "down": down, "left_out": omitted}
        facts["careless_heroes_win"] = (careless or made).heroes_win
        run.say(json.dumps(facts, ensure_ascii=False))
        return
    run.say(f"{headline(made)}\n{summary(made)}")
    run.say(f"They win with nobody Down {outcomes(made).nobody_down}% of the time.")
    if careless:
        run.say(comparison(made, careless))
    run.say("\nChance of going Down")
    for name, chance in down.items():
        run.say(f"  {chance:4.0%}  {name}")
    run.say(f"\n{method(made)}")
    if omitted:
        run.say("Left out: " + "; ".join(omitted))
