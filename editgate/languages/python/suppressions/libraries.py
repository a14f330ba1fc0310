"""Ways in which a library may supply what its declarations do not show."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from posixpath import basename, dirname, join
from typing import Protocol

from editgate.index.libraries import is_outside
from editgate.index.names import words_in
from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Mismatch, Missing, Resolution
from editgate.index.symbols import CONSTRUCTOR, Import, Symbol
from editgate.languages.python.imports import Finder
from editgate.languages.python.indexer.scopes import PATCHED, PythonIndex, indexes_of
from editgate.languages.python.inheritance import Hierarchy
from editgate.languages.python.libraries import LibraryFinder, is_standard
from editgate.languages.python.suppressions.descriptors import passes_a_descriptor
from editgate.languages.python.suppressions.stores import is_set_from_outside, may_be_swapped
from editgate.languages.python.suppressions.subclasses import may_fit, may_have
from editgate.model.ignored import is_ignored
from editgate.model.report import Severity
from editgate.model.tree import Tree


class _Project(Protocol):
    """What is asked of `PythonProject`."""

    resolver: Resolver
    tree: Tree
    finder: Finder
    hierarchy: Hierarchy

    @property
    def libraries(self) -> LibraryFinder: ...


# Most are what `sys` holds in a frozen program, a debug build or another implementation.
_NOT_IN_TYPESHED = r"""(?x) sys\.(?:frozen\w*|pypy_\w+|real_prefix|gettotalrefcount|getobjects)
    | mmap\.error | logging\.logAsyncioTasks | email\.supports_strict_parsing
    | readline\.get_pre_input_hook | importlib\.NamespacePath"""
_GONE_BY_3_10 = r"""(?x) collections\.[A-Z]\w+ | base64\.(?:en|de)codestring | fractions\.gcd
    | plistlib\.(?:Data|\w+Plist\w*) | \w+\.openfp | sys\.(?:[gs]etcheckinterval|callstats) | time\.clock
    | platform\.(?:linux_distribution|dist|popen) | cgi\.(?:escape|parse_qsl?) | threading\.isAlive
    | asyncio\.(?:current_task|all_tasks) | array\.(?:to|from)string | html\.unescape
    | xml\.get(?:children|iterator) | sqlite3\.OptimizedUnicode"""
_OF_SMALL_BOARDS = {"machine", "micropython", "board", "utime", "rp2", "esp32", "pyb", "network"}
# What the metaclasses of Django and SQLAlchemy give to every model, or derive from its fields.
_OF_MODELS = r"""(?x) id | objects | DoesNotExist | MultipleObjectsReturned | query | \w+_(?:set|ptr|ptr_id)
    | get_\w+_(?:display|order) | get_(?:next|previous)_\w+ | set_\w+_order"""
_NAMING_A_MEMBER = ("related_name", "backref", "annotate", "to_attr", "add_to_class")


def library_severity(project: _Project, suspect: Suspect) -> Severity | None:
    use, problem, module = suspect.reference, suspect.problem, suspect.module
    assert isinstance(module, PythonIndex)
    if module.top.file.endswith(".pyi") or passes_a_descriptor(project.resolver, use.path):
        return None
    severity: Severity | None
    if isinstance(problem, Mismatch):
        path, severity = problem.declared.file, _of_call(project, suspect, module, problem.declared)
    elif problem.owner:
        path, severity = problem.owner.file, _of_member(project, suspect, module, problem)
    else:
        path, severity = problem.file, _of_module(project, module, problem.file)
    if severity is None or _may_be_another(project, path, module):
        return None
    is_guarded = any(use.at in branch for branch in module.for_some_setups) or any(
        other.optional and other.path.steps == use.path.steps for other in module.references
    )
    return "warning" if is_guarded or use.severity == "warning" else severity


def _may_be_another(project: _Project, path: str, module: PythonIndex) -> bool:
    """Whether a module of the project, or MicroPython's, may answer to the library's name."""
    tree, importer, top = project.tree, module.top.file, project.libraries.split(path)[1]
    if is_standard(path) and any(item.module in _OF_SMALL_BOARDS for item in module.imports):
        return True
    for own in tree.listing((f"{top}.py", f"{top}/__init__.py")):
        place = own.removesuffix(".py").removesuffix("/__init__")
        is_in_package = "__init__.py" in tree.entries(dirname(place))
        if basename(place) == top and own != importer and not is_in_package:
            return True
    roots = project.finder.search_path(importer)
    return any(is_ignored(tree, join(root, f"{top}.py")) for root, _ in roots)


def _of_module(project: _Project, module: PythonIndex, path: str) -> Severity | None:
    name = basename(path).removesuffix(".py")
    if is_standard(path):
        source = project.libraries.source_of(path)
        is_there = project.tree.kind(source) or project.tree.kind(source.removesuffix(".py"))
        return None if is_there or "/_" in f"/{project.libraries.split(path)[2]}" else "error"
    # Another distribution, which is not installed here, may put it into the package.
    top = project.libraries.split(path)[1]
    return None if project.resolver.ecosystem.may_extend(top, name, module.top.file) else "error"


def _of_call(
    project: _Project, suspect: Suspect, module: PythonIndex, declared: Symbol
) -> Severity | None:
    resolver, use = project.resolver, suspect.reference
    last = use.path.steps[-1]
    called = {last, "__init__", "__new__"} if declared.name == CONSTRUCTOR else {last}
    if (
        not called.isdisjoint({*module.probed, *module.patched, *module.stores})
        or may_be_swapped(resolver, suspect, declared)
        or may_fit(resolver, project.hierarchy, use)
    ):
        return None
    if not declared.file.endswith(".pyi"):
        is_declared_type = getattr(resolver.resolve(use.path), "through", "") == "instance"
        return "warning" if is_declared_type else "error"
    # A stub may be stricter than the code, so only a keyword that neither spells is proof.
    assert use.arguments
    assert declared.signature
    if not any(declared.signature.span):
        return None
    source = project.libraries.source_of(declared.file)
    code = _in_source(project, source, declared.qualified)
    target = code and resolver.follow(code)
    written = [s.signature for s in target.symbols] if isinstance(target, Found) else [None]
    takes_any = code and any(signature is None or signature.more_keywords for signature in written)
    is_spelled = _words_of(project, declared.file, source).issuperset(use.arguments.keywords)
    if takes_any and isinstance(target, Found):
        return None
    return "warning" if takes_any or is_spelled else "error"


def _of_member(
    project: _Project, suspect: Suspect, module: PythonIndex, problem: Missing
) -> Severity | None:
    resolver, use, name, owner = project.resolver, suspect.reference, problem.name, problem.owner
    assert owner
    first = use.path.steps[0]
    # A mock has every member, and `patch` goes for a submodule where a class hides one.
    if not module.patched.isdisjoint(use.path.steps[:-1]) or (
        isinstance(first, Import) and first.style == PATCHED and owner.kind == "class"
    ):
        return None
    if name in module.probed or (name.startswith("__") and name.endswith("__")):
        return None
    is_stub = owner.file.endswith(".pyi")
    severity = _of_stub(project, owner, name, module.top.file) if is_stub else "error"
    if severity and owner.kind != "module":
        # Frameworks hang data on each other's objects, and a declared type may have subclasses.
        is_data = problem.view != "static" and use.arguments is None
        if is_data or may_have(resolver, project.hierarchy, suspect, owner, problem.view, name):
            return None
        severity = severity if problem.view in ("static", "exact") else "warning"
    if severity is None:
        return None
    patchers = list(_may_patch(project, owner.file, name))
    is_set = is_set_from_outside(resolver, project.hierarchy, suspect, owner, name, patchers)
    return None if is_set else severity


def _of_stub(project: _Project, owner: Symbol, name: str, importer: str) -> Severity | None:
    """A stub leaves out private names, and what its module merely imports."""
    source = project.libraries.source_of(owner.file)
    at_run_time = _in_source(project, source, (*owner.qualified, name))
    if name.startswith("_") or isinstance(at_run_time, Found):
        return None
    if is_standard(owner.file):
        dotted = f"{project.libraries.split(owner.file)[1]}.{name}"
        is_package = source.endswith("/__init__.py")
        if re.fullmatch(_NOT_IN_TYPESHED, dotted) or (
            is_package and project.tree.kind(join(dirname(source), f"{name}.py"))
        ):
            return None
        oldest = project.finder.manifests.oldest_python(importer)
        if oldest and oldest < 10 and re.fullmatch(_GONE_BY_3_10, dotted):
            return "warning"
        # Another version may import that module, and another system may have that constant.
        code = project.resolver.declarations(source)
        is_compiled = code is None or bool(code.top.bases)
        may_vary = name in sys.stdlib_module_names or (name.isupper() and is_compiled)
        return "warning" if may_vary and owner.kind == "module" else "error"
    if at_run_time is None or isinstance(at_run_time, Missing):
        return "error"
    if name in _words_of(project, source):
        return None
    return "error" if owner.named("__all__") else "warning"


def _in_source(project: _Project, path: str, names: Sequence[str]) -> Resolution | None:
    """Looks a name up in the code behind a stub. None if there is no such code."""
    resolver = project.resolver
    module = resolver.declarations(path)
    found: Resolution | None = Found((module.exports,)) if module else None
    for name in names:
        owner = found and resolver.follow(found)
        found = resolver.member(owner, name) if isinstance(owner, Found) else owner
    return found


def _may_patch(project: _Project, path: str, name: str) -> Iterator[str]:
    """The files of a package, and of the plugins named after it, that seem to set an attribute."""
    tree, (root, top, _) = project.tree, project.libraries.split(path)
    sets = re.compile(rf"""\.{name}\s*(?::.*)?=(?!=)|["']{name}["']""")
    for entry, kind in tree.entries(root).items() if not is_standard(path) else ():
        if top in entry:
            for file in tree.walk(join(root, entry)) if kind == "folder" else [join(root, entry)]:
                if file.endswith(".py") and "/tests/" not in file[len(root) :]:
                    text = tree.text(file) or ""
                    if name in text and sets.search(text):
                        yield file


def may_supply(project: _Project, name: str, bases: Sequence[Symbol]) -> bool:
    resolver, finder = project.resolver, project.libraries
    own = [base for base in bases if not is_outside(base.file)]
    if name.startswith("__"):
        return True
    for base in bases:
        if base.named("__getattr__"):
            # pydantic's gives only the extra fields, where a model allows them.
            allows = "allow" in _words_of(project, *(cls.file for cls in own))
            if allows or finder.split(base.file)[1] != "pydantic":
                return True
        if base.file.endswith(".pyi") and is_outside(base.file):
            if name.startswith("_") or name in _words_of(project, finder.source_of(base.file)):
                return True
    files = sorted({base.file for base in bases if base not in own})
    is_pydantic = any(finder.split(file)[1] == "pydantic" for file in files)
    if not is_pydantic:
        if re.fullmatch(_OF_MODELS, name) or any(c.named(name.removesuffix("_id")) for c in own):
            return True
        if resolver.mentioning([f"OneToOneField {name.capitalize()}"]):
            return True
        if any(name in module.stores for module in indexes_of(resolver, files)):
            return True
    named = re.compile(rf"""["']{name}["']|\b{name}=""")
    users = resolver.mentioning(f"{word} {name}" for word in _NAMING_A_MEMBER)
    return any(named.search(project.tree.text(path) or "") for path in users)


def _words_of(project: _Project, *paths: str) -> set[str]:
    return {word for path in paths for word in words_in(project.tree.text(path) or "")}
