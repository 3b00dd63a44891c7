"""What two copies of a character began from, and so which of them has changed a part."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from keeper.core.items import digest_of
from keeper.core.lineage import Lineage, Sending
from keeper.storage import sendings
from keeper.storage.library import fresh_id
from keeper.storage.parts import Key, Parts, Played, digests_of, parts_of, public_parts

# Which side has changed a part, where the two differ.
Changer = Literal["mine", "theirs", "both"]


def _changer(base: str | None, mine: str | None, theirs: str | None) -> Changer:
    if base == theirs:
        return "mine"
    return "theirs" if base == mine else "both"


def _digest_in(parts: Parts, key: Key) -> str | None:
    return digest_of(parts[key]) if key in parts else None


class Bases:
    """The latest sendings that both copies have grown from. With none, nothing is known."""

    def __init__(self, own: Played, incoming: Played, own_path: Path | None) -> None:
        self._own, self._incoming = own, incoming
        self._arrival = sendings.arrival_of(incoming, sendings.lineage_of(own).sendings)
        self._is_twin = sendings.is_twin(own, self._arrival, own_path)
        common = sendings.common_sendings(own, incoming, self._arrival, self._is_twin)
        self._sendings = self._settled(common)
        self._digests = [sendings.digests_in(each) for each in self._sendings]

    def _settled(self, common: Sequence[Sending]) -> list[Sending]:
        """Return the latest of them, and earlier ones too if the incoming file may not be newer.

        A file that Keeper didn't send doesn't say which of its copy's sendings it came after.
        """
        latest = sendings.latest_among(common)
        doubtful = [each for each in latest if each.by == self._arrival.by]
        if not doubtful or self._arrival in common or sendings.sending_of(self._incoming):
            return latest
        earlier = sendings.latest_among([e for e in common if e.by != self._arrival.by])
        now, then = digests_of(public_parts(self._incoming)), sendings.digests_in(doubtful[0])
        if not earlier:
            log = {digest_of(key) for key in parts_of(self._own) if key[0] == "advancement"}
            return [] if log & (then.keys() - now.keys()) else latest
        for before in map(sendings.digests_in, earlier):
            if any(before.get(key) == now.get(key) != then.get(key) for key in before | then):
                return [*doubtful, *earlier]
        return latest

    @property
    def are_known(self) -> bool:
        return bool(self._sendings)

    @property
    def shine(self) -> int | None:
        """The Shine that both began with, if that is known."""
        found = {each.shine for each in self._sendings}
        return found.pop() if len(found) == 1 else None

    def changer(self, key: Key, mine: Parts, theirs: Parts) -> Changer:
        """Return who has changed a part. It is "both" unless every base says the same."""
        sides, name = (_digest_in(mine, key), _digest_in(theirs, key)), digest_of(key)
        found = {_changer(each.get(name), *sides) for each in self._digests}
        return found.pop() if len(found) == 1 else "both"

    def had(self, key: Key) -> bool:
        """Return whether any base had that part."""
        name = digest_of(key)
        return any(name in each for each in self._digests)

    def digests_of(self, key: Key) -> set[str]:
        """Return the digests that a part had in the bases."""
        name = digest_of(key)
        return {each[name] for each in self._digests if name in each}

    def has_order(self, keys: Sequence[Key]) -> bool:
        """Return whether those of these items that the bases had are still in the same order."""
        names = list(map(digest_of, keys))
        here = set(names)
        return self.are_known and all(
            [name for name in names if name in each] == [name for name in each if name in here]
            for each in self._digests
        )

    def withheld(self) -> set[str]:
        """Return the digests of the keys that the other side sent once, and has made private."""
        return {
            key
            for each in sendings.lineage_of(self._incoming).sendings
            for key, value in sendings.digests_in(each).items()
            if value == sendings.WITHHELD
        }

    def lineage_after(self) -> Lineage:
        """Return the own copy's lineage once it has taken in the incoming file."""
        own, theirs = sendings.lineage_of(self._own), sendings.lineage_of(self._incoming)
        known = {(each.by, each.when) for each in own.sendings}
        news = [e for e in (*theirs.sendings, self._arrival) if (e.by, e.when) not in known]
        return Lineage(
            copy_id=fresh_id() if self._is_twin else own.copy_id,
            sendings=sendings.latest_of_each([*own.sendings, *news]),
        )
