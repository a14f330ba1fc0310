"""What cannot be seen, and may make a failing use sound: libraries, generators and extensions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from posixpath import basename
from typing import Protocol, cast

from editgate.index.namespaces import namespace_of
from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Mismatch, Missing
from editgate.index.symbols import Path, Symbol, word_of
from editgate.languages.csharp import facts, standard
from editgate.languages.csharp.facts import TYPE, type_step
from editgate.languages.csharp.imports import Types, meanings

_MAKE_TYPES = (".razor", ".cshtml", ".xaml", ".axaml", ".resx", ".proto", ".tt")


class _Project(Protocol):
    """What is asked of `CSharpProject`."""

    resolver: Resolver
    types: Types

    @property
    def is_generated(self) -> Callable[[Symbol], bool]: ...


class Unseen:
    def __init__(self, project: _Project, suspect: Suspect) -> None:
        self._project, self._resolver, self._types = project, project.resolver, project.types
        self._suspect = suspect
        self._scope, self._steps = suspect.reference.path
        self._step = str(self._steps[-1])
        self._word = word_of(self._step)
        self._top = suspect.module.top
        self._build = self._types.builds.of(self._top.file)

    def may_explain(self) -> bool:
        problem, was = self._suspect.problem, self._suspect.was
        if isinstance(problem, Mismatch):
            return self._has_receiver() and self._may_be_extension()
        if isinstance(was, Found) and was.symbols[0].kind == "object":  # Its types are reported.
            return True
        homes = (symbol.file for symbol in was.symbols) if isinstance(was, Found) else ()
        resolver = self._resolver
        if any(resolver.tree.kind(path) and not resolver.declarations(path) for path in homes):
            return True  # What declared it can no longer be read.
        if self._step.endswith(TYPE):  # The grammar takes some constants for types.
            plain = self._resolver.resolve(Path(self._scope, (*self._steps[:-1], self._word)))
            if isinstance(plain, Found) or not (was or isinstance(plain, Missing)):
                return True
        if problem.owner is None:
            return self._supplies_name()
        if problem.owner.kind == "object":
            return not was or self._replaces_type()
        if self._is_declared_extension():
            return True
        if was:
            return self._project.is_generated(problem.owner) or self._has_new_libraries()
        if self._is_open(problem.owner):
            return True
        is_call = self._suspect.reference.arguments is not None and problem.view != "static"
        return is_call and (self._has_wildcard() or self._may_be_extension())

    def _supplies_name(self) -> bool:
        was, role = self._suspect.was, self._suspect.reference.role
        if self._suspect.was_local and not self._word[:1].isupper():
            return self._is_in_markup()
        classes = [outer for outer in self._scope.outward() if outer.kind == "class"]
        if isinstance(was, Found) and was.symbols[0].kind != "class":
            return any(map(self._project.is_generated, classes)) or self._has_new_libraries()
        if was:
            return self._replaces_type()
        if any(map(self._is_open, classes)) or self._has_static_wildcard():
            return True
        if not (role or self._step.endswith(TYPE)):
            return False
        if not self._step.endswith(TYPE) and not self._word[:1].isupper():
            # Few libraries name a type or a namespace in lower case, as in `log4net.LogManager`.
            is_variable = self._word.startswith("_") or self._word in self._suspect.module.locals
            return not is_variable and not self._is_closed()
        if self._has_wildcard() or self._is_made_from_a_file():
            return True
        step = self._step if self._step.endswith(TYPE) else type_step(self._word)
        known = standard.namespaces_with(self._word) or self._types.named(step, self._build).symbols
        return not (known or self._is_closed())

    def _replaces_type(self) -> bool:
        """Whether something may stand in for a type that was found before."""
        was = self._suspect.was
        changed = [
            self._top.file,
            *(s.file for s in (was.symbols if isinstance(was, Found) else ())),
        ]
        if not any(
            map(self._resolver.is_edited, changed)
        ):  # Only a global `using` or a project did.
            return True
        return self._has_new_libraries() or self._is_made_from_a_file()

    def _has_new_libraries(self) -> bool:
        """Whether the change gave the file a library's `using`, or gave its project a package."""
        old = cast("_Project", self._suspect.before.project).types
        had = {using.module for using in old.usings(self._top.file)}
        new = (using for using in self._types.usings(self._top.file) if using.module not in had)
        if any(facts.STATIC in u.style or not self._is_seen(meanings(u)) for u in new):
            return True
        now = self._types.builds.in_sight(self._build)
        was = old.builds.in_sight(old.builds.of(self._top.file))
        return not {name for b in now for name in b.libraries} <= {
            n for b in was for n in b.libraries
        }

    def _is_seen(self, namespaces: list[str]) -> bool:
        return any(map(standard.is_listed, namespaces)) or any(
            not name.startswith(("System", "Microsoft"))
            and name in self._types.namespaces(name, self._build)
            for name in namespaces
        )

    def _has_wildcard(self) -> bool:
        """Whether the file imports a namespace whose names are not all known."""
        if self._build.is_unclear or self._build.has_framework:
            return True
        usings = (u for u in self._types.usings(self._top.file) if u.style in ("", facts.GLOBAL))
        root = namespace_of(self._scope).partition(".")[0]
        builds = self._types.builds.in_sight(self._build)
        # A package's own namespace is usually its name, and the file may lie in it or import it.
        roots = {"System", "Microsoft", *(n.partition(".")[0] for b in builds for n in b.libraries)}
        return root in roots or not all(self._is_seen(meanings(using)) for using in usings)

    def _has_static_wildcard(self) -> bool:
        return not all(isinstance(owner, Found) for owner in self._types.static_owners(self._top))

    def _is_closed(self) -> bool:
        builds = self._types.builds.in_sight(self._build)
        return not any(b.is_unclear or b.has_framework or b.libraries for b in builds)

    def _is_made_from_a_file(self) -> bool:
        paths = self._resolver.tree.listing(_MAKE_TYPES)
        return any(basename(path).partition(".")[0] == self._word for path in paths)

    def _is_in_markup(self) -> bool:
        """A local may have become a named element of the page that the file stands behind."""
        page, tree = self._top.file.removesuffix(".cs"), self._resolver.tree
        return tree.kind(page) == "file" and tree.holds(page, [self._word])

    def _lineage(self, cls: Symbol) -> Iterator[tuple[Symbol, list[bool]]]:
        """Yields a type's parts and their ancestors, each with whether its bases can be read."""
        found = list(self._types.parts(cls).symbols)
        for part in found:
            bases = [self._resolver.follow(self._resolver.resolve(base)) for base in part.bases]
            yield part, [isinstance(base, Found) for base in bases]
            for base in (s for above in bases if isinstance(above, Found) for s in above.symbols):
                found += [s for s in self._types.parts(base).symbols if s not in found]

    def _is_open(self, cls: Symbol) -> bool:
        return any(
            self._project.is_generated(part) or (facts.INHERITS in part.flags and not all(seen))
            for part, seen in self._lineage(cls)
        )

    def _has_receiver(self) -> bool:
        return len(self._steps) > 1 and bool(self._word) and not self._step.endswith(TYPE)

    def _may_be_extension(self) -> bool:
        """A library may extend any of its own interfaces, as LINQ does."""
        receiver = self._resolver.follow(
            self._resolver.resolve(Path(self._scope, self._steps[:-1]))
        )
        types = receiver.symbols if isinstance(receiver, Found) else ()
        unseen = any(not all(seen) for each in types for _, seen in self._lineage(each))
        return unseen or self._is_declared_extension()

    def _is_declared_extension(self) -> bool:
        files = self._types.spelling(f"static {self._word}", lambda _: True)
        return any(
            file is None
            or self._word in file.unread
            or any(s.name == self._word and facts.EXTENSION in s.flags for s in file.symbols)
            for file in files
        )
