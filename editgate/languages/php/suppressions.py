"""What may make a failing use sound: libraries, extensions, subclasses and other autoloaders."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename
from typing import Protocol, cast

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Mismatch, Missing
from editgate.index.symbols import Symbol, word_of
from editgate.languages.php import facts
from editgate.languages.php.imports import SUFFIXES, Loader
from editgate.model.ignored import is_ignored
from editgate.model.report import Severity
from editgate.model.tree import Tree, folders_above

_MAKE_DOUBLES = ("Mock", "mock", "Stub", "prophesize", "spy(")


class _Project(Protocol):
    """What is asked of `PhpProject`."""

    resolver: Resolver
    tree: Tree
    loader: Loader

    def homes_of(self, name: str) -> set[str]: ...


class Unseen:
    def __init__(self, project: _Project, suspect: Suspect) -> None:
        self._project, self._resolver, self._loader = project, project.resolver, project.loader
        self._suspect = suspect
        self._step = str(suspect.reference.path.steps[-1])
        self._word = word_of(self._step)
        self._top = suspect.module.top
        self._was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None

    def severity(self) -> Severity | None:
        problem, was, severity = self._suspect.problem, self._was, self._suspect.reference.severity
        if not (was or self._resolver.is_edited(self._top.file)):
            return None
        if isinstance(problem, Mismatch) or (problem.owner is None and self._step[0] == "$"):
            return severity
        if was and self._project.tree.kind(was.file) and not self._resolver.declarations(was.file):
            return None
        if problem.owner and problem.owner.kind == "class":
            return None if self._supplies_member(problem.owner, problem) else severity
        namespace = (problem.owner or self._top).package
        if was is None:
            is_gone = severity == "error" and self._cannot_exist(namespace)
        elif was.kind == "alias":
            is_gone = self._needs_import(was, namespace)
        else:
            is_gone = not self._is_replaced(was)
        if not is_gone or self._is_declared(namespace):
            return None
        return "warning" if was and facts.CONDITIONAL in was.flags else severity

    # Members.

    def _supplies_member(self, cls: Symbol, problem: Missing) -> bool:
        if not self._was and self._suspect.reference.role == facts.REBOUND:
            return True
        if problem.view not in ("instance", "self"):
            return False
        may_be_double = not self._was and problem.view == "instance"
        if may_be_double and self._project.tree.holds(self._top.file, _MAKE_DOUBLES):
            return True
        # PHP looks a member up in the object's own class, whatever type was declared.
        return any(
            sub is None or not isinstance(self._resolver.member(Found((sub,)), self._step), Missing)
            for sub in self._subclasses(cls)
        )

    def _subclasses(self, cls: Symbol) -> Iterator[Symbol | None]:
        """Yields what extends, implements or uses a type, or None for a file that may."""
        resolver, found, seen = self._resolver, [cls], {(cls.file, cls.at)}
        for base in found:
            paths = resolver.mentioning([word_of(base.name)])
            resolver.expect(paths, bodies=True)
            for module in map(resolver.index, paths):
                if module is None or base.name in module.unread:
                    yield None
                for symbol in module.symbols if module else ():
                    above = (resolver.follow(resolver.resolve(link)) for link in symbol.bases)
                    bases = {
                        (s.file, s.at) for a in above if isinstance(a, Found) for s in a.symbols
                    }
                    if (base.file, base.at) in bases and (symbol.file, symbol.at) not in seen:
                        seen.add((symbol.file, symbol.at))
                        found.append(symbol)
                        yield symbol

    # Classes and functions.

    def _cannot_exist(self, namespace: str) -> bool:
        """Whether no library or extension could supply a name that never resolved."""
        if not namespace or self._step.endswith(facts.CALLED):
            return False
        composer = self._loader.composer
        expected = composer.files_for(namespace, self._step)
        if any(map(self._is_out_of_sight, expected)):
            return False
        if expected and not composer.may_share(namespace):
            return True
        is_plain = len(self._suspect.reference.path.steps) == 1
        homes = self._project.homes_of(self._word) if is_plain else set()
        return bool(homes) and (bool(expected) or "" in homes or not composer.packages)

    def _needs_import(self, alias: Symbol, namespace: str) -> bool:
        """A global name may be a facade or a helper, and a namespace's own needs no import."""
        before = self._suspect.before
        if alias.value is None:
            return False
        is_ours = isinstance(before.resolve(alias.value), Found)
        if not namespace or self._step.endswith(facts.CALLED):
            return is_ours
        return is_ours or tuple(map(word_of, alias.value.steps)) != (namespace, self._word)

    def _is_replaced(self, was: Symbol) -> bool:
        """Whether a package or a generator may have taken a declaration's place."""
        old = cast("_Project", self._suspect.before.project).loader.composer
        has_new_packages = not self._loader.composer.packages <= old.packages
        return has_new_packages or self._is_out_of_sight(was.file)

    def _is_out_of_sight(self, path: str) -> bool:
        tree = self._project.tree
        kinds = map(tree.kind, folders_above(path))
        return any(kind in ("link", "submodule") for kind in kinds) or (
            not tree.kind(path) and is_ignored(tree, path)
        )

    def _is_declared(self, namespace: str) -> bool:
        """Whether any file that may be loaded declares the name, in any case, or aliases it."""
        resolver, step = self._resolver, self._step.lower()
        if resolver.mentioning([f"class_alias {self._word}"]):
            return True
        is_plain = len(self._suspect.reference.path.steps) == 1
        homes = {namespace.lower(), *[""] * (is_plain and step.endswith(facts.CALLED))}
        paths = {*resolver.mentioning([self._word]), *self._loader.named_for(self._word)}
        paths |= (
            {self._was.file} if self._was and self._project.tree.kind(self._was.file) else set()
        )
        resolver.expect(sorted(paths))
        for path in sorted(paths):
            module = resolver.declarations(path)
            if module is None or self._word in module.unread:
                return True
            members = (module.top.members or {}).items()
            has_it = any(name.lower() == step and named[-1].exported for name, named in members)
            if has_it and module.top.package.lower() in homes:
                if not self._left_its_place(path, namespace):
                    return True
        return False

    def _left_its_place(self, path: str, namespace: str) -> bool:
        """Whether a class moved from where PSR-4 looks, to a file that nothing else loads."""
        old = cast("_Project", self._suspect.before.project).loader.composer
        now, tree = self._loader.composer, self._project.tree
        expected = now.files_for(namespace, self._step)
        return (
            self._was is not None
            and self._was.file in expected
            and path not in expected
            and old.roots == now.roots
            and not tree.search([basename(path)], SUFFIXES)
        )
