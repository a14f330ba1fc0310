"""The names that a destructuring pattern binds, and the members that it reads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.scopes import parts, then
from editgate.index.symbols import Import, Path, Symbol
from editgate.languages.javascript.indexer.walk import Walk

if TYPE_CHECKING:
    from tree_sitter import Node

NAMES = ("identifier", "shorthand_property_identifier_pattern", "undefined")
_DEFAULTED = ("assignment_pattern", "object_assignment_pattern")


def targets(
    walk: Walk, pattern: Node | None, scope: Symbol, source: Path | None = None
) -> Iterator[tuple[Node, Path | None]]:
    """Each thing that is assigned to, with the path of what it is given."""
    if pattern is None:
        return
    if pattern.type in _DEFAULTED:
        yield from targets(walk, pattern.child_by_field_name("left"), scope)
        walk.fields(pattern, scope, "right")
    elif pattern.type == "object_pattern":
        for part in parts(pattern):
            target = part.child_by_field_name("value") or part
            member = _read(walk, part, target, scope, source)
            yield from targets(walk, target, scope, member)
    elif pattern.type in ("array_pattern", "rest_pattern"):
        for part in parts(pattern):
            yield from targets(walk, part, scope)
    else:
        yield pattern, source


def _read(walk: Walk, part: Node, target: Node, scope: Symbol, source: Path | None) -> Path | None:
    key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
    if key.type == "computed_property_name":
        walk.visit(key, scope)
        return None
    path = then(source, walk.key(key))
    if path is None or key.type not in (*NAMES, "property_identifier", "string"):
        return None
    typed = walk.module.typed
    if len(path.steps) == 2 and isinstance(path.steps[0], Import):
        # It is merely `undefined` until it is used.
        is_used = walk.reading.data.count(walk.text(target).encode()) > 1
        harmless = target.type in _DEFAULTED or (target.type in NAMES and not is_used)
        walk.use(path, key, "import", optional=harmless and not typed)
    elif typed:
        walk.use(path, key, member_role(walk, path, "read"))
    return path


def member_role(walk: Walk, path: Path, role: str) -> str:
    return "narrowed" if is_narrowed(walk, path.steps[:-1]) else role


def is_narrowed(walk: Walk, steps: tuple[str | Import, ...]) -> bool:
    while steps and walk.narrowed:
        if steps in walk.narrowed:
            return True
        steps = steps[:-1]
    return False
