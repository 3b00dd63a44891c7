"""What changed in play between two states, in the game's words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.build.switches import is_form_on
from keeper.brightline.model.catalog import Catalog, core
from keeper.brightline.model.effects import AID_TEXT
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import ACTION, REGENERATING, Held, Status, Timed
from keeper.brightline.model.traits import DODGING_DEFENCES, condition_names, needed_to_hit
from keeper.brightline.model.villain import Deed, Villain
from keeper.brightline.play.checks import added_to_die, check_of
from keeper.brightline.play.fighter import UNHURT, Fighter
from keeper.brightline.play.limited_uses import source_of, uses_left
from keeper.brightline.play.scene import OWNER, Scene
from keeper.core.comparison import moved, paired
from keeper.core.words import counted, dotted, number, signed

_FOLLOW_UPS = {
    "attack-again": "tries again next turn",
    "resist-again": "strikes again next turn",
    "linger": "lasts until the end of the next turn",
}


def ending_of(timed: Timed) -> str:
    """Return when a timed effect ends, such as "until your next turn"."""
    own = timed.by is None
    if timed.until == "rounds":
        return f"for {counted(timed.amount, 'round')}"
    if timed.gives == "found":
        return "until that power goes off"
    if timed.until == "next-turn":
        return "until your next turn" if own else "until their next turn"
    if timed.until == "end-of-next-turn":
        return "until your next End turn" if timed.due else "until the end of your next turn"
    return "until it is used" if timed.until == "used" else "until released"


def timed_text(timed: Timed, catalog: Catalog) -> str:
    """Name a timed effect, without when it ends, such as "Vulnerable from Feint, to one attack".

    It may be a field with its DC, an ally's aid, a condition, or a penalty to Evade and Guard.
    """
    name = catalog.name_of(timed.source)
    if timed.gives == "field":
        return f"{name}'s field (DC {timed.amount})"
    if timed.gives == "found":
        return f"Seeing through {name}"
    if timed.gives and timed.gives != "opening":
        return f"{name}: {AID_TEXT[timed.gives].format(timed.amount)}"
    if timed.until == "rounds":
        return condition_names([timed.condition] if timed.condition else [])
    if timed.condition:
        only = ", to one attack" if timed.gives else ""
        return f"{condition_names([timed.condition])} from {name}{only}"
    return f"{name}'s −{timed.lowers_defences} to Evade and Guard"


def _limited_deeds(character: Hero | Villain | None) -> dict[str, Deed]:
    """Return a stat block's limited attacks and actions, by the id that records their uses."""
    if not isinstance(character, Villain):
        return {}
    return {source_of(each): each for each in (*character.attacks, *character.actions) if each.uses}


def _use_changes(
    before: Status, after: Status, catalog: Catalog, deeds: dict[str, Deed]
) -> Iterator[str]:
    """Yield a line for each limited use that has been spent or has come back."""
    if (turns := after.times_used(REGENERATING)) > before.times_used(REGENERATING):
        yield f"{counted(turns, 'turn')} towards clearing a Dinged"
    tallies = (ACTION, REGENERATING)
    was = Counter(each for each in before.used if each.source not in tallies)
    now = Counter(each for each in after.used if each.source not in tallies)
    for use in was - now + (now - was):
        deed = deeds.get(use.source)
        name = deed.name if deed else catalog.name_of(use.source)
        if use.on:
            name += f" on {use.on}"
        if deed and now[use] > was[use] and (left := uses_left(after, deed)):
            yield f"{name} has {counted(left, 'use')} left in this scene"
            continue
        spent = {
            "turn": "is used for this round",
            "round": "is used for this round",
            "scene": "is used for this scene",
            "session": "is used",
        }
        yield f"{name} {spent[use.per] if now[use] > was[use] else 'is ready again'}"


def _condition_changes(before: Status, after: Status) -> Iterator[str]:
    """Yield a line such as "Prone ends" or "Becomes Rattled" for each stored condition changed."""
    for condition in before.conditions:
        if condition not in after.conditions:
            yield f"{condition_names([condition])} ends"
    for condition in after.conditions:
        if condition not in before.conditions:
            yield f"Becomes {condition_names([condition])}"


def _timed_changes(before: Status, after: Status, catalog: Catalog) -> Iterator[str]:
    """Yield a line for each timed effect that has ended, begun or been renewed."""
    was = {timed_text(each, catalog): each for each in before.timed}
    now = {timed_text(each, catalog): each for each in after.timed}
    yield from (f"{name} ends" for name in was if name not in now)
    for name, timed in now.items():
        if name not in was or (was[name].due and not timed.due):
            yield f"{name} lasts {ending_of(timed)}"


def _blocked_changes(
    before: Status, after: Status, catalog: Catalog, names: Mapping[str, str]
) -> Iterator[str]:
    """Yield a line for each power that has been Nullified or lost, or has come back."""

    def names_blocked(status: Status, why: str) -> list[str]:
        """Return the names of the powers that are blocked as `why`: "nullified" or "lost"."""
        keys = [each.power for each in status.blocked if each.why == why]
        return [names.get(key) or catalog.name_of(key.partition("#")[0]) for key in keys]

    for why, gone, back in (
        ("nullified", "is Nullified", "works again"),
        ("lost", "is lost", "is back"),
        ("lent", "is lent", "is back"),
    ):
        old = names_blocked(before, why)
        new = names_blocked(after, why)
        yield from (f"{name} {gone}" for name in dict.fromkeys(new) if name not in old)
        yield from (f"{name} {back}" for name in dict.fromkeys(old) if name not in new)


def _new_follow_ups(before: Status, after: Status, catalog: Catalog) -> Iterator[str]:
    """Yield a line for each follow-up that now waits, such as "Seeking tries again next turn"."""
    waited = {(each.source, each.does) for each in before.follow_ups}
    for source, does in dict.fromkeys((each.source, each.does) for each in after.follow_ups):
        if (source, does) not in waited:
            yield f"{catalog.name_of(source)} {_FOLLOW_UPS[does]}"


def status_changes(
    before: Status,
    after: Status,
    catalog: Catalog | None = None,
    character: Hero | Villain | None = None,
    *,
    names: Mapping[str, str] | None = None,
) -> Iterator[str]:
    """Yield each difference between two statuses, such as "Dinged 0 → 1" or "Prone ends".

    `catalog` has the names of any homebrew that they mention. If `character` is a stat block,
    it gives the names and limits of its attacks and actions. `names` has, by key, what to call
    a blocked power in place of its name in the catalog.
    """
    catalog = catalog or core()
    yield from moved("Dinged", before.dinged, after.dinged)
    yield from moved("Shine", before.shine, after.shine)
    yield from _condition_changes(before, after)
    yield from _timed_changes(before, after, catalog)
    yield from _use_changes(before, after, catalog, _limited_deeds(character))
    yield from _blocked_changes(before, after, catalog, names or {})
    yield from _new_follow_ups(before, after, catalog)
    yield from (each.text for each in after.arrivals if each not in before.arrivals)
    yield from (f"Marked: {each}" for each in after.markers if each not in before.markers)
    yield from (f"Unmarked: {each}" for each in before.markers if each not in after.markers)
    if before.mook != after.mook:
        yield "Becomes a Mook" if after.mook else "No longer a Mook"


def power_states(old: BuiltPower, new: BuiltPower) -> Iterator[str]:
    """Yield lines such as "Blast rank 8 → 7" and "Blast switches off", for whichever changed."""
    yield from moved(f"{new.name} rank", old.rank, new.rank)
    if old.power.active != new.power.active:
        yield f"{new.name} switches {'on' if new.power.active else 'off'}"


def _form_changes(before: Hero, after: Hero) -> Iterator[str]:
    """Yield a line such as "Suit switches off" for each form that was put on or taken off."""
    names = {e.form_key: e.form or "Loadout" for e in reversed(after.powers) if e.form_key}
    for form_key, name in names.items():
        if (is_on := is_form_on(after, form_key)) != is_form_on(before, form_key):
            yield f"{name} switches {'on' if is_on else 'off'}"


def _blocked_names(hero: Hero) -> dict[str, str]:
    """Return, by key, the sheet's name for each blocked power, or its form's if that is lost."""
    if not hero.status.blocked:
        return {}
    sheet = sheet_of(hero)
    names = {e.key: e.name for e in sheet.sources if hero.status.why_blocked(e.key)}
    for form in filter(sheet.is_lost, sheet.forms.values()):
        keys = [sheet.sources[at].key for at in form.members]
        names |= {key: form.name for key in keys if hero.status.why_blocked(key) == "lost"}
    return names


def play_changes(before: Hero, after: Hero) -> list[str]:
    """Return a line for each change to a hero's status, powers and resources, as after a rest.

    The edit must have left the build alone. Raise ValueError if it added or removed a resource.
    """
    names = _blocked_names(before) | _blocked_names(after)
    changes = list(status_changes(before.status, after.status, after.catalog, names=names))
    changes += _form_changes(before, after)
    if before.powers != after.powers:
        old, new = ([built(each, hero.catalog) for each in hero.powers] for hero in (before, after))
        for was, now in paired(old, new, lambda each: (each.power.power, each.power.paid_by)):
            if was and now:
                changes += power_states(was, now)
            elif only := was or now:
                changes.append(
                    f"Has {only.name} {only.rank} for the scene" if now else f"{only.name} goes"
                )
    for had, has in zip(before.resources, after.resources, strict=True):
        changes += moved(has.name or "Unnamed resource", had.current, has.current)
    return changes


def _fighter_changes(was: Fighter | None, now: Fighter | None, scene: Scene) -> list[str]:
    """Return a line for each change to one fighter. `scene` is the scene afterwards.

    `was` is None for one who has joined, and `now` is None for one who has left.
    """
    if was is None:
        assert now
        return ["Joins"] if now.helper else list(status_changes(UNHURT, now.status))
    if now is None:
        return ["Is forgotten" if scene.lone and not was.helper else "Leaves"]
    if was is now:
        return []
    if isinstance(was.character, Hero) and isinstance(now.character, Hero):
        return play_changes(was.character, now.character)
    # On a lone sheet, what a target bears has come from its owner's powers.
    return list(status_changes(was.status, now.status, scene.fighters[0].catalog, now.character))


def scene_changes(before: Scene, after: Scene) -> Iterator[tuple[Fighter, list[str]]]:
    """Yield each fighter who has changed, as they now are or last were, with their changes."""
    for was, now in paired(before.fighters, after.fighters, lambda each: each.key):
        lines = _fighter_changes(was, now, after)
        if lines and (fighter := now or was):
            yield fighter, lines


def change_lines(before: Scene, after: Scene) -> list[str]:
    """Return every change as a line that names its fighter. A sheet's owner needs no name."""
    return [
        line if before.lone and fighter.key == OWNER else f"{fighter.name}: {line}"
        for fighter, lines in scene_changes(before, after)
        for line in lines
    ]


def action_message(title: str, changes: Sequence[str]) -> str:
    """Return an action's title with its changes, leaving the title out if a change repeats it."""
    verb, _, rest = title.partition(" ")
    name, _, state = rest.rpartition(" ")
    repeats = {"Switch": f"{name} switches {state}", "Lose": f"{rest} is lost"}
    if repeats.get(verb) in changes:
        return dotted(*changes)
    return f"{title}: {dotted(*changes)}"


def _with_rounds(held: Held) -> str:
    """Return a condition's name, with the rounds left if it lasts for rounds."""
    timed = held.timed
    return f"{held.name} {ending_of(timed)}" if timed and timed.until == "rounds" else held.name


def condition_words(fighter: Fighter) -> list[str]:
    """Return the names of a fighter's conditions, without those that come with another.

    One that lasts for rounds says so, as in "Prone for 2 rounds".
    """
    return [_with_rounds(each) for each in fighter.conditions.values() if not each.implied_by]


def status_text(fighter: Fighter) -> str:
    """Return a fighter's Dinged, conditions and markers in one line."""
    dinged = [f"Dinged {fighter.status.dinged}"] if fighter.status.dinged else []
    return ", ".join([*dinged, *condition_words(fighter), *fighter.status.markers])


def defence_note(fighter: Fighter, defence: str) -> str:
    """Return what a defence means at the table: "hit on 16" for Evade or Guard.

    Any other gives such as "resists at +6", except that Nerve while Dinged gives "Mental hits +4".
    """
    if defence in DODGING_DEFENCES:
        return f"hit on {number(needed_to_hit(fighter.defences[defence].value))}"
    if defence == "nerve" and fighter.status.dinged:
        return (
            f"Mental hits {signed(check_of(fighter, defence, against_a_hit=True).modifiers.value)}"
        )
    return f"resists at {signed(added_to_die(fighter, defence).value)}"
