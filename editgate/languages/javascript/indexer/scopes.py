"""Ties each use to the scope that binds its first name, once the whole file has been read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.signatures import Arguments
from editgate.index.symbols import INSTANCE, Diagnostic, Import, Path, Reference, Symbol
from editgate.languages.javascript.facts import GLOBAL_OBJECTS
from editgate.languages.javascript.indexer.walk import Use, Walk
from editgate.syntax.nodes import ancestors

if TYPE_CHECKING:
    from tree_sitter import Node

# For each node that gives names their first value, the field that holds the names.
_INITIALIZERS = {
    "variable_declarator": "name",
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
    "required_parameter": "pattern",
}
_RUNES = ("$state", "$derived", "$effect", "$props", "$bindable", "$inspect", "$host")


def settle(walk: Walk, is_strict: bool) -> None:
    for scope in walk.scopes:
        for name, symbols in (scope.members or {}).items():
            if len(symbols) > 1:
                _merge(symbols, walk.is_declaration_file)
            if scope.kind == "scope":
                walk.module.locals.setdefault(name, []).extend(symbol.at for symbol in symbols)
    for cls, node, path in walk.implemented:
        if walk.module.typed and not (cls.open or cls.bases):
            given = Arguments(keywords=tuple(cls.members or ()))
            walk.use(path, node, "implements", given, is_type=True)
    if walk.reading.path.endswith(".svelte"):
        walk.uses = [_of_store(use) for use in walk.uses]
    named = [(use, _binder(use)) for use in walk.uses]
    for use, binder in named:
        if use.role == "write":
            _note_write(walk, use, binder, is_strict)
    for use, binder in named:
        if reference := _reference(walk, use, binder):
            walk.module.references.append(reference)


def locals_from_host(walk: Walk, root: Node) -> set[str]:
    """Returns the locals whose initializer or default value mentions the global object."""
    bound: set[int] = set()
    for at in {use.at for use in walk.module.references if use.path.steps[0] in GLOBAL_OBJECTS}:
        node = root.descendant_for_byte_range(at, at + 1)
        for outer in ancestors(node) if node else ():
            if outer.type == "statement_block":
                break
            label = _INITIALIZERS.get(outer.type)
            if label and (names := outer.child_by_field_name(label)) and names.end_byte <= at:
                bound.update(range(names.start_byte, names.end_byte))
    return {name for name, offsets in walk.module.locals.items() if not bound.isdisjoint(offsets)}


def _merge(symbols: list[Symbol], is_declared: bool) -> None:
    """Overloads and the parts of an interface add up. What else shares a name is not judged."""
    if all(symbol.kind == "function" for symbol in symbols):
        return
    if all(symbol.kind == "class" and "type" in symbol.flags for symbol in symbols):
        return
    # Libraries often declare a class in two parts, of which one is an interface.
    is_whole = is_declared and all(symbol.kind == "class" for symbol in symbols)
    for symbol in symbols:
        symbol.open = symbol.open or not is_whole
        symbol.flags |= {"merged"}
        if symbol.kind == "variable":
            symbol.value = None


def _binder(use: Use) -> Symbol | None:
    name = use.path.steps[0]
    if isinstance(name, Import) or name.startswith("<"):
        return use.path.scope
    is_type = use.is_type or INSTANCE in use.path.steps
    other = "" if use.role == "export" else "value" if is_type else "type"
    scope: Symbol | None = use.path.scope
    while scope:
        if scope.members and name in scope.members:
            for symbol in scope.members[name]:
                if other not in symbol.flags:
                    return scope
        scope = scope.owner
    return None


def _of_store(use: Use) -> Use:
    """In Svelte, `$count` reads the store `count`."""
    name, *rest = use.path.steps
    if rest or not isinstance(name, str) or name[:1] != "$" or name[1:2] in "$" or name in _RUNES:
        return use
    if use.is_type or _binder(use):
        return use
    path = Path(use.path.scope, (name[1:],))
    return use._replace(path=path, at=use.at + 1, role="value", arguments=None)


def _note_write(walk: Walk, use: Use, binder: Symbol | None, is_strict: bool) -> None:
    name = str(use.path.steps[0])
    if binder is None:
        if any(use.at in target for target in walk.reactive):
            walk.tested.add(name)
        elif not is_strict:
            walk.globals.add(name, "variable", use.at)
    elif not walk.module.typed:
        for symbol in binder.named(name):
            if symbol.kind == "alias":
                symbol.kind, symbol.value = "variable", None


def _reference(walk: Walk, use: Use, binder: Symbol | None) -> Reference | None:
    (scope, steps), at, role, arguments, optional, _, runs = use
    optional = optional or (bool(walk.suppressed) and walk.is_suppressed(at))
    name, is_lone = steps[0], len(steps) == 1
    in_markup = walk.module.is_in_markup(at)
    if isinstance(name, Import):
        if name.style == "require":
            is_own = any(symbol.kind == "function" for symbol in walk.top.named("require"))
            optional = optional or is_own or steps[-1] in walk.tested
    elif binder is None:
        if not is_lone or role in ("literal", "implements"):
            return None
        # Svelte's runes start so, and what Vue and its plugins give to a template.
        is_supplied = name.startswith("$") and (in_markup or walk.reading.path.endswith(".svelte"))
        is_unchecked = use.is_type and not walk.module.typed and not walk.is_component
        optional = optional or name in walk.tested or is_supplied or is_unchecked
    elif symbols := binder.named(name):
        if is_lone and runs and at < symbols[0].at and not optional:
            _note_early_read(walk, use, binder, symbols)
        is_local, kind = binder.kind == "scope", symbols[0].kind
        # The markup's own names are kept, to tell one that was lost from one that is supplied.
        is_dropped = is_local and not in_markup
        if is_dropped and is_lone and arguments is None and kind != "alias":
            return None
        if (is_dropped or not is_lone) and kind == "variable" and all(map(_is_opaque, symbols)):
            return None
    path = use.path if binder is scope else Path(binder or walk.top, steps)
    return Reference(path, at, "value" if role == "export" else role, arguments, "error", optional)


def _is_opaque(symbol: Symbol) -> bool:
    return symbol.kind == "variable" and not symbol.value


def _note_early_read(walk: Walk, use: Use, binder: Symbol, symbols: list[Symbol]) -> None:
    symbol = symbols[0]
    if len(symbols) > 1 or symbol not in walk.lexical:
        return
    if walk.is_component and binder is walk.top:  # Its blocks and `$:` lines run in another order.
        return
    for scope in use.path.scope.outward():
        if scope is binder:
            break
        if "function" in scope.flags:
            return
    line = walk.reading.line_of(symbol.at)
    walk.module.diagnostics.append(
        Diagnostic(
            "undefined-name",
            use.at,
            symbol.name,
            f"`{symbol.name}` is used before its declaration on line {line}",
            "move the declaration above this line",
            cause_at=symbol.at,
        )
    )
