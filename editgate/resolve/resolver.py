"""Follows paths through the files of one tree. Nothing is read until it is needed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from editgate.index.project import Project, Resolver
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
from editgate.index.symbols import (
    CALL,
    INSTANCE,
    SELF,
    SUPER,
    FileIndex,
    Import,
    Path,
    Reference,
    Step,
    Symbol,
    word_of,
)
from editgate.languages.indexer import BODIES, DECLARATIONS
from editgate.resolve.cycles import Answers
from editgate.resolve.files import Files
from editgate.resolve.members import Members

if TYPE_CHECKING:
    from editgate.ecosystems.spec import Ecosystem, Undeclared

_VIEWS: dict[Step, View] = {SELF: "self", SUPER: "super", INSTANCE: "instance"}


class TreeResolver:
    def __init__(
        self,
        files: Files,
        project: Callable[[Resolver], Project],
        written: Collection[str],
        note: Callable[[str], None],
        worktree: str,
        on_disk: Callable[[str], bool] | None = None,
    ) -> None:
        self.files = files
        self.tree = files.tree
        self.written = written
        self.worktree = worktree
        self._note = note
        self._on_disk = on_disk
        self._answers = Answers()
        self._places: dict[tuple[Import, str], str | Missing | External | Unknown] = {}
        self.members = Members(self, self._answers)
        self.project = project(self)

    @cached_property
    def paths(self) -> list[str]:
        """The path of every file that may be in this language."""
        return [source.path for source in self.files.sources(self.project.suffixes)]

    @cached_property
    def ecosystem(self) -> Ecosystem:
        from editgate import ecosystems

        return ecosystems.for_family(self.files.indexer.family, self)

    def declares(self, module: str, importer: str) -> bool:
        return self.ecosystem.declares(module, importer)

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        is_third_party = self.project.is_third_party(item, importer)
        return self.ecosystem.undeclared(item, importer) if is_third_party else None

    def on_disk(self, path: str) -> bool:
        return self._on_disk is not None and self._on_disk(path)

    def note(self, text: str) -> None:
        self._note(text)

    def is_edited(self, path: str) -> bool:
        return path in self.files.edited

    def declarations(self, path: str) -> FileIndex | None:
        return self.files.get(path, DECLARATIONS)

    def index(self, path: str) -> FileIndex | None:
        return self.files.get(path, BODIES)

    def expect(self, paths: Iterable[str], *, bodies: bool = False) -> None:
        self.files.expect(paths, BODIES if bodies else DECLARATIONS)

    def mentioning(self, words: Iterable[str], among: Iterable[str] | None = None) -> list[str]:
        words = list(filter(None, words))
        return sorted(
            self.files.names(self.project.suffixes, among).spelling(words) if words else ()
        )

    def quote(self, symbol: Symbol) -> str:
        assert symbol.signature
        start, end = symbol.signature.span
        code = self.files.code(symbol.file) if end else None
        written = code.utf8[start:end] if code else b""
        words = " ".join(written.decode(errors="replace").split())
        words = words.replace("( ", "(").replace(", )", ")").replace(" )", ")")
        return symbol.signature.text + words

    def forget_paths(self) -> None:
        """Forgets the resolved paths, which keep the bodies of their files in memory."""
        self._answers.settled.clear()

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        if (item, importer) not in self._places:
            self._places[item, importer] = self._place(item, importer)
        return self._places[item, importer]

    def _place(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        return self.project.find(item, importer)

    def leaves_tree(self, path: Path) -> bool:
        """Whether a path, or the start of it, stands for something `External`."""
        starts = (Path(path.scope, path.steps[:n]) for n in range(1, len(path.steps) + 1))
        return any(isinstance(self.follow(self.resolve(start)), External) for start in starts)

    def problem(self, reference: Reference) -> Missing | Mismatch | None:
        found = self.resolve(reference.path)
        if isinstance(found, Missing):
            return found
        if reference.arguments is None:
            return None
        target = self.follow(found)
        return self.project.mismatch(reference, target) if isinstance(target, Found) else None

    def resolve(self, path: Path) -> Resolution:
        return self._answers.of(path, self._walk)

    def follow(self, found: Resolution) -> Resolution:
        if not isinstance(found, Found):
            return UNKNOWN if isinstance(found, Missing) else found
        if not found.sure:
            return UNKNOWN
        if not any(symbol.kind in ("alias", "variable") for symbol in found.symbols):
            return found
        targets = [self._stands_for(symbol, found) for symbol in found.symbols]
        first = targets[0]
        if all(target == first for target in targets):
            return first
        alike = [target for target in targets if isinstance(target, Found)]
        if len(alike) < len(targets) or len({target[1:] for target in alike}) > 1:
            return UNKNOWN
        return alike[0]._replace(symbols=tuple(s for target in alike for s in target.symbols))

    def member(self, owner: Found, name: str) -> Resolution:
        return self.members.of(owner, name)

    def _walk(self, path: Path) -> Resolution:
        scope, steps = path
        step = steps[-1]
        if isinstance(step, Import):
            place = self.find(step, scope.file)
            return self.project.open(place, step) if isinstance(place, str) else place
        if len(steps) == 1:
            return Found((scope,), _VIEWS[step]) if step in _VIEWS else self._plain(scope, step)
        owner = self.follow(self.resolve(Path(scope, steps[:-1])))
        if isinstance(owner, External):
            if listed := self.project.inside(owner, step):
                return listed
            return External(f"{owner.name}.{step}") if word_of(step) else UNKNOWN
        if not isinstance(owner, Found):
            return UNKNOWN
        if step == CALL:
            return self._result(owner)
        if step in _VIEWS:
            is_type = all(symbol.kind == "class" for symbol in owner.symbols)
            return Found(owner.symbols, _VIEWS[step]) if is_type else UNKNOWN
        if any(symbol.file == scope.file for symbol in owner.symbols):
            return self.members.asked_by(path, owner, step)
        return self.member(owner, step)

    def _result(self, called: Found) -> Resolution:
        if all(symbol.kind == "class" for symbol in called.symbols):
            return Found(called.symbols, "exact") if called.view == "static" else UNKNOWN
        results = {
            self.follow(self.resolve(symbol.returns)) if symbol.returns else UNKNOWN
            for symbol in called.symbols
        }
        return results.pop() if len(results) == 1 else UNKNOWN

    def _stands_for(self, symbol: Symbol, found: Found) -> Resolution:
        if symbol.kind not in ("alias", "variable"):
            return found._replace(symbols=(symbol,))
        target = self._answers.of(symbol, self._value) if symbol.value else UNKNOWN
        # A function that is kept in a class may or may not be handed the receiver.
        in_class = symbol.owner is not None and symbol.owner.kind == "class"
        if in_class and isinstance(target, Found) and target.symbols[0].kind == "function":
            return UNKNOWN
        return target

    def _value(self, symbol: Symbol) -> Resolution:
        assert symbol.value
        return self.follow(self.resolve(symbol.value))

    def _plain(self, start: Symbol, name: str) -> Resolution:
        sure = True
        for scope in start.outward():
            view: View = "self" if scope.kind == "class" else "static"
            found = self.members.of_scope(scope, name, view)
            if isinstance(found, Unknown):
                sure = False
            elif not isinstance(found, Missing):
                break
            if scope.kind == "module":
                found = self.project.free_name(name, start)
                break
        else:
            found = self.project.free_name(name, start)
        if sure or isinstance(found, External):
            return found
        return found._replace(sure=False) if isinstance(found, Found) else UNKNOWN
