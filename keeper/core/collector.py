"""Python's garbage collector, which is off while Keeper starts."""

import gc


def resume_collecting() -> None:
    """What starting up has made will last, so the collector need never walk it again."""
    gc.freeze()
    # One edit makes a few thousand objects, nearly all gone by its end.
    gc.set_threshold(5_000)
    gc.enable()
