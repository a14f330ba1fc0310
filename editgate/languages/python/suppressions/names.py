"""Whether a plain name that nothing binds may be supplied all the same."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from posixpath import dirname

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import External, Found, Missing
from editgate.languages.python.indexer.scopes import (
    MAY_BE_MADE,
    ON_IMPORT,
    QUOTED,
    PythonIndex,
    indexes_of,
)
from editgate.languages.python.predefined import PYTHON_2_BUILTINS
from editgate.model.report import Severity

_OF_GETTEXT = ("_", "gettext", "ngettext", "pgettext", "npgettext")


def name_severity(
    resolver: Resolver, suspect: Suspect, module: PythonIndex, name: str
) -> Severity | None:
    was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
    if not (suspect.was or suspect.was_local):
        # A string in an annotation is never evaluated, and may be a unit or a shape.
        is_quoted = suspect.reference.role == QUOTED
        if is_quoted and not re.match(r"[A-Z]\w*[a-z]", name):
            return None
        if _is_made_built_in(resolver, name) or _is_counted_on(suspect, resolver, name):
            return None
        if is_quoted or (
            _leans_on_a_host(suspect) and not _can_be_imported(resolver, name, module)
        ):
            return "warning"
    is_made = module.makes_globals or suspect.reference.role == MAY_BE_MADE
    return "warning" if is_made and not (was and was.kind == "alias") else "error"


def _is_made_built_in(resolver: Resolver, name: str) -> bool:
    if name in _OF_GETTEXT:
        installers = resolver.mentioning(["install"], resolver.mentioning(["gettext"]))
        if any(module.calls_install for module in indexes_of(resolver, installers)):
            return True
    paths = resolver.mentioning(["builtins", "__builtin__", "__builtins__"])
    for module in indexes_of(resolver, resolver.mentioning([name], paths)):
        for owner in filter(None, module.stores.get(name, ())):
            target = resolver.follow(resolver.resolve(owner))
            spelled = target.name if isinstance(target, External) else str(owner.steps[-1])
            if spelled.rpartition(".")[2].strip("_") in ("builtins", "builtin"):
                return True
    return False


def _can_be_imported(resolver: Resolver, name: str, module: PythonIndex) -> bool:
    """A name that the tree or the standard library offers is more likely forgotten than a host's."""
    line = resolver.project.import_line(name, module.top.file, None)
    return name in sys.stdlib_module_names or bool(line)


def _leans_on_a_host(suspect: Suspect) -> bool:
    """Whether the file already read names that only a program which runs it can supply.

    A single name inside a function shows nothing, since it may be a slip that nobody has met.
    """
    old = suspect.before.index(suspect.module.top.file)
    kept = {use.path.steps for use in suspect.module.references if use.role in ("", ON_IMPORT)}
    unbound = [
        use
        for use in (old.references if old else ())
        if use.role in ("", ON_IMPORT)
        and use.path.steps in kept
        and isinstance(problem := suspect.before.resolve(use.path), Missing)
        and problem.owner is None
        and problem.name not in (*PYTHON_2_BUILTINS, *_OF_GETTEXT, *sys.stdlib_module_names)
        and not suspect.module.top.named(problem.name)
    ]
    is_needed = any(use.role == ON_IMPORT for use in unbound)
    return is_needed or len({use.path.steps for use in unbound}) > 1


def _is_counted_on(suspect: Suspect, resolver: Resolver, name: str) -> bool:
    """Code that moved here, or files beside this one, may already count on the name."""
    before = suspect.before
    old = before.index(suspect.module.top.file)
    if old and name in old.unread:
        return True
    for path in _neighbours(suspect, resolver, name):
        module = before.index(path)
        for reference in module.references if module else ():
            if reference.path.steps == (name,) and reference.role != QUOTED:
                if isinstance(before.resolve(reference.path), Missing):
                    return True
    return False


def _neighbours(suspect: Suspect, resolver: Resolver, name: str) -> Iterator[str]:
    file, before = suspect.module.top.file, suspect.before
    for path in before.mentioning([name]):
        if path != file and (dirname(path) == dirname(file) or resolver.is_edited(path)):
            yield path
