"""The one gate for secrets: any kept file as an audience may see it."""

from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play import audiences as brightline
from keeper.burnbryte import audiences as burn_bryte
from keeper.core.audience import Audience, Declared, RecordTypes, Viewer, without_secrets
from keeper.kinds import K

FIELDS: Declared = {**brightline.FIELDS, **burn_bryte.FIELDS}
EVERY_RECORD: RecordTypes = frozenset(FIELDS)


def seen_by(kept: K, audience: Audience, private_notes_of: RecordTypes = frozenset()) -> K:
    """Return the file with only what that audience may see.

    `private_notes_of` has the types of record whose private notes the owner asks to include. The
    players never get those of a villain or an encounter.
    """
    if audience == "players" and isinstance(kept, Villain | Encounter):
        private_notes_of = frozenset()
    return without_secrets(kept, Viewer(audience, private_notes_of), FIELDS)
