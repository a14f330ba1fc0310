"""What a language knows about a whole tree. Each language overrides what differs for it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Protocol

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
from editgate.index.signatures import mismatch
from editgate.index.symbols import (
    CONSTRUCTOR,
    Diagnostic,
    FileIndex,
    Import,
    Path,
    Reference,
    Symbol,
    word_of,
)
from editgate.model.report import Severity
from editgate.model.tree import Tree
from editgate.records import NamedTuple

STILL_TAKES_NOTHING = "still takes nothing"
"""Only a class's constructors changed, and one of them needs no arguments."""


class Resolver(Protocol):
    """One side of a change, as a project may question it. Every answer is remembered."""

    @property
    def tree(self) -> Tree: ...

    @property
    def project(self) -> Project: ...

    @property
    def written(self) -> Collection[str]:
        """The paths on this side that the other side lacks."""

    def on_disk(self, path: str) -> bool:
        """Whether a path that the tree lacks is known to lie on disk, not staged."""

    def note(self, text: str) -> None:
        """Adds a sentence to the report."""

    def is_broken(self, path: str) -> bool:
        """Whether the change stopped the file from parsing, so that it may declare anything."""

    def text(self, path: str) -> str:
        """A file's code, or `""` if it cannot be read."""

    def module(self, path: str, words: Collection[str] = ()) -> FileIndex | None:
        """A file's declarations, with the uses in each body that holds one of the words."""

    def expect(self, paths: Iterable[str], words: Collection[str] = ()) -> None:
        """Announces calls of `module`, so that the files are parsed meanwhile, on every core."""

    def mentioning(self, words: Collection[str]) -> Sequence[str]:
        """The language's files that hold one of the words whole. It searches the whole tree."""

    def matching(self, word: str, pattern: str) -> Sequence[str]:
        """Of the files that mention the word, those in whose text the pattern is found."""

    def showing(self, word: str, words_of: Callable[[str], Collection[str]]) -> Sequence[str]:
        """Of the files that mention the word, those from whose text it is picked. Each text is
        looked through once, for all words."""

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        """What `Project.find` answers."""

    def resolve(self, path: Path) -> Resolution:
        """The last step is not followed, so an import is found as an alias."""

    def follow(self, found: Resolution) -> Resolution:
        """What aliases and variables stand for. Never `Missing`."""

    def member(self, owner: Found, name: str) -> Resolution: ...


class Suspect(NamedTuple):
    """A reference that fails now, and did not fail before."""

    reference: Reference
    problem: Missing | Mismatch
    module: FileIndex
    was: Found | External | None
    """What it, or a use like it, meant before the change."""
    was_local: bool
    """A line that the change removed bound the name in a function or a block."""
    before: Resolver


class Undeclared(NamedTuple):
    """A package that an import needs and no manifest declares."""

    package: str
    manifest: str
    """Where it belongs."""
    severity: Severity
    why: str = ""
    """A clause that explains the severity, such as that only the lock file holds it."""


class Unlocked(NamedTuple):
    """A declaration that the lock file does not agree with."""

    package: str
    manifest: str
    line: int
    column: int
    lock: str
    help: str
    severity: Severity


class Project:
    suffixes: tuple[str, ...] = ()
    """Of the files that may use this language's symbols. `""` stands for scripts that have none."""
    importing: frozenset[str] = frozenset()
    """A function that imports something holds one of these words."""
    needing: frozenset[str] = frozenset()
    """One that needs a package without importing it holds one of these."""
    unspoken: frozenset[str] = frozenset()
    """Exported names that an importer may get without writing them, such as `default`."""
    has_peers = False
    """Files see each other's names without an import, as those of a Go package do."""
    spells_owners = True
    """A file reaches a member only through a name that it spells, and that leads to the class."""
    stars_override = True
    """A later star import may silently replace a name from an earlier one."""
    overloads = False
    """A member does not hide the inherited ones of its name."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.tree = resolver.tree

    # From a name to a thing.

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        """The path of the file or folder that a module's name means. It reads no code."""
        return UNKNOWN

    def open(self, path: str, item: Import) -> Resolution:
        """What an importer gets from the path that `find` gave."""
        module = self.resolver.module(path)
        return Found((module.exports,)) if module else UNKNOWN

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        """A name that no scope of its file binds: a built-in, or a peer's."""
        return Missing(name)

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        """A member that the owner's own text lacks: a submodule, or a method in another file."""
        return None

    def passes_on(self, heir: Symbol, base: Symbol, name: str) -> bool:
        """Whether a base or star import gives this name to its heir, if it has it."""
        return True

    def lacks(self, base: External, name: str) -> bool:
        """Whether a base from outside, such as `object`, surely has no such member."""
        return False

    # Whether a use fits.

    def constructor(self, cls: Found) -> Resolution:
        """The functions that a call of a class is judged against."""
        return self.resolver.member(cls._replace(view="exact"), CONSTRUCTOR)

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        """Asked of each reference that has arguments, once its aliases are followed."""
        assert reference.arguments is not None
        is_class = all(symbol.kind == "class" for symbol in target.symbols)
        called = self.constructor(target) if is_class and target.view == "static" else target
        if not isinstance(called, Found) or not called.sure:
            return None
        problems = []
        for symbol in called.symbols:
            if symbol.kind != "function" or symbol.signature is None:
                return None
            unbound = called.through == "static"
            signature = symbol.signature if unbound else symbol.signature.without_receiver()
            problems.append(mismatch(signature, reference.arguments))
        if not all(problems):
            return None
        name = word_of(reference.path.steps[-1]) or word_of(target.symbols[0].name)
        forms = " or ".join(f"`{s.signature.text}`" for s in called.symbols if s.signature)
        message = (
            f"`{name}` {problems[0]}"
            if len(problems) == 1
            else f"no overload of `{name}` takes these arguments"
        )
        return Mismatch(message, f"make it fit {forms}", called.symbols[0])

    # Asked only of what is about to be reported, so these may search the tree.

    def vanished(self, item: Import, importer: str, was: str) -> bool:
        """Whether a module that was the path `was`, and now looks like a package, is gone."""
        return False

    def weigh(self, suspect: Suspect) -> Severity | None:
        """None if the name may be supplied in a way that resolution cannot see."""
        return suspect.reference.severity

    def heeds_precedent(self, suspect: Suspect) -> bool:
        """Whether a new use is excused if the tree already had one that seems just as broken."""
        return True

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        """The line that would import a name, if the tree shows it. `was` is the dropped alias."""
        return ""

    # Declared dependencies.

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        """Asked of each new import that is not optional."""
        return None

    def withdrawn(self, manifest: str, before: Resolver) -> Iterable[str]:
        """At least the files that import what an edit of this manifest no longer declares."""
        return ()

    def unlocked(self, path: str, before: Resolver) -> Iterable[Unlocked]:
        """What an edit of this manifest or lock file put out of step."""
        return ()

    # Who else a change can reach.

    def shapes_owner(self, member: Symbol) -> bool:
        """Whether a change of this member changes how its owner is built or implemented."""
        return member.required or member.name == CONSTRUCTOR

    def is_spelled(self, member: Symbol) -> bool:
        """Whether all that builds or implements its owner must name this member, if it is required,
        and is judged by names alone."""
        return False

    def minds_shape(self, path: str, word: str, form: frozenset[str]) -> bool:
        """False only if a file surely does not call, build, extend or rename what a word names.
        `form` holds that symbol's kind and marks, and perhaps `STILL_TAKES_NOTHING`."""
        return True

    def may_hold_unnamed_heirs(self, text: str) -> bool:
        """Whether a class that is not among the file's symbols may stand outside every body."""
        return False

    def names_of(self, path: str) -> Sequence[str]:
        """The words by which a file is reached as a member of its package."""
        return ()

    def may_import(self, path: str) -> Iterable[str] | None:
        """At least the files that name this one directly, even if it is gone. None means any."""
        return None

    def may_import_in_a_body(self, text: str, path: str) -> bool:
        """False only if no function in the text imports the module `path`."""
        return True

    def may_hide(self, path: str) -> bool:
        """Whether a new file may answer to its name up to the first dot, in another's place."""
        return True

    def may_offer(self, text: str, word: str) -> bool:
        """Whether a module that spells a name seems to export it, and not merely to use it."""
        return True

    def may_forward(self, text: str, path: str) -> bool:
        """False only if the text surely does not hand on the module `path` whole, by star or alias."""
        return True

    def reconfigured(self, manifest: str, before: Resolver) -> Iterable[str]:
        """At least the files whose imports an edit of this manifest may lead elsewhere."""
        return ()

    def new_diagnostics(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterable[Diagnostic]:
        """What an edit of one file newly broke and only this language can tell, such as a cycle."""
        return ()
