"""Writes the manual's table of Boosts, Limits and Edges: `python docs/tables.py`."""

from pathlib import Path

from keeper.brightline.catalog import ENTRY_NOUNS, core

PAGE = Path(__file__).with_name("boosts-limits-edges.md")
HEAD = """# Boosts, Limits and Edges

Keeper charges for them all. **Applies** means that it changes the numbers by itself, or offers the
choice when it comes up. **Reminds** means that it shows on the row, for the table to rule on.

| Name | Kind | What it does | Keeper |
|---|---|---|---|
"""


def page() -> str:
    rows = []
    for section in ("boosts", "limits", "edges"):
        for rule in sorted(getattr(core(), section).values(), key=lambda rule: rule.name):
            does = "Applies" if rule.is_applied else "Reminds"
            if rule.is_applied and rule.reminder:
                does = "Applies and reminds"
            rows.append(f"| {rule.name} | {ENTRY_NOUNS[section]} | {rule.summary} | {does} |\n")
    return HEAD + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
