"""Methods that a change removed from a class that still calls them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.analysis.facts import Facts
from editgate.analysis.names import Unbound
from editgate.analysis.python.modules import Modules, modules
from editgate.analysis.python.outline import Outline, Statement, bound_by
from editgate.model.change import FileEdit

_EMPTY_BASES = ("object", "ABC", "Generic", "Protocol", "ABCMeta")
_PLAIN_DECORATOR = r"@(?:\w+\.)?(?:dataclass|final|total_ordering|deconstructible|define|frozen)\b"
_MAX_HOPS = 20


def removed_methods(facts: Facts, edit: FileEdit, names: set[str]) -> Iterator[Unbound]:
    old, new = (Outline(side, facts.masked(side).code) for side in (edit.before, edit.after))
    if re.search(r"\bsetattr\(|__dict__", edit.added_text):
        return
    for method in old.statements:
        name = method.defines[1] if method.defines else ""
        owner = method.parent.defines if method.parent else None
        if name not in names or not owner or owner[0] != "class" or name.endswith("__"):
            continue
        classes = [statement for statement in new.statements if statement.defines == owner]
        if len(classes) != 1 or _may_have(modules(facts), new, classes[0], name, _MAX_HOPS):
            continue
        uses = list(_uses(new, classes[0], name))
        if uses and not _supplied_from_outside(facts, owner[1], name):
            old_line, _ = edit.before.position(method.offset)
            problem = f"was removed from `{owner[1]}` but is still used"
            yield from (
                Unbound(name, *new.source.position(at), False, old_line, problem) for at in uses
            )


def _owner(statement: Statement) -> Statement | None:
    return next((s for s in statement.enclosing() if s.code.startswith("class")), None)


def _uses(outline: Outline, cls: Statement, name: str) -> Iterator[int]:
    for use in re.finditer(rf"(?<![\w.])(?:self|cls)\.({name})\b", outline.code):
        statement = outline.statement_at(use.start())
        if statement and _owner(statement) is cls:
            yield use.start(1)


def _may_have(known: Modules, outline: Outline, cls: Statement, name: str, hops: int) -> bool:
    """Whether a class or any of its bases has the attribute, or cannot be read."""
    if not hops or re.search(
        rf"""\.{name}\b\s*(?::[^=\n]*)?=[^=]|["']{name}["']""", outline.source.text
    ):
        return True
    previous = outline.statement_at(cls.offset - 1)
    if previous and previous.code.startswith("@") and not re.match(_PLAIN_DECORATOR, previous.code):
        return True
    wanted = {name, "__getattr__", "__getattribute__"}
    for statement in outline.statements:
        if any(word in statement.code for word in wanted):
            scope = next((outer for outer in statement.enclosing() if outer.defines), None)
            if scope is cls and any(bound in wanted for bound, _ in bound_by(statement)):
                return True
    header = re.match(r"class\s+\w+\s*(?:\[.*?\])?\s*\((.*)\)", cls.code, re.DOTALL)
    bases = re.sub(r"\[.*?\]+|\bmetaclass\s*=", "", header[1] if header else "")
    for base in re.findall(r"[\w.]+", bases):
        if base.rpartition(".")[2] not in _EMPTY_BASES:
            found = _find_class(known, outline, base, hops)
            if found is None or found[1] is cls or _may_have(known, *found, name, hops - 1):
                return True
    return False


def _find_class(
    known: Modules, outline: Outline, dotted: str, hops: int
) -> tuple[Outline, Statement] | None:
    first, _, rest = dotted.partition(".")
    local = [
        statement for statement in outline.statements if statement.defines == ("class", dotted)
    ]
    imports = [item for item in outline.top_imports if item.binds == first]
    if len(local) + len(imports) != 1 or not hops:
        return None
    if local:
        return outline, local[0]
    target = known.find(imports[0].module, outline.source.path)
    if rest and imports[0].name:
        target = known.child(target, imports[0].name)
    if target.state != "found":
        return None
    return _find_class(known, known.outline(target.path), rest or imports[0].name, hops - 1)


def _supplied_from_outside(facts: Facts, cls: str, name: str) -> bool:
    """A mixin or an abstract class may count on the classes that it is combined with."""
    if re.search(r"Mix[iI]n", cls):
        return True
    tree = facts.change.after
    for path in tree.search([name], (".py",)):
        text = tree.text(path) or ""
        derives = re.search(rf"\bclass\s+\w+\s*\([^)]*\b{cls}\b", text)
        if (derives and re.search(rf"\bdef {name}\b|\b{name}\s*=[^=]", text)) or re.search(
            rf"\b{cls}\.{name}\s*=[^=]", text
        ):
            return True
    return False
