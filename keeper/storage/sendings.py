"""A sent file knows where it began, so that Update can tell each side's changes apart.

Every copy of a character has an id. A file that is sent carries a digest of each public part as it
was then, and of each sending that it had taken in. What two copies have both taken in is their
base. Sending never changes the sender's own file.
"""

import os
import platform
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from keeper.brightline.model.hero import Hero
from keeper.core.items import digest_of
from keeper.core.lineage import MOST_SENDINGS, Lineage, Sending, SendingName
from keeper.kinds import K
from keeper.storage.library import fresh_id
from keeper.storage.parts import Played, digests_of, private_keys, public_parts

# In place of the digest of a part that has been made private since it was sent.
WITHHELD = "private"


def lineage_of(kept: Played) -> Lineage:
    """Return a character's copy id and sendings, or an empty lineage if they have none."""
    return kept.lineage or Lineage()


def place_of(path: Path | None) -> str:
    """Return a digest of this computer and that path, or nothing if there is no path."""
    return digest_of(ascii([platform.node(), os.path.realpath(path)])) if path else ""


def digests_in(sending: Sending) -> dict[str, str]:
    """Return the digest of each part as it was sent, by the digest of its key."""
    return dict(each.partition(":")[::2] for each in sending.digests.split())


def _as_text(digests: dict[str, str]) -> str:
    """Return digests as a sending stores them: "KEY:VALUE", separated by spaces."""
    return " ".join(f"{key}:{value}" for key, value in digests.items())


def _snapshot(kept: Played, when: int, place: str = "") -> Sending:
    """Return a sending that records a character's public parts as they are now.

    `when` is its time in microseconds, and `place` is its file's digest from `place_of`.
    """
    lineage = lineage_of(kept)
    return Sending(
        by=lineage.copy_id,
        when=when,
        knew=[SendingName(by=each.by, when=each.when) for each in lineage.sendings],
        digests=_as_text(digests_of(public_parts(kept))),
        shine=kept.status.shine if isinstance(kept, Hero) else 0,
        cash_cents=kept.cash_cents if isinstance(kept, Hero) else 0,
        place=place,
    )


def _latest_by(copy_id: str, sendings: Iterable[SendingName]) -> int:
    """Return when that copy made the latest of these sendings, or -1 if it made none."""
    return max((each.when for each in sendings if each.by == copy_id), default=-1)


def _id_of_file_sent(sending: Sending) -> str:
    """Return the copy id that the file made by this sending carries."""
    return digest_of([sending.by, sending.when])


def _is_unchanged_since(kept: Played, sending: Sending) -> bool:
    """Return whether a character's public parts are just as that sending recorded them."""
    return _snapshot(kept, 0).digests == sending.digests


def sending_of(kept: Played) -> Sending | None:
    """Return the sending that this file is, if nobody has changed it since it was sent."""
    lineage = lineage_of(kept)
    last = lineage.sendings[-1] if lineage.sendings else None
    if last and lineage.copy_id == _id_of_file_sent(last) and _is_unchanged_since(kept, last):
        return last
    return None


def latest_of_each(sendings: Sequence[Sending]) -> list[Sending]:
    """Return each copy's latest sending. Of two that are as late, the last stands."""
    latest: dict[str, Sending] = {}
    for each in sendings:
        if each.when >= _latest_by(each.by, latest.values()):
            latest.pop(each.by, None)
            latest[each.by] = each
    return list(latest.values())[-MOST_SENDINGS:]


def _withholding(sending: Sending, kept: Played) -> Sending:
    """Return a sending with no digest of what is private by now, as a short one can be guessed."""
    private = set(map(digest_of, private_keys(kept)))
    digests = {k: WITHHELD if k in private else v for k, v in digests_in(sending).items()}
    return sending.but(digests=_as_text(digests))


def as_sent(kept: K, source: Path | None = None) -> K:
    """Return a hero or a character with the record of this sending. Any other file needs none.

    `source` is the file that it is sent from. One that is unchanged since it was last sent is
    returned as it is.
    """
    if not isinstance(kept, Played) or sending_of(kept):
        return kept
    lineage = lineage_of(kept)
    # A clock that has been put back must not make this sending seem the older.
    when = max(time.time_ns() // 1_000, _latest_by(lineage.copy_id, lineage.sendings) + 1)
    sending = _snapshot(kept, when, place_of(source))
    sendings = latest_of_each([*(_withholding(e, kept) for e in lineage.sendings), sending])
    return cast(K, kept.but(lineage=Lineage(copy_id=_id_of_file_sent(sending), sendings=sendings)))


def arrival_of(incoming: Played, known: Sequence[Sending]) -> Sending:
    """Return a sending that stands for a file as it has arrived, given those already known.

    A file that was copied by hand, or edited since it was sent, has none of its own.
    """
    if sending := sending_of(incoming):
        return sending
    lineage = lineage_of(incoming)
    every = [*known, *lineage.sendings]
    latest = _latest_by(lineage.copy_id, every)
    same = (e for e in every if (e.by, e.when) == (lineage.copy_id, latest))
    # Not the time of day, or a file that is really sent later could seem to be the older.
    return next(
        (e for e in same if _is_unchanged_since(incoming, e)), _snapshot(incoming, latest + 1)
    )


def as_received(kept: K) -> K:
    """Return a file from elsewhere as a copy of its own, which knows what it was made from.

    Only a hero or a Burn Bryte character is changed: they get a fresh copy id.
    """
    if not isinstance(kept, Played):
        return kept
    sendings = latest_of_each([*lineage_of(kept).sendings, arrival_of(kept, ())])
    return cast(K, kept.but(lineage=Lineage(copy_id=fresh_id(), sendings=sendings)))


def is_twin(own: Played, arrival: Sending, own_path: Path | None) -> bool:
    """Return whether a file may have come from another file that has this one's copy id.

    That is so when one was copied from the other outside Keeper.
    """
    is_from_here = bool(arrival.place) and arrival.place == place_of(own_path)
    return arrival.by == lineage_of(own).copy_id and not is_from_here


def _includes(later: Sending, earlier: Sending) -> bool:
    """Return whether `later` was sent by a copy that already had the changes in `earlier`."""
    if later.by == earlier.by:
        return later.when > earlier.when
    return _latest_by(earlier.by, later.knew) >= earlier.when


def knew_more(sending: Sending, known: Sequence[SendingName]) -> bool:
    """Return whether a sending had taken in any sending that is newer than those in `known`.

    Each is compared with the latest in `known` from the same copy.
    """
    return any(each.when > _latest_by(each.by, known) for each in sending.knew)


def latest_among(sendings: Sequence[Sending]) -> list[Sending]:
    """Return those that no other had taken in. There are two if both sides sent at once."""
    return [e for e in sendings if not any(_includes(other, e) for other in sendings)]


def common_sendings(own: Played, incoming: Played, arrival: Sending, twin: bool) -> list[Sending]:
    """Return the sendings that both copies have grown from.

    `arrival` stands for the incoming file. If it is a `twin`, which shares the own copy's id, a
    sending under that id isn't assumed to be the own copy's.
    """
    mine, theirs = lineage_of(own), lineage_of(incoming)
    common = [
        each
        for each in mine.sendings
        if each.when <= _latest_by(each.by, [*theirs.sendings, arrival])
    ]
    for each in theirs.sendings:
        is_own = each.by == mine.copy_id and not twin
        is_known = is_own or each.when <= _latest_by(each.by, mine.sendings)
        # Two files that were copied by hand can have one name and differ. Then both count.
        if is_known and each not in common:
            common.append(each)
    return common
