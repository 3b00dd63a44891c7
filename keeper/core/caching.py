"""A cache for functions of values that are too big to hash on every call."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Same(Generic[T]):
    """A cache key that is equal only to one which holds the very same object."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value


def cached_by_identity(function: Callable[[T], R]) -> Callable[[T], R]:
    """Remember a function's results for the last few objects, which must be immutable."""

    @lru_cache(maxsize=8)
    def result_for(key: Same[T]) -> R:
        return function(key.value)

    return wraps(function)(lambda value: result_for(Same(value)))
