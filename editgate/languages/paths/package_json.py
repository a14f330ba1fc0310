"""The files that a `package.json` runs, offers and depends on."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import dirname, join

from editgate.languages.located import Text, from_json, leaves, texts
from editgate.languages.paths.mention import (
    ANYWHERE,
    AS_A_MODULE,
    Declaration,
    Item,
    Mention,
    named,
)
from editgate.languages.paths.runners import PROGRAMS
from editgate.languages.paths.scripts import Shell
from editgate.model.documents import dig, table, values
from editgate.model.source import Source
from editgate.model.tree import Tree

_MODULES = ("main", "module", "types", "typings", "browser", "unpkg", "jsdelivr", "svelte")


def read(source: Source, tree: Tree) -> Iterator[Item]:
    document = from_json(source.text)
    yield from _declared(source, document, tree)
    found = list(_fields(source, document))
    everything = Shell(source)
    scripts = dig(document, "scripts")
    for name, script in scripts.items() if isinstance(scripts, dict) else ():
        # A key that starts with slashes is the customary comment.
        for text in texts(script) if not name.startswith(("//", "#")) else ():
            shell = Shell(source)
            found += shell.run(text, dirname(source.path), f"the script `{name}`")
            everything.made |= shell.made
    # Scripts run in any order, so what one of them makes may be there for all.
    yield from (
        m for m in found if m.kind not in ("file", "program") or not everything.may_supply(m)
    )


def _declared(source: Source, document: object, tree: Tree) -> Iterator[Declaration]:
    folder = dirname(source.path)
    for name in table(document, "scripts"):
        yield Declaration("script", source.path, name)
        yield Declaration("script", f":{dig(document, 'name')}", name)
        yield Declaration("script", ANYWHERE, name, is_fallback=True)
    if "server.js" in tree.entries(folder):
        yield Declaration("script", source.path, "start", is_fallback=True)
    for name in (*table(document, "dependencies"), *table(document, "devDependencies")):
        yield Declaration("script", join(folder, PROGRAMS), name, is_fallback=True)


def _fields(source: Source, document: object) -> Iterator[Mention]:
    for key in _MODULES:
        for mention in named(source, dig(document, key), f"`{key}`", AS_A_MODULE):
            unused = key == "main" and _nothing_loads_main(document)
            yield mention._replace(severity="warning") if unused else mention
    replacements = [t for t in texts(values(dig(document, "browser"))) if t.startswith(".")]
    yield from named(source, replacements, "`browser`", AS_A_MODULE)
    yield from named(source, list(leaves(dig(document, "bin"))), "`bin`")
    for key in ("exports", "imports"):
        targets = [target for target in leaves(dig(document, key)) if target.startswith("./")]
        yield from named(source, targets, f"`{key}`")
    for key in ("dependencies", "devDependencies"):
        for wanted in texts(values(dig(document, key))):
            if wanted.startswith("file:"):
                yield from named(source, Text.of(wanted[len("file:") :], wanted.at), f"`{key}`")


def _nothing_loads_main(document: object) -> bool:
    """`exports` overrides it, or it is an unpublished application that starts from elsewhere."""
    unpublished = dig(document, "private") is True or not dig(document, "version")
    start = str(dig(document, "scripts", "start") or ".")
    starts_elsewhere = "electron" not in start and {".", "./"}.isdisjoint(start.split())
    return bool(dig(document, "exports", ".")) or (unpublished and starts_elsewhere)
