"""Two versions of a hero or a villain, compared in the game's words."""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction

from keeper.brightline.build.advancement import advance_text
from keeper.brightline.build.budget import ABILITY_COST, DEFENCE_COST, SKILL_COST, cost_of_powers
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.build.ranks import ranks_of
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.campaign import Campaign
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.hero import Advance, Hero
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
from keeper.brightline.text.compare_packs import carried_changes
from keeper.core.comparison import Comparison, changes_to, field_changes, moved, paired, what_became
from keeper.core.money import dollars
from keeper.core.words import counted, number

_TOLD_APART = (
    *("scale", "archetype", "abilities", "defence_ranks", "skill_ranks", "powers", "edges"),
    *("status", "advancement", "difficulty", "cash_cents", "gear", "resources"),
    *("homebrew", "others"),
)
_LINK_TO_FILE = ("from_file", "file", "outcome", "carried_on", "filed")
_TOLD_OF_A_FIGHT = ("round", "turn", "begun", "delayed", "combatants", "fight")


def _priced(text: str, points: int | Fraction) -> str:
    return f"{text}, {'+' if points > 0 else ''}{counted(points, 'point')}" if points else text


def _ranks(old: Hero, new: Hero) -> Iterator[str]:
    for traits, noun, cost in (
        (ABILITIES, "", ABILITY_COST),
        (BOUGHT_DEFENCES, " ranks", DEFENCE_COST),
        (tuple(rulebook().skills), " ranks", SKILL_COST),
    ):
        for trait in traits:
            was, now = ranks_of(old, trait), ranks_of(new, trait)
            yield from (
                _priced(e, (now - was) * cost) for e in moved(name_of(trait) + noun, was, now)
            )


def _paired_powers(old: Sheet, new: Sheet) -> list[tuple[BuiltPower | None, BuiltPower | None]]:
    return paired(
        old.built,
        new.built,
        lambda each: (each.power.id, each.power.power),
        lambda each: each.power.but(id=""),
        lambda each: (each.power.power, each.power.label),
        lambda each: each.power.power,
    )


def _power_text(old: BuiltPower | None, new: BuiltPower | None) -> str:
    if old is None or new is None:
        only = new or old
        assert only
        built = ", ".join(each.title for each in only.modifiers)
        return f"{'Added' if new else 'Removed'} {only.title} {only.power.rank}" + (
            built and f" with {built}"
        )
    was, now = ({(m.side, m.ref): m for m in each.modifiers} for each in (old, new))
    parts = [
        *(each.strip() for each in moved("", old.power.rank, new.power.rank)),
        *(f"gains {now[key].title}" for key in now if key not in was),
        *(f"loses {was[key].title}" for key in was if key not in now),
        *field_changes(
            old.power, new.power, ("rank", "boosts", "limits", "active", "faded", "from_archetype")
        ),
    ]
    if old.rule != new.rule or any(was[key] != now[key] for key in was.keys() & now.keys()):
        price = f" (Rank {new.power.rank}: {old.cost.points} → {counted(new.cost.points, 'point')})"
        repriced = old.cost.points != new.cost.points
        parts.append(f"has different homebrew rules{price if repriced else ''}")
    return f"{new.title} {', '.join(part[0].lower() + part[1:] for part in parts)}" if parts else ""


def _powers(old: Sheet, new: Sheet) -> Iterator[str]:
    """Priced one after another, so that a suite's shared cost is counted once."""
    held = list(old.built)
    for was, now in _paired_powers(old, new):
        if text := _power_text(was, now):
            before = cost_of_powers(held).value
            held = [each for each in held if each is not was] + ([now] if now else [])
            yield _priced(text, cost_of_powers(held).value - before)


def _edges(old: Sheet, new: Sheet) -> Iterator[str]:
    for was, now in paired(old.edges, new.edges, lambda line: line.edge.edge):
        points = (now.cost if now else 0) - (was.cost if was else 0)
        if was and now:
            parts = [*moved(now.title, was.edge.rank, now.edge.rank)]
            price = (
                f" (Rank {now.edge.rank}: {was.cost} → {counted(now.cost, 'point')})"
                if points
                else ""
            )
            parts += (
                [f"{now.title} has different homebrew rules{price}"] if was.rule != now.rule else []
            )
            yield from ([_priced("; ".join(parts), points)] if parts else [])
        elif only := now or was:
            yield _priced(f"{'Added' if now else 'Removed'} {only.title} {only.edge.rank}", points)


def _standing(old: Sheet, new: Sheet) -> Iterator[str]:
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
    before = {cap.label: cap for cap in old.caps.every}
    for cap in new.caps.every:
        was = before.get(cap.label)
        if cap.broken and (was is None or (was.value, was.limit) != (cap.value, cap.limit)):
            yield f"{cap.label} is now {cap.value}, over the cap of {cap.limit}"
        elif was and was.broken and not cap.broken:
            yield f"{cap.label} is now {cap.value}, inside the cap of {cap.limit}"
    told = {cap.breach for cap in new.caps.every} | set(old.problems)
    yield from (each for each in new.problems[new.ledger.left < 0 :] if each not in told)


def _in_play(old: Sheet, new: Sheet) -> Iterator[str]:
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
    """What points were spent on, or taken from."""
    old, new = sheet_of(was), sheet_of(now)
    return [*_ranks(was, now), *_powers(old, new), *_edges(old, new)]


def _content(item: JournalEntry | Advance) -> Hashable:
    return item.but(id="")


def _story(was: Story, now: Story) -> Iterator[str]:
    """It quotes nothing, since any of it may be private."""
    for field in ("real_name", "appearance", "origin", "charter", "contacts"):
        if (before := getattr(was, field)) != (after := getattr(now, field)):
            yield f"Story: {field.replace('_', ' ')} {what_became(before, after)}"
    if was.real_name_private != now.real_name_private:
        yield f"Story: real name made {'private' if now.real_name_private else 'public'}"
    pairs = paired(was.journal, now.journal, _content, lambda e: e.id, lambda e: e.date)
    changed = (e for e in pairs if not (e[0] and e[1]) or _content(e[0]) != _content(e[1]))
    for verb, count in Counter(what_became(*each) for each in changed).items():
        yield f"Journal: {counted(count, 'entry', 'entries')} {verb}"


def compare_heroes(was: Hero, now: Hero) -> Comparison:
    old, new = sheet_of(was), sheet_of(now)
    build = [*moved("Scale", was.scale, now.scale)]
    if was.archetype != now.archetype:
        build.append(f"Archetype {old.archetype or 'none'} → {new.archetype or 'none'}")
    for before, after in paired(was.advancement, now.advancement, _content):
        if not (before and after) and (only := before or after) and only.points:
            build.append(
                f"Award {'added' if after else 'removed'}: {advance_text(only)} ({only.date})"
            )
    build += [*_ranks(was, now), *_powers(old, new), *_edges(old, new), *_standing(old, new)]
    other = (
        *_story(was.story, now.story),
        *carried_changes(was.homebrew, now.homebrew),
        *field_changes(was, now, (*_TOLD_APART, "story")),
    )
    return Comparison(tuple(build), tuple(_in_play(old, new)), other)


def compare_villains(was: Villain, now: Villain) -> Comparison:
    words = ("name", "faction", "tags", "notes", "private_notes", "appearance", "portrait")
    others = field_changes(was, now, (*words, "defences"))
    build = [*field_changes(was.defences, now.defences), *others]
    return Comparison(tuple(build), (), tuple(changes_to(was, now, *words)))


def compare_characters(was: Hero | Villain, now: Hero | Villain) -> Comparison:
    if isinstance(was, Hero) and isinstance(now, Hero):
        return compare_heroes(was, now)
    if isinstance(was, Villain) and isinstance(now, Villain):
        return compare_villains(was, now)
    return Comparison(other=("One is a hero and the other a villain",))


def compare_encounters(was: Encounter, now: Encounter) -> Comparison:
    build, play = [], [*moved("Round", was.round, now.round)]
    if was.turn != now.turn and now.current:
        play.append(f"It is {now.current.name}'s turn")
    before, after = ([each.key for each in fight.combatants] for fight in (was, now))
    if [key for key in before if key in after] != [key for key in after if key in before]:
        play.append("The turn order is different")
    for old, new in paired(was.combatants, now.combatants, lambda each: each.key):
        if old and new and old != new:
            inner = compare_characters(old.character, new.character)
            harm = [] if new.is_hero else status_changes(old.status, new.status)
            others = field_changes(old, new, ("character", "harm", *_LINK_TO_FILE))
            build += [f"{new.name}: {line}" for line in (*inner.build, *inner.other)]
            play += [f"{new.name}: {line}" for line in (*inner.play, *harm, *others)]
        elif not (old and new) and (only := old or new):
            build.append(f"{only.name} {'joins' if new else 'leaves'}")
    return Comparison(
        tuple(build),
        tuple(play),
        tuple(field_changes(was, now, _TOLD_OF_A_FIGHT)),
    )


def compare_campaigns(was: Campaign, now: Campaign) -> Comparison:
    notes = ["The GM's notes changed"] if was.notes != now.notes else []
    return Comparison(other=(*field_changes(was, now, ("notes",)), *notes))
