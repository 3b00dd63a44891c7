"""Two versions of a hero or a villain, compared in the game's words."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.build.budget import ABILITY_COST, DEFENCE_COST, SKILL_COST, cost_of_powers
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.ranks import ranks_of
from keeper.brightline.build.sheet import EdgeLine, Sheet, sheet_of
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Combatant, Encounter
from keeper.brightline.model.hero import Advance, Hero
from keeper.brightline.model.kept_plan import KeptPlan
from keeper.brightline.model.story import JournalEntry, Story
from keeper.brightline.model.traits import (
    ABILITIES,
    BOUGHT_DEFENCES,
    DEFENCES,
    INITIATIVE,
    name_of,
    rulebook,
)
from keeper.brightline.model.villain import Villain
from keeper.brightline.text.changes import power_states, status_changes
from keeper.brightline.text.compare_boards import board_play_changes, drawing_changes
from keeper.brightline.text.compare_packs import carried_changes
from keeper.core.brief import plain_text
from keeper.core.comparison import (
    Comparison,
    changes_to,
    field_changes,
    moved,
    paired,
    prose_change,
    what_became,
)
from keeper.core.money import dollars
from keeper.core.words import counted, number

# The general comparison of fields skips these, which have wording of their own or need none.
_HERO_FIELDS_SKIPPED = (
    *("scale", "archetype", "abilities", "defence_ranks", "skill_ranks", "powers", "edges"),
    *("status", "advancement", "difficulty", "cash_cents", "gear", "resources"),
    *("homebrew", "others", "story", "plans"),
)
_COMBATANT_FIELDS_SKIPPED = (
    "character",
    "harm",
    "from_file",
    "with_party",
    "file",
    "outcome",
    "carried_on",
    "filed",
    *("square", "prepared_square", "off_board", "gone"),
)
_ENCOUNTER_FIELDS_SKIPPED = (
    "brief",
    "notes",
    "round",
    "turn",
    "begun",
    "delayed",
    "acted",
    "surprised",
    "combatants",
    "fight",
    *("board", "fog"),
)


def _priced(text: str, points: int | Fraction) -> str:
    """Return the text of a change with its cost, such as "Might 2 → 3, +2 points", unless free."""
    if not points:
        return text
    sign = "+" if points > 0 else ""
    return f"{text}, {sign}{counted(points, 'point')}"


def _rank_changes(old: Hero, new: Hero) -> Iterator[str]:
    """Yield a priced line for each ability, defence or skill whose ranks changed."""
    for traits, noun, cost in (
        (ABILITIES, "", ABILITY_COST),
        (BOUGHT_DEFENCES, " ranks", DEFENCE_COST),
        (tuple(rulebook().skills), " ranks", SKILL_COST),
    ):
        for trait in traits:
            was, now = ranks_of(old, trait), ranks_of(new, trait)
            for line in moved(name_of(trait) + noun, was, now):
                yield _priced(line, (now - was) * cost)


def _paired_powers(old: Sheet, new: Sheet) -> list[tuple[BuiltPower | None, BuiltPower | None]]:
    """Match each old power to its new version. An added or removed one is paired with None."""
    surest_first: list[Callable[[BuiltPower], Hashable]] = [
        lambda each: (each.power.id, each.power.power),
        lambda each: each.power.but(id=""),
        lambda each: (each.power.power, each.power.label),
        lambda each: each.power.power,
    ]
    return paired(old.built, new.built, *surest_first)


def _whole_power_text(power: BuiltPower) -> str:
    """Name a power with its rank, Boosts and Limits, such as "Blast 8 with Area"."""
    text = f"{power.title} {power.power.rank}"
    if power.modifiers:
        text += " with " + ", ".join(each.title for each in power.modifiers)
    return text


def _new_rules_text(rank: int, old_cost: int, new_cost: int) -> str:
    """Say that a power's or an Edge's homebrew rules changed, with any change to its cost."""
    text = "has different homebrew rules"
    if old_cost != new_cost:
        text += f" (Rank {rank}: {old_cost} → {counted(new_cost, 'point')})"
    return text


def _changes_within_power(old: BuiltPower, new: BuiltPower) -> Iterator[str]:
    """Yield a phrase for each difference in how two versions of a power are built."""
    was = {(each.side, each.ref): each for each in old.modifiers}
    now = {(each.side, each.ref): each for each in new.modifiers}
    yield from (each.strip() for each in moved("", old.power.rank, new.power.rank))
    yield from (f"gains {now[key].title}" for key in now if key not in was)
    yield from (f"loses {was[key].title}" for key in was if key not in now)
    yield from field_changes(
        old.power, new.power, ("rank", "boosts", "limits", "active", "faded", "from_archetype")
    )
    if old.rule != new.rule or any(was[key] != now[key] for key in was.keys() & now.keys()):
        yield _new_rules_text(new.power.rank, old.cost.points, new.cost.points)


def _power_text(old: BuiltPower | None, new: BuiltPower | None) -> str:
    """Describe how a power was added, removed or changed, or return "" if it is the same."""
    if old is None:
        assert new
        return f"Added {_whole_power_text(new)}"
    if new is None:
        return f"Removed {_whole_power_text(old)}"
    phrases = [each[0].lower() + each[1:] for each in _changes_within_power(old, new)]
    return f"{new.title} {', '.join(phrases)}" if phrases else ""


def _power_changes(old: Sheet, new: Sheet) -> Iterator[str]:
    """Yield a priced line for each power that was added, removed or changed.

    They are priced one after another, so that a suite's shared cost is counted once.
    """
    held = list(old.built)
    for was, now in _paired_powers(old, new):
        if text := _power_text(was, now):
            before = cost_of_powers(held).value
            held = [each for each in held if each is not was] + ([now] if now else [])
            yield _priced(text, cost_of_powers(held).value - before)


def _edge_text(old: EdgeLine | None, new: EdgeLine | None) -> str:
    """Describe how an Edge was added, removed or changed, or return "" if it is the same."""
    if old is None:
        assert new
        return f"Added {new.title} {new.edge.rank}"
    if new is None:
        return f"Removed {old.title} {old.edge.rank}"
    parts = list(moved(new.title, old.edge.rank, new.edge.rank))
    if old.rule != new.rule:
        parts.append(f"{new.title} {_new_rules_text(new.edge.rank, old.cost, new.cost)}")
    return "; ".join(parts)


def _edge_changes(old: Sheet, new: Sheet) -> Iterator[str]:
    """Yield a priced line for each Edge that was added, removed or changed."""
    for was, now in paired(old.edges, new.edges, lambda line: line.edge.edge):
        if text := _edge_text(was, now):
            yield _priced(text, (now.cost if now else 0) - (was.cost if was else 0))


def _cap_changes(old: Sheet, new: Sheet) -> Iterator[str]:
    """Yield a line for each cap that is newly broken, broken by another amount, or mended."""
    before = {cap.label: cap for cap in old.caps.every}
    for cap in new.caps.every:
        was = before.get(cap.label)
        if cap.broken and (was is None or (was.value, was.limit) != (cap.value, cap.limit)):
            yield f"{cap.label} is now {cap.value}, over the cap of {cap.limit}"
        elif was and was.broken and not cap.broken:
            yield f"{cap.label} is now {cap.value}, inside the cap of {cap.limit}"


def _other_new_problems(old: Sheet, new: Sheet) -> list[str]:
    """Return the problems that are new, apart from those of the budget and the caps."""
    problems = list(new.problems)
    if new.ledger.left < 0:
        # Being over budget is always the first problem.
        del problems[0]
    already_told = {cap.breach for cap in new.caps.every} | set(old.problems)
    return [each for each in problems if each not in already_told]


def _consequences(old: Sheet, new: Sheet) -> Iterator[str]:
    """Yield what a change of build did to the points left, totals, caps and problems."""
    if old.ledger.left != new.ledger.left:
        over = ", over budget" if new.ledger.left < 0 else ""
        yield f"Points left {number(old.ledger.left)} → {number(new.ledger.left)}{over}"
    if old.hero.homebrew != new.hero.homebrew:
        # A changed rule can move a number that no choice has touched.
        for trait in (*ABILITIES, *DEFENCES, INITIATIVE, *rulebook().skills):
            yield from moved(
                f"{name_of(trait)} total",
                old.numbers.total(trait).value,
                new.numbers.total(trait).value,
            )
    yield from _cap_changes(old, new)
    yield from _other_new_problems(old, new)


def _play_changes(old: Sheet, new: Sheet) -> Iterator[str]:
    """Yield changes to status, helpers, Difficulty, switches, Fading, cash, gear and resources."""
    was, now = old.hero, new.hero
    yield from status_changes(was.status, now.status, new.catalog)
    if was.others != now.others:
        yield "Helpers or targets changed"
    yield from moved("Difficulty", was.difficulty, now.difficulty)
    for before, after in _paired_powers(old, new):
        if before and after and before.power.rank == after.power.rank:
            yield from power_states(before, after)
    if was.cash_cents != now.cash_cents:
        yield f"Cash {dollars(was.cash_cents)} → {dollars(now.cash_cents)}"
    yield from changes_to(was, now, "gear", "resources")


def purchases(was: Hero, now: Hero) -> list[str]:
    """Return a priced line for each change to a hero's ranks, powers and Edges.

    An example is "Might 2 → 3, +2 points".
    """
    old, new = sheet_of(was), sheet_of(now)
    return [*_rank_changes(was, now), *_power_changes(old, new), *_edge_changes(old, new)]


def _without_id(item: JournalEntry | Advance | KeptPlan) -> Hashable:
    """Return an entry's values without its id, so that two are equal if they say the same."""
    return tuple(value for field, value in vars(item).items() if field != "id")


def _story_changes(was: Story, now: Story) -> Iterator[str]:
    """Yield which parts of a story changed. Nothing is quoted, since any of it may be private."""
    for field in ("real_name", "appearance", "origin", "charter", "contacts"):
        if (before := getattr(was, field)) != (after := getattr(now, field)):
            yield f"Story: {field.replace('_', ' ')} {what_became(before, after)}"
    if was.real_name_private != now.real_name_private:
        yield f"Story: real name made {'private' if now.real_name_private else 'public'}"
    pairs = paired(was.journal, now.journal, _without_id, lambda e: e.id, lambda e: e.date)
    verbs = Counter(
        what_became(old, new)
        for old, new in pairs
        if old is None or new is None or _without_id(old) != _without_id(new)
    )
    for verb, count in verbs.items():
        yield f"Journal: {counted(count, 'entry', 'entries')} {verb}"


def _award_changes(was: Hero, now: Hero) -> Iterator[str]:
    """Yield a line for each award of points that was added to the log or removed from it."""
    if was.advancement == now.advancement:
        return
    for old, new in paired(was.advancement, now.advancement, _without_id):
        if old is None and new and new.points:
            yield f"Award added: {advance_text(new)} ({new.date})"
        elif new is None and old and old.points:
            yield f"Award removed: {advance_text(old)} ({old.date})"


def _plan_changes(was: Hero, now: Hero) -> Iterator[str]:
    """Yield a line for each kept plan that was added, changed or removed."""
    for old, new in paired(was.plans, now.plans, _without_id, lambda each: each.id):
        plan = new or old
        if plan and not (old and new and _without_id(old) == _without_id(new)):
            yield f"Plan {plan.title} {what_became(old, new)}"


def compare_heroes(was: Hero, now: Hero) -> Comparison:
    """List the differences between two versions of a hero: in build, in play, and the rest."""
    old, new = sheet_of(was), sheet_of(now)
    build = [*moved("Scale", was.scale, now.scale)]
    if was.archetype != now.archetype:
        build.append(f"Archetype {old.archetype or 'none'} → {new.archetype or 'none'}")
    build += _award_changes(was, now)
    build += [
        *_rank_changes(was, now),
        *_power_changes(old, new),
        *_edge_changes(old, new),
        *_consequences(old, new),
    ]
    other = (
        *_story_changes(was.story, now.story),
        *_plan_changes(was, now),
        *carried_changes(was.homebrew, now.homebrew),
        *field_changes(was, now, _HERO_FIELDS_SKIPPED),
    )
    return Comparison(build=tuple(build), play=tuple(_play_changes(old, new)), other=other)


def compare_villains(was: Villain, now: Villain) -> Comparison:
    """List the differences between two versions of a stat block: its numbers, then its words."""
    words = ("name", "faction", "tags", "notes", "private_notes", "appearance", "portrait")
    others = field_changes(was, now, (*words, "defences"))
    build = [*field_changes(was.defences, now.defences), *others]
    return Comparison(build=tuple(build), other=tuple(changes_to(was, now, *words)))


def compare_characters(was: Hero | Villain, now: Hero | Villain) -> Comparison:
    """Compare two heroes or two villains. For one of each, say only that they differ in kind."""
    if isinstance(was, Hero) and isinstance(now, Hero):
        return compare_heroes(was, now)
    if isinstance(was, Villain) and isinstance(now, Villain):
        return compare_villains(was, now)
    return Comparison(other=("One is a hero and the other a villain",))


def _turn_changes(was: Encounter, now: Encounter) -> Iterator[str]:
    """Yield a line for a change of round, of whose turn it is, and of the turn order."""
    yield from moved("Round", was.round, now.round)
    if was.turn != now.turn and now.current:
        yield f"It is {now.current.name}'s turn"
    before = [each.key for each in was.combatants]
    after = [each.key for each in now.combatants]
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield "The turn order is different"


def _compare_combatants(old: Combatant | None, new: Combatant | None) -> Comparison:
    """List how a combatant joined, left or changed, with their name on each line."""
    if old is None:
        assert new
        return Comparison(build=(f"{new.name} joins",))
    if new is None:
        return Comparison(build=(f"{old.name} leaves",))
    if old == new:
        return Comparison()
    character = compare_characters(old.character, new.character)
    harm = [] if new.is_hero else status_changes(old.status, new.status, character=new.character)
    others = field_changes(old, new, _COMBATANT_FIELDS_SKIPPED)
    return Comparison(
        build=tuple(f"{new.name}: {line}" for line in (*character.build, *character.other)),
        play=tuple(f"{new.name}: {line}" for line in (*character.play, *harm, *others)),
    )


def _brief_changes(was: Encounter, now: Encounter) -> Iterator[str]:
    """Yield a line for a change to the brief, which quotes its words and none of its marks."""
    if was.brief_text != now.brief_text:
        yield prose_change("Brief", plain_text(was.brief_blocks), plain_text(now.brief_blocks))


def _board_parts(encounter: Encounter) -> tuple[object, ...]:
    """Return all that an encounter keeps about its board, whether or not it shows."""
    tokens = [(e.square, e.prepared_square, e.off_board, e.gone) for e in encounter.combatants]
    return encounter.board, encounter.fog, tokens


def compare_encounters(was: Encounter, now: Encounter) -> Comparison:
    """List the differences between two versions of an encounter, and of everyone in it."""
    build: list[str] = []
    play = list(_turn_changes(was, now))
    for old, new in paired(was.combatants, now.combatants, lambda each: each.key):
        changes = _compare_combatants(old, new)
        build += changes.build
        play += changes.play
    build += drawing_changes(was.board, now.board)
    play += board_play_changes(was, now)
    other = (*_brief_changes(was, now), *field_changes(was, now, _ENCOUNTER_FIELDS_SKIPPED))
    if not (build or play or other) and _board_parts(was) != _board_parts(now):
        other = ("The board looks the same, but was prepared or played differently",)
    return Comparison(build=tuple(build), play=tuple(play), other=other)


def compare_campaigns(was: Campaign, now: Campaign) -> Comparison:
    """List the differences between two versions of a campaign, without quoting the GM's notes."""
    notes = ["The GM's notes changed"] if was.notes != now.notes else []
    return Comparison(other=(*field_changes(was, now, ("notes",)), *notes))
