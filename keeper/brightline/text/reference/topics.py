"""The general topics: their written text, filled in with the engine's numbers and tables."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from keeper.brightline.build import budget
from keeper.brightline.build.caps import PAIRS, most_for_skill, most_for_sum
from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.model.catalog import core
from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS, Power
from keeper.brightline.model.effects import Affliction, Effect
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import condition_names, name_of, needed_to_hit, rulebook
from keeper.brightline.play.aiming import PRONE
from keeper.brightline.play.checks import BANDS, SHINE, STEP, Band, Roll, band_of
from keeper.brightline.play.effect_rules.healing import HEALING_LIFTS_DOWN
from keeper.brightline.play.harm import CRITICAL, HARM_LADDER
from keeper.brightline.play.modifiers import HELP
from keeper.core.reference import Entry, Rows, Section, written_topics
from keeper.core.total import Total
from keeper.core.words import counted, listed, number

_HARM = Effect(harm="kinetic")
_AFFLICTION = Effect(affliction=Affliction(resisted_with="vigor", ladder=(("hindered",),)))
_EXAMPLE_SCALES = (6, 8, 10, 12, 14)
_FARTHEST = 10 * STEP


def range_text(ends: tuple[int, int]) -> str:
    """Return a lowest and a highest number in words, such as "−5 to 20"."""
    return f"{number(ends[0])} to {number(ends[1])}"


def _margin_text(band: Band, *, is_last: bool = False) -> str:
    """Return how far from the Difficulty a band lies, such as "5 to 9 over"."""
    margins = [abs(n) for n in range(-_FARTHEST, _FARTHEST + 1) if band_of(n, 0) == band]
    side = "over" if band.success else "short"
    if is_last or max(margins) == _FARTHEST:
        return f"{min(margins)}+ {side}"
    return f"{min(margins)}–{max(margins)} {side}"


def ladder_table(ladder: Sequence[Sequence[str]]) -> Rows:
    """Return what each Step of failure lands. The last rung takes every worse failure too."""
    rows = [("Steps", "Roll", "Lands")]
    for steps, rung in enumerate(ladder, 1):
        is_last = steps == len(ladder)
        margin = _margin_text(Band(False, steps), is_last=is_last)
        rows.append((f"{steps}+" if is_last else str(steps), margin, condition_names(rung)))
    return tuple(rows)


def _example(ref: str, rank: int, **modifiers: tuple[str, ...]) -> BuiltPower:
    """Return a core power as built, for a worked example."""
    return built(Power.model_validate({"power": ref, "rank": rank, **modifiers}), core())


def _cost_table() -> Rows:
    """Return the cost of one power, built in several ways."""
    examples = (
        _example("flight", 6),
        _example("flight", 6, boosts=("shared",)),
        _example("flight", 6, boosts=("subtle",)),
        _example("flight", 6, limits=("gadget",)),
        _example("flight", 6, limits=("gadget", "limited")),
    )
    rows = (
        (listed(each.rule.name for each in power.modifiers) or "Nothing", power.cost.text)
        for power in examples
    )
    return (("Flight 6 with", "Costs"), *rows)


def _tables() -> dict[str, Rows]:
    """Return the tables that topics can name."""
    afflictions = (
        (
            rule.name,
            name_of(rule.attack.resisted_with),
            " › ".join(map(condition_names, rule.attack.affliction.ladder)),
        )
        for rule in core().powers.values()
        if rule.attack and rule.attack.affliction
    )
    steps = (
        (_margin_text(band), f"{band}. {meaning}")
        for band, meaning in zip(BANDS, rulebook().bands, strict=True)
    )
    scales = (
        tuple(map(str, (n, budget.POINTS_PER_SCALE * n, most_for_sum(n), most_for_skill(n))))
        for n in _EXAMPLE_SCALES
    )
    return {
        "steps": (("Total", "Result"), *steps),
        "harm": ladder_table(HARM_LADDER),
        "afflictions": (("Power", "Resist", "Ladder"), *afflictions),
        "scales": (("Scale", "Points", "Sum cap", "Skill cap"), *scales),
        "power_costs": _cost_table(),
        "rank_costs": (
            ("A rank of", "Costs", "Ranks"),
            ("An ability", number(budget.ABILITY_COST), range_text(ABILITY_RANKS)),
            ("A defence", number(budget.DEFENCE_COST), range_text(DEFENCE_RANKS)),
            ("A skill", number(budget.SKILL_COST), range_text(SKILL_RANKS)),
        ),
    }


def _numbers() -> dict[str, object]:
    """Return the numbers that topics can name, with those of their worked examples."""
    fresh = Hero(name="Example")
    conditions = rulebook().conditions
    members = (_example("blast", 8), _example("snare", 8), _example("flight", 5))
    return {
        "step": STEP,
        "help": HELP,
        "critical": CRITICAL,
        "prone": PRONE,
        "healing_lifts_down": HEALING_LIFTS_DOWN,
        "hit_base": needed_to_hit(0),
        "hit_guard_7": needed_to_hit(7),
        "harm_dc": _HARM.base_dc,
        "harm_dc_9": _HARM.base_dc + 9,
        "critical_dc_9": _HARM.base_dc + 9 + CRITICAL,
        "lands_on_16": condition_names(HARM_LADDER[band_of(16, _HARM.base_dc + 9).steps - 1]),
        "affliction_dc": _AFFLICTION.base_dc,
        "band_21_15": band_of(21, 15),
        "shine_lift": Roll(1, Total(), SHINE).total.value - 1,
        "shine": fresh.status.shine,
        "difficulty": fresh.difficulty,
        "scale": fresh.scale,
        "points_per_scale": budget.POINTS_PER_SCALE,
        "points": budget.POINTS_PER_SCALE * fresh.scale,
        "sum_cap_times": most_for_sum(1),
        "skill_cap_over": most_for_skill(0),
        "capped_pairs": ", ".join(" + ".join(map(name_of, pair)) for pair in PAIRS),
        "impaired": conditions["impaired"].check_penalty,
        "disabled": conditions["disabled"].check_penalty,
        "switch_off": listed((e.name for e in conditions.values() if e.switches_off), "or"),
        "stop_actions": listed((e.name for e in conditions.values() if e.stops_actions), "or"),
        "one_action": listed((e.name for e in conditions.values() if e.one_action), "or"),
        "suite_members": listed(f"{e.name} {e.rank} ({e.cost.text})" for e in members),
        "suite_cost": counted(budget.Suite("Example", members).cost.value, "point"),
    }


@cache
def topic_entries() -> tuple[Entry, ...]:
    """Return the entries that aren't about one condition, trait or thing to buy."""
    book = rulebook()
    more = {
        "topic:basics": tuple(Section(each.name, each.description) for each in book.basics),
        "topic:twists": (Section("Ideas", "\n".join(book.twists)),),
    }
    written = written_topics("rules/brightline-topics.toml", _numbers(), _tables())
    return tuple(replace(e, sections=e.sections + more.get(e.key, ())) for e in written)
