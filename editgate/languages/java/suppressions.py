"""Whether a type that no file declares may still reach the compiler."""

from __future__ import annotations

import re
from posixpath import basename, dirname, join

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Missing
from editgate.index.symbols import Import, word_of
from editgate.languages.java import jdk
from editgate.languages.java.facts import ANNOTATION, TYPE, package_of
from editgate.languages.java.imports import Packages
from editgate.model.tree import Tree, folders_above

_MANIFESTS = ("pom.xml", "build.gradle", "build.gradle.kts")
_OTHER_LANGUAGES = (".kt", ".scala", ".groovy", ".clj", ".aj", ".xtend")
_GENERATOR_INPUTS = (
    *(".proto", ".thrift", ".avsc", ".avdl", ".fbs", ".aidl", ".g4", ".jj", ".jjt", ".flex"),
    *(".cup", ".xsd", ".wsdl", ".graphql", ".graphqls", ".in", ".template", ".ftl", ".vm"),
    ".sq",
)
# Plugins and processors that write classes whose names no file of the tree need hold.
_GENERATORS = """antlr avro buildconfig codegen dagger freemarker grpc javacc jaxb jooq
jsonschema2pojo modello openapi protobuf swagger thrift wsdl xjc add-source annotationprocessor""".split()
_GENERATORS += ["com.android", "android {", "android-maven-plugin"]


def manifests(tree: Tree, path: str) -> list[str]:
    """The text of each build file above a path."""
    paths = (join(folder, name) for folder in folders_above(path) for name in _MANIFESTS)
    return [tree.text(path) or "" for path in paths if tree.kind(path)]


def has_input(tree: Tree, name: str) -> bool:
    """Whether the tree has a file from which a generator may write this name."""
    inputs = tree.listing(_GENERATOR_INPUTS)
    stems = (basename(path).partition(".")[0].replace("_", "").lower() for path in inputs)
    return any(stem and name.lower().startswith(stem) for stem in stems) or bool(
        inputs and tree.search([name], _GENERATOR_INPUTS)
    )


def generates(builds: list[str]) -> bool:
    return any(word in build.lower() for build in builds for word in _GENERATORS)


class AmbientNames:
    def __init__(self, resolver: Resolver, packages: Packages) -> None:
        self._resolver = resolver
        self._tree = resolver.tree
        self._packages = packages

    def may_supply(self, suspect: Suspect) -> bool:
        top, step = suspect.module.top, suspect.reference.path.steps[-1]
        package, _, name = word_of(step).rpartition(".")
        stars = [word_of(base.steps[0]) for base in top.bases]
        packages = [package] if isinstance(step, Import) else [package_of(top), *stars]
        if self._is_ignored(name, packages, top.file) or self._declared_elsewhere(name, packages):
            return True
        builds = manifests(self._tree, top.file)
        was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
        if was and was.kind == "alias" and was.value:
            return word_of(was.value.steps[0]) in (f"{candidate}.{name}" for candidate in packages)
        if was and was.owner and was.owner.kind != "module":
            return False
        if suspect.was:  # A dependency or a generator may have taken its place.
            moved = was is not None and builds != manifests(suspect.before.tree, top.file)
            return (
                moved
                or has_input(self._tree, name)
                or self._is_newly_derived(name, packages, suspect)
            )
        if not package and jdk.well_known_packages(name):
            return False
        return (
            not builds
            or has_input(self._tree, name)
            or "_" in name
            or bool(self._annotations_behind(name, packages))
            or self._is_shared(name, packages, suspect)
            or (generates(builds) and not self._packages.has_file_for(name))
        )

    def _is_ignored(self, name: str, packages: list[str], user: str) -> bool:
        from editgate.model.ignored import is_ignored

        folders = [folder for candidate in packages for folder in self._packages.folders(candidate)]
        paths = (join(folder, f"{name}.java") for folder in folders or [dirname(user)])
        return any(is_ignored(self._tree, path) and not self._tree.kind(path) for path in paths)

    def _declared_elsewhere(self, name: str, packages: list[str]) -> bool:
        """Whether the type may be declared in a misplaced file, in a broken one, or in another
        language.
        """
        for path in self._resolver.mentioning([name]):
            module = self._resolver.declarations(path)
            if module is None or name in module.unread:
                return True
            if any(self._packages.declared(path, candidate, name) for candidate in packages):
                return True
        # Kotlin puts the functions of `text.kt` in a class `TextKt`.
        others = self._tree.listing(_OTHER_LANGUAGES)
        stem = name.removesuffix("Kt").lower()
        named = [path for path in others if basename(path).partition(".")[0].lower() == stem]
        holding = self._tree.search([name], _OTHER_LANGUAGES) if others else []
        # These files are not parsed, so spelling the package's last word is enough.
        ends = {candidate.rpartition(".")[2] for candidate in packages}
        texts = (self._tree.text(path) or "" for path in (*named, *holding))
        return any(not ends.isdisjoint(["", *re.findall(r"\w+", text)]) for text in texts)

    def _annotations_behind(self, name: str, packages: list[str]) -> set[tuple[str, str]]:
        """Returns each type that a processor may have made this class from, with its annotation.

        Processors name a class after its source, as in `ImmutableLoan` or `QLoan`.
        """
        paths = [path for candidate in packages for path in self._packages.files_in(candidate)]
        self._resolver.expect(paths)
        return {
            (source, flag)
            for module in filter(None, map(self._resolver.declarations, paths))
            for cls in module.top.descendants()
            for flag in cls.flags
            if flag.startswith(ANNOTATION)
            for source in map(word_of, cls.qualified)
            if source in name and source != name
        }

    def _is_newly_derived(self, name: str, packages: list[str], suspect: Suspect) -> bool:
        earlier = AmbientNames(suspect.before, Packages(suspect.before))
        now = self._annotations_behind(name, packages)
        return bool(now and now - earlier._annotations_behind(name, packages))

    def _is_shared(self, name: str, packages: list[str], suspect: Suspect) -> bool:
        """A library may have a package of the same name. Code that already used a type that
        nothing declares shows that it does."""
        ours = [candidate for candidate in packages if self._packages.folders(candidate)]
        if any(map(self._packages.is_guest, ours)):
            return True
        paths = [suspect.module.top.file]
        if not self._packages.has_file_for(name):
            paths += (path for candidate in ours for path in self._packages.files_in(candidate))
        before = suspect.before
        return any(
            isinstance(before.resolve(use.path), Missing)
            for module in filter(None, map(before.index, paths))
            for use in module.references
            if len(use.path.steps) == 1 and use.role in ("", "import")
            if _is_type(use.path.steps[0])
        )


def _is_type(step: str | Import) -> bool:
    return isinstance(step, Import) or step.endswith(TYPE)
