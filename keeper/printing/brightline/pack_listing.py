"""A pack, laid out."""

from keeper.brightline.model.catalog import ENTRY_NOUNS
from keeper.brightline.model.pack import Pack
from keeper.brightline.text.descriptions import rule_facts
from keeper.core.words import dotted
from keeper.printing.blocks import Block, Lines, Printout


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
                (rule.name, dotted(*rule_facts(section, rule), rule.description or rule.summary))
                for rule in getattr(pack, section)
            ],
        )
        for section in (*ENTRY_NOUNS, "gear")
        if getattr(pack, section)
    ]
    return Printout(pack.name, pack_subtitle(pack), blocks, portrait_box=False)
