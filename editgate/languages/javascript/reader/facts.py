"""What the reader records beyond the shared model."""

from __future__ import annotations

from editgate.index.symbols import FileIndex, Path, Symbol

# Marks of symbols.
TYPE = frozenset({"type"})
"""It does not exist at run time."""
VALUE = frozenset({"value"})
"""It cannot be named as a type."""
MAY_BE_VOID = TYPE | {"void"}
"""An argument of this type may be left out."""
PROPS = "<props>"
"""The member of a component that is the type of its attributes."""


class Function(Symbol):
    takes: tuple[Path | None, ...] = ()
    """The named type of each parameter."""


class ScriptIndex(FileIndex):
    """With the ways in which the bodies that were read may give an object more members."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.typed = file.endswith((".ts", ".tsx", ".mts", ".cts"))
        """A compiler refuses what does not fit the declarations."""
        self.assigned: set[str] = set()
        """Each `b` of `a.b = c`."""
        self.keys: set[str] = set()
        """The keys of object literals, the members of subclasses, and quoted names."""
        self.escaped: set[str] = set()
        """The names of what is handed to a function, or written to under a computed key."""
