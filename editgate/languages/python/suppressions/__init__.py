"""Ways in which Python may supply what resolution finds missing. These may search the tree."""

from __future__ import annotations

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Mismatch
from editgate.index.symbols import CONSTRUCTOR, Import
from editgate.languages.python.imports import Finder
from editgate.languages.python.indexer.scopes import PythonIndex
from editgate.languages.python.inheritance import Hierarchy
from editgate.languages.python.suppressions.descriptors import passes_a_descriptor
from editgate.languages.python.suppressions.imports import (
    first_import,
    may_be_a_namesake,
    may_be_exported,
    may_be_installed,
    patches_a_submodule,
)
from editgate.languages.python.suppressions.names import name_severity
from editgate.languages.python.suppressions.stores import (
    has_other_defaults,
    is_set_from_outside,
    may_be_swapped,
)
from editgate.languages.python.suppressions.subclasses import may_fit, may_have
from editgate.model.report import Severity


def severity_of(
    resolver: Resolver, finder: Finder, hierarchy: Hierarchy, suspect: Suspect
) -> Severity | None:
    reference, problem, module = suspect.reference, suspect.problem, suspect.module
    assert isinstance(module, PythonIndex)
    last = reference.path.steps[-1]
    first = first_import(reference.path)
    if passes_a_descriptor(resolver, reference.path) or (
        first and not suspect.was and may_be_a_namesake(resolver, first, module)
    ):
        return None
    if first and not suspect.was and module.top.file.endswith(".pyi") and last != first:
        return None  # A stub takes its names from other stubs, which are not followed.
    if isinstance(last, Import):
        suppressed = not suspect.was and may_be_installed(resolver, finder, last, module, problem)
    elif isinstance(problem, Mismatch):
        called = {last, "__init__", "__new__"} if problem.declared.name == CONSTRUCTOR else {last}
        suppressed = (
            not called.isdisjoint({*module.probed, *module.patched, *module.stores})
            or has_other_defaults(resolver, module.top.file, problem.declared)
            or may_be_swapped(resolver, suspect, problem.declared)
            or may_fit(resolver, hierarchy, reference)
        )
    elif problem.owner is None:
        return name_severity(resolver, suspect, module, last)
    else:
        owner = problem.owner
        if owner.kind == "class":
            suppressed = may_have(resolver, hierarchy, suspect, owner, problem.view, last)
        else:
            suppressed = bool(
                first
                and not suspect.was
                and (
                    may_be_installed(resolver, finder, first, module, problem)
                    or may_be_exported(owner, last)
                )
            )
        suppressed = (
            suppressed
            or (reference.role != "import" and last in module.probed)
            or patches_a_submodule(finder, reference, problem)
            or is_set_from_outside(resolver, hierarchy, suspect, owner, last)
        )
    if suppressed:
        return None
    # The branch may be for a Python that never runs this code, or that gives a class more members.
    may_not_run = any(reference.at in statement for statement in module.for_some_versions)
    is_doubtful = may_not_run and not suspect.was and reference.role != "import"
    return "warning" if is_doubtful else reference.severity
