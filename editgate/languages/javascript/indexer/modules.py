"""`import` and `export` statements."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Import, Path, Symbol
from editgate.languages.javascript.facts import OPAQUE
from editgate.languages.javascript.indexer import typescript, values
from editgate.languages.javascript.indexer.patterns import NAMES
from editgate.languages.javascript.indexer.walk import Handler, Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_VARIABLES = ("lexical_declaration", "variable_declaration", "using_declaration")
_WITH_CODE = (
    "function_declaration",
    "generator_function_declaration",
    "class_declaration",
    "abstract_class_declaration",
)
_LOADER = rb"""\s*(?:with|assert)\s*\{[^}]*(?:\btype|oader)["']?\s*:\s*["'](?!macro)"""


def _origin(walk: Walk, statement: Node, source: Node, style: str = "") -> Path:
    is_type = has(statement, "type", "typeof") or _written_words(walk, statement)[1:] == ["type"]
    style = OPAQUE if _is_opaque(walk, statement, source) else "type" if is_type else style
    path = Path(walk.top, (Import(walk.key(source), style),))
    walk.use(path, source, "import")
    return path


def _is_opaque(walk: Walk, statement: Node, source: Node) -> bool:
    """Whether an attribute names a loader, or Deno is told to take the types from another file."""
    above = statement.prev_sibling
    if above and above.is_extra and re.match(r"//\s*@(?:ts|deno)-types\b", walk.text(above)):
        return True
    # A grammar workaround may have taken the attributes out of the tree.
    return re.compile(_LOADER).match(walk.reading.written, source.end_byte) is not None


def _written_words(walk: Walk, statement: Node) -> list[str]:
    """The first two words of a statement, if a grammar workaround changed it."""
    if not walk.reading.has_stand_in(statement):
        return []
    written = walk.reading.written[statement.start_byte : statement.end_byte]
    return written.decode(errors="replace").split()[:2]


def _take(walk: Walk, origin: Path, name: str, at: Node, is_type: bool = False) -> Path:
    (module,) = origin.steps
    assert isinstance(module, Import)
    if is_type and module.style != OPAQUE:
        module = module._replace(style="type")
    path = Path(walk.top, (module, name))
    walk.use(path, at, "import")
    return path


def _specified(specifier: Node) -> tuple[Node, Node]:
    """The two names of `a as b`. The grammar gives `default` no field."""
    name = specifier.child_by_field_name("name")
    name = name or next((c for c in specifier.children if c.type == "default"), specifier)
    return name, specifier.child_by_field_name("alias") or name


def _import(walk: Walk, node: Node, scope: Symbol) -> None:
    clause = first(node)
    is_require = clause is not None and clause.type == "import_require_clause"
    source = (clause if clause and is_require else node).child_by_field_name("source")
    if source is None or clause is None:
        return

    is_export = _written_words(walk, node)[:1] == ["export"]

    def bind(name: Node | None, path: Path) -> None:
        if name and is_export:
            walk.declare(walk.exports if scope is walk.top else scope, name, "alias").value = path
        if name and (not is_export or (is_require and scope is walk.top)):
            walk.declare(scope, name, "alias").value = path
            walk.define(name, "import", scope)

    with walk.failing(walk.is_suppressed(node.start_byte) or walk.is_suppressed(source.start_byte)):
        origin = _origin(walk, node, source, "require" if is_require else "")
        if is_require:
            bind(first(clause), origin)
        for part in parts(clause) if clause.type == "import_clause" else ():
            if part.type == "identifier":
                bind(part, _take(walk, origin, "default", part))
            elif part.type == "namespace_import":
                bind(first(part), origin)
            for specifier in parts(part) if part.type == "named_imports" else ():
                name, local = _specified(specifier)
                bind(local, _take(walk, origin, walk.key(name), name, has(specifier, "type")))


def _import_alias(walk: Walk, node: Node, scope: Symbol) -> None:
    name, target = parts(node)[0], parts(node)[-1]
    # The grammar may read `export import a = require("a")` as an alias of `require`.
    path = None if walk.text(target) == "require" else typescript.type_name(walk, target, scope)
    walk.declare(scope, name, "alias" if path else "variable").value = path


def _literal_type(walk: Walk, node: Node, _: Symbol) -> None:
    """A workaround leaves only the string of an `import("a").B`."""
    data, written = walk.reading.data, walk.reading.written
    if walk.is_rewritten and node.children[0].type == "string":
        at = written.rfind(b"(", 0, node.start_byte)
        if at >= 0 and data[at] != written[at] and not written[at + 1 : node.start_byte].strip():
            module = Import(walk.key(node.children[0]), "dynamic")
            walk.use(Path(walk.top, (module,)), node, "import")


def _export(walk: Walk, node: Node, scope: Symbol) -> None:
    # A namespace is its own list of exports.
    exports = walk.exports if scope is walk.top else scope
    with walk.not_running():
        for decorator in node.children_by_field_name("decorator"):
            walk.visit(decorator, scope)
    for keyword in _default_values(walk, node) if scope is walk.top else ():
        walk.define(keyword, "lexical", scope)
    if source := node.child_by_field_name("source"):
        with walk.failing(
            walk.is_suppressed(node.start_byte) or walk.is_suppressed(source.start_byte)
        ):
            _forward(walk, node, _origin(walk, node, source), exports)
    elif declaration := node.child_by_field_name("declaration"):
        _export_declaration(walk, node, declaration, scope, exports)
    elif value := node.child_by_field_name("value"):
        _export_default(walk, node, value, scope, exports)
    elif has(node, "namespace"):
        walk.declare(walk.globals, parts(node)[-1], "variable")
    elif has(node, "="):
        exports.open = True
        with walk.not_running():
            _export_value(walk, parts(node)[-1], scope)
        if scope is walk.top:
            walk.whole_export = walk.text(parts(node)[-1])
    else:
        for specifier in parts(first(node)):
            name, public = _specified(specifier)
            path = Path(scope, (walk.key(name),))
            is_type = has(node, "type") or has(specifier, "type")
            with walk.not_running():
                walk.use(path, name, "type" if is_type else "export")
            _offer(walk, exports, walk.key(public), public.start_byte, path)


def _default_values(walk: Walk, node: Node) -> list[Node]:
    """Each `default` that exports a value. Overloads and interfaces may share the name."""
    declaration = node.child_by_field_name("declaration")
    if node.has_error or walk.reading.has_stand_in(node):
        return []
    if declaration and declaration.type not in _WITH_CODE:
        return []
    clauses = [part for part in parts(node) if part.type == "export_clause"]
    # In TypeScript, a listed name may be only a type.
    listed = [_specified(s)[1] for c in clauses if not walk.module.typed for s in parts(c)]
    words = [*(child for child in node.children if child.type == "default"), *listed]
    return [word for word in words if walk.key(word) == "default"]


def _offer(walk: Walk, exports: Symbol, name: str, at: int, path: Path) -> None:
    if exports is not walk.exports:
        # As a member of its own scope, an alias would hide what it stands for.
        exports.open = exports.open or not exports.named(name)
    elif not any(other.value == path for other in exports.named(name)):
        exports.add(name, "alias", at).value = path


def _forward(walk: Walk, node: Node, origin: Path, exports: Symbol) -> None:
    clause = parts(node)[0]
    exports.open = exports.open or node.has_error
    if clause.type == "namespace_export":
        walk.declare(exports, clause.children[-1], "alias").value = origin
    elif clause.type == "export_clause":
        for specifier in parts(clause):
            name, public = _specified(specifier)
            path = _take(walk, origin, walk.key(name), name, has(specifier, "type"))
            walk.declare(exports, public, "alias").value = path
    else:
        exports.bases += (origin,)


def _export_declaration(
    walk: Walk, node: Node, declaration: Node, scope: Symbol, exports: Symbol
) -> None:
    start = len(walk.definitions)
    walk.visit(declaration, scope)
    if declaration.type == "ambient_declaration":
        declaration = first(declaration) or declaration
    if declaration.type in _VARIABLES:
        own = [d for d in walk.definitions[start:] if d.sort in ("var", "lexical")]
        names = [(d.name, d.at) for d in own if d.scope is scope]
    else:
        name = declaration.child_by_field_name("name") or first(declaration) or declaration
        while name.type in ("nested_identifier", "member_expression"):
            name = parts(name)[0]
        names = [(walk.text(name), name.start_byte)]
    for word, at in names:
        _offer(walk, exports, "default" if has(node, "default") else word, at, Path(scope, (word,)))


def _export_default(walk: Walk, node: Node, value: Node, scope: Symbol, exports: Symbol) -> None:
    keyword = next((child for child in node.children if child.type == "default"), None)
    if keyword is None:
        exports.open = True
    elif value.type in NAMES:
        walk.declare(exports, keyword, "alias").value = _export_value(walk, value, scope)
    else:
        symbol = values.declare_value(walk, exports, keyword, value, scope)
        symbol.open = symbol.open or has(node, "decorator")


def _export_value(walk: Walk, value: Node, scope: Symbol) -> Path | None:
    if value.type != "identifier":
        return walk.visit(value, scope)
    path = Path(scope, (walk.text(value),))
    walk.use(path, value, "export")
    return path


HANDLERS: dict[str, Handler] = {
    "import_statement": _import,
    "import_alias": _import_alias,
    "literal_type": _literal_type,
    "export_statement": _export,
}
