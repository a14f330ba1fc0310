"""Where C#'s names lead."""

from __future__ import annotations

from functools import cache

from editgate.index.namespaces import namespace_of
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
from editgate.languages.csharp import facts, standard
from editgate.languages.csharp.facts import TYPE, type_step
from editgate.languages.csharp.imports import Types
from editgate.languages.csharp.msbuild import matches
from editgate.model.report import Severity

_USING = External("*")
"""A `using` ranks below the file's namespaces, so `free_name` looks into it."""
_MARKUP = (".razor", ".cshtml", ".xaml", ".axaml", ".aspx", ".ascx")


class CSharpProject(Project):
    suffixes = (".cs",)
    has_peers = True
    overloads = True

    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self.types = Types(resolver)
        self._free_name = cache(self.types.free_name)
        self.is_generated = cache(self._is_generated)

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        return _USING

    def lacks(self, base: External, name: str) -> bool:
        return base == _USING

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        return self._free_name(name, namespace_of(scope), module_of(scope))

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        step = name if name.endswith(TYPE) else type_step(name)
        if owner.kind == "object":
            return self.types.member(owner.package, step, module_of(owner))
        if owner.kind != "class":
            return Found(tuple(owner.named(step))) if owner.named(step) else None
        if any(name in standard.IMPLIED_MEMBERS.get(flag, ()) for flag in owner.flags):
            return UNKNOWN
        parts = self.types.parts(owner)
        found = [s for part in parts.symbols for s in part.named(name) or part.named(step)]
        sure = parts.sure and not (_is_public(name) and self.is_generated(owner))
        for part in parts.symbols[1:]:
            sure &= not part.open and word_of(name) not in part.unread
            # What a part declares hides what is inherited, unless it adds an overload.
            for base in part.bases if not found or found[0].kind == "function" else ():
                above = self.resolver.follow(self.resolver.resolve(base))
                if not isinstance(above, Found):
                    sure &= not self.may_inherit_unseen(part, name)
                elif isinstance(member := self.resolver.member(above, name), Found):
                    found, sure = [*found, *member.symbols], sure and member.sure
                else:
                    sure &= isinstance(member, Missing)
        return Found(tuple(found), sure=sure) if found else None if sure else UNKNOWN

    def _is_generated(self, cls: Symbol) -> bool:
        """Whether a source generator or a page's markup may write another part of a type."""
        parts = self.types.parts(cls).symbols
        stems = (part.file.removesuffix(".cs") for part in parts)
        return facts.PARTIAL in cls.flags and (
            len(parts) == 1
            or any(facts.ATTRIBUTED in part.flags for part in parts)
            or any(
                s.endswith(_MARKUP) or any(self.tree.kind(s + m) for m in _MARKUP) for s in stems
            )
        )

    def may_inherit_unseen(self, owner: Symbol, name: str) -> bool:
        return facts.INHERITS in owner.flags and _is_public(name)

    def constructor(self, cls: Found) -> Resolution:
        parts = [part for symbol in cls.symbols for part in self.types.parts(symbol).symbols]
        own = dict.fromkeys(method for part in parts for method in part.named(CONSTRUCTOR))
        unsure = not own or any(part.open or self.is_generated(part) for part in parts)
        return UNKNOWN if unsure else Found(tuple(own))

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        assert reference.arguments is not None
        first = target.symbols[0]
        if reference.role != facts.INITIALIZES:
            is_new = str(reference.path.steps[-1]).endswith(TYPE)
            return (
                super().mismatch(reference, target) if is_new == (first.kind == "class") else None
            )
        parts = self.types.parts(first).symbols
        members = [m for part in parts for alike in (part.members or {}).values() for m in alike]
        if len(target.symbols) > len(parts) or any(facts.SETS_REQUIRED in m.flags for m in members):
            return None
        for member in members:
            if member.required and member.name not in reference.arguments.keywords:
                message = f"`{word_of(first.name)}` is not given `{member.name}`, which is required"
                return Mismatch(message, f"set it, as in `{{ {member.name} = ... }}`", member)
        return None

    def severity_of(self, suspect: Suspect) -> Severity | None:
        from editgate.languages.csharp.suppressions import Unseen

        if Unseen(self, suspect).may_explain():
            return None
        path = suspect.module.top.file
        build = self.types.builds.of(path)
        is_left_out = matches(path, build.removed) and not matches(path, build.linked)
        return "warning" if is_left_out else suspect.reference.severity

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        own = self.types.named(type_step(name), self.types.builds.of(importer)).symbols
        homes = {symbol.package for symbol in own} or standard.namespaces_with(name)
        return f"using {min(homes)};" if len(homes) == 1 and min(homes) else ""

    def hides(self, added: Symbol) -> bool:
        """A new type may take the place of an imported one, and a part's member that of another."""
        owner = added.owner
        return owner is not None and (owner.owner is None or facts.PARTIAL in owner.flags)


def _is_public(name: str) -> bool:
    """Whether a name is written like those that libraries and generators give to members.

    Any other is looked up as if nothing unseen had it, and `suppressions` asks for more proof.
    """
    return name[:1].isupper() and not name.endswith(TYPE)
