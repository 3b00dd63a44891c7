"""What two copies of a character began from, and so which of them has changed a part."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from keeper.core.items import digest_of
from keeper.core.lineage import Lineage, Sending
from keeper.storage import sendings
from keeper.storage.library import fresh_id
from keeper.storage.parts import Key, Parts, Played, digests_of, list_of, parts_of, public_parts

# Which side has changed a part, where the two differ.
Changer = Literal["mine", "theirs", "both"]


def _changer(base: str | None, mine: str | None, theirs: str | None) -> Changer:
    """Return which side changed a part, from its digests in the base and in two unlike copies."""
    if base == theirs:
        return "mine"
    return "theirs" if base == mine else "both"


def _digest_in(parts: Parts, key: Key) -> str | None:
    """Return the digest of one part, or None if it is absent."""
    return digest_of(parts[key]) if key in parts else None


class Bases:
    """The latest sendings that both copies have grown from. With none, nothing is known."""

    def __init__(self, own: Played, incoming: Played, own_path: Path | None) -> None:
        self._own, self._incoming = own, incoming
        self._arrival = sendings.arrival_of(incoming, sendings.lineage_of(own).sendings)
        self._is_twin = sendings.is_twin(own, self._arrival, own_path)
        common = sendings.common_sendings(own, incoming, self._arrival, self._is_twin)
        self._sendings = self._choose_bases(common)
        self._digests = [sendings.digests_in(each) for each in self._sendings]

    def _choose_bases(self, common: Sequence[Sending]) -> list[Sending]:
        """Return the latest common sendings, and earlier ones if a copy may predate those."""
        latest = sendings.latest_among(common)
        if any(map(self._was_taken_back, latest)):
            earlier = sendings.latest_among([e for e in common if not self._was_taken_back(e)])
            return [*latest, *earlier] if earlier else []
        theirs = next((each for each in latest if each.by == self._arrival.by), None)
        if theirs is None or self._arrival in common or self._surely_follows(theirs):
            return latest
        earlier = sendings.latest_among([e for e in common if e.by != self._arrival.by])
        return self._bases_when_unsure(theirs, latest, earlier)

    def _bases_when_unsure(
        self, theirs: Sending, latest: list[Sending], earlier: list[Sending]
    ) -> list[Sending]:
        """Return the bases when the incoming file may be older than its copy's sending, `theirs`.

        It looks older if it lacks an item that was sent, or has a part as it was before. Then the
        `earlier` common sendings count as well as the `latest`, or with no earlier ones, nothing is
        known and the list is empty.
        """
        now = digests_of(public_parts(self._incoming))
        then = sendings.digests_in(theirs)
        if not earlier:
            items = {digest_of(key) for key in parts_of(self._own) if list_of(key)}
            lacks_an_item = bool(items & (then.keys() - now.keys()))
            return [] if lacks_an_item and not sendings.sending_of(self._incoming) else latest
        for before in map(sendings.digests_in, earlier):
            if any(before.get(key) == now.get(key) != then.get(key) for key in before | then):
                return [*latest, *earlier]
        return latest

    def _was_taken_back(self, sending: Sending) -> bool:
        """Return whether the copy that made a sending has since lost an Update that it had then.

        Undo, History and a backup can each take a file back to before one.
        """
        if sending.by == self._arrival.by:
            return sendings.knew_more(sending, self._arrival.knew)
        own = sendings.lineage_of(self._own)
        return sending.by == own.copy_id and sendings.knew_more(sending, own.sendings)

    def _surely_follows(self, sending: Sending) -> bool:
        """Return whether the incoming file is known to have grown from its own copy's sending.

        A file that Keeper didn't send doesn't say when it was made. One from another place may be
        from a second file with the same copy id, such as one that was restored from a backup.
        """
        places = {sending.place, self._arrival.place} - {""}
        return sendings.sending_of(self._incoming) is not None and len(places) < 2

    @property
    def are_known(self) -> bool:
        """Whether any sending is known that both copies have grown from."""
        return bool(self._sendings)

    @property
    def shine(self) -> int | None:
        """The Shine that both began with, if that is known."""
        found = {each.shine for each in self._sendings}
        return found.pop() if len(found) == 1 else None

    @property
    def cash_cents(self) -> int | None:
        """The cash that both began with, if that is known."""
        found = {each.cash_cents for each in self._sendings}
        return found.pop() if len(found) == 1 else None

    def changer(self, key: Key, mine: Parts, theirs: Parts) -> Changer:
        """Return who has changed a part. It is "both" unless every base says the same."""
        sides = (_digest_in(mine, key), _digest_in(theirs, key))
        name = digest_of(key)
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
        """Return whether those of these items that the bases had are still in the same order.

        It is False if no base is known.
        """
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
