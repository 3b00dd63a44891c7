"""Who may see each field of a Burn Bryte character."""

from keeper.burnbryte.character import Adjustment, Character, Nova, NovaAbility, RaisedDie
from keeper.core.audience import COMMON_FIELDS, Declared, Fields

FIELDS: Declared = {
    **COMMON_FIELDS,
    Character: Fields(
        players="kind name id skills skill_names complexity adjustments nova nova_abilities notes "
        "in_combat raised_dice appearance lineage portrait",
        private="private_notes",
    ),
    Adjustment: Fields(players="name source applies_to amount active id"),
    RaisedDie: Fields(players="date skill die note id"),
    Nova: Fields(players="ticks points maximum"),
    NovaAbility: Fields(players="name cost text id"),
}
