"""What macros, traits and `Deref` may supply without a declaration that can be followed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from posixpath import split

from editgate.index.project import Resolver
from editgate.index.resolution import External, Found, Missing
from editgate.index.symbols import Import, Path, Symbol
from editgate.languages.rust.imports import Crates
from editgate.languages.rust.indexer.paths import MACRO, RustIndex
from editgate.languages.rust.predefined import (
    COMMON_METHODS,
    PLAIN_MACROS,
    PLAIN_TRAITS,
    STANDARD_CRATES,
    WIDE_TRAITS,
)
from editgate.model.ignored import is_ignored
from editgate.records import NamedTuple


def same(one: Symbol, other: Symbol) -> bool:
    return (one.file, one.at) == (other.file, other.at)


def is_type_name(name: str) -> bool:
    return name[0].isupper() and not name.isupper()


def _lies_in(file: str, module: str) -> bool:
    """Whether a file may be a module's own, or that of a module below it."""
    folder, name = split(module)
    below = folder if name in ("mod.rs", "lib.rs", "main.rs") else module.removesuffix(".rs")
    return file.startswith(below)


class Items(NamedTuple):
    impls: list[Symbol]
    traits: list[Symbol]
    macros: list[Symbol]
    unread: frozenset[str]


class AmbientNames:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.holding = cache(self._holding)
        self.definitions = cache(self._definitions)

    def _holding(self, *words: str, in_bodies: bool = False) -> list[Items]:
        """Returns the items of each file that spells all of the words."""
        resolver = self._resolver
        paths = sorted(set.intersection(*(set(resolver.mentioning([word])) for word in words)))
        resolver.expect(paths, bodies=in_bodies)
        modules = map(resolver.index if in_bodies else resolver.declarations, paths)
        return [
            Items(*declared, module.unread)
            for module in modules
            if isinstance(module, RustIndex)
            for declared in (
                (module.declared, module.in_bodies) if in_bodies else [module.declared]
            )
        ]

    def _definitions(self, macro: str) -> list[Symbol]:
        """Returns the definitions of a macro such as `name!`, anywhere in the tree."""
        modules = self.holding("macro_rules", macro[:-1])
        return [symbol for module in modules for symbol in module.macros if symbol.name == macro]

    def targets(self, path: Path | None) -> tuple[Symbol, ...]:
        found = self._resolver.follow(self._resolver.resolve(path)) if path else None
        return found.symbols if isinstance(found, Found) else ()

    def macro_writes(self, call: Symbol, word: str) -> bool:
        """Whether a macro's expansion may hold a word."""
        seen: set[str] = set()
        waiting = [call]
        while waiting:
            words = waiting.pop().flags
            if word in words or "*" in words:
                return True
            for macro in words - seen:
                if macro.endswith("!") and macro[:-1] not in PLAIN_MACROS:
                    seen.add(macro)
                    nearby = [s for scope in call.outward() for s in scope.named(macro)]
                    if not (definitions := nearby or self.definitions(macro)):
                        return True
                    waiting += definitions
        return False

    def in_macro(self, scope: Symbol, word: str) -> bool:
        return any(self.macro_writes(call, word) for call in scope.named(MACRO))

    def visible(self, scope: Symbol) -> Iterator[Symbol]:
        """The scopes whose names can be used in this one, by nesting or through globs."""
        scopes = []
        for outer in scope.outward():
            scopes.append(outer)
            if outer.kind == "module":
                break
        for found in scopes:
            yield found
            scopes += [s for base in found.bases for s in self.targets(base) if s not in scopes]

    def foreign_traits(self, scope: Symbol) -> set[str]:
        """What a scope imports from other crates that may be a trait with a blanket `impl`."""
        names: set[str] = set()
        for outer in self.visible(scope):
            imports = [
                symbol.value
                for name, symbols in (outer.members or {}).items()
                for symbol in symbols
                if "import" in symbol.flags and (name == "_" or is_type_name(name))
                if "public" in symbol.flags or _lies_in(scope.file, outer.file)
            ]
            for path in (*imports, *outer.bases, *([None] if outer.open else [])):
                found = self._resolver.follow(self._resolver.resolve(path)) if path else None
                if isinstance(found, External) and found.name.split(".")[0] in STANDARD_CRATES:
                    continue
                if isinstance(found, Found) or (path and self._is_own(path)):
                    continue
                if not (path and path.steps[-1] in PLAIN_TRAITS):
                    names.add(repr(path and path.steps))
        return names

    def _is_own(self, path: Path) -> bool:
        """Whether a macro of the project spells the name out, in a module that can be seen."""
        owners = self.targets(Path(path.scope, path.steps[:-1])) if path.steps[1:] else ()
        return any(owner.named(MACRO) and not owner.named(str(path.steps[-1])) for owner in owners)

    def in_trait(self, name: str) -> bool:
        return name in COMMON_METHODS or any(
            trait.named(name)
            for module in self.holding(name, in_bodies=True)
            for trait in module.traits
        )

    def declared_elsewhere(self, owner: Symbol, name: str) -> bool:
        """Whether a trait, a macro or an `impl` that could not be followed has such an item."""
        return self.in_trait(name) or any(
            name in module.unread
            or any(name in macro.flags and _may_hold_items(macro) for macro in module.macros)
            or any(impl.named(name) and self._may_extend(impl, owner) for impl in module.impls)
            for module in self.holding(name, in_bodies=True)
        )

    def has_ignored_module(self, crates: Crates, path: str) -> bool:
        """Whether a file's package has a module that git ignores. It may hold any `impl`."""
        resolver, package = self._resolver, crates.package(path)
        paths = (p for p in resolver.mentioning(["mod"]) if crates.package(p) == package)
        modules = (module for module in map(resolver.declarations, paths) if module)
        links = (symbol.value for module in modules for symbol in module.symbols)
        places = (
            resolver.resolve(link) for link in links if link and isinstance(link.steps[-1], Import)
        )
        return any(
            isinstance(place, Missing) and place.file and is_ignored(resolver.tree, place.file)
            for place in places
        )

    def _may_extend(self, impl: Symbol, owner: Symbol) -> bool:
        targets = self.targets(impl.value)
        return not targets or any(same(target, owner) for target in targets)

    def _impls(self, owner: Symbol) -> Iterator[Symbol]:
        for module in self.holding(owner.name):
            for impl in module.impls:
                if impl.value and (impl.value.steps[-1] == owner.name or self.targets(impl.value)):
                    if self._may_extend(impl, owner):
                        yield impl

    def _in_macros(self, owner: Symbol, word: str) -> bool:
        return any(
            owner.name in module.unread
            or any(
                owner.name in macro.flags
                and _may_hold_items(macro)
                and self.macro_writes(macro, word)
                for macro in module.macros
            )
            for module in self.holding(owner.name)
        )

    def derefs(self, owner: Symbol, for_field: bool) -> bool:
        targets = [target for impl in self._impls(owner) for target in impl.named("Target")]
        if for_field and targets and all("fieldless" in target.flags for target in targets):
            return False
        return (
            "generates" in owner.flags
            or any(impl.named("deref") for impl in self._impls(owner))
            or self._in_macros(owner, "deref")
        )

    def gains_items(self, owner: Symbol, name: str) -> bool:
        """Whether the type has a macro or a foreign trait that may give it an item."""
        for impl in self._impls(owner):
            if impl.open or "generates" in impl.flags or self.in_macro(impl, name):
                return True
            if "of trait" in impl.flags:
                traits = self.targets(impl.returns)
                plain = impl.returns and impl.returns.steps[-1] in {
                    *PLAIN_TRAITS,
                    "Deref",
                    "DerefMut",
                }
                if any(t.open or self.in_macro(t, name) for t in traits) or not (traits or plain):
                    return True
        words = (name, *WIDE_TRAITS)
        return any(self._in_macros(owner, word) for word in words)


def _may_hold_items(macro: Symbol) -> bool:
    """A call inside a function is nearly always an expression."""
    return macro.name != MACRO or not macro.is_local or "impl" in macro.flags
