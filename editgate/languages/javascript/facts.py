"""What the reader records beyond the shared model."""

from __future__ import annotations

from zlib import crc32

from editgate.index.symbols import FileIndex

# Marks of symbols.
TYPE = frozenset({"type"})
"""It does not exist at run time."""
VALUE = frozenset({"value"})
"""It cannot be named as a type."""
MAY_BE_VOID = TYPE | {"void"}
"""An argument of this type may be left out."""
GLOBAL_OBJECTS = ("window", "globalThis", "global", "self")

PROPS = "<props>"
"""The member of a component that is the type of its attributes."""


def hashed(key: str) -> int:
    """A quoted name may be a secret, which an index must not hold."""
    return crc32(key.encode())


class ScriptIndex(FileIndex):
    """With the ways in which its code may give an object more members."""

    BODY_FIELDS = (
        *FileIndex.BODY_FIELDS,
        "assigned",
        "made_global",
        "keys",
        "escaped",
        "from_host",
    )

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.typed = file.endswith((".ts", ".tsx", ".mts", ".cts"))
        """A compiler refuses what does not fit the declarations."""
        self.assigned: set[str] = set()
        """Each `b` of `a.b = c`."""
        self.made_global: set[str] = set()
        """Each `b` of `window.b = c`."""
        self.keys: set[int] = set()
        """The keys of object literals, the members of subclasses, and quoted names, `hashed`."""
        self.escaped: set[str] = set()
        """The names of what is handed to a function, or written to under a computed key."""
        self.from_host: set[str] = set()
        """Locals whose first value is taken from the global object, as in `const { name } = window`."""
        self.referenced_types: list[str] = []
        """The package in each `/// <reference types="..." />`."""
        self.configured: set[int] = set()
        """In a settings file, the names that it may define for the code, `hashed`."""
