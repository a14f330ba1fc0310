"""Where Kotlin's names lead."""

from __future__ import annotations

from posixpath import dirname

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
from editgate.index.symbols import CONSTRUCTOR, Import, Reference, Symbol, word_of
from editgate.languages.java import jdk
from editgate.languages.kotlin import facts, standard
from editgate.languages.kotlin.imports import Packages
from editgate.model.report import Severity


class KotlinProject(Project):
    suffixes = (".kt",)
    has_peers = True
    overloads = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.packages = Packages(resolver)

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        is_near = item.style or self.packages.folders(item.module)
        is_ours = is_near and item.module and not standard.names_in(item.module)
        return item.module if is_ours else External(item.module)

    def open(self, path: str, item: Import) -> Resolution:
        return Found((self.packages.symbol(path),))

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        top = module_of(scope)
        if found := self.packages.member(top.package, name, dirname(top.file)):
            return found
        stars = (word_of(base.steps[0]) for base in top.bases)
        is_listed = standard.is_built_in(name) or any(name in standard.names_in(s) for s in stars)
        return External(name) if is_listed else Missing(name)

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        if owner.kind == "module" and owner.file == owner.package:
            return self.packages.member(owner.package, name)
        return UNKNOWN if owner.kind == "class" and standard.is_implied(name, owner.flags) else None

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        """A wildcard import ranks below the file's own package."""
        return subclass.kind != "module" or not self.packages.member(
            subclass.package, name, dirname(subclass.file)
        )

    def may_inherit_unseen(self, owner: Symbol, name: str) -> bool:
        """Nearly all code has an unseen receiver, so `suppressions` weighs each failure."""
        return False

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        given, problems = reference.arguments, []
        assert given is not None
        for symbol in target.symbols:
            is_class = symbol.kind == "class" and target.view == "static" and not symbol.open
            for function in (is_class and symbol.named(CONSTRUCTOR)) or [symbol]:
                parameters = function.signature.parameters if function.signature else ()
                words = [word for word in given.keywords if word != facts.TRAILING]
                has_lambda = facts.TRAILING in given.keywords
                fitted = given._replace(
                    positions=given.positions + (has_lambda and not parameters),
                    keywords=(*words, *(last.name for last in parameters[-1:] if has_lambda)),
                )
                use = reference._replace(arguments=fitted)
                problems.append(super().mismatch(use, Found((function,), "exact")))
        return problems[0] if all(problems) else None

    def severity_of(self, suspect: Suspect) -> Severity | None:
        from editgate.languages.kotlin.suppressions import Unseen

        return Unseen(self, suspect).severity()

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        if was and was.value:
            dotted = ".".join(map(word_of, was.value.steps))
            return f"import {dotted}" + f" as {name}" * (was.value.steps[-1] != name)
        homes = self.homes_of(name)
        return f"import {min(homes)}.{name}" if len(homes) == 1 and min(homes) else ""

    def homes_of(self, name: str) -> set[str]:
        """The packages that are seen to have a name, or that some file imports it from."""
        homes = set()
        for symbol in self.packages.namesakes(name) or ():
            if symbol.kind == "alias" and symbol.value and symbol.value.steps[1:] == (name,):
                homes.add(word_of(symbol.value.steps[0]))
            elif symbol.exported and symbol.owner and symbol.owner.kind == "module":
                homes.add(symbol.owner.package)
        return homes or set(jdk.well_known_packages(name))

    def hides(self, added: Symbol) -> bool:
        """A new name in a package may take the place of one that a wildcard gave."""
        return added.exported and added.owner is not None and added.owner.kind == "module"
