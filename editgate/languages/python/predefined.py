"""What Python itself supplies, to modules and to the subclasses of its own classes."""

from __future__ import annotations

import builtins

NEWER_BUILTINS = frozenset(
    """BaseExceptionGroup ExceptionGroup EncodingWarning PythonFinalizationError ImportCycleError
    aiter anext frozendict sentinel""".split()
)
PYTHON_2_BUILTINS = frozenset(
    """apply basestring buffer cmp execfile file intern long raw_input reduce reload unichr unicode
    xrange StandardError""".split()
)
# An interactive interpreter adds `_`.
BUILTINS = frozenset(dir(builtins)) - {"_"} | NEWER_BUILTINS
MODULE_ATTRIBUTES = frozenset(
    """__name__ __doc__ __file__ __path__ __package__ __spec__ __dict__ __loader__ __class__
    __annotations__ __builtins__ __cached__ __module__ __qualname__ __annotate__
    __getattribute__ __setattr__ __delattr__""".split()
)

_ENUM = "name value"
_PLAIN_BASES: dict[str, tuple[type, str]] = {
    "abc.ABC": (object, "register"),
    "typing.Generic": (object, ""),
    "typing.Protocol": (object, "register"),
    "typing.NamedTuple": (tuple, ""),
    "enum.Enum": (object, _ENUM),
    "enum.Flag": (object, _ENUM),
    "enum.IntEnum": (int, _ENUM),
    "enum.IntFlag": (int, _ENUM),
    "enum.StrEnum": (str, _ENUM),
}
_SINCE_3_11 = ("add_note", "is_integer", "from_number", "mro")
_NEWER_MEMBERS = {bytearray: ("resize", "take_bytes"), ImportError: ("name_from",)}


def base_lacks(base: str, name: str) -> bool:
    """Whether a class of Python's own, by its dotted name, surely has no such member."""
    kind, more = _PLAIN_BASES.get(base.replace("typing_extensions.", "typing."), (None, ""))
    if kind is None and base.startswith("builtins."):
        kind = getattr(builtins, base.partition(".")[2], None)
    if not isinstance(kind, type) or kind is type or name in (*more.split(), *_SINCE_3_11):
        return False
    if any(issubclass(kind, owner) and name in names for owner, names in _NEWER_MEMBERS.items()):
        return False
    # Enumerations, named tuples and abstract classes keep their own workings under such names.
    is_reserved = name.startswith("_") and (name.endswith("_") or kind is tuple or "_abc_" in name)
    return not is_reserved and not hasattr(kind, name) and name != "winerror"
