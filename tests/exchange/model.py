"""What should become of each copy of a hero. It uses none of Keeper's ids, digests or merging.

A hero is a table of facts. A copy has "seen" each fact that it has held or been sent. An Update may
put one side's fact in place of the other's, unasked, only if that side had seen what it replaces.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

REAL_NAME, DINGED, SHINE = ("real name",), ("dinged",), ("shine",)
IN_PLAY = (DINGED, SHINE)
BY_HAND = " by hand"
DROPPED = "dropped"


def facts_of(hero):
    """Return all that the test ever changes in a hero, apart from what is private."""
    facts = {("cash",): hero.cash_cents, ("notes",): hero.notes}
    facts |= {DINGED: hero.status.dinged, SHINE: hero.status.shine}
    items = [("gear", *each.note.split()) for each in hero.gear]
    items += [("power", *each.note.split()) for each in hero.powers]
    items += [("entry", each.title, each.text) for each in hero.story.journal]
    items += [("award", each.note, each.points) for each in hero.advancement]
    twice = [key for key, count in Counter(each[:2] for each in items).items() if count > 1]
    assert not twice, f"Counted twice: {twice}"
    if hero.story.real_name:
        facts[REAL_NAME] = hero.story.real_name
    return facts | {(sort, tag): value for sort, tag, value in items}


def private_in(hero):
    """Return the keys of a hero's private facts."""
    keys = {("entry", each.title) for each in hero.story.journal if each.private}
    is_private = hero.story.real_name and hero.story.real_name_private
    return keys | {REAL_NAME} if is_private else keys


def texts_in(facts, keys):
    """Return the words of the real name and the journal entries that are among those keys."""
    entries = [key for key in keys if key[0] == "entry"]
    names = {facts[REAL_NAME]} if REAL_NAME in keys else set()
    return names | {text for key in entries for text in (key[1], facts[key])}


def awards_in(facts):
    return {key[1]: points for key, points in facts.items() if key[0] == "award"}


def without(facts, keys):
    return {key: value for key, value in facts.items() if key not in keys}


@dataclass
class Copy:
    """One file of a hero, or what it held when it was sent or backed up."""

    who: str
    computer: object
    path: Path
    facts: dict = field(default_factory=dict)
    private: set = field(default_factory=set)
    seen: set = field(default_factory=set)
    # The items that somebody took away on purpose.
    dropped: set = field(default_factory=set)
    # Each gain or loss of Shine that it has counted. It is None once they needn't add up.
    shine: dict | None = field(default_factory=dict)

    def holds(self, hero):
        """Note that the file now shows that hero."""
        self.facts, self.private = facts_of(hero), private_in(hero)
        self.dropped = self.dropped - self.facts.keys()
        self.seen |= {*self.facts.items(), *((key, DROPPED) for key in self.dropped)}

    def frozen(self, **changes):
        return replace(self, **{"seen": set(self.seen)} | changes)

    def value(self, key):
        return self.facts.get(key, DROPPED if key in self.dropped else None)


def check_update(own, sent, kept, taken):
    """Check an Update's facts with every answer "Mine" (`kept`) and every answer "Theirs"."""
    for key in own.facts.keys() | sent.facts.keys() | kept.keys() | taken.keys():
        mine, theirs = own.facts.get(key), sent.facts.get(key)
        outcomes = (kept.get(key), taken.get(key))
        told = f"{key} was {mine!r} here and {theirs!r} there, and became {outcomes}"
        if key in own.private:
            assert outcomes == (mine, mine), f"A private edit was lost: {told}"
        elif key == SHINE:
            _check_shine(own, sent, *outcomes)
        elif key in sent.private:
            assert set(outcomes) <= {mine, None}, f"Something private was sent: {told}"
        elif outcomes != (mine, theirs):
            assert outcomes in ((mine, mine), (theirs, theirs)), f"An edit was mangled: {told}"
            winner, loser = (own, sent) if outcomes[0] == mine else (sent, own)
            lost = loser.value(key)
            assert lost is None or (key, lost) in winner.seen, f"An edit was lost unasked: {told}"


def _joint_shine(own, sent):
    if own.shine is None or sent.shine is None:
        return None
    news = (change for name, change in sent.shine.items() if name not in own.shine)
    return own.facts[SHINE] + sum(news)


def _check_shine(own, sent, kept, taken):
    joint, mine = _joint_shine(own, sent), own.facts[SHINE]
    # Two equal changes may be one that both people wrote down.
    may_be_one = kept == mine == sent.facts[SHINE]
    if joint is not None and kept == taken and not may_be_one:
        assert kept == max(0, joint), f"Shine was lost or counted twice: {kept}, and not {joint}"


def note_update(own, sent, updated, was_asked_about_shine):
    """Have a copy learn all that a sent file knew, and hold the updated hero."""
    adds_up = not was_asked_about_shine and _joint_shine(own, sent) == updated.status.shine
    own.shine = own.shine | sent.shine if adds_up else None
    own.seen |= sent.seen
    own.dropped = own.dropped | sent.dropped
    own.holds(updated)
