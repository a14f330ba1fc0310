"""The possible results of resolving a path. Only `Missing` and `Mismatch` are ever reported."""

from __future__ import annotations

from typing import Literal

from editgate.index.symbols import Symbol
from editgate.records import NamedTuple

View = Literal["static", "exact", "instance", "self", "super"]
"""How a class was reached, which decides what members it offers.

`static` is by its name, `exact` as the result of a constructor, `instance` as a declared type (so
it may be a subclass), and `self` or `super` from inside its own methods.
"""


class Found(NamedTuple):
    symbols: tuple[Symbol, ...]
    view: View = "static"
    through: View = "static"
    """The view of the owner in which they were found."""
    sure: bool = True
    """False if something that cannot be seen may stand in their place, or beside them."""


class Missing(NamedTuple):
    name: str
    """The name that could not be found. For a module, this is its name as it is written."""
    owner: Symbol | None = None
    """The class or module that lacks the name, or None for a plain name or a missing module."""
    view: View = "static"
    file: str = ""
    """For a missing module, the path at which its file was expected."""


class External(NamedTuple):
    """The name comes from a package or from the language itself, and is not looked into."""

    name: str
    """The full dotted name, such as `enum.Enum`."""


class Unknown:
    """The name may exist, but that cannot be told. `UNKNOWN` is the only instance."""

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
    """The declaration that is not met, whose change may be the cause."""
