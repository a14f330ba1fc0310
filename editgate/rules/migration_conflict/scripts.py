"""Migrations that are written in Python, as syntax trees. The index holds no values."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from posixpath import basename, dirname, join

from editgate.errors import Unverifiable
from editgate.model.change import Change, FileEdit
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.rules.migration_conflict.conflict import Unreadable


class Scripts:
    """Parses each text once, for both sides of a change."""

    def __init__(self, change: Change, edits: Sequence[FileEdit]) -> None:
        self.before = change.before
        self._after = change.after
        self._modules: dict[str, ast.Module] = {}
        self.edits = [
            edit
            for edit in edits
            if self._is_migration(change.after, edit.path)
            or self._is_migration(change.before, edit.before.path)
        ]
        """An edit of a helper or a test beside the migrations cannot alter their history."""
        self.removed = [edit.before.path for edit in self.edits if edit.deleted or edit.renamed]

    def _is_migration(self, tree: Tree, path: str) -> bool:
        with suppress(Unreadable, Unverifiable):
            if path.endswith(".py") and tree.holds(path, ["Migration", "down_revision"]):
                module = self.parse(tree, path)
                return bool(migration_class(module) or assigned(module, "down_revision"))
        return False

    def parse(self, tree: Tree, path: str) -> ast.Module:
        entry = tree.entry(path)
        text = Source(path, entry).text if entry else ""
        if text not in self._modules:
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._modules[text] = ast.parse(text)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                raise Unreadable from None
        return self._modules[text]

    def in_folder(self, tree: Tree, folder: str, word: str) -> dict[str, ast.Module]:
        """The modules of a folder, or none unless one of them holds the word."""
        paths = [join(folder, name) for name in sorted(tree.entries(folder))]
        paths = [p for p in paths if p.endswith(".py") and tree.kind(p) == "file"]
        if not any(tree.holds(path, [word]) for path in paths):
            return {}
        return {path: self.parse(tree, path) for path in paths}

    def spelling(self, tree: Tree, words: Collection[str]) -> Iterator[tuple[str, ast.Module]]:
        """The modules anywhere that hold one of the words and parse."""
        for path in tree.search(words, (".py",)) if words else ():
            with suppress(Unreadable):
                yield path, self.parse(tree, path)

    def dependent_folders(self) -> set[str]:
        """Those of the Django apps that may name a removed migration."""
        names = {stem(path) for path in self.removed}
        folders = map(dirname, self._after.search(names, (".py",)) if names else ())
        return {folder for folder in folders if basename(folder) == "migrations"}


def stem(path: str) -> str:
    return basename(path).removesuffix(".py")


def migration_class(module: ast.Module) -> ast.ClassDef | None:
    classes = (node for node in reversed(module.body) if isinstance(node, ast.ClassDef))
    return next((node for node in classes if node.name == "Migration"), None)


def assigned(scope: ast.Module | ast.ClassDef, name: str) -> ast.expr | None:
    """The value that a module or class gives a name. Any other way to set it is `Unreadable`."""
    value = None
    for statement in scope.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=target)]) | ast.AnnAssign(ast.Name(id=target)):
                if target == name:
                    value = statement.value or value
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                if statement.name == name:
                    raise Unreadable
            case _:
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and node.id == name:
                        raise Unreadable
                    if isinstance(node, ast.alias) and (node.asname or node.name) == name:
                        raise Unreadable
    return value


def string(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    raise Unreadable


def elements(node: ast.expr | None) -> list[ast.expr]:
    """The items of a literal collection. One value stands for itself, and `None` for nothing."""
    if node is None or (isinstance(node, ast.Constant) and node.value is None):
        return []
    return node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]
