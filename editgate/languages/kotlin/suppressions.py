"""What cannot be seen, and may make a failing use sound: receivers, libraries and generators."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Protocol

from editgate.index.binder import QUALIFIER
from editgate.index.namespaces import namespace_of
from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Mismatch
from editgate.index.symbols import Path, Reference, Symbol, word_of
from editgate.languages.java.imports import is_data
from editgate.languages.java.suppressions import generates, has_input, manifests
from editgate.languages.kotlin import facts, standard
from editgate.languages.kotlin.imports import Packages
from editgate.model.report import Severity
from editgate.model.tree import Tree

_IN_NAMESPACE = ("R", "BuildConfig", "BR", "Manifest")
"""What Android's build writes into the namespace of a module."""
_NAMESPACE = re.compile(r"""^\s*namespace\s*=?\s*["']([\w.]+)["']\s*$""", re.MULTILINE)
# An `alias` or a convention plugin hides which plugins are applied.
_PLUGINS = ("ksp", "kapt", "alias(", "id(", "id '", "multiplatform", "kotlin-dsl", "srcDir")


class _Project(Protocol):
    """What is asked of `KotlinProject`."""

    resolver: Resolver
    tree: Tree
    packages: Packages

    def homes_of(self, name: str) -> set[str]: ...

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None: ...


class Unseen:
    def __init__(self, project: _Project, suspect: Suspect) -> None:
        self._project, self._resolver, self._tree = project, project.resolver, project.tree
        self._suspect = suspect
        self._scope, self._steps = suspect.reference.path
        self._word = word_of(self._steps[-1])
        self._top = suspect.module.top
        self._was = suspect.was.symbols if isinstance(suspect.was, Found) else ()
        self._in_lambda = any(facts.ANY_RECEIVER in s.flags for s in self._scope.outward())
        self._has_base = self._is_open(s for s in self._scope.outward() if s.owner)

    def severity(self) -> Severity | None:
        problem = self._suspect.problem
        if is_data(self._top.file, self._top.package):
            return None
        if isinstance(problem, Mismatch):
            return None if self._has_overload() else "error"
        if self._is_only_out_of_sight(problem.owner):
            return None
        if problem.owner is None:
            return self._of_lost_name() if self._was_used_here() else self._of_new_name()
        if problem.owner.kind == "module":
            return None if self._supplies_import(problem.owner.package) else "error"
        return None if self._supplies_member(problem.owner) else "error"

    def _is_only_out_of_sight(self, owner: Symbol | None) -> bool:
        """Whether what declared it no longer parses, or lies beyond a base that cannot be read."""
        for was in self._was:
            module = self._resolver.declarations(was.file)
            if module is None and self._tree.kind(was.file):
                return True
            is_kept = module and any(s.qualified == was.qualified for s in module.top.descendants())
            if (
                is_kept
                and was.qualified[1:]
                and (self._is_open([owner]) if owner else self._has_base)
            ):
                return True
        return False

    # Plain names.

    def _was_used_here(self) -> bool:
        """A local of another function says nothing about this use."""
        if not (self._was and self._was[0].is_local):
            return bool(self._was)
        return _function_around(self._was[0]) == _function_around(self._scope)

    def _of_lost_name(self) -> Severity | None:
        was, is_open = self._was[0], self._in_lambda or self._has_base
        if was.kind == "alias" and was.value:
            package, *names = map(word_of, was.value.steps)
            if package in self._packages_in_sight() or self._has_wildcard():
                return None
            if is_open and (names[1:] or not self._word[:1].isupper()):
                return "warning"
        elif was.owner and was.owner.kind == "module":
            if self._has_wildcard() or self._was_replaced():
                return None
        elif self._has_base and (was.is_local or facts.INHERITED in was.flags):
            return "warning" if was.is_local else None
        if self._is_declared_in(self._packages_in_sight()):
            return None
        is_doubtful = (self._in_lambda and self._is_a_member()) or self._has_wildcard()
        return "warning" if is_doubtful else "error"

    def _of_new_name(self) -> Severity | None:
        word, packages = self._word, self._packages_in_sight()
        is_open = self._in_lambda or self._has_base
        if self._has_wildcard():
            return None
        if word in _IN_NAMESPACE:
            is_missed = self._lies_elsewhere(packages) and not self._is_declared_in(packages)
            return "error" if is_missed else None
        is_type = word[:1].isupper() and not word.isupper()
        if not is_type and (is_open or self._may_be_package()):
            return None
        if self._is_declared_in(packages) or (is_open and self._is_a_member()):
            return None
        homes = self._project.homes_of(word)
        if not homes.isdisjoint(packages) or has_input(self._tree, word):
            return None
        if homes:  # A library's base class may have a nested class of that name.
            return "warning" if self._has_base else "error"
        return None if is_open or (word[:1].isupper() and self._may_be_generated()) else "error"

    def _may_be_package(self) -> bool:
        role = self._suspect.reference.role
        is_known = self._word == "kotlin" or self._word in self._project.packages.folder_names
        return role == QUALIFIER or (bool(role) and is_known)

    def _lies_elsewhere(self, packages: list[str]) -> bool:
        """Whether the module's build file names a namespace that the file does not see."""
        builds = manifests(self._tree, self._top.file)
        named = [name for build in builds for name in _NAMESPACE.findall(build)]
        if len(named) != 1 or any("packageName" in build for build in builds):
            return False
        return {named[0], f"{named[0]}.test"}.isdisjoint(packages)

    # Imports, members and calls.

    def _supplies_import(self, package: str) -> bool:
        if self._word in _IN_NAMESPACE or self._was_replaced():
            return True
        if not self._was and (
            self._may_be_generated() or not self._project.packages.folders(package)
        ):
            return True
        return self._is_declared_in([package])

    def _supplies_member(self, owner: Symbol) -> bool:
        is_own = bool(self._was) and not any(facts.INHERITED in s.flags for s in self._was)
        if not is_own and (self._is_open([owner]) or self._may_be_another_value()):
            return True
        if self._may_be_extension([owner]) or (not is_own and self._has_wildcard()):
            return True
        namesakes = self._project.packages.namesakes(self._word)
        return namesakes is None or any(facts.EXTENSION in s.flags for s in namesakes)

    def _may_be_another_value(self) -> bool:
        """A lambda's receiver may have a property that hides the one which was found."""
        return self._in_lambda and word_of(self._steps[0])[:1].islower()

    def _may_be_extension(self, owners: Iterable[Symbol]) -> bool:
        word, owners = self._word, list(owners)
        is_extended = self._is_open(owners) or any(facts.ENUM in s.flags for s in owners)
        return (
            standard.extends_anything(word)
            or (is_extended and standard.is_built_in(word))
            or word in self._suspect.module.locals
            or bool(self._top.named(word))
        )

    def _has_overload(self) -> bool:
        """Where one function does not fit, Kotlin goes on to every other of that name in sight."""
        resolver, reference, word = self._resolver, self._suspect.reference, self._word
        if self._steps[1:]:
            found = resolver.follow(resolver.resolve(Path(self._scope, self._steps[:-1])))
            owners = found.symbols if isinstance(found, Found) else ()
            if self._may_be_extension(owners):
                return True
            is_open = self._is_open(owners) or self._may_be_another_value()
        elif standard.is_built_in(word):
            return True
        else:
            is_open = (self._in_lambda or self._has_base) and not word[:1].isupper()
        if not self._was and (is_open or self._has_wildcard()):
            return True
        namesakes = self._project.packages.namesakes(word)
        for symbol in namesakes or ():
            if symbol.kind == "alias" and symbol.file != self._top.file:
                continue
            target = resolver.follow(Found((symbol,)))
            if not (isinstance(target, Found) and self._project.mismatch(reference, target)):
                return True
        is_invoked = word[:1].isupper() and resolver.mentioning([f"operator invoke {word}"])
        return namesakes is None or bool(is_invoked)

    # What may supply any of them.

    def _is_open(self, symbols: Iterable[Symbol]) -> bool:
        """Whether one of them has a base or a receiver that cannot be read, however far up."""
        found = list(symbols)
        for symbol in found:
            for base in symbol.bases:
                above = self._resolver.follow(self._resolver.resolve(base))
                if not isinstance(above, Found):
                    return True
                found += [s for s in above.symbols if s not in found]
        return False

    def _packages_in_sight(self) -> list[str]:
        return [self._top.package, *(".".join(map(word_of, b.steps)) for b in self._top.bases)]

    def _has_wildcard(self) -> bool:
        """Whether the file imports all of something whose names are not known."""
        return not all(
            isinstance(self._resolver.resolve(base), Found)
            if base.steps[1:]
            else standard.names_in(package) or self._project.packages.folders(package)
            for base in self._top.bases
            for package in [word_of(base.steps[0])]
        )

    def _is_a_member(self) -> bool:
        owners = (symbol.owner for symbol in self._project.packages.namesakes(self._word) or ())
        return any(owner and owner.kind == "class" for owner in owners)

    def _is_declared_in(self, packages: list[str]) -> bool:
        """Whether a misplaced file, a broken one or one in Java may give a package the name."""
        namesakes = self._project.packages.namesakes(self._word)
        if namesakes is None or any(
            s.exported and len(s.qualified) == 1 and namespace_of(s) in packages for s in namesakes
        ):
            return True
        java = self._tree.listing((".java",)) and self._tree.search([self._word], (".java",))
        return self._word[:1].isupper() and any(
            not package or self._tree.holds(path, [package])
            for path in java
            for package in packages
        )

    def _was_replaced(self) -> bool:
        """Whether a new dependency or a generator may have taken the place of what is gone."""
        path, before = self._top.file, self._suspect.before.tree
        if not self._was:
            return False
        is_rebuilt = before.kind(path) and manifests(self._tree, path) != manifests(before, path)
        return bool(is_rebuilt) or has_input(self._tree, self._word)

    def _may_be_generated(self) -> bool:
        builds = manifests(self._tree, self._top.file)
        has_plugin = any(word in build for build in builds for word in _PLUGINS)
        return not builds or has_plugin or generates(builds)


def _function_around(symbol: Symbol) -> str:
    names = [outer.name for outer in symbol.outward() if outer.kind == "scope" and outer.name]
    return names[-1] if names else ""
