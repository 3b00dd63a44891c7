"""Writes what follows from the code: `python docs/generate.py`.

That is the manual's table of Boosts, Limits and Edges, its page of rulings, and the JSON Schemas.
"""

import json
import textwrap
from pathlib import Path

from keeper.brightline.model.catalog import ENTRY_NOUNS, core
from keeper.core.reference import ruling_groups
from keeper.kinds import KINDS
from keeper.storage.pictures import ENCLOSED
from keeper.storage.upgrades import FORMAT_VERSION

PAGE = Path(__file__).with_name("boosts-limits-edges.md")
RULINGS = Path(__file__).with_name("rulings.md")
SCHEMAS = Path(__file__).parent.parent / "resources" / "schemas"
HEAD = """# Boosts, Limits and Edges

Keeper charges for them all. **Applies** means that it changes the numbers by itself, or offers the
choice when it comes up. **Reminds** means that it shows on the row, for the table to rule on.

| Name | Kind | What it does | Keeper |
|---|---|---|---|
"""


def page() -> str:
    """Return the manual's page of Boosts, Limits and Edges, as Markdown."""
    rows = []
    for section in ("boosts", "limits", "edges"):
        for rule in sorted(getattr(core(), section).values(), key=lambda rule: rule.name):
            does = "Applies" if rule.is_applied else "Reminds"
            if rule.is_applied and rule.reminder:
                does = "Applies and reminds"
            rows.append(f"| {rule.name} | {ENTRY_NOUNS[section]} | {rule.summary} | {does} |\n")
    return HEAD + "".join(rows)


def rulings_page() -> str:
    """Return the manual's page of rulings, as Markdown."""
    parts = [
        "# Rulings",
        "Where the rules are silent or unclear, Keeper does this. The Rules tab shows each ruling\n"
        "with the rule that it concerns.",
    ]
    for group in ruling_groups():
        items = (
            textwrap.fill(
                each.text, 110, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
            )
            for each in group.rulings
        )
        parts += [f"## {group.heading}", group.preface, "\n".join(items)]
    return "\n\n".join(filter(None, parts)) + "\n"


def schema(kind: str) -> dict:
    """Return the JSON Schema for one kind of file.

    It adds the version and the shared pictures, which files hold and the models don't.
    """
    made = KINDS[kind].model.model_json_schema()
    inner = [each for each in made.get("$defs", {}).values() if "kind" in each["properties"]]
    for each in (made, *inner):
        each["properties"]["version"] = {"type": "integer", "minimum": 1, "maximum": FORMAT_VERSION}
    for properties in (each["properties"] for each in inner if "portrait" in each["properties"]):
        properties["portrait"] = {"anyOf": [properties["portrait"], {"type": "integer"}]}
        made["properties"]["pictures"] = {"type": "array", "items": {"type": "string"}}
    if kind == "brightline-encounter":
        made["properties"][ENCLOSED] = {"type": "array", "items": {"type": "string"}}
    made["properties"]["$schema"] = {"type": "string"}
    made["required"] = ["kind", "version", *made["required"]]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | made


if __name__ == "__main__":
    for kind in KINDS:
        text = json.dumps(schema(kind), indent=2, ensure_ascii=False) + "\n"
        (SCHEMAS / f"{kind}.schema.json").write_text(text, encoding="utf-8")
    PAGE.write_text(page(), encoding="utf-8")
    RULINGS.write_text(rulings_page(), encoding="utf-8")
