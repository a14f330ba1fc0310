"""Errors that do not show the code to be wrong, and so only warn."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from posixpath import dirname, join

from editgate.external.checkers.python.projects import Workspace
from editgate.external.linters.spec import Diagnostic
from editgate.model.ignored import is_ignored
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple

_MODULE_ENDINGS = (".py", ".pyi", "/__init__.py")
_COMPILED = (".pyx", ".c", ".cpp", ".proto")
_STAR = r"import[\s\\]*\*"


class Codes(NamedTuple):
    """A checker's words for the errors that an absent module can cause."""

    no_module: Collection[str]
    no_member: Collection[str]
    no_name: Collection[str]
    unknown_type: Collection[str]


def suppress_absent_modules(
    diagnostics: Sequence[Diagnostic], codes: Codes, workspace: Workspace, *, has_packages: bool
) -> list[Diagnostic]:
    """A module may be built or not installed. The built-in rules block one that is really lost."""
    tree = workspace.tree
    parse = parser(tree)
    absent = [diagnostic for diagnostic in diagnostics if diagnostic.code in codes.no_module]
    may_star = {p for p in {r.path for r in absent} if re.search(_STAR, tree.text(p) or "")}
    starred = {
        r.path for r in absent if r.path in may_star and _is_star_import(parse(r.path), r.line)
    }
    open_modules = {path.removesuffix(end) for path in starred for end in _MODULE_ENDINGS}

    @cache
    def places(module: str) -> list[str]:
        tail = f"/{module.replace('.', '/')}"
        return [stem for stem in stems() if f"/{stem}".endswith(tail)]

    @cache
    def stems() -> set[str]:
        files = {path.rpartition(".")[0] for path in workspace.sources}
        return files | {folder for path in workspace.sources for folder in folders_above(path)}

    def is_built_member(diagnostic: Diagnostic) -> bool:
        if diagnostic.code not in codes.no_member:
            return False
        for module, name in _members(parse(diagnostic.path), diagnostic):
            for stem in [module[1:]] if module.startswith("/") else places(module):
                if stem in open_modules or _is_built(tree, join(stem, name)):
                    return True
        return False

    built = {diagnostic for diagnostic in diagnostics if is_built_member(diagnostic)}
    is_partial = bool(absent or built) or not has_packages

    def is_suppressed(diagnostic: Diagnostic) -> bool:
        is_about_any = diagnostic.code == "misc" and '"Any"' in diagnostic.message
        return (
            diagnostic.code in codes.no_module
            or diagnostic in built
            or (diagnostic.code in codes.no_name and diagnostic.path in starred)
            or (is_partial and (diagnostic.code in codes.unknown_type or is_about_any))
        )

    step = "install or generate the modules that it cannot find"
    return [
        r._replace(fatal=False, settled_by=step * r.fatal) if is_suppressed(r) else r
        for r in diagnostics
    ]


def parser(tree: Tree) -> Callable[[str], ast.Module]:
    @cache
    def parse(path: str) -> ast.Module:
        try:
            return ast.parse(tree.text(path) or "")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.Module([], [])

    return parse


def around(node: ast.AST, line: int) -> Iterator[ast.AST]:
    """The nodes that span a line, outermost first."""
    for child in ast.iter_child_nodes(node):
        if not hasattr(child, "lineno") or spans(child, line):
            yield child
            yield from around(child, line)


def spans(node: ast.AST, line: int) -> bool:
    first = min(getattr(n, "lineno", 0) for n in (node, *getattr(node, "decorator_list", ())))
    return first <= line <= (getattr(node, "end_lineno", None) or 0)


def _is_star_import(module: ast.Module, line: int) -> bool:
    return any(isinstance(node, ast.alias) and node.name == "*" for node in around(module, line))


def _is_built(tree: Tree, stem: str) -> bool:
    return any(tree.kind(stem + end) for end in _COMPILED) or any(
        is_ignored(tree, stem + end) for end in _MODULE_ENDINGS
    )


def _members(module: ast.Module, diagnostic: Diagnostic) -> Iterator[tuple[str, str]]:
    """The modules, and names in them, that an error may be about. `/` starts a module's path."""
    quoted = set(re.findall(r"""[`"](\w+)[`"]""", diagnostic.message))
    for node in around(module, diagnostic.line):
        if isinstance(node, ast.ImportFrom):
            source = _source(node, diagnostic.path)
            yield from ((source, alias.name) for alias in node.names if alias.name in quoted)
        elif isinstance(node, ast.Attribute) and node.attr in quoted:
            if re.search(r"\b[Mm]odule\b", diagnostic.message):
                if isinstance(node.value, ast.Attribute):
                    yield node.value.attr, node.attr
                elif isinstance(node.value, ast.Name):
                    yield _imported_as(module, node.value.id), node.attr


def _imported_as(module: ast.Module, name: str) -> str:
    aliases = (node for node in ast.walk(module) if isinstance(node, ast.alias))
    return next((alias.name for alias in aliases if alias.asname == name), name)


def _source(node: ast.ImportFrom, path: str) -> str:
    if not node.level:
        return node.module or ""
    for _ in range(node.level):
        path = dirname(path)
    return "/" + join(path, *(node.module or "").split(".")).rstrip("/")
