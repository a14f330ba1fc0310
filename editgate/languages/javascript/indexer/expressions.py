"""Names, members, calls and JSX, with the tests that guard or narrow them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, INSTANCE, SELF, SUPER, Path, Step, Symbol
from editgate.languages.javascript.facts import (
    ANY_COMPONENT,
    GLOBAL_OBJECTS,
    MIXIN,
    PLUGIN,
    PROPS,
    hashed,
)
from editgate.languages.javascript.indexer import commonjs, literals, misread, shapes
from editgate.languages.javascript.indexer.patterns import member_role
from editgate.languages.javascript.indexer.walk import Handler, Walk, first, has

if TYPE_CHECKING:
    from tree_sitter import Node

_NOT_A_TEST = (
    "await_expression",
    "return_statement",
    "member_expression",
    "pair",
    "jsx_expression",
)
"""Where the result of a call cannot narrow the type of its arguments."""
_SAME_SUBJECT = (
    "parenthesized_expression",
    "non_null_expression",
    "satisfies_expression",
    "assignment_expression",
    "augmented_assignment_expression",
    "sequence_expression",
)
_PLAIN_PLUGINS = ("router", "pinia", "createPinia", "store")
"""Vue plugins that give templates only `$` names and the router's two components."""
_OF_ANY_ELEMENT = ("key", "ref", "children", "class", "css", "sx", "tw", "slot")
"""Attributes that a JSX runtime or a styling library may allow on every component."""
_LOADERS = ("require", "requirejs", "System", "Module")
_EXPECTS_FAILURE = ("throws", "rejects", "toThrow", "toThrowError", "throw", "throwsAsync")


def operand(
    walk: Walk,
    node: Node | None,
    scope: Symbol,
    arguments: Arguments | None = None,
    *,
    throws: bool = False,
) -> Path | None:
    """An expression that may be called. `throws` says that `undefined` would fail here."""
    if node and node.type == "identifier":
        return _name(walk, node, scope, arguments)
    if node and node.type == "member_expression":
        return member(walk, node, scope, arguments, throws=throws)
    return walk.visit(node, scope)


def _name(walk: Walk, node: Node, scope: Symbol, arguments: Arguments | None = None) -> Path | None:
    name = walk.text(node)
    if name == "arguments" and walk.depth:
        return None
    if name == "this":  # At the start of a JSX tag, the grammar takes it for a name.
        return walk.this
    if name in misread.KEYWORDS:
        misread.read_keyword(walk, node, scope)
        return None
    if name in commonjs.NAMES:
        commonjs.note_name(walk, node, scope)
    if name in ("exports", "module"):
        commonjs.note_use(walk, node, scope)
    path = Path(scope, (name,))
    is_type = node.start_byte in walk.misread_types
    walk.use(path, node, "type" if is_type else "value", arguments, is_type=is_type)
    return path


def member(
    walk: Walk,
    node: Node,
    scope: Symbol,
    arguments: Arguments | None = None,
    *,
    throws: bool = False,
) -> Path | None:
    # In the type `typeof a.b.c`, the grammar gives `b` as the `property` of the whole.
    owner, name = node.child_by_field_name("object"), node.child(node.child_count - 1)
    if owner is None or name is None:
        return None
    word = walk.text(name)
    if owner.type == "identifier" and walk.text(owner) in GLOBAL_OBJECTS and not throws:
        walk.tested.add(word)
    if word in ("config", "_load") and walk.text(owner) in _LOADERS:
        walk.module.configures_loader = True
    path = then(operand(walk, owner, scope, throws=not _is_optional(node)), word)
    if not throws:
        walk.probed.add(word)
    if word == "constructor" and path:  # As in `a.constructor === B`.
        walk.narrowed.add(path.steps[:-1])
    if path and (walk.module.typed or (throws and word not in walk.probed)):
        walk.use(path, name, member_role(walk, path, "member" if throws else "read"), arguments)
    return path


def _call(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
    listed = node.child_by_field_name("arguments")
    if callee is None:
        return None
    if callee.type == "import" or (callee.type == "identifier" and walk.text(callee) == "require"):
        return commonjs.read_import_call(walk, node, callee, scope)
    is_template = listed is not None and listed.type != "arguments"
    given = [] if is_template else parts(listed)
    arguments = None
    # The compiler objects at the first extra argument, so that is where a comment suppresses it.
    is_excused = bool(walk.suppressed) and any(walk.is_suppressed(a.start_byte) for a in given)
    if walk.counts_arguments and not (is_template or is_excused or (listed and listed.has_error)):
        spreads = [argument.type for argument in given].count("spread_element")
        arguments = Arguments(len(given) - spreads, (), bool(spreads))
    if callee.type == "super" and walk.this_class and walk.this_class.bases:
        walk.use(walk.this_class.bases[0], callee, "value", arguments)
    method = callee.child_by_field_name("property")
    if method and given:
        _note_registration(walk, walk.text(method), given)
    # Both `assert.throws(f)` and `expect(f).toThrow()`.
    outer = walk.may_fail
    walk.may_fail = outer or (method is not None and walk.text(method) in _EXPECTS_FAILURE)
    path = operand(walk, callee, scope, arguments, throws=not _is_optional(node))
    walk.visit(node.child_by_field_name("type_arguments"), scope)
    if is_template:
        walk.visit(listed, scope)
    handed = [walk.visit(argument, scope) for argument in given]
    walk.may_fail = outer
    for argument in given:
        escape(walk, argument)
    is_new = node.type == "new_expression"
    if walk.module.typed and not is_new and given:
        if node.parent and node.parent.type not in _NOT_A_TEST:
            for argument, value in zip(given, handed, strict=True):
                _narrow(walk, argument, value)
    return then(path, CALL) if is_new or walk.module.typed else None


def _note_registration(walk: Walk, method: str, given: list[Node]) -> None:
    """Notes what a call such as `app.use(plugin)` may give to every Vue template."""
    subject, registered = given[0], walk.module.registered
    if method == "component" and given[1:]:
        name = walk.key(subject).replace("-", "").lower()
        registered.add(hashed(name) if subject.type == "string" else ANY_COMPONENT)
    elif method == "mixin":
        registered.add(MIXIN)
    elif method == "use" and walk.text(subject).partition("(")[0] not in _PLAIN_PLUGINS:
        registered.add(PLUGIN)


def _narrow(walk: Walk, tested: Node | None, path: Path | None) -> None:
    """Notes that a test may have given an expression a narrower type."""
    if steps := path.steps if path else _subject(walk, tested):
        walk.narrowed.add(steps)


def _subject(walk: Walk, node: Node | None) -> tuple[Step, ...]:
    """What a test of the likes of `(a = b)`, `(b, a)` or `a["b"]` is about."""
    sort = node.type if node else ""
    if sort in _SAME_SUBJECT:
        return _subject(walk, parts(node)[-1] if sort == "sequence_expression" else first(node))
    if sort in ("member_expression", "subscript_expression"):
        owner = _subject(walk, first(node))
        return owner and (*owner, walk.key(parts(node)[-1]))
    if sort == "this" and walk.this:
        return walk.this.steps
    return (walk.text(node),) if node and sort == "identifier" else ()


def _is_optional(node: Node) -> bool:
    """Whether a member or a call is reached by `?.`."""
    second = node.child(1)
    is_plain = second is None or second.type in (".", "arguments")
    return not is_plain and has(node, "optional_chain", "?.")


def escape(walk: Walk, node: Node) -> None:
    """Notes that code which cannot be followed may add members to an object."""
    if node.type == "member_expression":
        owner, name = parts(node)[0], parts(node)[-1]
        node = owner if walk.text(name) == "prototype" else name
    if node.type == "this" and walk.this_class:
        walk.module.escaped.add(walk.this_class.name)
    elif node.type in ("identifier", "property_identifier"):
        walk.module.escaped.add(walk.text(node))


def _this(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    if not walk.depth and not walk.this_class and not walk.is_module:
        walk.exports.open = True  # In CommonJS it is `exports`.
    return walk.this


def _super(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    this = walk.this
    return Path(this.scope, (SUPER,)) if this and this.steps == (SELF,) else None


def _same(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    paths = [walk.visit(part, scope) for part in parts(node)]
    return paths[0] if len(paths) == 1 else None


def _cast(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    walk.children(node, scope)
    kind = parts(node)[1:]
    return then(shapes.named(walk, kind[0], scope), INSTANCE) if kind else None


def _await(walk: Walk, node: Node, scope: Symbol) -> Path | None:
    awaited = first(node)
    callee = awaited.child_by_field_name("function") if awaited else None
    if awaited and callee and callee.type == "import":
        return commonjs.read_import_call(walk, awaited, callee, scope, awaited=True)
    walk.visit(awaited, scope)
    return None


def _unary(walk: Walk, node: Node, scope: Symbol) -> None:
    argument = node.child_by_field_name("argument")
    while argument and argument.type == "parenthesized_expression":
        argument = first(argument)
    if argument and argument.type == "identifier" and has(node, "typeof"):
        # TypeScript refuses an undeclared name even here, so only the usual idiom is a guard.
        others = {walk.key(other) for other in parts(node.parent) if other.type == "string"}
        if not walk.module.typed or others & {"undefined", "function"}:
            walk.tested.add(walk.text(argument))
    walk.children(node, scope)


def _binary(walk: Walk, node: Node, scope: Symbol) -> None:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    operator = node.child_by_field_name("operator")
    sort = operator.type if operator else ""
    if sort == "&&" and left and left.type in ("number", "false"):
        # Bundlers list a module's exports for Node in `0 && (...)`, which never runs.
        with walk.failing(walk.text(left) in ("0", "false") and not walk.module.typed):
            walk.visit(right, scope)
        return
    paths = walk.visit(left, scope), walk.visit(right, scope)
    if sort in ("instanceof", "in"):
        _narrow(walk, right if sort == "in" else left, paths[sort == "in"])
    if sort == "in" and left and right and left.type == "string":
        walk.probed.add(walk.key(left))
        if walk.text(right) in GLOBAL_OBJECTS:
            walk.tested.add(walk.key(left))


def _string(walk: Walk, node: Node, scope: Symbol) -> None:
    if (text := walk.key(node)).replace("$", "_").isidentifier():
        walk.module.keys.add(hashed(text))
    walk.module.note_quoted(text)


def _pattern(walk: Walk, node: Node, scope: Symbol) -> None:
    walk.module.note_quoted(walk.text(node))


def _element(walk: Walk, node: Node, scope: Symbol) -> None:
    name = node.child_by_field_name("name")
    for part in parts(node):
        if part != name:
            walk.visit(part, scope)
        elif part.type != "identifier":
            operand(walk, part, scope, throws=True)
        elif not (word := walk.text(part))[:1].islower() and "-" not in word:
            given = literals.attributes(walk, node)
            walk.use(Path(scope, (word,)), part, "component", given)
            for attribute in node.children_by_field_name("attribute") if given else ():
                key = attribute.children[0]
                if (prop := walk.text(key)).isidentifier() and prop not in _OF_ANY_ELEMENT:
                    is_excused = walk.is_suppressed(node.start_byte)
                    walk.use(Path(scope, (word, PROPS, prop)), key, "prop", optional=is_excused)


HANDLERS: dict[str, Handler] = {
    "identifier": _name,
    "shorthand_property_identifier": _name,
    "member_expression": member,
    "call_expression": _call,
    "new_expression": _call,
    "this": _this,
    "super": _super,
    "parenthesized_expression": _same,
    "non_null_expression": _same,
    "as_expression": _cast,
    "await_expression": _await,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "string": _string,
    **dict.fromkeys(("regex", "string_fragment"), _pattern),
    "jsx_opening_element": _element,
    "jsx_self_closing_element": _element,
}
