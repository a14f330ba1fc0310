"""What a tree's own code declares for every file: global names, and `declare module`."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.index.project import Resolver
from editgate.index.symbols import Symbol
from editgate.languages.javascript.facts import GLOBAL_OBJECTS, ScriptIndex

GLOBAL = "<global>"
MODULES = "<modules>"


def global_declarers(resolver: Resolver, name: str) -> Iterator[Symbol]:
    """The top scope of each file that makes a name global."""
    paths = resolver.mentioning([name])
    resolver.expect(paths)
    for module in filter(None, map(resolver.declarations, paths)):
        if name in module.unread or any(group.named(name) for group in module.top.named(GLOBAL)):
            yield module.top
    paths = resolver.mentioning(GLOBAL_OBJECTS, paths)
    resolver.expect(paths, bodies=True)
    for index in map(resolver.index, paths):
        if isinstance(index, ScriptIndex) and name in index.made_global:
            yield index.top


def declared_modules(resolver: Resolver, word: str) -> Iterator[tuple[str, str]]:
    """The name in each `declare module`, and its file, among the files that hold a word."""
    for path in resolver.mentioning([word], resolver.mentioning(["declare module"])):
        module = resolver.declarations(path)
        for group in module.top.named(MODULES) if module else ():
            yield from ((name, path) for name in group.members or ())
