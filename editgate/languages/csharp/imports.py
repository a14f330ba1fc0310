"""Finds a type or a namespace from where its name is written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from editgate.index.namespaces import Namespaces, namespace_of
from editgate.index.project import Resolver
from editgate.index.resolution import UNKNOWN, External, Found, Missing, Resolution
from editgate.index.symbols import FileIndex, Import, Symbol, word_of
from editgate.languages.csharp import standard
from editgate.languages.csharp.facts import ALIAS, GLOBAL, PARTIAL, STATIC, TYPE, type_step
from editgate.languages.csharp.msbuild import Build, Builds


def enclosing(namespace: str) -> list[str]:
    """A namespace and those around it, down to the global one."""
    words = namespace.split(".") if namespace else []
    return [".".join(words[:count]) for count in range(len(words), -1, -1)]


def meanings(using: Import) -> list[str]:
    """A `using` inside a namespace may name something relative to it."""
    return [f"{outer}.{using.module}".lstrip(".") for outer in enclosing("".join(using.inside))]


def _usings_in(module: FileIndex | None) -> Iterator[Import]:
    steps = (base.steps[0] for base in module.top.bases) if module else ()
    return (step for step in steps if isinstance(step, Import))


class Types(Namespaces):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver, (".cs",))
        self.builds = Builds(resolver.tree)
        self.usings = cache(self._usings)
        self.named = cache(self._named)
        self.namespaces = cache(self._namespaces)
        self.parts = cache(self._parts)
        self._global = cache(self._global_usings)

    def _usings(self, path: str) -> list[Import]:
        return [*_usings_in(self._resolver.declarations(path)), *self._global(self.builds.of(path))]

    def _global_usings(self, build: Build) -> list[Import]:
        files = self.spelling(
            "global using", lambda p: build.is_unclear or self.builds.holds(build, p)
        )
        return [
            *build.usings,
            *(u for file in files for u in _usings_in(file) if GLOBAL in u.style),
        ]

    def _named(self, step: str, build: Build) -> Found:
        return self.declaring(step, lambda path: self.builds.sees(build, path))

    def _namespaces(self, words: str, build: Build) -> set[str]:
        """The namespaces of the files in sight that spell some words."""
        files = filter(None, self.spelling(words, lambda path: self.builds.sees(build, path)))
        types = (t for file in files for alike in (file.top.members or {}).values() for t in alike)
        return {outer for package in {t.package for t in types} for outer in enclosing(package)}

    def _parts(self, cls: Symbol) -> Found:
        """Every declaration of a partial type."""
        if PARTIAL not in cls.flags:
            return Found((cls,))
        first, *inner = cls.qualified
        found = self.named(first, self.builds.of(cls.file))
        symbols = [part for part in found.symbols if part.package == namespace_of(cls)]
        for step in inner:
            symbols = [member for owner in symbols for member in owner.named(step)]
        others = (part for part in symbols if (part.file, part.at) != (cls.file, cls.at))
        return found._replace(symbols=(cls, *others))

    def within(self, namespaces: Iterable[str], step: str, top: Symbol) -> Resolution | None:
        """A type of one of the namespaces."""
        word, wanted = word_of(step), set(namespaces)
        if listed := wanted & standard.namespaces_with(word):
            return External(f"{min(listed)}.{word}")
        found = self.named(step, self.builds.of(top.file))
        symbols = tuple(symbol for symbol in found.symbols if symbol.package in wanted)
        return found._replace(symbols=symbols) if symbols else None if found.sure else UNKNOWN

    def member(self, namespace: str, step: str, top: Symbol) -> Resolution | None:
        """A type of a namespace, or a namespace inside it."""
        if found := self.within([namespace], step, top):
            return found
        word = word_of(step)
        dotted = f"{namespace}.{word}".lstrip(".")
        if step != type_step(word) or dotted not in self.namespaces(word, self.builds.of(top.file)):
            return None
        inner = Symbol(dotted, "object", 0, top)
        inner.package = dotted
        return Found((inner,))

    def free_name(self, name: str, namespace: str, top: Symbol) -> Resolution:
        word, usings = word_of(name), self.usings(top.file)
        step = name if name.endswith(TYPE) else type_step(name)
        if word in standard.BUILT_IN:
            return External(word)
        if any(ALIAS in using.style and using.module == word for using in usings):
            return UNKNOWN
        imported = [m for u in usings if u.style in ("", GLOBAL) for m in meanings(u)]
        listed = standard.namespaces_with(word).intersection([*imported, *enclosing(namespace)])
        # Nearly every file spells these, so a namesake is sought only if a file is named for it.
        if listed and not self._has_file_for(word):
            return External(f"{min(listed)}.{word}")
        for outer in enclosing(namespace):
            if found := self.member(outer, step, top):
                return found
        for owner in self.static_owners(top):
            if isinstance(owner, Found) and not isinstance(
                self._resolver.member(owner, name), Missing
            ):
                return UNKNOWN
        return self.within(imported, step, top) or Missing(name)

    def static_owners(self, top: Symbol) -> Iterator[Resolution]:
        """The type that each `using static` names."""
        for using in self.usings(top.file):
            if STATIC in using.style:
                split = (dotted.rpartition(".") for dotted in meanings(using))
                found = (self.within([outer], type_step(word), top) for outer, _, word in split)
                yield next(filter(None, found), UNKNOWN)

    def _has_file_for(self, word: str) -> bool:
        return any(f"{word}.cs" in names for names in self._files.values())
