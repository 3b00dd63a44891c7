"""Update: another copy's changes to a character, joined with those made to one's own copy."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from keeper.brightline.build.building import with_one_active_in_each_suite
from keeper.brightline.content.homebrew import equipped, trimmed, updated_from
from keeper.brightline.model.hero import MOST_HANDOVERS, Hero
from keeper.brightline.model.pack import SECTIONS, Pack
from keeper.brightline.model.status import MOST_SHINE
from keeper.core.errors import KeeperError
from keeper.core.identity import same_character
from keeper.core.items import digest_of, is_derived
from keeper.core.merging import interleaved
from keeper.core.money import MOST_CENTS
from keeper.kinds import SavedFile
from keeper.sharing.bases import Bases, Changer
from keeper.sharing.prose import joined_prose
from keeper.storage import validation_messages
from keeper.storage.parts import (
    CASH,
    HOMEBREW,
    JOURNAL,
    LISTS,
    REAL_NAME,
    SHINE,
    Key,
    Parts,
    Played,
    item_of,
    list_of,
    parts_of,
    private_keys,
    public_parts,
    put_together,
)

Answer = Literal["mine", "theirs", "both"]

ADVANCEMENT = ("advancement",)
HANDED_OVER = ("handed_over",)
# Where both have written in one of these, the two texts can be kept one after the other.
PROSE = {("notes",), *(("story", e) for e in ("appearance", "origin", "charter", "contacts"))}
# The value of a part that a change removes.
_GONE = None


class Question(NamedTuple):
    """Something that both sides changed, or of which Keeper can't tell who did."""

    key: Key
    # What each answer does to the own copy's parts. "Mine" leaves them as they are.
    theirs: Parts
    both: Parts | None = None


def _renamed(parts: Parts, names: Mapping[Key, Key]) -> Parts:
    """Return the parts with some items under other ids. Their play fields go with them.

    `names` maps each such item's old key to its new one.
    """
    renamed = {}
    for key, value in parts.items():
        item = item_of(key)
        if item and item in names:
            renamed[*names[item], key[-1]] = value
        else:
            renamed[names.get(key, key)] = value
    return renamed


def _lines_in(parts: Parts, key: Key) -> set[str]:
    """Return the distinct lines of a part that is text."""
    return set(parts.get(key, "").splitlines())


class Update:
    """Works out what an incoming file changes. `result` gives the own copy with those changes."""

    def __init__(self, own: SavedFile, incoming: SavedFile, own_path: Path | None = None) -> None:
        """Compare two copies, and list in `questions` what the user must decide.

        `own_path` is where `own` is saved. Raise KeeperError unless both are the same hero or Burn
        Bryte character.
        """
        if not isinstance(own, Played):
            raise KeeperError("Only a hero or a Burn Bryte character can be updated.")
        if not (isinstance(incoming, Played) and same_character(own, incoming)):
            raise KeeperError(f"{incoming.name} is not another copy of {own.name}.")
        self.own, self.incoming = own, incoming
        self._bases = Bases(own, incoming, own_path)
        self._private = private_keys(own)
        self._mine, self._theirs = parts_of(own), public_parts(incoming)
        self._match_derived_ids()
        self._taken: Parts = {}
        self._made_private: set[Key] = set()
        self.questions: list[Question] = []
        self._settle_every_part()

    @property
    def knows_the_base(self) -> bool:
        """Whether it is known what both copies began from. If not, every difference is asked."""
        return self._bases.are_known

    def _match_derived_ids(self) -> None:
        """Put right the own items whose ids, being derived from a typed file, mislead."""
        derived = [key for key in self._mine if list_of(key) and is_derived(key[-1])]
        public = [key for key in derived if key not in self._private]
        new_keys = self._keys_for_same_items(public) | self._keys_for_clashing_items(public)
        self._mine = _renamed(self._mine, new_keys)

    def _keys_for_same_items(self, own_items: list[Key]) -> dict[Key, Key]:
        """Return the incoming key of each own item that they have under another id.

        An id can change when a namesake is typed beside it, though the item is as it was.
        """
        mine, theirs = self._mine, self._theirs
        unpaired = {(key[:-1], digest_of(mine[key])): key for key in own_items if key not in theirs}
        new_keys: dict[Key, Key] = {}
        for key in theirs:
            if unpaired and list_of(key) and key not in mine:
                digests = sorted({digest_of(theirs[key])} | self._bases.digests_of(key))
                same = [(key[:-1], each) for each in digests if (key[:-1], each) in unpaired]
                if same:
                    new_keys[unpaired.pop(same[0])] = key
        return new_keys

    def _keys_for_clashing_items(self, own_items: list[Key]) -> dict[Key, Key]:
        """Return a new key for each new own item whose id they have given to a different one."""
        new_keys: dict[Key, Key] = {}
        for key in own_items:
            is_new = self._bases.are_known and not self._bases.had(key)
            if is_new and key in self._theirs and self._theirs[key] != self._mine[key]:
                new_keys[key] = (*key[:-1], digest_of([key, self._mine[key]]))
        return new_keys

    def _settle_every_part(self) -> None:
        """Decide for each public part that differs whether to take it, keep the own one, or ask."""
        mine, theirs = self._mine, self._theirs
        withheld = self._bases.withheld() | set(map(digest_of, private_keys(self.incoming)))
        look_alikes = dict(self._look_alike_awards())
        asked = {*look_alikes, *look_alikes.values()}
        for key in mine | theirs:
            if key in self._private or key == SHINE or key in asked:
                continue
            if key not in theirs and digest_of(key) in withheld:
                self._made_private.add(key)
            elif mine.get(key) != theirs.get(key):
                self._settle(key)
        for own, other in look_alikes.items():
            award = {other: theirs[other]}
            self.questions.append(Question(own, award | {own: _GONE}, award))
        self._settle_shine()

    def _settle(self, key: Key) -> None:
        """Take their version of a part that differs, or keep the own one, or ask."""
        mine, theirs = self._mine, self._theirs
        if (item := item_of(key)) and not (item in mine and item in theirs):
            # A play field follows its item, so it counts only if the item is taken.
            if item not in mine:
                self._taken[key] = theirs[key]
            return
        changer = self._bases.changer(key, mine, theirs)
        if changer == "both" and key in PROSE and _lines_in(mine, key) == _lines_in(theirs, key):
            # Each side has kept both texts, its own first.
            return
        if self._has_yet_to_reach_one_side(key, changer):
            changer = "mine" if key in mine else "theirs"
        if changer == "theirs":
            self._taken[key] = theirs.get(key, _GONE)
        elif changer == "both":
            self.questions.append(Question(key, {key: theirs.get(key, _GONE)}, self._both(key)))

    def _has_yet_to_reach_one_side(self, key: Key, changer: Changer) -> bool:
        """Return whether a side lacks a part because it never had it, not by removing it."""
        is_on_one_side = key not in self._mine or key not in self._theirs
        # These lists only grow, so an item that a side lacks has most likely not reached it yet.
        grows = list_of(key) in (ADVANCEMENT, HANDED_OVER) and changer == "both"
        return is_on_one_side and (grows or key[0] == HOMEBREW)

    def _both(self, key: Key) -> Parts | None:
        """Return a part with both sides' changes, if it is text or cash and so can have them."""
        mine, theirs, base = self._mine.get(key), self._theirs.get(key), self._bases.cash_cents
        if key == CASH and base is not None:
            return {key: max(-MOST_CENTS, min(MOST_CENTS, (mine or 0) + (theirs or 0) - base))}
        if key in PROSE and mine and theirs:
            return {key: joined_prose(mine, theirs, partial(self._was_base, key))}
        return None

    def _was_base(self, key: Key, text: str) -> bool:
        """Return whether a part held that text before either side changed it."""
        return self._bases.changer(key, {key: text}, self._theirs) == "theirs"

    def _new_awards(self, side: Parts, other: Parts) -> list[Key]:
        """Return the awards that only one side has, unless the other surely took them away."""
        awards = (key for key in side if list_of(key) == ADVANCEMENT and "points" in side[key])
        alone = (key for key in awards if key not in other)
        return [key for key in alone if self._bases.changer(key, side, other) != "theirs"]

    def _look_alike_awards(self) -> Iterator[tuple[Key, Key]]:
        """Yield pairs of awards, new on each side, that may be one award written down twice."""
        waiting = self._new_awards(self._theirs, self._mine)
        for own in self._new_awards(self._mine, self._theirs):
            points = self._mine[own]["points"]
            if alike := [key for key in waiting if self._theirs[key]["points"] == points]:
                waiting.remove(alike[0])
                yield own, alike[0]

    def _settle_shine(self) -> None:
        """Add up both sides' changes to Shine, or ask if they may be one change made twice.

        A gain on one side and a spend on the other both count. Two gains or two spends may be one.
        """
        if not (isinstance(self.own, Hero) and isinstance(self.incoming, Hero)):
            return
        base, mine, theirs = self._bases.shine, self.own.status.shine, self.incoming.status.shine
        if base is None:
            if mine != theirs:
                self.questions.append(Question(SHINE, {SHINE: theirs}))
            return
        total = max(0, min(MOST_SHINE, mine + theirs - base))
        was_given = set(self.own.handed_over) != set(self.incoming.handed_over)
        if (mine - base) * (theirs - base) <= 0:
            self._taken[SHINE] = total
        elif mine != theirs or (was_given and mine > base):
            self.questions.append(Question(SHINE, {SHINE: theirs}, {SHINE: total}))

    def _in_order(self, parts: Parts) -> Parts:
        """Return the parts with the items of each list in their merged order.

        Only the latest `MOST_HANDOVERS` handovers are kept.
        """
        ordered = {key: value for key, value in parts.items() if not list_of(key)}
        for list_key in LISTS:
            keys = self._merged_order(list_key, parts)
            if list_key == HANDED_OVER:
                keys = keys[-MOST_HANDOVERS:]
            ordered |= {key: parts[key] for key in keys}
        return ordered

    @cached_property
    def _orders(self) -> dict[Key, tuple[list[Key], list[Key]]]:
        """For each list, the keys of both sides' items in one order, and then of just theirs."""
        orders = {}
        for list_key in LISTS:
            mine = [key for key in self._mine if key[:-1] == list_key]
            theirs = [key for key in self._theirs if key[:-1] == list_key]
            if self._bases.has_order(mine):
                orders[list_key] = interleaved(theirs, mine), theirs
            else:
                orders[list_key] = interleaved(mine, theirs), theirs
        return orders

    def _merged_order(self, list_key: Key, parts: Parts) -> list[Key]:
        """Return a list's keys in the own order, or theirs if only they moved items.

        Awards and journal entries are sorted by date when new ones have to be fitted in.
        """
        order, theirs = self._orders[list_key]
        keys = [key for key in order if key in parts]
        has_new_items = any(key not in self._mine for key in keys)
        if list_key in (ADVANCEMENT, JOURNAL) and has_new_items and keys != theirs:
            keys.sort(key=lambda key: parts[key]["date"])
        return keys

    def _with_their_homebrew(self, hero: Hero, parts: Parts) -> Hero:
        """Return the hero with the incoming version of each homebrew entry that was taken."""

        def taken_of(pack: Pack, section: str) -> list[Any]:
            """Return the entries of a pack's section whose incoming version was taken."""
            keys = (((HOMEBREW, pack.id, section, e.id), e) for e in getattr(pack, section))
            return [entry for key, entry in keys if parts.get(key) == self._theirs[key]]

        assert isinstance(self.incoming, Hero)
        packs = [
            pack.but(**{section: taken_of(pack, section) for section in SECTIONS})
            for pack in self.incoming.homebrew
        ]
        return updated_from(hero, packs)

    def _hero_of(self, own: Hero, parts: Parts) -> Hero:
        """Build the hero from `parts`, with privacy and homebrew merged. This changes `parts`."""
        assert isinstance(self.incoming, Hero)
        for key in self._made_private - {REAL_NAME}:
            parts[key] = parts[key] | {"private": True}
        is_private = own.story.real_name_private or REAL_NAME in self._made_private
        if parts.get(REAL_NAME) not in (None, own.story.real_name):
            is_private = False
        parts["story", "real_name_private"] = is_private
        if own.homebrew == self.incoming.homebrew:
            hero = put_together(own, parts, homebrew=own.homebrew)
        else:
            hero = put_together(own, parts, homebrew=equipped(own, self.incoming.homebrew).homebrew)
            hero = trimmed(self._with_their_homebrew(hero, parts))
        return hero if hero.powers == own.powers else with_one_active_in_each_suite(hero)

    def with_changes(self, changes: Parts) -> Played:
        """Return the own copy with just those parts changed.

        A value of None removes its part. Raise KeeperError if the result isn't a valid character.
        """
        parts = {k: v for k, v in (self._mine | changes).items() if v is not _GONE}
        parts = self._in_order(parts)
        try:
            if isinstance(self.own, Hero):
                return self._hero_of(self.own, parts)
            return put_together(self.own, parts)
        except ValidationError as error:
            cause = validation_messages.validation_message(error, type(self.own))
            raise KeeperError(f"The two sets of changes don't fit in one file. {cause}") from None

    @cached_property
    def unchanged(self) -> Played:
        """The own copy as `with_changes` gives it when nothing changes."""
        return self.with_changes({})

    def changes_for(self, question: Question, answer: Answer) -> Parts:
        """Return the parts that an answer changes, with the play fields of any item it takes."""
        chosen = {"mine": {}, "theirs": question.theirs, "both": question.both or {}}[answer]
        return {k: v for k, v in self._taken.items() if item_of(k) in chosen} | chosen

    def result(self, answers: Mapping[Key, Answer]) -> Played:
        """Return the updated character. A question with no answer keeps what the own copy has.

        Raise KeeperError if the two sets of changes don't fit in one file.
        """
        changes = dict(self._taken)
        for question in self.questions:
            changes |= self.changes_for(question, answers.get(question.key, "mine"))
        own_id = self.own.id or self.incoming.id
        return self.with_changes(changes).but(id=own_id, lineage=self._bases.lineage_after())

    def their_version(self) -> Played:
        """Return the character as the incoming file has them, with the own copy's private parts."""
        public = (self._mine.keys() | self._theirs.keys()) - self._private - self._made_private
        changes = {key: self._theirs.get(key, _GONE) for key in public}
        recorded = self.result({})
        return self.with_changes(changes).but(id=recorded.id, lineage=recorded.lineage)
