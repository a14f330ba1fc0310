"""Reads a file's package and its imports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Import, Path
from editgate.languages.java.facts import ANY, METHOD, STAR, STATIC_STAR, TYPE, steps_to
from editgate.languages.java.indexer.expressions import dotted_names
from editgate.languages.java.indexer.walk import Walk

if TYPE_CHECKING:
    from tree_sitter import Node


def read_package(walk: Walk, node: Node) -> None:
    top = walk.module.top
    top.package = ".".join(map(walk.reading.text, dotted_names(walk, parts(node)[-1], top)))


def read_import(walk: Walk, node: Node) -> None:
    top, reading = walk.module.top, walk.reading
    if node.has_error or reading.is_stand_in(node):  # `import module`
        top.open = True
        return
    names = dotted_names(walk, parts(node)[0], top)
    words = [reading.text(name) for name in names]
    dotted, last = ".".join(words), words[-1]
    kinds = {child.type for child in node.children}
    steps = steps_to(dotted)
    if "asterisk" in kinds:
        star = Path(top, (Import(dotted, STATIC_STAR if "static" in kinds else STAR),))
        top.bases += (star,)
        walk.use(star, names[0], "import")
        if "static" not in kinds and dotted == dotted.lower():
            return
    elif "static" in kinds:
        owner = steps_to(".".join(words[:-1]))
        for suffix in ("", METHOD, TYPE):
            alias = top.add(last + suffix, "alias", names[-1].start_byte)
            alias.value, alias.exported = Path(top, (*owner, last + suffix)), False
        steps = (*owner, last + ANY)
    else:
        alias = top.add(last + TYPE, "alias", names[-1].start_byte)
        alias.value, alias.exported = Path(top, steps), False
    for count, name in enumerate([names[0], *names[len(names) - len(steps) + 1 :]], 1):
        walk.use(Path(top, steps[:count]), name, "import")
