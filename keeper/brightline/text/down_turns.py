"""What a turn does for someone who is Down."""

from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.turns import sits_out


def down_turn_note(fighter: Fighter, *, to_them: bool = False) -> str:
    """Return that a fighter is Down and what their turn does, or "" if they aren't Down."""
    if not fighter.is_down:
        return ""
    who, whose = ("You are", "your") if to_them else (f"{fighter.name} is", "their")
    regenerates = "" if sits_out(fighter) else f" Regenerate works as {whose} turn ends."
    return f"{who} Down, and can't act.{regenerates}"
