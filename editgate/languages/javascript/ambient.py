"""What a tree's own code declares for every file: global names, and `declare module`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from editgate.index.project import Resolver
from editgate.index.symbols import Symbol
from editgate.languages.javascript import files, lexicon

GLOBAL = "<global>"
MODULES = "<modules>"

_REACHES_OUT = r"\b(?:globals?|globalThis|window|self|declare|namespace)\b"
_MODULE_SYNTAX = r"(?m)^(?:import|export)\b(?!\s*[(.:])"


def global_declarers(resolver: Resolver, name: str) -> Iterator[Symbol]:
    """The top scope of each file that makes a name global."""
    for path in resolver.mentioning([name]):
        module = (
            resolver.module(path, [name])
            if _may_declare_globals(path, resolver.text(path))
            else None
        )
        if module and (
            name in module.unread or any(group.named(name) for group in module.top.named(GLOBAL))
        ):
            yield module.top


def declared_modules(resolver: Resolver, word: str) -> Iterator[tuple[str, str]]:
    """The name in each `declare module`, and its file, among the files that hold a word."""
    for path in resolver.matching(word, "declare"):
        module = resolver.module(path) if "module" in resolver.text(path) else None
        for group in module.top.named(MODULES) if module else ():
            yield from ((name, path) for name in group.members or ())


@lru_cache(maxsize=64)
def _may_declare_globals(path: str, text: str) -> bool:
    """False only for an ES module that never names the global scope."""
    if re.search(_REACHES_OUT, text):
        return True
    words = lexicon.PLAIN if path.endswith(files.TYPESCRIPT[:1]) else lexicon.WITH_JSX
    return not re.search(_MODULE_SYNTAX, text) or not re.search(
        _MODULE_SYNTAX, words.mask(text).code
    )
