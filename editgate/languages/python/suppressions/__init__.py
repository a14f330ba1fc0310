"""Ways in which Python may supply what resolution finds missing. These may search the tree."""

from __future__ import annotations

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Mismatch
from editgate.index.symbols import CONSTRUCTOR, Import
from editgate.languages.python.imports import Finder
from editgate.languages.python.indexer.scopes import PythonIndex
from editgate.languages.python.inheritance import Hierarchy
from editgate.languages.python.suppressions.imports import (
    first_import,
    may_be_installed,
    patches_a_submodule,
)
from editgate.languages.python.suppressions.names import name_severity
from editgate.languages.python.suppressions.stores import is_set_from_outside
from editgate.languages.python.suppressions.subclasses import may_fit, may_have
from editgate.model.report import Severity


def severity_of(
    resolver: Resolver, finder: Finder, hierarchy: Hierarchy, suspect: Suspect
) -> Severity | None:
    reference, problem, module = suspect.reference, suspect.problem, suspect.module
    assert isinstance(module, PythonIndex)
    last = reference.path.steps[-1]
    if isinstance(last, Import):
        suppressed = not suspect.was and may_be_installed(resolver, finder, last, module, problem)
    elif isinstance(problem, Mismatch):
        called = {last, "__init__", "__new__"} if problem.declared.name == CONSTRUCTOR else {last}
        suppressed = (
            not called.isdisjoint({*module.probed, *module.patched, *module.stores})
            or _is_waived(suspect, module)
            or may_fit(resolver, hierarchy, reference)
        )
    elif problem.owner is None:
        return name_severity(resolver, suspect, module, last)
    else:
        owner, first = problem.owner, first_import(reference.path)
        if owner.kind == "class":
            suppressed = may_have(resolver, hierarchy, suspect, owner, problem.view, last)
        else:
            suppressed = bool(
                first
                and not suspect.was
                and may_be_installed(resolver, finder, first, module, problem)
            )
        suppressed = (
            suppressed
            or (
                reference.role != "import"
                and (last in module.probed or _is_waived(suspect, module))
            )
            or patches_a_submodule(finder, reference, problem)
            or is_set_from_outside(resolver, hierarchy, suspect, owner, last)
        )
    return None if suppressed else reference.severity


def _is_waived(suspect: Suspect, module: PythonIndex) -> bool:
    return not suspect.was and any(suspect.reference.at in line for line in module.waived)
