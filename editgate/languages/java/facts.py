"""The conventions that Java's indexer and project share.

Java keeps three kinds of names apart: a type is `Name{}`, a method `name()` and a variable `name`.
Where no variable has it, a bare name stands for the type, as in `Math.abs(n)`.
"""

from __future__ import annotations

from editgate.index.scopes import (
    module_of,
)
from editgate.index.symbols import Import, Step, Symbol

TYPE, METHOD = "{}", "()"
ANY = "!"
"""A static import takes every kind of member that has the name."""

STAR, STATIC_STAR = "star", "static star"
"""The styles of `import a.*` and `import static a.B.*`."""

# Roles of references, besides the binder's.
CONSTRUCTS = "constructs"
"""A constructor's call that does not spell the class."""
OVERRIDES = "overrides"
IMPLEMENTS = "implements"

# Flags of symbols.
PRIVATE = "private"
IN_PACKAGE = "in package"
LOMBOK = "lombok"
RECORD = "record"
ANNOTATION = "@"
"""It starts one flag for each annotation of a class, as in `@Mapper`."""
IMPORTABLE = "importable"
"""The file declares the type that it is named for."""


def package_of(symbol: Symbol) -> str:
    return module_of(symbol).package


def steps_to(dotted: str) -> tuple[Step, ...]:
    """Returns the steps to a type by its full name. The first capital is taken to end the package."""
    words = dotted.split(".")
    end = next((i for i, word in enumerate(words, 1) if word[:1].isupper()), len(words))
    return Import(".".join(words[:end])), *(word + TYPE for word in words[end:])
