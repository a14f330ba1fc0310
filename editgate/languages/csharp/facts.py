"""The conventions that C#'s indexer and project share.

A type or a namespace is `Name{}`, with one `!` before the braces for each type parameter. Any other
name is plain. Where nothing else has it, a plain name stands for the type, as in `Math.Abs(n)`.
A file may hold several namespaces, so each top-level type has its own `package`.
"""

TYPE = "{}"

# Words in the style of a `using`.
GLOBAL, STATIC, ALIAS = "global", "static", "alias"

INITIALIZES = "initializes"
"""The role of a `new`, whose keywords are the members that it sets."""

# Flags of symbols.
PARTIAL = "partial"
ATTRIBUTED = "attributed"
"""A partial type, or one of its members, has an attribute that a source generator may act on."""
INHERITS = "inherits"
"""The type takes members from its bases. A class takes none from an interface."""
EXTENSION = "extension"
SETS_REQUIRED = "sets required"
CLASS, STRUCT, RECORD, ENUM = "class", "struct", "record", "enum"


def type_step(word: str, arity: int = 0) -> str:
    return word + "!" * arity + TYPE
