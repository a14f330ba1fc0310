"""`require`, `import()` and `module.exports`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.symbols import Import, Path, Symbol
from editgate.languages.javascript.indexer.walk import Walk, first
from editgate.syntax.nodes import ancestors

if TYPE_CHECKING:
    from tree_sitter import Node

_CONDITIONS = ("if_statement", "try_statement", "ternary_expression", "switch_statement")
NAMES = frozenset({"require", "module", "exports", "__dirname", "__filename"})
"""What Node gives to a CommonJS module, and not to an ES module."""
_RUNS_ELSEWHERE = ("evaluate", "execute", "addInitScript")
"""How the methods start by which a test driver sends a function to another process."""


def is_required(path: Path) -> bool:
    return isinstance(path.steps[0], Import) and len(path.steps) <= 2


def read_import_call(
    walk: Walk, call: Node, callee: Node, scope: Symbol, *, awaited: bool = False
) -> Path | None:
    """The module, if that is what the expression gives."""
    listed = call.child_by_field_name("arguments")
    # To import a package is not to quote its name.
    quoted, walk.module.quoted = walk.module.quoted, set()
    walk.visit(listed, scope)
    walk.module.quoted = quoted
    is_require = callee.type != "import"
    # A bundle hands each of its modules a `require` of its own.
    if is_require and any(s.named("require") for s in scope.outward() if s.kind == "scope"):
        return None
    if is_require:
        walk.note_commonjs(scope)
        note_name(walk, callee, scope)
    name = first(listed)
    if name is None or name.type not in ("string", "template_string") or len(parts(name)) != 1:
        return None
    if parts(name)[0].type != "string_fragment":
        return None
    path = Path(walk.top, (Import(walk.key(name), "require" if is_require else "dynamic"),))
    is_guarded = _is_guarded(walk, call)
    walk.use(path, name, "import", optional=is_guarded)
    has_options = len(parts(listed)) > 1  # They may ask for the file's text.
    return path if (is_require or awaited) and not (is_guarded or has_options) else None


def note_name(walk: Walk, node: Node, scope: Symbol) -> None:
    if walk.reading.bodies and not (walk.module.typed or walk.may_fail or _is_guarded(walk, node)):
        walk.commonjs_names.append((node, scope))


def needed_names(walk: Walk) -> dict[str, tuple[int, bool]]:
    """What `ScriptIndex.commonjs_names` holds. A file that tests for one is written for both."""
    found: dict[str, tuple[int, bool]] = {}
    for node, scope in walk.commonjs_names if NAMES.isdisjoint(walk.tested) else ():
        name = walk.text(node)
        if name in walk.module.unread or any(outer.named(name) for outer in scope.outward()):
            continue
        calls = (outer for outer in ancestors(node) if outer.type == "call_expression")
        methods = (part for call in calls for part in parts(first(call))[-1:])
        if not any(walk.text(method).startswith(_RUNS_ELSEWHERE) for method in methods):
            at_load = not any("function" in outer.flags for outer in scope.outward())
            if name not in found or at_load > found[name][1]:
                found[name] = node.start_byte, at_load
    return found


def _is_guarded(walk: Walk, call: Node) -> bool:
    """Whether the import may never be reached, or its failure is handled."""
    inner = call
    for outer in ancestors(call):
        is_branch = outer.type in _CONDITIONS and inner != outer.child_by_field_name("condition")
        if is_branch or (outer.type == "binary_expression" and first(outer) != inner):
            return True
        if outer.type == "member_expression" and walk.text(parts(outer)[-1]) == "catch":
            return True
        inner = outer
    return False


def is_exports(walk: Walk, node: Node | None) -> bool:
    if node is None or node.type not in ("identifier", "member_expression"):
        return False
    return [walk.text(part) for part in parts(node) or [node]] in (
        ["exports"],
        ["module", "exports"],
    )


def note_use(walk: Walk, node: Node, scope: Symbol) -> None:
    """Any use of `module` or `exports` but to name one member may export anything."""
    name, parent = walk.text(node), node.parent
    is_own = walk.is_module and walk.top.named(name)
    if parent is None or is_own or any(s.named(name) for s in scope.outward() if s.owner):
        return
    if name == "module" and parent.type == "member_expression":
        if not is_exports(walk, parent):
            return
        parent = parent.parent or parent
    elif name == "module" and parent.type in ("binary_expression", "unary_expression"):
        return
    walk.note_commonjs(scope)
    if parent.type != "member_expression":
        walk.exports.open = True


def read_assignment(walk: Walk, node: Node, scope: Symbol) -> bool:
    """Reads an assignment if it is a statement of the file that says what the file exports."""
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if scope is not walk.top or left is None or right is None or walk.is_module:
        return False
    for target in (left, first(left)):
        if target and is_exports(walk, target) and left.type == "member_expression":
            note_name(walk, first(target) or target, scope)
    if is_exports(walk, left.child_by_field_name("object")) and left.type == "member_expression":
        walk.note_commonjs(scope)
        _export(walk, parts(left)[-1], right, scope)
        return True
    if not is_exports(walk, left):
        return False
    walk.note_commonjs(scope)
    if node.parent is None or node.parent.type != "expression_statement":
        walk.exports.open = True
    while right and right.type == "assignment_expression" and is_exports(walk, first(right)):
        right = right.child_by_field_name("right")
    if right and right.type == "object":
        _export_object(walk, right, scope)
    else:
        _export_all(walk, right, scope)
    return True


def _export_object(walk: Walk, node: Node, scope: Symbol) -> None:
    for member in parts(node, errors=True):
        name = member.child_by_field_name("key") or member.child_by_field_name("name") or member
        if member.type == "spread_element":
            _export_all(walk, first(member), scope)
        elif name.type in ("computed_property_name", "ERROR") or walk.key(name) == "__proto__":
            walk.exports.open = True
            walk.visit(member, scope)
        else:
            _export(walk, name, member.child_by_field_name("value") or member, scope)


def _export(walk: Walk, name: Node, value: Node, scope: Symbol) -> None:
    path = walk.visit(value, scope)
    walk.declare(walk.exports, name, "alias" if path else "variable").value = path


def _export_all(walk: Walk, value: Node | None, scope: Symbol) -> None:
    path = walk.visit(value, scope)
    if path and len(path.steps) == 1 and is_required(path):
        walk.exports.bases += (path,)
    else:
        walk.exports.open = True
