"""The flags and roles by which PHP's indexer tells its project what it saw."""

CALLED = "()"
"""What the step of a function or a method ends with. That of a property starts with `$`."""
CONSTRUCT = "__construct()"

# Flags of symbols.
NAMESPACE = "namespace"
ENUM = "enum"
INHERITS = "inherits"
"""It may have methods that it does not declare: it is abstract, or has a parent or a trait."""
MAGIC = "magic"
"""It answers to any method's name."""
CONDITIONAL = "conditional"
"""It is declared only if some code runs, as a polyfill is."""
NEEDS_OBJECT = "needs-object"
HIDDEN = "hidden"
"""It is private or protected, so a call from outside may go to a magic method."""

# Roles of references.
NO_OBJECT = "no-object"
"""A call with `::` that cannot pass on a `$this`."""
REBOUND = "rebound"
"""A member of `$this` in a closure or a trait, where that may be of another class."""
