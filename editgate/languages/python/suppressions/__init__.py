"""Ways in which Python may supply what resolution finds missing. These may search the tree."""

from __future__ import annotations

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Mismatch
from editgate.index.symbols import CONSTRUCTOR, Import
from editgate.languages.python.imports import Finder
from editgate.languages.python.indexer.scopes import PythonIndex
from editgate.languages.python.inheritance import Lineage
from editgate.languages.python.suppressions.imports import (
    first_import,
    may_be_installed,
    patches_a_submodule,
)
from editgate.languages.python.suppressions.names import weigh_name
from editgate.languages.python.suppressions.stores import is_set_from_outside
from editgate.languages.python.suppressions.subclasses import may_fit, may_have
from editgate.model.report import Severity


def weigh(
    resolver: Resolver, finder: Finder, lineage: Lineage, suspect: Suspect
) -> Severity | None:
    reference, problem, module = suspect.reference, suspect.problem, suspect.module
    assert isinstance(module, PythonIndex)
    last = reference.path.steps[-1]
    if isinstance(last, Import):
        excused = not suspect.was and may_be_installed(resolver, finder, last, module, problem)
    elif isinstance(problem, Mismatch):
        called = {last, "__init__", "__new__"} if problem.declared.name == CONSTRUCTOR else {last}
        excused = (
            not called.isdisjoint({*module.probed, *module.patched, *module.stores})
            or _is_waived(suspect, module)
            or may_fit(resolver, lineage, reference)
        )
    elif problem.owner is None:
        return weigh_name(resolver, suspect, module, last)
    else:
        owner, first = problem.owner, first_import(reference.path)
        if owner.kind == "class":
            excused = may_have(resolver, lineage, suspect, owner, problem.view, last)
        else:
            excused = bool(
                first
                and not suspect.was
                and may_be_installed(resolver, finder, first, module, problem)
            )
        excused = (
            excused
            or (
                reference.role != "import"
                and (last in module.probed or _is_waived(suspect, module))
            )
            or patches_a_submodule(finder, reference, problem)
            or is_set_from_outside(resolver, lineage, suspect, owner, last)
        )
    return None if excused else reference.severity


def _is_waived(suspect: Suspect, module: PythonIndex) -> bool:
    return not suspect.was and any(suspect.reference.at in line for line in module.waived)
