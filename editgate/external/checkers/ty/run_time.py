"""Which of ty's errors fail when the code runs. Only those block where ty is not configured."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from posixpath import basename

from editgate.external.checkers.python import suppressions
from editgate.external.checkers.python.projects import Workspace
from editgate.external.linters.spec import Diagnostic

_CALLS = {
    "missing-argument",
    "not-callable",
    "parameter-already-assigned",
    "positional-only-parameter-as-kwarg",
    "too-many-positional-arguments",
    "unknown-argument",
}
_SCALARS = {"bool", "float", "int", "str"}
_BUILT_IN = {*_SCALARS, "bytes", "dict", "frozenset", "list", "set", "tuple"}
_FILLS_A_MODULE = {"exec", "globals", "locals", "modules", "setattr", "vars"}
_SETTERS = {"setattr", "__setattr__"}
# Bases, metaclasses and decorators that add no attribute of which ty is unaware.
_PLAIN = {
    *dir(builtins),
    *("ABC", "ABCMeta", "Generic", "NamedTuple", "Protocol", "Enum", "IntEnum", "StrEnum"),
    *("dataclass", "final", "total_ordering", "unique"),
}
# A union may hold the right type, and `None` or `object` often stands for what is set elsewhere.
_ONLY_POSSIBLE = r"`[^`]* [|&] [^`]*`|`(None|object|~[^`]*)`|\bmay not\b|\b[Uu]nion\b"


def judged(
    diagnostics: Sequence[Diagnostic], workspace: Workspace, in_full: Callable[[list[str]], str]
) -> list[Diagnostic]:
    """`in_full` gives ty's long report on some files. No other says that a callee is a union."""
    code = _Code(workspace)
    fatal = {r for r in diagnostics if code.fails(r) and not _is_expected(code.parse(r.path), r)}
    if paths := sorted({diagnostic.path for diagnostic in fatal if diagnostic.code in _CALLS}):
        unions = _calls_of_unions(in_full(paths))
        fatal -= {r for r in fatal if (basename(r.path), r.line, r.column, r.code) in unions}
    return [diagnostic._replace(fatal=diagnostic in fatal) for diagnostic in diagnostics]


def _calls_of_unions(report: str) -> set[tuple[str, int, int, str]]:
    head = r"\w+\[(?P<code>[\w-]+)\].*\s+--> (?:.*[/\\])?(?P<name>.+):(?P<line>\d+):(?P<column>\d+)"
    return {
        (found["name"], int(found["line"]), int(found["column"]), found["code"])
        for entry in re.split(r"\n(?=\w+\[)", report)
        if "\ninfo: Union variant" in entry and (found := re.match(head, entry))
    }


class _Code:
    """An annotation is only a claim, and stubs are incomplete, so few types prove a failure."""

    def __init__(self, workspace: Workspace) -> None:
        self._sources = workspace.sources
        self._text = cache(workspace.tree.text)
        self.parse = suppressions.parser(workspace.tree)

    def fails(self, diagnostic: Diagnostic) -> bool:
        if not diagnostic.path.endswith(".py") or re.search(_ONLY_POSSIBLE, diagnostic.message):
            return False
        quoted = re.findall("`([^`]*)`", diagnostic.message)
        match diagnostic.code, diagnostic.message.partition(" ")[0], quoted:
            case "unresolved-reference", _, _:
                return True
            case "missing-attribute" | "missing-module-member", "Module", [module, _]:
                stem = f"/{module.replace('.', '/')}"
                ends = (f"{stem}.py", f"{stem}/__init__.py")
                own = [path for path in self._sources if f"/{path}".endswith(ends)]
                nodes = (node for path in own for node in ast.walk(self.parse(path)))
                names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
                return bool(own) and names.isdisjoint(_FILLS_A_MODULE)
            case "missing-attribute", "Object" | "Class", [owner, name]:
                return _class(owner) in _BUILT_IN or self._surely_lacks(_class(owner), name)
            case "not-callable" | "not-iterable", _, [owner]:
                return _class(owner) in _BUILT_IN
            case "unsupported-operator", _, [_, *operands]:
                return _SCALARS.issuperset(map(_class, operands))
        # A callee that is known only as a `Callable` has no name.
        is_named = re.search(r"(function|method|class|constructor)( of)? `", diagnostic.message)
        return diagnostic.code in _CALLS and bool(is_named)

    def _surely_lacks(self, owner: str, name: str) -> bool:
        """The class is all the project's own, has no subclass, and nothing sets the attribute."""
        classes = [node for node in self._nodes_near(owner) if isinstance(node, ast.ClassDef)]
        if any(owner in _bases(node) for node in classes):
            return False
        lineage = self._lineage(owner)
        if not lineage:
            return False
        stores = (n for n in self._nodes_near(name) if isinstance(n, ast.Attribute))
        if any(isinstance(node.ctx, ast.Store) and node.attr == name for node in stores):
            return False
        inside = {node for ancestor in lineage for node in ast.walk(ancestor)}
        return not any(
            (target := _set_by_name(node, name)) and (target != "self" or node in inside)
            for word in ("setattr", "__dict__", "vars")
            for node in self._nodes_near(word)
        )

    def _lineage(self, owner: str) -> list[ast.ClassDef]:
        """The class and its ancestors. None of them, if other code may add attributes to one."""
        names, lineage = [owner], []
        for name in names:
            nodes = self._nodes_near(name)
            found = [n for n in nodes if isinstance(n, ast.ClassDef) and n.name == name]
            if not found and name not in _PLAIN:
                return []
            for node in found:
                makers = [*node.decorator_list, *(keyword.value for keyword in node.keywords)]
                if name in _bases(node) or not _PLAIN.issuperset(map(_last_name, makers)):
                    return []
                names += _bases(node).difference(names)
            lineage += found
        return lineage

    def _nodes_near(self, word: str) -> Iterator[ast.AST]:
        for path in self._sources:
            if word in (self._text(path) or ""):
                yield from ast.walk(self.parse(path))


def _bases(node: ast.ClassDef) -> set[str]:
    return set(map(_last_name, node.bases))


def _last_name(node: ast.expr) -> str:
    return _class(ast.unparse(node.func if isinstance(node, ast.Call) else node))


def _set_by_name(node: ast.AST, name: str) -> str | None:
    """The object, as written, on which a node may set an attribute that it names at run time."""
    match node:
        case ast.Call(func=func, args=[*target, key, _]) if _last_name(func) in _SETTERS:
            if not isinstance(key, ast.Constant) or key.value == name:
                return ast.unparse(target[0]) if target else "self"
        case ast.Attribute(value=target_node, attr="__dict__", ctx=ast.Store()):
            return ast.unparse(target_node)
        case (
            ast.Attribute(value=table, attr="update" | "setdefault")
            | ast.Subscript(value=table, ctx=ast.Store())
        ):
            match table:
                case ast.Attribute(value=held, attr="__dict__") | ast.Call(
                    ast.Name("vars"), [held]
                ):
                    return ast.unparse(held)
    return None


def _class(written: str) -> str:
    """The name of a type's class, from the type as ty writes it."""
    if literal := re.match(r"Literal(String|\[(b?\"|-?\d|True|False))", written):
        return "bytes" if literal[2] == 'b"' else "str" if literal[2] in (None, '"') else "int"
    return written.partition("[")[0].rpartition(".")[2]


def _is_expected(module: ast.Module, diagnostic: Diagnostic) -> bool:
    """The code is ready for the error, or never evaluates the expression."""
    for node in suppressions.around(module, diagnostic.line):
        match node:
            case ast.Try(body=body, handlers=handlers) | ast.TryStar(body=body, handlers=handlers):
                if any(suppressions.spans(s, diagnostic.line) for s in body) and any(
                    map(_catches, handlers)
                ):
                    return True
            case ast.With(items=items):
                if re.search("(?i)raises|suppress", " ".join(map(ast.unparse, items))):
                    return True
            case ast.If(test=test) if ast.unparse(test).endswith("TYPE_CHECKING"):
                return True
        for hint in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            if hint and hint.lineno == diagnostic.line and hint.col_offset < diagnostic.column:
                if hint.end_lineno > diagnostic.line or diagnostic.column <= hint.end_col_offset:
                    return True
    return False


def _catches(handler: ast.ExceptHandler) -> bool:
    names = {node.id for node in ast.walk(handler.type or handler) if isinstance(node, ast.Name)}
    return not names.isdisjoint({"AttributeError", "ImportError", "NameError", "TypeError"})
