"""Which plain names are undefined. ruff finds them, and the tree says which of those count."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from posixpath import basename, dirname
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.symbols import Diagnostic, Import, Path, Reference
from editgate.languages.python.indexer import guards, nodes
from editgate.languages.python.indexer.functions import name_of
from editgate.languages.python.indexer.hosts import host_names
from editgate.languages.python.indexer.lifetimes import may_be_bound
from editgate.languages.python.indexer.redefinitions import duplicates, repeated_key, run_time_uses
from editgate.languages.python.indexer.scopes import (
    MAKES_GLOBALS,
    MAY_BE_MADE,
    NOT_RUN,
    ON_IMPORT,
    QUOTED,
    PythonIndex,
)
from editgate.languages.python.predefined import (
    BUILTINS,
    MODULE_ATTRIBUTES,
    NEWER_BUILTINS,
    PYTHON_2_BUILTINS,
)
from editgate.languages.python.ruff import NAME_CODES
from editgate.model.report import Severity
from editgate.model.source import Source
from editgate.syntax.nodes import ancestors, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_VERSION_WORD = r"(?i)version|^(?:is_?)?py(?:thon)?_?[23]"
_BRANCHES = ("block", "conditional_expression", "boolean_operator", "elif_clause")
_NAMESPACES = {"locals", "globals", "vars", "dir", "builtins", "__builtins__"}
_HELP = "import or define it before this line"


def judge_names(root: Node, reading: Reading, module: PythonIndex) -> None:
    """Replaces the references to names that the file does not bind with those that are in doubt."""
    top, hints = module.top, reading.hints
    free, kept = {}, []
    for reference in module.references:
        scope, (name, *rest) = reference.path
        if scope is not top or rest or not isinstance(name, str) or top.named(name):
            kept.append(reference)
        elif name not in BUILTINS and name not in MODULE_ATTRIBUTES:
            free[reference.at] = reference
    module.references, bound = kept, len(kept)
    if not reading.bodies or not (hints.diagnostics if hints else free):
        return
    source = Source.of(reading.path, reading.data.decode(errors="replace"))
    judge = _Judge(root, module, reading.data, lenient=bool(hints and hints.may_run_on_newer))
    if hints is None:
        for at, reference in free.items():
            judge.undefined(str(reference.path.steps[0]), at, reference)
        module.unbound, module.references = kept[bound:], kept[:bound]
        return
    confirmed = module.confirmed = set()
    for diagnostic in hints.diagnostics:
        at = source.byte_offset(diagnostic.line, diagnostic.column)
        quoted = re.search(r"`([^`]+)`", diagnostic.message)
        name = quoted[1] if quoted else ""
        if diagnostic.code in ("F821", "F823"):
            confirmed.add(at)
        if diagnostic.code == "F811":
            module.diagnostics += duplicates(root, at)
        elif diagnostic.code == "F601":
            module.diagnostics += repeated_key(root, at)
        elif diagnostic.code == "TC004":
            module.diagnostics += run_time_uses(root, module, at, lenient=hints.may_run_on_newer)
        elif diagnostic.code in NAME_CODES:
            judge.undefined(name, at, free.get(at), is_local=diagnostic.code == "F823")


class _Judge:
    def __init__(self, root: Node, module: PythonIndex, data: bytes, *, lenient: bool) -> None:
        self._root = root
        self._module = module
        self._data = data
        self._lenient = lenient
        self._bindings = cache(_bindings)
        self._ambient = host_names(module.top.file, root, data) | set(_own_submodules(module))

    def undefined(
        self, name: str, at: int, seen: Reference | None, *, is_local: bool = False
    ) -> None:
        """`seen` is the reference that the reader made for it, which knows the call."""
        module, node = self._module, self._root.descendant_for_byte_range(at, at + 1)
        if node is None or (name in self._ambient and not is_local):
            return
        around = list(ancestors(node))
        is_quoted = node.type.startswith("string")
        is_listed = is_quoted and _is_listing(around)
        if _is_expected(name, node, around) or _is_bound_by_loop(name, at, around, self._bindings):
            return
        if nodes.is_private(name) and self._is_mangled(name, around):
            return
        is_bound = bool(module.top.named(name)) or (seen is None and name not in BUILTINS)
        if is_bound and not is_quoted and may_be_bound(self._root, self._data, node):
            message = f"`{name}` may not be defined when this runs"
            module.diagnostics.append(
                Diagnostic("undefined-name", at, name, message, _HELP, "warning")
            )
        elif is_local:
            message = f"`{name}` is read before this function assigns it, which makes it local"
            module.diagnostics.append(Diagnostic("undefined-name", at, name, message, _HELP))
        elif module.top.named(name) or name in BUILTINS:
            if not is_quoted:
                module.diagnostics.append(self._too_early(name, at, around))
        else:
            role = NOT_RUN if is_listed else QUOTED if is_quoted else self._role(around)
            path = Path(module.exports if is_listed else module.top, (name,))
            module.references.append(Reference(path, at, role, seen.arguments if seen else None))

    def _is_mangled(self, name: str, around: list[Node]) -> bool:
        """Whether the file binds the name that the class around a private one turns it into."""
        cls = next((name_of(node) for node in around if node.type == "class_definition"), "")
        mangled = f"_{cls.lstrip('_')}{name}"
        return bool(self._module.top.named(mangled)) or mangled in self._module.locals

    def _role(self, around: list[Node]) -> str:
        kinds = {node.type for node in around}
        if "type" in kinds:
            return NOT_RUN
        owner = next((node for node in around if node.type in nodes.DEFINITIONS), None)
        at = nodes.child(owner, "name").start_byte if owner else None
        if any(cls.at == at and MAKES_GLOBALS in cls.flags for cls in self._module.classes):
            return MAY_BE_MADE
        return ON_IMPORT if kinds.isdisjoint({"function_definition", "lambda"}) else ""

    def _too_early(self, name: str, at: int, around: list[Node]) -> Diagnostic:
        problem, is_uncertain = "is not defined at this point", False
        if name in NEWER_BUILTINS:
            problem, is_uncertain = "is missing from older Pythons", self._lenient
        elif self._lenient and any(node.type == "type" for node in around):
            problem, is_uncertain = f"{problem} before Python 3.14", True
        # A notebook's cells may run in any order, a stub never runs, and a star import may bind it.
        top = self._module.top
        is_uncertain |= top.file.endswith((".ipynb", ".pyi")) or self._module.makes_globals
        is_uncertain |= bool(top.bases)
        severity: Severity = "warning" if is_uncertain else "error"
        return Diagnostic("undefined-name", at, name, f"`{name}` {problem}", _HELP, severity)


def _own_submodules(module: PythonIndex) -> Iterator[str]:
    """A package gains the name of each submodule that it imports something from."""
    if basename(module.top.file) == "__init__.py":
        package = basename(dirname(module.top.file))
        for reference in module.references:
            first = reference.path.steps[0]
            words = first.module.split(".") if isinstance(first, Import) else []
            if words[:1] == [""]:
                yield words[1]
            elif package in words[:-1]:
                yield words[words.index(package) + 1]


def _is_listing(around: list[Node]) -> bool:
    statement = next((node for node in around if node.type == "expression_statement"), None)
    while statement and statement.child_count:
        statement = statement.child(0)
    return text_of(statement) == "__all__"


def _is_expected(name: str, node: Node, around: list[Node]) -> bool:
    """Whether the code fails on purpose, or runs only where the name exists."""
    kinds = [outer.type for outer in around[:3]]
    if kinds == ["expression_statement", "block", "try_statement"]:
        return True
    for inner, outer in zip((node, *around), around, strict=False):
        if outer.type == "with_statement" and any(
            guards.NAME in guards.words_in(manager) for manager in nodes.managers(outer)
        ):
            return True
        if outer.type == "try_statement" and inner.type == "block":
            if guards.NAME in guards.caught_by(outer):
                return True
        if name in PYTHON_2_BUILTINS or name in NEWER_BUILTINS:
            if any(map(_tests_version, _conditions(inner, outer))):
                return True
        if any(_tests_for(name, condition) for condition in _conditions(inner, outer)):
            return True
    return False


def _tests_for(name: str, condition: Node) -> bool:
    """Whether it looks the name up in a namespace, as `"tmp" in locals()` does."""
    is_spelled = name in re.findall(r"""["'](\w+)["']""", text_of(condition))
    return is_spelled and not _NAMESPACES.isdisjoint(guards.words_in(condition))


def _conditions(inner: Node, outer: Node) -> Iterator[Node]:
    """What may decide whether `inner` runs. An earlier `if` may return."""
    if outer.type in ("conditional_expression", "boolean_operator"):
        yield from (part for part in outer.named_children if part != inner)
    elif outer.type in ("if_statement", "elif_clause"):
        yield nodes.child(outer, "condition")
    elif outer.type == "function_definition":
        yield nodes.child(outer, "name")
    elif outer.type == "decorated_definition":
        yield from nodes.undecorated(outer)[1]
    elif outer.type == "block" or (outer.type, inner.type) == ("module", "if_statement"):
        for part in outer.named_children:
            if part.type == "if_statement" and part.end_byte <= inner.start_byte:
                yield nodes.child(part, "condition")


def _tests_version(condition: Node) -> bool:
    words = set(guards.words_in(condition))
    return words == {"str", "bytes"} or any(re.search(_VERSION_WORD, word) for word in words)


def _is_bound_by_loop(
    name: str, at: int, around: list[Node], bindings: Callable[[Node], dict[str, list[int]]]
) -> bool:
    """An earlier round may have bound it, unless every way to the binding passes the use."""
    inner = next((outer for outer in around if outer.type in _BRANCHES), None)
    passed = range(at, inner.end_byte if inner and inner.type == "block" else at)
    return any(
        end not in passed
        for outer in takewhile(lambda node: node.type not in nodes.DEFINITIONS, around)
        if outer.type in ("for_statement", "while_statement")
        for end in bindings(outer).get(name, ())
    )


def _bindings(loop: Node) -> dict[str, list[int]]:
    """For each name, the last byte of each statement that binds it."""
    found: dict[str, list[int]] = {}
    for statement in nodes.statements(nodes.child(loop, "body")):
        for name in {*map(text_of, nodes.assigned_by(statement)), *_other_bindings(statement)}:
            found.setdefault(name, []).append(statement.end_byte - 1)
    return found


def _other_bindings(statement: Node) -> Iterator[str]:
    if statement.type in nodes.IMPORTS:
        yield from (item.binds for item in nodes.imported(statement))
    elif statement.type in nodes.DEFINITIONS:
        yield text_of(nodes.child(nodes.undecorated(statement)[0], "name"))
    else:
        waiting = [statement]
        while waiting:
            node = waiting.pop()
            if node.type == "named_expression":
                yield text_of(node.children[0])
            waiting += (part for part in node.named_children if part.type != "block")
