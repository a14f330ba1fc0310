"""Two definitions of one name in one block."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.index.scopes import (
    redefinition,
)
from editgate.index.symbols import Diagnostic
from editgate.languages.javascript.indexer.walk import Definition, Walk
from editgate.model.report import Severity

_VALUES = {"lexical", "class", "function", "var", "enum", "parameter"}
_TYPES = {"type", "interface", "class", "enum"}


def duplicates(walk: Walk) -> Iterator[Diagnostic]:
    seen: dict[tuple[int, str], dict[str, Definition]] = {}
    for later in walk.definitions:
        sorts = seen.setdefault((later.block, later.name), {})
        for earlier in sorts.values():
            if (severity := _clash(walk, earlier, later)) and not walk.is_suppressed(later.at):
                where = f"on line {walk.reading.line_of(earlier.at)}"
                found = redefinition(later.name, later.at, where, first_at=earlier.at)
                # A component's two script blocks may each declare the same name.
                yield found._replace(severity="warning" if walk.is_component else severity)
                break
        sorts.setdefault(later.sort, later)


def _clash(walk: Walk, earlier: Definition, later: Definition) -> Severity | None:
    sorts, typed = {earlier.sort, later.sort}, walk.module.typed
    if later.sort.startswith(("member", "field")):
        return None if len(sorts) > 1 else "error" if typed else "warning"
    if sorts == {"function"}:
        return "error" if typed or (walk.is_module and later.scope is walk.top) else "warning"
    if "import" in sorts:
        # What TypeScript imports may be only a type, or only a value.
        may_differ = (typed or walk.is_component) and not sorts <= {"import", "class"}
        return None if may_differ or not sorts <= _VALUES | {"import"} else "error"
    if sorts & {"lexical", "class"} and sorts <= _VALUES:
        return "error"
    return "error" if "type" in sorts and sorts <= _TYPES else None
