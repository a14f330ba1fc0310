"""What a language knows about a whole tree. Each language overrides what differs for it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from posixpath import join, split
from typing import TYPE_CHECKING, Any, Protocol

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
from editgate.model.tree import Tree, has_suffix, named_like
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from editgate.index.libraries import Library


class Resolver(Protocol):
    """One side of a change, as a project may question it. Every answer is remembered."""

    @property
    def tree(self) -> Tree: ...

    @property
    def project(self) -> Project: ...

    @property
    def written(self) -> Collection[str]:
        """The paths that exist on this side of the change and not on the other."""

    @property
    def worktree(self) -> str:
        """The folder on disk beside which packages may be installed, or `""` if there is none."""

    @property
    def ecosystem(self) -> Any:
        """This side's `Ecosystem`, which lies in a higher layer."""

    def on_disk(self, path: str) -> bool:
        """Whether a path that the tree lacks is known to lie on disk, not staged."""

    def note(self, text: str) -> None:
        """Adds a sentence to the report."""

    def declares(self, module: str, importer: str) -> bool:
        """What `Ecosystem.declares` answers."""

    def is_edited(self, path: str) -> bool: ...

    def declarations(self, path: str) -> FileIndex | None:
        """Returns a file's declarations.

        The result is None if the file is in another language, cannot be read, or was broken by the
        change.
        """

    def index(self, path: str) -> FileIndex | None:
        """Returns a file's index with its bodies, or None where `declarations` does."""

    def expect(self, paths: Iterable[str], *, bodies: bool = False) -> None:
        """Announces that files will be asked for, so that they are indexed on every core."""

    def mentioning(self, words: Iterable[str], among: Iterable[str] | None = None) -> list[str]:
        """Returns the files that may spell one of the words, in the whole tree or `among` some."""

    def quote(self, symbol: Symbol) -> str:
        """Returns a symbol's signature as it is written, on one line."""

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        """Returns the remembered answer of `Project.find`."""

    def resolve(self, path: Path) -> Resolution:
        """Returns the declaration that a path names. For an import that is its alias: see `follow`."""

    def follow(self, found: Resolution) -> Resolution:
        """Follows aliases and variables to what they stand for. It never returns `Missing`."""

    def member(self, owner: Found, name: str) -> Resolution: ...


class Suspect(NamedTuple):
    """A reference that fails now, and did not fail before."""

    reference: Reference
    problem: Missing | Mismatch
    module: FileIndex
    was: Found | External | None
    """What this use, or one like it, resolved to before the change."""
    was_local: bool
    """Whether a line that the change removed had bound the name as a local."""
    before: Resolver


class Project:
    suffixes: tuple[str, ...] = ()
    """The suffixes of the files that may use this language's symbols. `""` stands for none."""
    unspoken: frozenset[str] = frozenset()
    """Exported names that an importer may get without writing them, such as `default`."""
    ignore_comments: tuple[str, ...] = ()
    """Comments that make the uses on the next line optional."""
    has_peers = False
    """Whether files see each other's names without an import, as those of a Go package do."""
    overloads = False
    """Whether a method adds to the inherited ones of its name, instead of hiding them."""
    reads_libraries = False
    """Whether it answers the questions about libraries, below."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.tree = resolver.tree

    # From a name to a thing.

    def find(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        """Returns the path of the file or folder that an import means, without reading any code."""
        return UNKNOWN

    def open(self, path: str, item: Import) -> Resolution:
        """Returns what an importer gets from the path that `find` gave."""
        module = self.resolver.declarations(path)
        return Found((module.exports,)) if module else UNKNOWN

    def free_name(self, name: str, scope: Symbol) -> Resolution:
        """Resolves a name that no scope of its file binds, such as a built-in or a peer's."""
        return Missing(name)

    def beyond(self, owner: Symbol, name: str, view: View) -> Resolution | None:
        """Finds a member that is declared outside its owner, such as a submodule or a Go method."""
        return None

    def inside(self, owner: External, step: str) -> Resolution | None:
        """Follows a step into a library, if the language has a list of that library's names.

        The owner of a `Missing` has the flag `standard`, and `library` is asked about its file.
        """
        return None

    def passes_on(self, subclass: Symbol, base: Symbol, name: str) -> bool:
        """Whether a subclass, or a module with a star import, inherits this name from its base."""
        return True

    def lacks(self, base: External, name: str) -> bool:
        """Whether a base from outside, such as `object`, surely has no such member."""
        return False

    def may_inherit_unseen(self, owner: Symbol, name: str) -> bool:
        """Whether a base that cannot be read is taken to supply a name, at least until it is about
        to be reported.
        """
        return True

    # Whether a use fits.

    def constructor(self, cls: Found) -> Resolution:
        """Returns the functions that a call of a class is judged against."""
        return self.resolver.member(cls._replace(view="exact"), CONSTRUCTOR)

    def mismatch(self, reference: Reference, target: Found) -> Mismatch | None:
        """Says how a call fails to fit its target, whose aliases have been followed already."""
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
        forms = " or ".join(f"`{self.resolver.quote(symbol)}`" for symbol in called.symbols)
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

    def severity_of(self, suspect: Suspect) -> Severity | None:
        """Returns how severe a failure is, or None to suppress it because it may be a false alarm."""
        return suspect.reference.severity

    def stands(self, diagnostic: Diagnostic, module: FileIndex) -> bool:
        """Whether what a file showed by itself still holds in view of the rest of the tree."""
        return True

    def heeds_precedent(self, suspect: Suspect) -> bool:
        """Whether a new use is suppressed if the tree already had one that seems just as broken."""
        return True

    def import_line(self, name: str, importer: str, was: Symbol | None) -> str:
        """The line that would import a name, if the tree shows it. `was` is the dropped alias."""
        return ""

    # Libraries. These are asked of a second project, whose tree is `WithLibraries`.

    def find_library(self, item: Import, importer: str) -> str | Missing | External | Unknown:
        """Returns the file outside the tree that an import means.

        It is asked where `find` gives `External`, and for every import of a file outside the tree.
        A `Missing` has as its `file` a path inside the library that lacks the module.
        """
        return External(item.module)

    def library(self, path: str, importer: str) -> Library | None:
        """Says which copy a path outside the tree belongs to, and whether the importer asks for it."""
        return None

    def library_severity(self, suspect: Suspect) -> Severity | None:
        """As `severity_of`, for what the right copy of a library seems to lack or to refuse."""
        return suspect.reference.severity

    def may_supply(self, cls: Symbol, name: str, bases: Sequence[Symbol]) -> bool:
        """Whether a library may give a class a member that none of its `bases` declares."""
        return False

    def upgraded(self, before: Project, manifests: Sequence[str]) -> Iterable[str]:
        """Returns the files that may use an installed copy which only the edited manifests ask for."""
        return ()

    # Declared dependencies.

    def is_third_party(self, item: Import, importer: str) -> bool:
        """Whether an import may need a package that a manifest lacks. The ecosystem decides."""
        return False

    # Who else a change can reach.

    def shapes_owner(self, member: Symbol) -> bool:
        """Whether a change of this member changes how its owner is built or implemented."""
        return member.required or member.name == CONSTRUCTOR

    def hides(self, added: Symbol) -> bool:
        """Whether a new declaration may take another's place in a way that its own file cannot show."""
        return False

    def names_of(self, path: str) -> Sequence[str]:
        """Returns the names by which a file is reached as a member of its package."""
        return ()

    def importers(self, path: str) -> Iterable[str] | None:
        """Returns the files that may import this one, even if it is gone. None means any file."""
        return None

    def displaced_by(self, path: str) -> Iterable[str]:
        """Returns the modules whose importers may get this new file from now on."""
        folder, name = split(path)
        stem = name.partition(".")[0]
        for other in (stem, *named_like(self.tree, folder, stem)):
            if other.count(".") <= 1 and other != name:
                is_folder = other == stem and self.tree.kind(join(folder, other)) == "folder"
                inside = self.tree.entries(join(folder, other)) if is_folder else ()
                paths = [join(folder, other, file) for file in inside] or [join(folder, other)]
                yield from (p for p in paths if self.tree.kind(p) and has_suffix(p, self.suffixes))

    def reconfigured(self, manifest: str, before: Resolver) -> Iterable[str]:
        """Returns the files whose imports may lead elsewhere after an edit of this manifest."""
        return ()

    def new_diagnostics(
        self, old: FileIndex, new: FileIndex, before: Resolver
    ) -> Iterable[Diagnostic]:
        """Returns what an edit newly broke that only this language can tell, such as an import
        cycle.

        `old` has only its declarations.
        """
        return ()
