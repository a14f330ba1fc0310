"""Where Java's names lead."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from posixpath import basename, dirname, join

from editgate.index.binder import QUALIFIER
from editgate.index.project import Project, Resolver, Suspect
from editgate.index.resolution import (
    UNKNOWN,
    External,
    Found,
    Mismatch,
    Missing,
    Resolution,
    Unknown,
    View,
)
from editgate.index.scopes import module_of
from editgate.index.symbols import (
    CONSTRUCTOR,
    Diagnostic,
    FileIndex,
    Import,
    Path,
    Reference,
    Symbol,
    word_of,
)
from editgate.languages.java import facts, jdk
from editgate.languages.java.dropped_imports import dropped_imports
from editgate.languages.java.facts import ANY, METHOD, TYPE, package_of, steps_to
from editgate.languages.java.imports import Packages, is_data
from editgate.languages.java.inheritance import abstract_methods, left_out, overrides_nothing
from editgate.languages.java.suppressions import AmbientNames, manifests
from editgate.model.report import Severity

_ON_DEMAND = External("*")
"""A wildcard import ranks below the file's own package, so `free_name` looks into it."""


class JavaProject(Project):
    suffixes = (".java",)
    has_peers = True
    overloads = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self._packages = Packages(resolver)
        self._types: dict[tuple[str, str], Resolution] = {}
        self._abstract: dict[Symbol, set[str]] = {}
        self._asked: set[Symbol] = set()

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        if item.style:
            return _ON_DEMAND
        package, _, name = item.module.rpartition(".")
        # A file of the JDK itself also sees what its peers keep within their package.
        is_peer = f"/{dirname(importer)}".endswith("/" + package.replace(".", "/"))
        if jdk.types_in(package) and not (is_peer and self._packages.has_file_for(name)):
            return External(item.module)
        if paths := self._packages.files_for(package, name, importer):
            return paths[0] if len(paths) == 1 else UNKNOWN
        if self._packages.folders(package) and not self._packages.folders(item.module):
            return Missing(item.module)
        return External(item.module)

    def open(self, path: str, item: Import) -> Resolution:
        package, _, name = item.module.rpartition(".")
        if found := self._packages.declared(path, package, name):
            return Found(found)
        module = self.resolver.declarations(path)
        return Missing(item.module) if module and package_of(module.top) == package else UNKNOWN

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        top = module_of(scope)
        if (top.file, name) not in self._types:
            self._types[top.file, name] = self._free_name(name, top)
        return self._types[top.file, name]

    def _free_name(self, name: str, top: Symbol) -> Resolution:
        word, package = word_of(name), package_of(top)
        stars = [item for base in top.bases if isinstance(item := base.steps[0], Import)]
        static = [item.module for item in stars if item.style == facts.STATIC_STAR]
        members = [self.resolver.resolve(Path(top, (*steps_to(owner), name))) for owner in static]
        members = [found for found in members if not isinstance(found, Missing)]
        imported = None if not members else members[0] if len(members) == 1 else UNKNOWN
        if name.endswith(METHOD):
            return imported or Missing(name)
        if isinstance(imported, Found) and not name.endswith(TYPE):
            return imported
        peer = self._packages.beside(package, word, top.file, any_file=False)
        if peer := peer or self._packages.in_package(package, word, top.file):
            return peer
        if word in jdk.types_in("java.lang"):
            return External(f"java.lang.{word}")
        if not word[:1].isupper() and not name.endswith(TYPE):
            return imported or Missing(name)
        if peer := self._packages.beside(package, word, top.file, any_file=True):
            return peer
        answers = [self._on_demand(s.module, word, top) for s in stars if s.style == facts.STAR]
        answers.append(imported)
        # Two wildcards that give one name do not compile, so one that is seen to give it is enough.
        known = (answer for answer in answers if isinstance(answer, Found))
        return next(known, None) or next(filter(None, answers), Missing(name))

    def _on_demand(self, dotted: str, word: str, top: Symbol) -> Resolution | None:
        if types := jdk.types_in(dotted):
            return External(f"{dotted}.{word}") if word in types else None
        if self._packages.folders(dotted):
            return self._packages.in_package(dotted, word, top.file)
        if dotted == dotted.lower():
            return UNKNOWN
        found = self.resolver.resolve(Path(top, (*steps_to(dotted), word + TYPE)))
        return None if isinstance(found, Missing) else found

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        word = word_of(name)
        suffixes = ("", METHOD, TYPE) if name.endswith(ANY) else (TYPE,) if name == word else ()
        if found := tuple(symbol for suffix in suffixes for symbol in owner.named(word + suffix)):
            return Found(found)
        if facts.LOMBOK not in owner.flags:
            return None
        inside = view == "self" and name.endswith(TYPE)
        return (
            None if inside and not word.endswith(("Builder", "BuilderImpl", "Fields")) else UNKNOWN
        )

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        own = base.named(name)
        hidden = {facts.PRIVATE}
        if own and package_of(subclass) != package_of(base):
            hidden.add(facts.IN_PACKAGE)
        if not own or not all(symbol.flags & hidden for symbol in own):
            return True
        if base in self._asked:  # The bases go round in a circle.
            return True
        self._asked.add(base)
        above = self.resolver.member(Found((base,), "super"), name)
        self._asked.remove(base)
        # A hidden field also hides those above it, but a hidden method leaves their overloads.
        return name.endswith(METHOD) and not isinstance(above, Missing)

    def lacks(self, base: External, name: str) -> bool:
        if base == _ON_DEMAND:
            return True
        members = jdk.members_of(base.name.replace(TYPE, ""))
        return members is not None and word_of(name) not in members

    def constructor(self, cls: Found) -> Resolution:
        first, *others = cls.symbols
        own = first.named(CONSTRUCTOR)
        unsure = others or not own or first.open or facts.LOMBOK in first.flags
        return UNKNOWN if unsure else Found(tuple(own))

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        assert reference.arguments is not None
        scope, steps = reference.path
        if reference.role == facts.IMPLEMENTS:
            return left_out(self.resolver, scope)
        if reference.role == facts.OVERRIDES:
            count = reference.arguments.positions
            return overrides_nothing(self.resolver, scope, str(steps[-1]), count)
        problem = super().mismatch(reference, target)
        name = str(steps[0])
        if not (problem and len(steps) == 1 and name.endswith(METHOD) and scope.owner):
            return problem
        # An import by name leaves a wildcard's overloads in sight.
        if module_of(scope).named(name):
            return problem if isinstance(self.free_name(name, scope), Missing) else None
        # A method of another package may not be inherited, and then one further out is meant.
        foreign = any(package_of(method) != package_of(scope) for method in target.symbols)
        outer = self.resolver.resolve(Path(scope.owner, steps)) if foreign else Missing(name)
        return problem if isinstance(outer, Missing) else None

    def vanished(self, item: Import, importer: str, was: str) -> bool:
        return not self.tree.kind(was)

    def severity_of(self, suspect: Suspect) -> Severity | None:
        if self._severity_of(suspect) is None:
            return None
        from editgate.languages.java.maven import is_left_out

        return "warning" if is_left_out(self.tree, suspect.module.top.file) else "error"

    def _severity_of(self, suspect: Suspect) -> Severity | None:
        reference, problem, top = suspect.reference, suspect.problem, suspect.module.top
        if is_data(top.file, package_of(top)) or self._has_extension_methods(top):
            return None
        if isinstance(problem, Mismatch):
            return "error"
        step = reference.path.steps[-1]
        word = word_of(step)
        if reference.role == facts.CONSTRUCTS:  # The `extends` clause is reported.
            return None
        if problem.owner or suspect.was_local:
            return "error"
        known = suspect.was or jdk.well_known_packages(word) or self._packages.has_file_for(word)
        if reference.role == QUALIFIER and not known:
            return None
        is_type = isinstance(step, Import) or step.endswith(TYPE)
        is_type |= reference.role != "" and word[:1].isupper()
        if is_type and AmbientNames(self.resolver, self._packages).may_supply(suspect):
            return None
        return "error"

    def _has_extension_methods(self, top: Symbol) -> bool:
        """Lombok and Manifold can give any type more methods."""
        return bool(self.resolver.mentioning(["ExtensionMethod"], [top.file])) or any(
            "systems.manifold" in build for build in manifests(self.tree, top.file)
        )

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        if was and was.value:
            static = "static " * bool(was.owner and was.owner.named(name + METHOD))
            return f"import {static}{'.'.join(map(word_of, was.value.steps))};"
        packages = jdk.well_known_packages(name)
        return f"import {packages[0]}.{name};" if len(packages) == 1 else ""

    def shapes_owner(self, member: Symbol) -> bool:
        """Subclasses may count on a method that implements an abstract one."""
        if super().shapes_owner(member):
            return True
        cls = member.owner
        if cls is None or member.kind != "function":
            return False
        if cls not in self._abstract:
            self._abstract[cls] = {method.name for method in abstract_methods(self.resolver, cls)}
        return member.name in self._abstract[cls]

    def hides(self, added: Symbol) -> bool:
        """Peers and subclasses see it before what they import, and what lies around them."""
        return added.exported

    def names_of(self, path: str) -> Sequence[str]:
        return [basename(path).removesuffix(".java")]

    def importers(self, path: str) -> Iterable[str] | None:
        """Only a peer can use a type that the file is not named for."""
        module = self.resolver.declarations(path)
        peers = self._packages.files_in(package_of(module.top)) if module else []
        folder = dirname(path)
        beside = (join(folder, name) for name in self.tree.entries(folder))
        named = self.resolver.mentioning(self.names_of(path))
        return [*named, *peers, *(file for file in beside if file.endswith(self.suffixes))]

    def new_diagnostics(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterable[Diagnostic]:
        return dropped_imports(old, new, before, self.resolver)
