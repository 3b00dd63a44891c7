"""What a sheet remembers of its targets between attacks. An encounter has no need to."""

from collections.abc import Sequence

from keeper.brightline.play.resolver import Exchange


class TargetMemory:
    def __init__(self, keys: Sequence[str] = ()) -> None:
        self.keys = list(keys)
        # What the GM has said their Evade and Guard are.
        self.defences: dict[str, int] = {}
        self.dinged: dict[str, int] = {}

    def note(self, exchange: Exchange) -> None:
        # Several copies of one target have no Dinged of their own to keep.
        if len(self.keys) == len(exchange.blows):
            for key, blow in zip(self.keys, exchange.blows, strict=True):
                if target := blow.target:
                    status = (
                        blow.resisted.applied_to(target.status) if blow.resisted else target.status
                    )
                    self.dinged[key] = status.dinged
