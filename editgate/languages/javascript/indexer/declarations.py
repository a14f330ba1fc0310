"""Reads what a JavaScript or TypeScript file declares and uses.

A plain name has the role `value`, `type`, `component` or `write`. A member has the role `member`
where its absence throws, `read` where only a compiler objects, and `narrowed` after a test that may
have given its owner another type. A type that a `literal` is written for, or that a class
`implements`, is given the names of their members as keywords. A JSX attribute is a `prop`.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import parts
from editgate.index.symbols import SELF, FileIndex, Path
from editgate.languages.javascript.facts import hashed
from editgate.languages.javascript.indexer import (
    commonjs,
    expressions,
    functions,
    misread,
    modules,
    statements,
    typescript,
    values,
)
from editgate.languages.javascript.indexer.comments import read_comments
from editgate.languages.javascript.indexer.duplicates import duplicates
from editgate.languages.javascript.indexer.privacy import mark_private
from editgate.languages.javascript.indexer.scopes import locals_from_host, settle
from editgate.languages.javascript.indexer.settings import defined_names, is_settings_file
from editgate.languages.javascript.indexer.walk import Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_HANDLERS = {
    **expressions.HANDLERS,
    **functions.HANDLERS,
    **modules.HANDLERS,
    **statements.HANDLERS,
    **typescript.HANDLERS,
    **values.HANDLERS,
}


def read(root: Node, reading: Reading) -> FileIndex:
    walk, lines = Walk(root, reading, _HANDLERS), parts(root, errors=True)
    read_comments(walk, root)
    if reading.bodies and walk.module.typed:
        misread.doubt_type_arguments(walk, root)
    if walk.is_component:
        from editgate.languages.javascript.indexer.markup import read_component

        read_component(walk, root, lines)
    else:
        for line in lines:
            walk.visit(line, walk.top)
    _export_namespace(walk)
    is_script = not (walk.is_module or walk.is_commonjs or walk.is_component)
    settle(
        walk, walk.is_module or walk.is_component or walk.module.typed or _says_strict(walk, lines)
    )
    if reading.bodies:
        walk.module.from_host = locals_from_host(walk, root)
        walk.module.commonjs_names = commonjs.needed_names(walk)
    if is_settings_file(reading.path):
        walk.module.configured = set(map(hashed, defined_names(root)))
    walk.module.diagnostics += duplicates(walk)
    _finish_exports(walk, lines, is_script)
    _finish_globals(walk, is_script)
    unread = walk.module.unread
    walk.module.diagnostics = [item for item in walk.module.diagnostics if item.name not in unread]
    # The grammar takes the start of `f<<T>(x: T) => T>()` for a shift, and so `T` for a value.
    shifted = re.findall(rb"<<([\w$]+)>\(", walk.reading.data)
    walk.module.unread |= {name.decode() for name in shifted}
    flags = {"script": is_script, "commonjs": walk.is_commonjs and not walk.is_module}
    # As in UMD, it may also be loaded by a page, beside scripts that supply other names.
    flags["portable"] = flags["commonjs"] and not (walk.needs_commonjs or walk.module.typed)
    flags["ambient"] = walk.is_declaration_file
    walk.top.flags = walk.exports.flags = frozenset(flag for flag in flags if flags[flag])
    if walk.is_module and not (walk.is_declaration_file or walk.is_component):
        mark_private(walk.module)
    return walk.module


def _says_strict(walk: Walk, lines: list[Node]) -> bool:
    opening = next((first(line) for line in lines if line.type != "hash_bang_line"), None)
    return opening is not None and opening.type == "string" and walk.key(opening) == "use strict"


def _export_namespace(walk: Walk) -> None:
    """With `export = a`, a declaration file exports the members of the namespace `a`."""
    whole = [symbol for symbol in walk.top.named(walk.whole_export) if symbol.kind != "function"]
    if not walk.is_declaration_file or len(whole) != 1 or "namespace" not in whole[0].flags:
        return
    walk.exports.open = whole[0].open
    for name, symbols in (whole[0].members or {}).items():
        walk.exports.add(name, "alias", symbols[0].at).value = Path(whole[0], (name,))


def _finish_exports(walk: Walk, lines: list[Node], is_script: bool) -> None:
    exports = walk.exports
    is_emptied = not lines and not walk.is_declaration_file
    if is_script and not is_emptied:
        exports.open = True
    if any(line.type == "ERROR" for line in lines):
        exports.open = True
    # Importers are given the whole of such a module as its default.
    if (
        walk.is_declaration_file or (walk.is_commonjs and not walk.is_module)
    ) and not exports.named("default"):
        whole = Path(exports, (SELF,)) if walk.is_declaration_file else None
        exports.add("default", "variable", 0).value = whole
    has_list = any(line.type == "export_statement" and has(line, "export_clause") for line in lines)
    if walk.is_declaration_file and not has_list:
        for name, symbols in (walk.top.members or {}).items():
            if not name.startswith("<") and not exports.named(name):
                exports.add(name, "alias", symbols[0].at).value = Path(walk.top, (name,))


def _finish_globals(walk: Walk, is_script: bool) -> None:
    top, shared = walk.top, walk.globals
    # A file that asks whether `module` exists is also loaded as a plain script.
    is_shared = is_script or (not walk.is_module and bool({"module", "exports"} & walk.tested))
    for name, symbols in (top.members or {}).items():
        if name.startswith("<"):
            continue
        if is_shared:
            shared.add(name, "variable", symbols[0].at)
        for symbol in symbols:
            symbol.exported = is_shared
            # The language's own library, or another script, may declare more of it.
            symbol.open = symbol.open or (is_shared and bool({"type", "namespace"} & symbol.flags))
    # What these blocks declare may only add to what a package declares.
    for extension in (shared, *top.named("<modules>")):
        for symbol in extension.descendants():
            symbol.open = symbol.open or symbol.kind == "class" or "namespace" in symbol.flags
    top.members = {**(top.members or {}), shared.name: [shared]}
