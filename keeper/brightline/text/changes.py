"""What changed in play between two states, in the game's words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from keeper.brightline.build.powers import BuiltPower, built
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.build.switches import is_form_on, only_brings_helpers
from keeper.brightline.model.catalog import Catalog, core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import ACTION, MOVE, REGENERATING, Held, Status, conditions_of
from keeper.brightline.model.villain import Deed, Villain
from keeper.brightline.play.fighter import UNHURT, Fighter
from keeper.brightline.play.limited_uses import source_of, uses_left
from keeper.brightline.play.scene import Scene
from keeper.brightline.text.condition_changes import Change, condition_changes, ending_of
from keeper.brightline.text.telling_order import in_telling_order
from keeper.core.comparison import moved, paired
from keeper.core.words import counted, listed, number, sentence

_FOLLOW_UPS = {
    "attack-again": "tries again next turn",
    "resist-again": "strikes again next turn",
    "linger": "lasts until the end of the next turn",
}


def _owned(who: str, brief: str) -> Change:
    """Return a change to something of a fighter's, whose `brief` starts with that thing."""
    return Change(brief, f"{who}'s {brief}")


def _briefs(changes: Iterable[Change]) -> list[str]:
    return [each.brief for each in changes]


def _sentences(changes: Iterable[Change]) -> list[str]:
    """Return changes as sentences, such as "Zip is Dinged and Rattled."."""
    items: dict[tuple[str, str], list[str]] = {}
    for each in changes:
        items.setdefault((each.lead, each.tail), []).append(each.item)
    return [
        sentence(" ".join(filter(None, (lead, listed(dict.fromkeys(names)), tail))))
        for (lead, tail), names in items.items()
    ]


def _limited_deeds(character: Hero | Villain | None) -> dict[str, Deed]:
    """Return a stat block's limited attacks and actions, by the id that records their uses."""
    if not isinstance(character, Villain):
        return {}
    return {source_of(each): each for each in (*character.attacks, *character.actions) if each.uses}


def _use_changes(
    who: str, before: Status, after: Status, catalog: Catalog, deeds: dict[str, Deed]
) -> Iterator[Change]:
    """Yield a line for each limited use that has been spent or has come back."""
    if (turns := after.times_used(REGENERATING)) > before.times_used(REGENERATING):
        progress = f"{counted(turns, 'turn')} towards clearing a Dinged"
        yield Change(progress, f"{who} is {progress}")
    tallies = (ACTION, MOVE, REGENERATING)
    was = Counter(each for each in before.used if each.source not in tallies)
    now = Counter(each for each in after.used if each.source not in tallies)
    for use in was - now + (now - was):
        deed = deeds.get(use.source)
        name = deed.name if deed else catalog.name_of(use.source)
        if use.on:
            name += f" on {use.on}"
        if deed and now[use] > was[use] and (left := uses_left(after, deed)):
            yield _owned(who, f"{name} has {counted(left, 'use')} left in this scene")
            continue
        spent = {
            "turn": "is used for this round",
            "round": "is used for this round",
            "scene": "is used for this scene",
            "session": "is used",
        }
        yield _owned(who, f"{name} {spent[use.per] if now[use] > was[use] else 'is ready again'}")


def _count_changes(who: str, before: Status, after: Status) -> Iterator[Change]:
    """Yield any change to Dinged, and then any to Shine."""
    for brief in moved("Dinged", before.dinged, after.dinged):
        if not after.dinged:
            yield Change(brief, f"{who} is no longer", "Dinged")
        elif after.dinged < before.dinged:
            yield Change(brief, f"{who} recovers to Dinged {after.dinged}")
        elif after.dinged > 1:
            yield Change(brief, f"{who} is", f"Dinged {after.dinged}")
        else:
            yield Change(brief, f"{who} is", "Dinged", gained="dinged")
    for brief in moved("Shine", before.shine, after.shine):
        has = f"now has {after.shine} Shine" if after.shine else "has no Shine left"
        yield Change(brief, f"{who} {has}")


def _blocked_changes(
    who: str, before: Status, after: Status, catalog: Catalog, names: Mapping[str, str]
) -> Iterator[Change]:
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
        yield from (_owned(who, f"{name} {gone}") for name in dict.fromkeys(new) if name not in old)
        yield from (_owned(who, f"{name} {back}") for name in dict.fromkeys(old) if name not in new)


def _new_follow_ups(who: str, before: Status, after: Status, catalog: Catalog) -> Iterator[Change]:
    """Yield a line for each follow-up that now waits, such as "Seeking tries again next turn"."""
    waited = {(each.source, each.does) for each in before.follow_ups}
    for source, does in dict.fromkeys((each.source, each.does) for each in after.follow_ups):
        if (source, does) not in waited:
            yield _owned(who, f"{catalog.name_of(source)} {_FOLLOW_UPS[does]}")


def _label_changes(who: str, before: Status, after: Status) -> Iterator[Change]:
    """Yield what is newly on its way, each marker that has changed, and becoming a Mook or not."""
    for arrival in after.arrivals:
        if arrival not in before.arrivals:
            yield Change(arrival.text, f"{who} has {arrival.text}")
    for each in after.markers:
        if each not in before.markers:
            yield Change(f"Marked: {each}", f"{who} is marked", f"“{each}”")
    for each in before.markers:
        if each not in after.markers:
            yield Change(f"Unmarked: {each}", f"{who} is no longer marked", f"“{each}”")
    if after.mook and not before.mook:
        yield Change("Becomes a Mook", f"{who} becomes a Mook")
    elif before.mook and not after.mook:
        yield Change("No longer a Mook", f"{who} is no longer a Mook")


def _status_changes(
    who: str,
    before: Status,
    after: Status,
    catalog: Catalog,
    character: Hero | Villain | None = None,
    *,
    names: Mapping[str, str] | None = None,
    in_force: Mapping[str, Held] | None = None,
) -> Iterator[Change]:
    """Yield each difference between two statuses of the fighter called `who`.

    `names` has, by key, what to call a blocked power in place of its name in the catalog.
    `in_force` has their conditions afterwards, if their powers can bring any.
    """
    yield from _count_changes(who, before, after)
    if (before.conditions, before.timed) != (after.conditions, after.timed):
        yield from condition_changes(who, before, after, catalog, in_force or conditions_of(after))
    yield from _use_changes(who, before, after, catalog, _limited_deeds(character))
    yield from _blocked_changes(who, before, after, catalog, names or {})
    yield from _new_follow_ups(who, before, after, catalog)
    yield from _label_changes(who, before, after)


def status_changes(
    before: Status,
    after: Status,
    catalog: Catalog | None = None,
    character: Hero | Villain | None = None,
) -> list[str]:
    """Return each difference between two statuses in brief, such as "Dinged 0 → 1".

    `catalog` has the names of any homebrew that they mention. If `character` is a stat block,
    it gives the names and limits of its attacks and actions.
    """
    return _briefs(_status_changes("", before, after, catalog or core(), character))


def _switched(who: str, name: str, is_on: bool) -> Change:
    """Return a switch's change, in the past tense, which suits "Jets" and "Suit" alike."""
    state = "on" if is_on else "off"
    return Change(f"{name} switches {state}", f"{who}'s", name, f"switched {state}")


def _power_changes(who: str, old: BuiltPower, new: BuiltPower) -> Iterator[Change]:
    for brief in moved(f"{new.name} rank", old.rank, new.rank):
        yield Change(brief, f"{who} now has {new.name} at rank {new.rank}")
    if old.power.active != new.power.active and not only_brings_helpers(new):
        yield _switched(who, new.name, bool(new.power.active))


def power_states(old: BuiltPower, new: BuiltPower) -> list[str]:
    """Return lines such as "Blast rank 8 → 7" and "Blast switches off", for whichever changed."""
    return _briefs(_power_changes("", old, new))


def _form_changes(who: str, before: Hero, after: Hero) -> Iterator[Change]:
    """Yield each form that was put on or taken off."""
    names = {e.form_key: e.form or "Loadout" for e in reversed(after.powers) if e.form_key}
    for form_key, name in names.items():
        if (is_on := is_form_on(after, form_key)) != is_form_on(before, form_key):
            yield _switched(who, name, is_on)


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


def _hero_changes(who: str, before: Hero, after: Hero) -> Iterator[Change]:
    """Yield each change to a hero's status, powers and resources."""
    names = _blocked_names(before) | _blocked_names(after)
    could_end = before.status.conditions or before.status.timed
    in_force = sheet_of(after).conditions if could_end else None
    yield from _status_changes(
        who, before.status, after.status, after.catalog, names=names, in_force=in_force
    )
    yield from _form_changes(who, before, after)
    if before.powers != after.powers:
        old, new = ([built(each, hero.catalog) for each in hero.powers] for hero in (before, after))
        for was, now in paired(old, new, lambda each: (each.power.power, each.power.paid_by)):
            if was and now:
                is_aside = now.power.id in after.status.knocked_off
                yield from (e._replace(is_aside=is_aside) for e in _power_changes(who, was, now))
            elif now:
                power = f"{now.name} {now.rank}"
                yield Change(f"Has {power} for the scene", f"{who} has", power, "for the scene")
            elif was:
                yield Change(f"{was.name} goes", f"{who} no longer has", was.name)
    for had, has in zip(before.resources, after.resources, strict=True):
        name = has.name or "Unnamed resource"
        for brief in moved(name, had.current, has.current):
            yield Change(brief, f"{who} now has {number(has.current)} {name}")


def play_changes(before: Hero, after: Hero) -> list[str]:
    """Return in brief each change to a hero's status, powers and resources, as after a rest.

    The edit must have left the build alone. Raise ValueError if it added or removed a resource.
    """
    return _briefs(_hero_changes("", before, after))


def _fighter_changes(was: Fighter | None, now: Fighter | None, scene: Scene) -> Iterable[Change]:
    """Return each change to one fighter. `scene` is the scene afterwards.

    `was` is None for one who has joined, and `now` is None for one who has left.
    """
    if was is now:
        return []
    if was is None:
        assert now
        if now.helper:
            return [Change("Joins", f"{now.name} joins the scene")]
        return _status_changes(now.name, UNHURT, now.status, core())
    if now is None:
        return [Change("Leaves", f"{was.name} leaves the scene")]
    if isinstance(was.character, Hero) and isinstance(now.character, Hero):
        return _hero_changes(now.name, was.character, now.character)
    # On a lone sheet, what a target bears has come from its owner's powers.
    catalog = scene.fighters[0].catalog
    return _status_changes(now.name, was.status, now.status, catalog, now.character)


def change_lines(before: Scene, after: Scene, said: Collection[tuple[int, str]] = ()) -> list[str]:
    """Return every change as a sentence that names its fighter.

    `said` has the gains to leave out, each as a fighter's key and a condition's id.
    """
    lines = []
    for was, now in in_telling_order(before, after):
        changes = _fighter_changes(was, now, after)
        lines += _sentences(e for e in changes if not (now and (now.key, e.gained) in said))
    return lines


def preview_lines(before: Scene, after: Scene) -> list[str]:
    """Return every change in brief, such as "Shine 1 → 2", for something not yet done.

    Each names its fighter, but for the owner of a lone sheet.
    """
    lines = []
    for was, now in in_telling_order(before, after):
        fighter = now or was
        assert fighter
        whose = "" if after.is_sheet_of(fighter) else f"{fighter.name}: "
        lines += [whose + each for each in _briefs(_fighter_changes(was, now, after))]
    return lines


def main_lines_and_asides(before: Scene, after: Scene) -> tuple[list[str], list[str]]:
    """Return `change_lines` in two parts. The second has the powers that harm switched off."""
    main: list[str] = []
    asides: list[str] = []
    for was, now in in_telling_order(before, after):
        changes = list(_fighter_changes(was, now, after))
        main += _sentences(each for each in changes if not each.is_aside)
        asides += _sentences(each for each in changes if each.is_aside)
    return main, asides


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
