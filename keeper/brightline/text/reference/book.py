"""Puts Brightline's reference together."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.brightline.model.catalog import catalog_with
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.reference.pack_entries import gear_entries, pack_entries
from keeper.brightline.text.reference.topics import topic_entries
from keeper.brightline.text.reference.traits import condition_entries, trait_entries
from keeper.brightline.text.terms import rule_terms
from keeper.core.reference import Reference

CHAPTERS = {
    "Playing": "Checks, Steps, Shine and Twists",
    "Fighting": "Turns, attacks, harm and recovery",
    "Conditions": "What each does, and how it ends",
    "Building a hero": "Points, caps, suites, forms and gear",
    "Abilities and defences": "The numbers that all else is built on",
    "Skills": "What each is for, and its ability",
    "Powers": "Cost, range, and what each rank gives",
    "Boosts": "Pay more for a better power",
    "Limits": "Pay less for a power with a drawback",
    "Edges": "Training, talents and friends",
    "Archetypes": "Heroes who are ready to play",
    "For the GM": "Villains, Mooks and hazards",
}
_HOUSE_RULE = "A Reeling target who fails to resist harm by 2 Steps or more goes Down."
_HOUSE_RULE_APPLIES = ("topic:resisting", "topic:harm", "condition:reeling", "condition:down")


def brightline_reference(
    packs: Sequence[Pack] = (), *, reeling_goes_down: bool = False, campaign: str = ""
) -> Reference:
    """Return the whole game, with these packs' homebrew and the house rule if it is on.

    Where two packs have one id, the later one's entries win. `campaign` names who set the rule.
    """
    catalog = catalog_with(packs)
    entries = [
        *topic_entries(),
        *condition_entries(catalog),
        *trait_entries(catalog),
        *pack_entries(catalog),
        *gear_entries(packs),
    ]
    if reeling_goes_down:
        rule = f"{_HOUSE_RULE} This is on {f'in {campaign}' if campaign else 'in the Play menu'}."
        entries = [
            replace(e, house_rule=rule) if e.key in _HOUSE_RULE_APPLIES else e for e in entries
        ]
    return Reference("Brightline", CHAPTERS, entries, rule_terms(catalog))
