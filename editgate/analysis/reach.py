"""What an edit may have broken outside its own file."""

from __future__ import annotations

from editgate.records import NamedTuple

# How far a change shows through the other names that stand for the changed one.
GONE = 0
"""Not at all: the alias itself is what is reported."""
RESHAPED = 1
"""It is called or built differently, and so are its aliases and subclasses."""
REPLACED = 2
"""It is another thing, and so is all that is reached through it."""


class Changed(NamedTuple):
    word: str
    how: int
    home: str = ""
    """The module in which it is a top-level name. Empty for a member."""
    exported: bool = True
    owner: str = ""
    """The class of which it is a member."""
    form: frozenset[str] = frozenset()
    """If it was reshaped: the kind and the marks of what it stands for, where those are known."""


class Reach(NamedTuple):
    family: str
    names: frozenset[Changed] = frozenset()
    files: frozenset[str] = frozenset()
    """Modules that are gone, or hidden by another, or changed as a whole."""
    manifests: frozenset[str] = frozenset()
