"""Whole fights, played thousands of times from tables that the engine fills."""

from typing import Literal

Tactics = Literal["sensible", "spread", "focus"]
