"""A pack, laid out."""

from collections.abc import Iterator

from keeper.brightline.attacks import ladder_text
from keeper.brightline.catalog import ENTRY_NOUNS
from keeper.brightline.effects import CHOSEN
from keeper.brightline.pack import Entry, ModifierRule, Pack, PowerRule, RankedRule
from keeper.brightline.problems import ranks_text
from keeper.brightline.traits import REST_NAMES, condition_names, name_of
from keeper.core.words import counted, dotted, signed
from keeper.printing.blocks import Block, Lines, Printout


def _size(flat: int, per_rank: int) -> str:
    return (
        " and ".join([signed(flat)] * bool(flat) + [f"{signed(per_rank)} a rank"] * bool(per_rank))
        or "+0"
    )


def rule_facts(rule: Entry) -> Iterator[str]:
    """What its fields come to, in words."""
    if isinstance(rule, ModifierRule):
        yield f"{counted(rule.cost, 'point')} {'a rank' if rule.per == 'rank' else 'once'}"
    if isinstance(rule, RankedRule):
        yield f"{counted(rule.cost, 'point')} a rank, rank {ranks_text(rule)}"
        for bonus in rule.bonuses:
            to = "A number of your choice" if bonus.to == CHOSEN else name_of(bonus.to)
            yield f"{to} {_size(bonus.flat, bonus.per_rank)}"
        for effect in rule.rest_effects:
            ends = condition_names([effect.condition]) if effect.condition else "Nothing"
            does = {
                "gain-shine": f"Shine {_size(effect.flat, effect.per_rank)}",
                "clear-dinged": f"Dinged {_size(-effect.flat, -effect.per_rank)}",
                "end-condition": f"{ends} ends",
            }
            yield f"{REST_NAMES[effect.rest]}: {does[effect.does]}"
    if isinstance(rule, PowerRule):
        yield f"{rule.action.title()}, {rule.range}, {rule.duration}"
        if rule.attack:
            resisted = f"{name_of(rule.attack.resisted_with)} against {rule.attack.base_dc} + rank"
            yield f"Resisted with {resisted}: {ladder_text(rule.attack)}"


def pack_subtitle(pack: Pack) -> str:
    return dotted(
        "Homebrew pack",
        pack.author and f"by {pack.author}",
        pack.pack_version and f"version {pack.pack_version}",
    )


def pack_printout(pack: Pack) -> Printout:
    blocks: list[Block] = [
        Lines(
            section.title(),
            [
                (rule.name, dotted(*rule_facts(rule), rule.description or rule.summary))
                for rule in getattr(pack, section)
            ],
        )
        for section in (*ENTRY_NOUNS, "gear")
        if getattr(pack, section)
    ]
    return Printout(pack.name, pack_subtitle(pack), blocks, portrait_box=False)
