"""Each combatant's last attack and targets. They are in the settings, out of reach of Undo."""

from keeper.brightline.model.encounter import Encounter
from keeper.storage.settings import LastAttack
from keeper.ui.brightline.play.plan import TargetMemory
from keeper.ui.session.document import Document
from keeper.ui.session.preferences import Preferences

MOST_FIGHTS = 30


def keep_last_targets(
    memory: TargetMemory, preferences: Preferences, document: Document[Encounter]
) -> None:
    """Fill the memory with what was last chosen in this encounter, and save each change to it."""

    def fight() -> str:
        """Return the encounter's id or, if it was typed by hand and has none, its path."""
        return document.value.id or str(document.path)

    def save() -> None:
        own = {
            who: LastAttack(name=memory.attacks.get(who, ""), targets=keys)
            for who, keys in memory.keys.items()
        }
        others = [each for each in preferences.settings.last_attacks.items() if each[0] != fight()]
        preferences.remember(last_attacks=dict([*others, (fight(), own)][-MOST_FIGHTS:]))

    for who, last in preferences.settings.last_attacks.get(fight(), {}).items():
        memory.keys[who] = list(last.targets)
        memory.attacks[who] = last.name
    memory.changed.connect(save)
