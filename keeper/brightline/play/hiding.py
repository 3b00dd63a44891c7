"""An encounter as it would be if those who are hidden, and what is fogged, had never been in it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from keeper.brightline.board.fog import unseen_keys
from keeper.brightline.board.lifted_part import lifted_part
from keeper.brightline.model.encounter import MOST_COMBATANTS, Combatant, Encounter, Logged
from keeper.brightline.model.status import THE_TABLE, Helper, Status, Timed
from keeper.brightline.model.traits import condition_names
from keeper.brightline.model.villain import Role, Villain
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.movement import has_the_turn
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import Scene, combatant_fighter, scene_of
from keeper.brightline.play.turns import next_to_act, renew_for_turn, renew_round_uses
from keeper.core.caching import Same
from keeper.core.record import LONGEST_REMARK, stem_for_numbering

_NUMBERED = re.compile(r"(.+) ([0-9]{1,3})")
# A name in the log starts its line, or follows a comma, a full stop or a word in lower case. So
# neither "Big Thug 2" nor "Bob the Thug 2" is a Thug.
_BEFORE_A_NAME = r"(^|[,.] |\b(?!the |of )[a-z]+ )"


def secret_keys(encounter: Encounter) -> set[int]:
    """Return the keys of those who are hidden, or out of the players' sight on the board.

    A helper who has no token is out of sight with their maker.
    """
    hidden = {each.key for each in encounter.combatants if each.hidden}
    if encounter.board is None:
        return hidden
    unseen = set(unseen_keys(encounter)) - hidden
    helpers = (e.key for e in encounter.combatants if not e.square and _maker(e) in unseen)
    return hidden.union(unseen, helpers)


def _maker(combatant: Combatant) -> int | None:
    return combatant.helper.by if combatant.helper else None


def without_the_hidden(encounter: Encounter, has_met: Sequence[str] = ()) -> Encounter:
    """Return the encounter with no trace of anyone hidden or unseen, or of what is fogged.

    What is left of each status is what the player view shows of it. Copies are numbered in the
    order of `has_met`, which has the GM's names for those whom the players have been shown.
    """
    secret = secret_keys(encounter)
    seen = [each for each in encounter.combatants if each.key not in secret]
    scene = _scene_without(scene_of(encounter), secret)
    names, log = _renumbered(encounter, secret, has_met)
    board, fog = lifted_part(encounter.board, encounter.fog) if encounter.board else (None, None)
    keys = _keys_without_gaps(seen, log)
    shown = {
        fighter.key: _as_shown(encounter.get(fighter.key), fighter, squad, names, keys)
        for squad in scene.squads()
        for fighter in squad
    }
    combatants = [shown[each.key] for each in seen]
    return encounter.but(
        board=board,
        fog=fog,
        combatants=[e.but(square=None) if e.square and not board else e for e in combatants],
        round=scene.round,
        turn=None if scene.turn is None else keys[scene.turn],
        begun=sorted(keys[key] for key in scene.begun if key in shown),
        delayed=sorted(keys[key] for key in scene.delayed if key in shown),
        log=_rekeyed_log(log, keys, is_over=encounter.is_over),
    )


def names_for_players(encounter: Encounter, has_met: Sequence[str] = ()) -> dict[int, str]:
    """Return what the players call each combatant whom they can see, by the GM's key."""
    names, _ = _renumbered(encounter, secret_keys(encounter), has_met)
    return names


def _keys_without_gaps(seen: Sequence[Combatant], log: Sequence[Logged]) -> dict[int, int]:
    """Return a new key for each that is in use, since a gap would tell of someone hidden."""
    used = {each.key for each in seen}.union(*(each.names for each in log))
    return {old: new for new, old in enumerate(sorted(used), 1)}


def _rekeyed_log(log: Sequence[Logged], keys: Mapping[int, int], *, is_over: bool) -> list[Logged]:
    """Return the log with the new keys. That of a finished fight still shows that it began."""
    entries = [each.but(names=[keys[key] for key in each.names]) for each in log]
    if is_over and not any(each.round for each in entries):
        entries.append(Logged(round=1))
    return entries


def _scene_without(scene: Scene, hidden: Collection[int]) -> Scene:
    """Return the scene without them. A turn that was theirs goes to their squad, or else on."""
    rest = scene._replace(fighters=tuple(e for e in scene.fighters if e.key not in hidden))
    if scene.turn is None or scene.turn not in hidden:
        return rest
    if mates := [key for key in scene.squad_keys(scene.turn) if key not in hidden]:
        return rest._replace(turn=mates[0])
    turn, round_ = next_to_act(rest, {each.key for each in rest.fighters})
    if turn is None:
        return rest._replace(turn=None)
    if round_ != scene.round:
        rest = rest._replace(round=round_, begun=frozenset(), delayed=frozenset())
    acting = {each.key for each in rest.squad_of(rest.get(turn))}
    return rest._replace(turn=turn, begun=rest.begun | acting, delayed=rest.delayed - acting)


def with_shown_turn_started(encounter: Encounter) -> Encounter:
    """Return the encounter with each status as it will be at the start of the turn on show.

    While someone unseen acts, that is the next turn. What should have ended with its start, such
    as All-Out's Vulnerable, would otherwise give them away.
    """
    secret = secret_keys(encounter)
    if encounter.turn not in secret:
        return encounter
    scene = scene_of(encounter)
    shown = _scene_without(scene, secret)
    if shown.turn is None or has_the_turn(scene, shown.turn):
        return encounter
    play = Progress(scene)
    is_new_round = shown.round != scene.round
    if is_new_round:
        renew_round_uses(play)
    for key in shown.squad_keys(shown.turn):
        # A turn that was put off doesn't start again.
        if is_new_round or key not in scene.delayed:
            renew_for_turn(play, key)
    statuses = {each.key: each.status for each in play.scene.fighters}
    started = [e.with_status(statuses.get(e.key, e.status)) for e in encounter.combatants]
    return encounter.but(combatants=started)


def _public_lines(encounter: Encounter) -> list[Logged]:
    """Return the entries of the log that the players may read.

    Those about someone who has only stepped out of sight stay. Nothing was public while they were.
    """
    hidden = {each.key for each in encounter.combatants if each.hidden}
    # Release 2 logged what an attack left on its target without saying whose attack it was.
    theirs = _also_leaves_endings([each for each in encounter.combatants if each.hidden])
    known = _also_leaves_endings([each for each in encounter.combatants if not each.hidden])
    endings = tuple(theirs - known)
    return [
        each
        for each in encounter.log
        if each.public and hidden.isdisjoint(each.names) and not each.public.endswith(endings)
    ]


def _also_leaves_endings(combatants: Sequence[Combatant]) -> set[str]:
    """Return the end of each line that the log has when their attacks leave a condition."""
    return {
        f": {attack.name}: {condition_names([attack.also_leaves])}"
        for each in combatants
        if isinstance(each.character, Villain)
        for attack in each.character.attacks
        if attack.also_leaves
    }


def _counted_stems(combatants: Sequence[Combatant]) -> dict[int, str]:
    """Return, by key, the "Thug" of each "Thug 3" whose number counts copies.

    "Agent 47" may be a stat block's name, and a lone "Subject 13" is one that the GM chose.
    """
    stems: dict[str, list[Combatant]] = defaultdict(list)
    for each in combatants:
        found = _NUMBERED.fullmatch(each.name)
        stems[found[1] if found and each.name != each.character.name else each.name].append(each)
    return {
        each.key: stem
        for stem, alike in stems.items()
        for each in alike
        if each.name != stem and (len(alike) > 1 or stem == stem_for_numbering(each.character.name))
    }


def _renumbered(
    encounter: Encounter, secret: Collection[int], has_met: Sequence[str]
) -> tuple[dict[int, str], list[Logged]]:
    """Return the names by key, and the public log, with copies numbered as the players met them."""
    log = _public_lines(encounter)
    counted = _counted_stems(encounter.combatants)
    names = {each.key: each.name for each in encounter.combatants if each.key not in secret}
    # A hero's own roll in an older log, "Dana: Guard 15", must not be taken for a numbered Guard.
    heroes = {each.key for each in encounter.heroes} - counted.keys()
    lines = {at: each.public for at, each in enumerate(log) if not heroes.issuperset(each.names)}
    for stem in sorted(set(counted.values())):
        copies = [key for key in names if counted.get(key) == stem]
        texts = [*(names[key] for key in copies), *(e for e in lines.values() if stem in e)]
        has_unnumbered = stem in (*names.values(), *has_met)
        renumber = _renumbering(stem, texts, has_met, has_unnumbered=has_unnumbered)
        names |= {key: renumber(names[key]) for key in copies}
        lines = {at: renumber(text) if stem in text else text for at, text in lines.items()}
    return names, [
        each if lines.get(at, each.public) == each.public else _reworded(each, lines[at])
        for at, each in enumerate(log)
    ]


def _reworded(entry: Logged, public: str) -> Logged:
    """Return a log entry with other public text, cut to the length that a log allows."""
    return entry.but(public=public[:LONGEST_REMARK])


def _renumbering(
    stem: str, texts: Sequence[str], has_met: Sequence[str], *, has_unnumbered: bool
) -> Callable[[str], str]:
    """Return a function that closes the gaps between the numbers which these texts give a name.

    "Thug 2" and "Thug 5" become "Thug 1" and "Thug 2", and a lone one becomes "Thug". Those in
    `has_met` keep its order, so that nobody's number changes as others come and go.
    `has_unnumbered` says that a plain "Thug" is there already, so the numbers start at 2.
    """
    numbered = re.compile(rf"{_BEFORE_A_NAME}{re.escape(stem)} ([0-9]{{1,3}})\b", re.MULTILINE)
    in_order = [int(found[2]) for name in has_met if (found := numbered.fullmatch(name))]
    in_texts = {int(number) for _, number in numbered.findall("\n".join(texts))}
    met = [*sorted(in_texts.difference(in_order)), *dict.fromkeys(in_order)]
    first = 2 if has_unnumbered else 1
    new_names = {old: f"{stem} {new}" for new, old in enumerate(met, first)}
    if len(met) == 1 and not has_unnumbered:
        new_names = {met[0]: stem}
    return lambda text: numbered.sub(lambda found: found[1] + new_names[int(found[2])], text)


def _as_shown(
    combatant: Combatant,
    fighter: Fighter,
    squad: Sequence[Fighter],
    names: Mapping[int, str],
    keys: Mapping[int, int],
) -> Combatant:
    """Return one combatant under the name and key that the players know them by."""
    # Whoever called a villain's helper may be hidden.
    helper = None if fighter.side == "villains" else combatant.helper
    role: Role = "villain" if fighter.side else "bystander"
    known_as = _KnownAs(
        key=keys[combatant.key],
        name=names[combatant.key],
        squad_name=names[squad[0].key],
        role="mook" if len(squad) > 1 else role,
        helper=helper.but(by=keys.get(helper.by, 0), power=THE_TABLE) if helper else None,
    )
    return _renamed(Same(combatant), known_as)


class _KnownAs(NamedTuple):
    """What the players know a combatant by."""

    key: int
    name: str
    squad_name: str
    role: Role
    helper: Helper | None


# An action changes few combatants, and the gate is passed after every one.
@lru_cache(maxsize=MOST_COMBATANTS)
def _renamed(combatant: Same[Combatant], known_as: _KnownAs) -> Combatant:
    """Return a combatant as the players know them, with the status that they are shown."""
    character = combatant.value.character
    if isinstance(character, Villain):
        # The stat block's own name may be a secret. Sharing one is what keeps a squad together.
        character = character.but(name=known_as.squad_name, role=known_as.role)
    shown = combatant.value.but(
        key=known_as.key, name=known_as.name, character=character, helper=known_as.helper
    )
    return shown.with_status(_status_shown(combatant_fighter(combatant.value)))


def _status_shown(fighter: Fighter) -> Status:
    """Return their harm and conditions, without the table's markers or what caused anything.

    A stat block's Dinged is shown as 1 at most.
    """
    status = fighter.status
    held = [each for each in fighter.conditions.values() if not each.implied_by]
    lasting = [each.timed for each in held if each.timed and each.timed.until == "rounds"]
    timed = [
        Timed(source=THE_TABLE, until="rounds", condition=each.condition, amount=each.amount)
        for each in lasting
    ]
    for_rounds = {each.condition for each in timed}
    return Status(
        # How many Dinged a villain has is one of its numbers.
        dinged=status.dinged if fighter.is_hero else min(status.dinged, 1),
        conditions=[each.id for each in held if each.id not in for_rounds],
        timed=timed,
        shine=status.shine if fighter.is_hero else 0,
        mook=status.mook,
        # A hero's numbers depend on which of their powers work.
        blocked=status.blocked if fighter.is_hero else (),
        forms_off=status.forms_off,
        knocked_off=status.knocked_off,
    )
