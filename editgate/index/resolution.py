"""Where a path leads. Only `Missing` and `Mismatch` are ever reported."""

from __future__ import annotations

from typing import Literal

from editgate.index.symbols import Symbol
from editgate.records import NamedTuple

View = Literal["static", "exact", "instance", "self", "super"]
"""How a class is seen: by name, freshly built, as a declared type, or from its own methods."""


class Found(NamedTuple):
    symbols: tuple[Symbol, ...]
    view: View = "static"
    through: View = "static"
    """The view of the owner in which they were found."""
    sure: bool = True
    """False if something that cannot be seen may stand in their place, or beside them."""


class Missing(NamedTuple):
    name: str
    """The step that leads nowhere. For a module, its spelling."""
    owner: Symbol | None = None
    """What lacks it. None for a plain name or a module."""
    view: View = "static"
    file: str = ""
    """For a module, the file that would do."""


class External(NamedTuple):
    """It comes from a package or the language itself."""

    name: str
    """Dotted, such as `enum.Enum`."""


class Unknown:
    """It may exist. `UNKNOWN` is the only one."""

    def __reduce__(self) -> str:
        return "UNKNOWN"

    def __repr__(self) -> str:
        return "UNKNOWN"


UNKNOWN = Unknown()
Resolution = Found | Missing | External | Unknown


class Mismatch(NamedTuple):
    """A call, construction or implementation that does not fit its declaration."""

    message: str
    help: str
    declared: Symbol
    """Where to look for the change that is responsible."""
