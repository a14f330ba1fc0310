"""A cache that forgets what was used longest ago."""

from __future__ import annotations

from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    def __init__(self, room: int) -> None:
        self._room = room
        self._items: dict[Key, tuple[Value, int]] = {}

    def get(self, key: Key) -> Value | None:
        item = self._items.pop(key, None)
        if item is None:
            return None
        self._items[key] = item
        return item[0]

    def put(self, key: Key, value: Value, size: int) -> None:
        """The key must be new. The latest value is kept however large it is."""
        self._room -= size
        while self._room < 0 and self._items:
            self._room += self._items.pop(next(iter(self._items)))[1]
        self._items[key] = value, size
