"""Whether what a library seems to lack may come from somewhere else."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from posixpath import join

from editgate.index.libraries import is_outside, outside_path
from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Missing
from editgate.index.symbols import Import, Path, Symbol, word_of
from editgate.languages.javascript import builtins, files
from editgate.languages.javascript.facts import ScriptIndex, hashed
from editgate.languages.javascript.imports import ModuleResolver
from editgate.languages.javascript.installed import Installed, name_of, subject_of
from editgate.languages.javascript.packages import Package, best_match, split_specifier, typings_of
from editgate.languages.javascript.suppressions import members, tooling
from editgate.languages.javascript.suppressions.ambient import MODULES, declared_modules
from editgate.model.documents import table
from editgate.model.report import Severity
from editgate.model.tree import folders_above

_MAY_NAME_EXPORTS = (*files.CODE, ".json", ".node")


class LibraryNames:
    def __init__(self, resolver: Resolver, modules: ModuleResolver, installed: Installed) -> None:
        self.modules = modules
        self.resolver = resolver
        self.installed = installed
        self._files = cache(_files_under)
        self._beside = cache(self._packages_in)

    def severity_of(self, suspect: Suspect) -> Severity | None:
        reference, problem, user = suspect.reference, suspect.problem, suspect.module.top.file
        owner = problem.owner if isinstance(problem, Missing) else problem.declared
        name, item = word_of(reference.path.steps[-1]), self._import_behind(reference.path)
        if owner is None or reference.role in members.GIVES_FIELDS or name.startswith("_"):
            return None
        package = self.installed.holding(owner.file)
        specifiers = {builtins.name_at(owner.file) or (subject_of(package) if package else "")}
        specifiers |= {item.module.removeprefix("node:")} if item else set()
        if any(self._is_replaced(specifier, user) for specifier in specifiers):
            return None
        is_typed, in_module = user.endswith(files.TYPESCRIPT), owner.kind == "module"
        if not in_module and not members.member_severity(self.resolver, suspect):
            return None
        if isinstance(problem, Missing):
            if name in members.OF_EVERY_OBJECT or any(declared_modules(self.resolver, name)):
                return None
            if not is_typed and self._is_added(suspect, name):
                return None
        if builtins.name_at(owner.file):
            is_polyfilled = self.modules.packages.dependencies(user).keys() & {
                split_specifier(specifier)[0] for specifier in specifiers
            }
            return None if is_polyfilled else reference.severity
        names = {split_specifier(specifier)[0] for specifier in specifiers}
        if isinstance(problem, Missing):
            is_declared = is_typed and owner.file.endswith(files.DECLARATIONS)
            if not (in_module or is_declared):  # Plain objects may make up members as they run.
                return None
            entries = self.installed.entries(item, user) if item else []
            answers = self._in_entries(entries, name, is_declared)
            if any(isinstance(answer, Found) for answer in answers):
                return None
            is_taken = reference.role == "import" and owner.file in entries
            is_refused = is_taken and answers and all(map(self._is_refused, answers))
            if not (is_declared or is_refused):
                # Only what is handed a whole module can add to it.
                plugins = self._plugins(names, user) if reference.role != "import" else []
                if self._is_spelled(name, [*self._copies(names, user), *plugins]):
                    return None
        types = [] if in_module else members.ancestry_of(self.resolver, [*owner.outward()][:2])
        if not in_module and tooling.has_auto_imports(self.modules, user):
            return None  # Such frameworks write augmentations to a folder that git ignores.
        return None if self._is_augmented(name, types, names, user) else reference.severity

    def may_supply(self, cls: Symbol, name: str, bases: Sequence[Symbol]) -> bool:
        outside = [base for base in bases if is_outside(base.file)]
        names = {subject_of(p) for base in outside if (p := self.installed.holding(base.file))}
        if any(base.open for base in outside) or self._is_augmented(name, outside, names, cls.file):
            return True
        is_declared = cls.file.endswith(files.TYPESCRIPT) and all(
            base.file.endswith(files.DECLARATIONS) for base in outside
        )
        return not is_declared and self._is_spelled(name, self._copies(names, cls.file))

    def _import_behind(self, path: Path) -> Import | None:
        """The import of a library that a use starts at, through the file's own aliases."""
        seen = set()
        while isinstance(first := path.steps[0], str) and path not in seen:
            seen.add(path)
            found = self.resolver.resolve(Path(path.scope, (first,)))
            path = (isinstance(found, Found) and found.symbols[0].value) or path
        if not isinstance(first, Import):
            return None
        return first if is_outside(str(self.resolver.find(first, path.scope.file))) else None

    def _is_replaced(self, specifier: str, user: str) -> bool:
        """By a bundler's alias, a mock, or a script's `declare module`. A module's only adds."""
        declared = {
            name.removeprefix("node:"): None
            for name, path in declared_modules(self.resolver, "declare")
            if (module := self.resolver.declarations(path)) and "script" in module.top.flags
        }
        is_declared = best_match(declared, specifier) is not None
        return is_declared or self.resolver.ecosystem.may_replace(specifier, user)

    def _is_added(self, suspect: Suspect, name: str) -> bool:
        """Whether the tree's plain JavaScript may give a library the member, or means Flow's type."""
        resolver, module, tree = self.resolver, suspect.module, self.resolver.tree
        user = module.top.file
        assert isinstance(module, ScriptIndex)
        if any(tree.kind(join(folder, ".flowconfig")) for folder in folders_above(user)):
            return True
        is_mocked = name.startswith("mock") and suspect.reference.role != "import"
        if is_mocked or tree.holds(user, ["@flow"]):
            return True
        if name.endswith("Async") and resolver.mentioning(["promisifyAll"]):
            return True
        if module.escaped & set(suspect.reference.path.steps[:-1]):
            return True
        paths = resolver.mentioning([name])
        mocks = resolver.mentioning(["mock", "doMock", "unstable_mockModule"], paths)
        return any(
            name in other.assigned or (path in mocks and hashed(name) in other.keys)
            for path in paths
            if isinstance(other := resolver.index(path), ScriptIndex)
        )

    def _in_entries(self, entries: list[str], name: str, typed: bool) -> list[object]:
        """What each of a module's declaration files, or else each of its builds, says of a name."""
        answers: list[object] = []
        for path in entries:
            module = (
                self.resolver.declarations(path) if _is_declaration(path) or not typed else None
            )
            answer = module and self.resolver.member(Found((module.exports,)), name)
            if isinstance(answer, Found) or not (typed or (module and _is_declaration(path))):
                answers.append(answer)
        return answers

    def _is_refused(self, answer: object) -> bool:
        """Whether an ES module lacks the name, which nothing can add to it."""
        owner = answer.owner if isinstance(answer, Missing) else None
        ancestry = members.ancestry_of(self.resolver, [owner]) if owner else []
        return bool(ancestry) and not any("commonjs" in module.flags for module in ancestry)

    def _is_spelled(self, name: str, packages: list[Package]) -> bool:
        """Whether the packages, or those that they depend on, have the word anywhere."""
        for package in packages:
            if any(_spelling(self._files(package.folder, _MAY_NAME_EXPORTS), [name])):
                return True
            for needed in table(package.manifest, "dependencies"):
                other = self.installed.named(needed, join(package.folder, "_"))
                packages += [other] if other and other not in packages else []
        return False

    def _is_augmented(
        self, name: str, types: Sequence[Symbol], libraries: set[str], user: str
    ) -> bool:
        """Whether a library or a plugin of it adds the name, or adds to one of the types."""
        words = {name, *(symbol.name for symbol in types)} - {""}
        for package in (*self._copies(libraries, user), *self._plugins(libraries, user)):
            declaring = _spelling(
                self._files(package.folder, files.DECLARATIONS), ["declare module"]
            )
            for module in map(self.resolver.declarations, _spelling(declaring, words)):
                if module is None or module.unread & words:
                    return True
                added = (s for group in module.top.named(MODULES) for s in group.descendants())
                if any(s.name == name or (s.name in words and s.bases) for s in added):
                    return True
        return False

    def _copies(self, libraries: set[str], user: str) -> list[Package]:
        names = {*libraries, *map(typings_of, libraries)}
        return [package for name in names if (package := self.installed.named(name, user))]

    def _plugins(self, libraries: set[str], user: str) -> list[Package]:
        """The installed packages that depend on one of the libraries, or are named after it."""
        names = {*libraries, *map(typings_of, libraries)}
        return [
            package
            for folder in self.installed.folders(user)
            for package in (*self._beside(folder), *self._beside(f"{folder}/.pnpm/node_modules"))
            if not names.isdisjoint(package.dependencies)
            or any(name in name_of(package) for name in libraries)
        ]

    def _packages_in(self, folder: str) -> list[Package]:
        found = []
        for name in self.resolver.tree.entries(folder):
            if name.startswith("@"):
                found += self._packages_in(join(folder, name))
            elif package := self.installed.holding(join(outside_path(folder, name), "_")):
                found.append(package)
        return found


def _is_declaration(path: str) -> bool:
    return path.endswith(files.DECLARATIONS)


def _files_under(folder: str, suffixes: tuple[str, ...]) -> list[str]:
    found: list[str] = []
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "node_modules"]
        found += (
            f"{place}/{name}".replace(os.sep, "/") for name in names if name.endswith(suffixes)
        )
    return found


def _spelling(paths: Iterable[str], words: Collection[str]) -> Iterator[str]:
    """The files that hold one of the words, other than as a part of a longer one."""
    wanted = [word.encode(errors="replace") for word in words]
    whole = re.compile(rb"\b(?:%s)\b" % b"|".join(re.escape(w.strip(b"$")) for w in wanted))
    for path in filter(os.path.isfile, paths):
        with suppress(OSError), open(path, "rb") as file:
            data = file.read()
            if any(word in data for word in wanted) and whole.search(data):
                yield path
