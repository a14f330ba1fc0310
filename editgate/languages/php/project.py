"""Where PHP's names lead."""

from __future__ import annotations

from collections.abc import Sequence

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
from editgate.index.symbols import Import, Reference, Symbol, word_of
from editgate.languages.php import facts, standard
from editgate.languages.php.facts import CALLED
from editgate.languages.php.imports import SUFFIXES, Loader, stem
from editgate.model.report import Severity


class PhpProject(Project):
    suffixes = SUFFIXES
    has_peers = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.loader = Loader(resolver)

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        return f"\\{item.module}"

    def open(self, path: str, item: Import) -> Resolution:
        return Found((self.loader.symbol(item.module),))

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        if name.startswith("$"):
            return External(name) if name in standard.VARIABLES else Missing(name)
        namespace = module_of(scope).package
        if not name.endswith(CALLED):
            return self.loader.member(namespace, name) or Missing(name)
        if standard.has("", name):  # Even if the namespace has its own, which is rare.
            return External(name)
        return self.loader.member(namespace, name) or self.loader.member("", name) or Missing(name)

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        if facts.NAMESPACE in owner.flags:
            return self.loader.member(owner.package, name)
        is_method, lower = name.endswith(CALLED), name.lower()
        is_open = (
            (is_method and name != facts.CONSTRUCT and facts.MAGIC in owner.flags)
            or (facts.ENUM in owner.flags and lower in standard.ENUM_METHODS)
            # The search for dependents heeds case, so a name in another case is not followed.
            or (
                (is_method or owner.kind == "module")
                and lower in map(str.lower, owner.members or ())
            )
        )
        return UNKNOWN if is_open else None

    def may_inherit_unseen(self, owner: Symbol, name: str) -> bool:
        return facts.INHERITS in owner.flags or not name.endswith(CALLED)

    def constructor(self, cls: Found) -> Resolution:
        return self.resolver.member(cls._replace(view="exact"), facts.CONSTRUCT)

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        first = target.symbols[0]
        is_inside = first.file == reference.path.scope.file or target.through in ("self", "super")
        if facts.HIDDEN in first.flags and not is_inside:
            return None
        needs_object = all(facts.NEEDS_OBJECT in symbol.flags for symbol in target.symbols)
        if reference.role == facts.NO_OBJECT and needs_object:
            message = f"`{word_of(first.name)}` is not static"
            return Mismatch(message, "call it on an object, or make it static", first)
        return super().mismatch(reference, target)

    def severity_of(self, suspect: Suspect) -> Severity | None:
        from editgate.languages.php.suppressions import Unseen

        return Unseen(self, suspect).severity()

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        if was and was.value:
            whole = "\\".join(map(word_of, was.value.steps)).lstrip("\\")
            alias = f" as {name}" * (word_of(was.value.steps[-1]) != name)
            return f"use {'function ' * was.name.endswith(CALLED)}{whole}{alias};"
        homes = self.homes_of(name)
        return "use " + f"{min(homes)}\\{name};".lstrip("\\") if len(homes) == 1 else ""

    def homes_of(self, name: str) -> set[str]:
        """The namespaces that are seen to have a class of this name."""
        modules = filter(None, map(self.resolver.declarations, self.loader.named_for(name)))
        homes = {m.top.package for m in modules if any(s.exported for s in m.top.named(name))}
        return homes | {""} if standard.has("", name) else homes

    def shapes_owner(self, member: Symbol) -> bool:
        return member.name == facts.CONSTRUCT

    def names_of(self, path: str) -> Sequence[str]:
        return [stem(path)]

    def displaced_by(self, path: str) -> Sequence[str]:
        return ()
