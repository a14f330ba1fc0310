"""The names that .NET and the compiler supply."""

from __future__ import annotations

import os
from functools import cache

from editgate.languages.csharp.facts import CLASS, ENUM, RECORD, STRUCT

BUILT_IN = frozenset("_ var dynamic nint nuint nameof notnull unmanaged System Microsoft".split())
IMPLICIT_USINGS = """System System.Collections.Generic System.IO System.Linq System.Net.Http
System.Threading System.Threading.Tasks""".split()
IMPLIED_MEMBERS = {
    CLASS: "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString".split(),
    STRUCT: "GetValueOrDefault HasValue Value".split(),  # It may be nullable.
    RECORD: "Deconstruct EqualityContract PrintMembers".split(),
    ENUM: """CompareTo Format GetName GetNames GetTypeCode GetUnderlyingType GetValues HasFlag
    GetValuesAsUnderlyingType IsDefined Parse ToObject TryFormat TryParse""".split(),
}
# Desktop frameworks and packages declare most of what these hold.
_SHARED = ("Microsoft", "System.Configuration", "System.Drawing", "System.Web", "System.Windows")


@cache
def _rows() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "standard.txt"), encoding="utf-8") as file:
        rows = (line.partition(":") for line in file if not line.startswith("#"))
        return {namespace: f"{words.rstrip()} " for namespace, _, words in rows}


@cache
def namespaces_with(word: str) -> frozenset[str]:
    return frozenset(namespace for namespace, words in _rows().items() if f" {word} " in words)


def is_listed(namespace: str) -> bool:
    return namespace in _rows() and not namespace.startswith(_SHARED)
