"""What importing a table would do to a folder: which rows are new, and what the rest change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from keeper.brightline.model.traits import DEFENCES, condition_names, rulebook
from keeper.brightline.model.villain import Villain
from keeper.brightline.text import compare
from keeper.core.record import Record
from keeper.core.words import cut_short, listed
from keeper.sharing.tables.attacks import TypedAttack
from keeper.sharing.tables.columns import ID
from keeper.sharing.tables.phrases import Fields
from keeper.sharing.tables.roster import Roster
from keeper.sharing.tables.rows import RosterRow
from keeper.storage.validation_messages import cause_of

_AS_GIVEN = ("name", "faction", "tags", "initiative", "insubstantial", "notes", "private notes")
_MOST_NAMED = 5
_FILLED_IN = {
    "reach": "An attack with no reach is close.",
    "effect": "An attack with no effect is kinetic.",
}
_NO_SCALE = "With no Scale given, it is 10."
# A number that ends a name is no rank if it is more than this above the Scale.
_MOST_ABOVE_SCALE = 10


class Planned(NamedTuple):
    """What importing one row would do: add a villain, change one, or report problems."""

    number: int
    name: str
    # As it would be afterwards. None for a row with problems.
    villain: Villain | None
    # The file that has this villain already, and what it holds now.
    path: Path | None = None
    was: Villain | None = None
    problems: tuple[str, ...] = ()
    # Whatever was filled in, or not read as it stands.
    remarks: tuple[str, ...] = ()

    @property
    def is_new(self) -> bool:
        """Whether the row adds a villain."""
        return self.villain is not None and self.was is None

    @property
    def changes(self) -> list[str]:
        """The lines that describe how the row changes an existing villain."""
        if self.was and self.villain:
            return compare.compare_villains(self.was, self.villain).lines
        return []


def _merged(old: Sequence[Record], new: Sequence[Fields], room: int | None) -> list[Fields]:
    """Return the new attacks or actions, each filled out from the old one of the same name.

    `room` is how many the table has columns for. Unmatched old ones beyond that are kept.
    """
    spare = dict(enumerate(map(dict, old)))
    merged = []
    for each in new:
        name = each["name"].strip().casefold()
        at = next((at for at, e in spare.items() if e["name"].casefold() == name), -1)
        merged.append(spare.pop(at, {}) | each)
    return merged + [each for at, each in spare.items() if room is not None and at >= room]


def _with_name_settled(attack: TypedAttack, scale: int, remarks: list[str]) -> TypedAttack:
    """Return the attack with the number that ends its name as its rank, or back in its name."""
    if not attack.ranked_name:
        return attack
    fields, name = dict(attack.fields), cut_short(attack.ranked_name, 40)
    if (rank := fields.pop("rank")) <= scale + _MOST_ABOVE_SCALE:
        remarks.append(f"The {rank} of “{name}” is read as its rank.")
        return attack
    remarks.append(f"The {rank} of “{name}” is far beyond Scale {scale}, so it stays in the name.")
    return attack._replace(fields=fields | {"name": attack.ranked_name})


def _attacks_and_actions(
    old: Villain, typed: Sequence[TypedAttack], room: int | None, remarks: list[str]
) -> tuple[list[Fields], list[Fields]]:
    """Return the attacks and, as actions, those that can't be rolled. Add to `remarks`.

    Each typed attack is filled out from `old`'s of the same name. `room` is as for `_merged`.
    """
    attacks, actions = [], []
    for each, said in zip_longest(_merged(old.attacks, [e.fields for e in typed], room), typed):
        if said and said.unread:
            words, name = cut_short(said.unread, 60), cut_short(each["name"], 40)
            remarks.append(f"Keeper can't play “{words}”, so it is only in the note of {name}.")
        if said and not said.playable:
            known = condition_names(rulebook().conditions)
            actions.append({"name": each["name"], "note": said.words})
            remarks.append(
                "An affliction without both a defence and conditions is kept as an action. "
                f"The conditions that Keeper knows are {known}."
            )
        elif "rank" in each and ("bonus" in each or each.get("reach") == "no-roll"):
            attacks.append(each)
            if said:
                remarks += said.remarks
            remarks += [remark for key, remark in _FILLED_IN.items() if key not in each]
        else:
            actions.append({"name": each["name"], "note": said.words})
            remarks.append("An attack without both a bonus and a rank is kept as an action.")
    return attacks, actions


def _villain_fields(row: RosterRow, old: Villain, remarks: list[str]) -> Fields:
    """Return the fields that a row sets on the villain `old`, adding any guesses to `remarks`."""
    given = row.given
    fields = {
        e.replace(" ", "_"): given[e] for e in (*_AS_GIVEN, "cannot be", "immune to") if e in given
    }
    fields |= {each: given[each] for each in ("role", "scale") if given.get(each) is not None}
    if "protection" in given:
        fields["protection"] = given["protection"] or 0
    skills = (
        old.skills
        | given.get("skills", {})
        | {each: given[each] for each in rulebook().skills if each in given}
    )
    scale = fields.get("scale", old.scale)
    typed = [_with_name_settled(each, scale, remarks) for each in given.get("attacks", ())]
    attacks, others = _attacks_and_actions(old, typed, row.room["attacks"], remarks)
    return fields | {
        "defences": {each: given[each] for each in DEFENCES},
        "skills": {skill: value for skill, value in skills.items() if value is not None},
        "appearance": dict(old.appearance)
        | {e: given[e] for e in ("colour", "emblem") if e in given},
        "attacks": attacks,
        "actions": _merged(old.actions, [*given.get("actions", ()), *others], row.room["actions"]),
    }


def _problems(failure: ValidationError) -> tuple[str, ...]:
    """Return each fault after its table heading, in the form "Attack 1 rank: CAUSE"."""
    found = []
    for error in failure.errors(include_url=False):
        field, *inside = error["loc"] or ("villain",)
        steps = [field, *inside]
        if field in ("attacks", "actions") and inside:
            steps = [str(field).removesuffix("s"), int(inside[0]) + 1, *inside[1:2]]
        elif inside:
            steps = [next(each for each in reversed(steps) if isinstance(each, str))]
        heading = " ".join(map(str, steps)).replace("_", " ").replace("-", " ").capitalize()
        found.append(f"{'Keeper id' if field == 'id' else heading}: {cause_of(error, Villain)}")
    return tuple(dict.fromkeys(found))


def _planned(row: RosterRow, path: Path | None, was: Villain | None) -> Planned:
    """Return what a row would do to the villain `was`, or as a new villain if that is None.

    `path` is the file that holds `was`. An invalid row gives a plan with problems and no villain.
    """
    if row.problems:
        return Planned(row.number, row.name, None, problems=row.problems)
    remarks = list(row.remarks)
    if was is None and row.given.get("scale") is None:
        remarks.append(_NO_SCALE)
    try:
        old = was or Villain(name=row.name, id=row.given.get(ID, ""))
        villain = old.but(**_villain_fields(row, old, remarks))
    except ValidationError as error:
        return Planned(row.number, row.name, None, problems=_problems(error))
    return Planned(
        row.number, row.name, villain, path=path, was=was, remarks=tuple(dict.fromkeys(remarks))
    )


def plan_for(roster: Roster, there: Mapping[Path, Villain]) -> list[Planned]:
    """Return what each row would do to a folder that holds the villains in `there`.

    A row changes an existing villain if it has their id or name, and no other row fits better.
    """
    spare = dict(there)
    waiting = {at: row for at, row in enumerate(roster.rows) if not row.problems}
    fresh = {at: _planned(row, None, None) for at, row in enumerate(roster.rows)}
    found: dict[int, Planned] = {}

    def pair(key: Callable[[Villain], Hashable], *, alike: bool = False) -> None:
        """Match waiting rows to unmatched files that have the same key.

        A key that several rows or files share is passed over, unless `alike` says that they are
        interchangeable.
        """
        files: dict[Hashable, list[Path]] = defaultdict(list)
        for path, kept in spare.items():
            files[key(kept)].append(path)
        keys = {at: key(villain) for at in waiting if (villain := fresh[at].villain)}
        rows = Counter(keys.values())
        for at, own in keys.items():
            if own and files[own] and (alike or len(files[own]) == rows[own] == 1):
                path = files[own].pop(0)
                found[at] = _planned(waiting.pop(at), path, spare.pop(path))

    pair(lambda each: each.id and (each.id, each.name.casefold(), each.defences), alike=True)
    pair(lambda each: each.id and (each.id, each.name.casefold()))
    pair(lambda each: each.id)
    pair(lambda each: (each.name.casefold(), each.defences, each.initiative), alike=True)
    pair(lambda each: each.name.casefold())
    names = {each.name.casefold() for each in spare.values()}
    ids = {each.id for each in there.values()}
    for at, row in waiting.items():
        if (villain := fresh[at].villain) and villain.name.casefold() in names:
            unsure = (
                "Several here or in the table have this name, so Keeper can't tell who this is."
            )
            found[at] = Planned(row.number, row.name, None, problems=(unsure,))
        elif villain and villain.id in ids:
            # A row that was copied to make a new villain still has the first one's id.
            found[at] = fresh[at]._replace(villain=villain.but(id=""))
        elif villain:
            ids.add(villain.id)
    return list((fresh | found).values())


def remarks_on(roster: Roster, plan: Sequence[Planned]) -> list[str]:
    """Return the remarks to show about an import, each once, with the rows that it is about."""
    rows: dict[str, list[str]] = defaultdict(list)
    label, noun = roster.places.label, roster.places.noun.capitalize()
    for number in roster.comments:
        rows["What starts with # is a comment, and isn't imported."].append(label(number))
    for each in plan:
        for remark in each.remarks:
            rows[remark].append(label(each.number))
    lines = [f"Columns not used: {listed(roster.unused)}."] if roster.unused else []
    if roster.chosen:
        chosen = (f"{each.text or 'no heading'} as {each.meaning}" for each in roster.chosen)
        lines.append(f"Read as you chose: {listed(chosen)}.")
    if others := roster.sheets[1:]:
        lines.append(f"This is the sheet {roster.sheets[0]}. Not read: {listed(others)}.")
    # What is routine goes last, so that it hides nothing that needs a look.
    routine = (_NO_SCALE, *_FILLED_IN.values())
    for remark, numbers in sorted(rows.items(), key=lambda each: each[0] in routine):
        named = numbers[:_MOST_NAMED]
        if len(numbers) > _MOST_NAMED:
            named.append(f"{len(numbers) - _MOST_NAMED} more")
        plural = "s" if len(numbers) > 1 else ""
        lines.append(f"{noun}{plural} {listed(named)}: {remark}")
    return lines
