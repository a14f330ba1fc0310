"""The conventions that Kotlin's indexer and project share.

Types, functions and properties share plain names. An import is the `Import` of a package, followed
by names. A companion object is a base of its class, and a receiver is a base of a function's scope.
"""

NEAR = "near"
"""The style of an import whose package starts as the file's own does."""
TRAILING = "<lambda>"
"""The keyword of a lambda after the parentheses, which goes to the last parameter."""

# Flags of symbols.
ANY_RECEIVER = "any receiver"
"""In this scope `this` may be anything, as it may in a lambda."""
EXTENSION = "extension"
INHERITED = "inherited"
"""A base may have the name too, as it does for an override."""
ANNOTATED, DATA, ENUM = "annotated", "data", "enum"
LAST = "last "
"""It starts a flag that names a function's last parameter."""
