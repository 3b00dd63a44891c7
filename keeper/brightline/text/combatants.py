"""What the GM reads of a combatant during a fight, besides their numbers."""

from keeper.brightline.build.attacks import Attack, ladder_text
from keeper.brightline.content.bestiary import without_credit
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.limited_uses import name_with_uses
from keeper.brightline.text.descriptions import RANGE_NAMES, immunities_text
from keeper.brightline.text.in_play import attack_summary
from keeper.core.words import cut_short, dotted, signed

# The whole of a longer note is in the stat block.
LONGEST_NOTES = 600


def about_line(fighter: Fighter) -> str:
    """Return what someone is, such as "Villain · Scale 8"."""
    character = fighter.character
    if isinstance(character, Villain):
        return character.subtitle
    return dotted("Hero", f"Scale {character.scale}")


def attack_detail(fighter: Fighter, attack: Attack) -> str:
    """Return an attack's range and what it does."""
    if fighter.sheet:
        return attack_summary(fighter.sheet, attack)
    does = dotted(RANGE_NAMES[attack.range], ladder_text(attack.effect))
    return dotted(does, *attack.automatic_in_play, *attack.reminders)


def _stat_block_parts(fighter: Fighter, villain: Villain) -> list[tuple[str, str]]:
    """Return the label and text of a villain's other actions, traits and notes, even if empty."""
    skills = ", ".join(
        f"{name_of(key)}\N{NO-BREAK SPACE}{signed(n)}" for key, n in villain.skills.items()
    )
    return [
        *((name_with_uses(fighter, e.name, e), e.text or "An action") for e in villain.actions),
        ("Cannot be", condition_names(villain.cannot_be)),
        ("Immune to", immunities_text(villain)),
        ("Skills", skills),
        ("Notes", cut_short(without_credit(villain.notes).strip(), LONGEST_NOTES)),
    ]


def detail_lines(fighter: Fighter) -> list[str]:
    """Return a line for each arrival that is due, and for all else that isn't an attack."""
    parts = []
    if isinstance(fighter.character, Villain):
        parts = _stat_block_parts(fighter, fighter.character)
    elif sheet := fighter.sheet:
        attacking = {each.power for each in sheet.attacks}
        powers = (e.name for at, e in enumerate(sheet.built) if at not in attacking)
        edges = (sheet.hero.catalog.name_of(each.edge) for each in sheet.hero.edges)
        parts = [("Powers", ", ".join(powers)), ("Edges", ", ".join(edges))]
    due = [each.text for each in fighter.status.arrivals]
    return [*due, *(f"{label}: {text}" for label, text in parts if text)]
