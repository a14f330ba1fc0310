"""What JavaScript's indexer records beyond the shared model."""

from __future__ import annotations

from zlib import crc32

from editgate.index.symbols import FileIndex

# Flags of symbols.
TYPE = frozenset({"type"})
"""Flags a symbol that is only a type, and so does not exist at run time."""
VALUE = frozenset({"value"})
"""Flags a symbol that is only a value, and so cannot be named as a type."""
MAY_BE_VOID = TYPE | {"void"}
"""An argument of this type may be left out."""
GLOBAL_OBJECTS = ("window", "globalThis", "global", "self")

PROPS = "<props>"
"""The member of a component that is the type of its attributes."""


def hashed(key: str) -> int:
    """A quoted name may be a secret, which an index must not hold."""
    return crc32(key.encode())


class ScriptIndex(FileIndex):
    """A file's index, with the ways in which its code may add members or global names."""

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
        """Whether a compiler refuses code in this file that does not fit the declarations."""
        self.assigned: set[str] = set()
        """The properties that the file assigns to: each `b` of `a.b = c`."""
        self.made_global: set[str] = set()
        """The globals that the file assigns to: each `b` of `window.b = c`."""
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
