"""The names that Kotlin's standard library and its compiler supply."""

from __future__ import annotations

import os
from functools import cache

from editgate.languages.java import jdk
from editgate.languages.kotlin.facts import ANNOTATED, DATA, ENUM

_DEFAULT_IMPORTS = """kotlin kotlin.annotation kotlin.collections kotlin.comparisons kotlin.io
kotlin.js kotlin.jvm kotlin.ranges kotlin.sequences kotlin.text java.lang""".split()
_IMPLIED_MEMBERS = {
    "": "equals hashCode toString",
    ANNOTATED: "Companion serializer",
    DATA: "copy component",
    ENUM: "compareTo declaringJavaClass entries name ordinal valueOf values",
}


@cache
def _rows() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "standard.txt"), encoding="utf-8") as file:
        rows = (line.partition(":") for line in file if not line.startswith("#"))
        return {package: words for package, _, words in rows}


@cache
def names_in(package: str) -> frozenset[str]:
    return jdk.types_in(package).union(_rows().get(package, "").split())


def is_built_in(name: str) -> bool:
    is_function_type = name.rstrip("0123456789") == "Function"
    return is_function_type or any(name in names_in(package) for package in _DEFAULT_IMPORTS)


def extends_anything(name: str) -> bool:
    """Whether every value has this extension, as it has `let`."""
    return name in names_in("*")


def is_implied(name: str, flags: frozenset[str]) -> bool:
    """Whether the compiler gives this member to a class with these flags."""
    word = "component" if name.rstrip("0123456789") == "component" else name
    return any(word in _IMPLIED_MEMBERS.get(flag, "").split() for flag in ("", *flags))
