"""Whether an import may lead somewhere other than it seems to."""

from __future__ import annotations

from posixpath import dirname, join

from editgate.index.project import Resolver
from editgate.index.resolution import Found, Mismatch, Missing
from editgate.index.symbols import FileIndex, Import, Path, Reference, Symbol
from editgate.languages.python.imports import Finder
from editgate.languages.python.indexer.scopes import CUSTOM, PATCHED


def may_be_installed(
    resolver: Resolver, finder: Finder, item: Import, module: FileIndex, problem: Missing | Mismatch
) -> bool:
    """An import that never worked is doubted more: the name may mean an installed package."""
    path = module.top.file
    if item.module.startswith("."):
        return False
    top, target = item.module.partition(".")[0], finder.find(item.module, path)
    # Run as a script, a file finds the one beside it first.
    beside = join(dirname(path), f"{top}.py")
    if beside not in (path, target.path) and top == item.module and resolver.tree.kind(beside):
        return True
    if resolver.declares(top, path):
        return True
    if isinstance(problem, Missing) and problem.file and resolver.on_disk(problem.file):
        return False
    if isinstance(problem, Missing) and problem.owner and problem.owner.file != target.path:
        return not problem.owner.file.endswith(".py")
    others = (r.path for r in module.references if r.path.steps[:-1] == (item,))
    return not target.certain and not (
        target.path.endswith(".py") and any(isinstance(resolver.resolve(p), Found) for p in others)
    )


def may_be_a_namesake(resolver: Resolver, item: Import, module: FileIndex) -> bool:
    """Whether the file handles `sys.path`, and the tree has more than one module of the name."""
    top, ends = item.module.partition(".")[0], (use.path.steps[-2:] for use in module.references)
    if not top or {("sys", "path"), ("site", "addsitedir")}.isdisjoint(ends):
        return False
    names = (f"/{top}.py", f"/{top}/__init__.py")
    return sum(f"/{path}".endswith(names) for path in resolver.tree.listing((".py",))) > 1


def may_be_exported(module: Symbol, name: str) -> bool:
    """An unknown decorator or a metaclass may copy the members of a private class into the module."""
    symbols = (symbol for named in (module.members or {}).values() for symbol in named)
    return any(
        CUSTOM in cls.flags and cls.name.startswith("_") and cls.named(name) for cls in symbols
    )


def patches_a_submodule(finder: Finder, reference: Reference, problem: Missing | Mismatch) -> bool:
    """`patch` imports as far as it can, so a name that hides a submodule does not stop it."""
    first, *rest = reference.path.steps
    if not (isinstance(first, Import) and first.style == PATCHED):
        return False
    dotted = ".".join([first.module, *map(str, rest[:-1])])
    target = finder.find(dotted, reference.path.scope.file)
    owner = problem.owner if isinstance(problem, Missing) else None
    return target.state == "found" and owner is not None and owner.kind == "class"


def first_import(path: Path) -> Import | None:
    first = path.steps[0]
    values = (s.value for s in path.scope.named(first)) if isinstance(first, str) else [path]
    return next((v.steps[0] for v in values if v and isinstance(v.steps[0], Import)), None)
