"""What an edit did, from the statements that it touched. Most edits need nothing else read.

An edit is contained if it rewrote only comments and the bodies of functions, or added functions
under names that the file never spelled, and if each use that it added is a name that the file or
the language declares, with nothing to fit.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING

from editgate.index.identity import identities, steps_of
from editgate.index.reading import Reading
from editgate.index.symbols import Reference
from editgate.languages.javascript.globals import is_built_in
from editgate.languages.javascript.reader.comments import may_direct
from editgate.languages.javascript.reader.walk import Walk, has, is_es_module
from editgate.languages.javascript.strictness.around import CUT_OFF, neighbour
from editgate.languages.javascript.symbols import read_part
from editgate.languages.javascript.touched import Rewrite, Touched, touched
from editgate.languages.spec import Survey
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARATIONS = ("function_declaration", "generator_function_declaration")
# An edit that turns out not to be contained is read again, which is a loss if its bodies are large.
_LARGEST_SHARE, _ALWAYS_SMALL = 0.02, 3000


class _Side:
    def __init__(self, root: Node, reading: Reading) -> None:
        self.root = root
        self.data = reading.data
        self._path = reading.path
        self.statements: list[Node] = []
        self.wanted: set[tuple[int, int]] = set()

    def read(self, more: Collection[Node] = (), *, keeps_free_paths: bool = True) -> Walk:
        statements = sorted({*self.statements, *more}, key=lambda node: node.start_byte)
        reading = Reading(self._path, self.data, sorted(self.wanted))
        return read_part(self.root, reading, statements, keeps_free_paths=keeps_free_paths)


def survey(before: tuple[Node, Reading], after: tuple[Node, Reading]) -> Survey:
    is_module = is_es_module(after[0])
    if is_module != is_es_module(before[0]):
        return Survey([after[0]])
    changes = list(touched(before[0], after[0]))
    if any(_follows_a_loose_word(rewrite) for change in changes for rewrite in change.rewrites):
        return Survey([after[0]])
    parts = [node for change in changes for rewrite in change.rewrites for node in rewrite.new]
    is_contained = is_module and _is_contained(_Side(*before), _Side(*after), changes)
    only_adds = all(not r.old or r.is_same_code for change in changes for r in change.rewrites)
    return Survey(parts, is_contained, only_adds)


def _follows_a_loose_word(rewrite: Rewrite) -> bool:
    """A word such as `export` may pass for a statement, and is then judged with the next one."""
    before = neighbour((*rewrite.old, *rewrite.new)[0], after=False)
    return any(
        text_of(n).endswith(CUT_OFF) for n in (before, *rewrite.old) if n and n.type != "comment"
    )


def _is_contained(old: _Side, new: _Side, changes: Sequence[Touched]) -> bool:
    fresh: list[str] = []
    for statements, rewrites in changes:
        if any(may_direct(node.text or b"") for r in rewrites for node in (*r.old, *r.new)):
            return False
        if not (rewrites := [rewrite for rewrite in rewrites if not rewrite.is_same_code]):
            continue
        old.statements += statements.old
        new.statements += statements.new
        for rewrite in rewrites:
            if rewrite.bodies:
                old.wanted.add(rewrite.bodies[0].byte_range)
                new.wanted.add(rewrite.bodies[1].byte_range)
            elif names := _added_functions(statements):
                fresh += names
                new.wanted.update(node.byte_range for node in statements.new)
            else:
                return False
    size = sum(end - start for start, end in new.wanted)
    if size > max(_ALWAYS_SMALL, _LARGEST_SHARE * len(new.data)):
        return False
    if fresh and not _are_fresh(fresh, old):
        return False
    was, now = old.read(), new.read()
    if now.module.diagnostics or list(_declared(was, ())) != list(_declared(now, fresh)):
        return False
    known = set(identities(was.module.references))
    uses = zip(now.module.references, identities(now.module.references), strict=True)
    return _all_hold([use for use, same in uses if same not in known and not use.optional], new)


def _added_functions(statements: Rewrite) -> list[str]:
    """Their names, if that is all that happened."""
    names = []
    for node in statements.new:
        exported = node.child_by_field_name("declaration") if not has(node, "default") else None
        if (exported or node).type in _DECLARATIONS:
            names.append(field(exported or node, "name"))
        elif node.type != "comment":
            return []
    return names if all(node.type == "comment" for node in statements.old) else []


def _are_fresh(names: Sequence[str], old: _Side) -> bool:
    """A new export may hide one that a star brought."""
    if any(name.encode(errors="replace") in old.data for name in names):
        return False
    exports = (node for node in old.root.children if node.type == "export_statement")
    return not any(has(node, "*") for node in exports)


def _declared(walk: Walk, fresh: Collection[str]) -> Iterator[Hashable]:
    """All that bodies and comments tell about the file as a whole."""
    yield walk.module.typed, walk.is_commonjs, walk.top.open, walk.exports.open
    yield frozenset(walk.tested)
    yield from (walk.reading.data[stretch.start : stretch.stop] for stretch in walk.excused)
    for symbol in (*walk.top.descendants(), *walk.exports.descendants()):
        if (place := symbol.qualified)[0] not in fresh:
            yield place, symbol.kind, symbol.flags, symbol.open, steps_of(symbol.value)


def _all_hold(uses: Sequence[Reference], side: _Side) -> bool:
    names = [use.path.steps[0] for use in uses]
    if not all(isinstance(name, str) and name.isidentifier() for name in names):
        return False
    for use, name in zip(uses, names, strict=True):
        if use.path.scope.owner or not (_is_plain(use) or is_built_in(str(name))):
            return False
    if not uses:
        return True
    spells = re.compile("|".join(map(str, set(names))).encode(errors="replace")).search
    # With every statement that could declare one of the names, the reading is as good as whole.
    spellers = [node for node in side.root.children if spells(node.text or b"")]
    walk = side.read(spellers, keeps_free_paths=False)
    places = {use.at for use in uses}
    return all(
        _is_plain(use) if walk.top.named(name := str(use.path.steps[0])) else is_built_in(name)
        for use in walk.module.references
        if use.at in places
    )


def _is_plain(use: Reference) -> bool:
    return len(use.path.steps) == 1 and use.arguments is None
