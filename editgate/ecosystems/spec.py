"""What an ecosystem reads from one side of a change. `resolve/dependencies.py` compares the sides."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache

from editgate.errors import Unverifiable
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.model.report import Severity
from editgate.model.text import decode
from editgate.records import NamedTuple


class Requirement(NamedTuple):
    name: str
    specifier: str = ""
    """The version that is asked for, where the lock file is compared on versions."""
    section: str = ""
    """Where it is listed, if that decides which code may use it or how it is locked."""


class Manifest(NamedTuple):
    importable: set[Requirement]
    """What code may import because of it."""
    required: set[Requirement]
    """What a lock file may have to hold."""


class Gap(NamedTuple):
    """How a lock file falls short of one requirement."""

    held: str = ""
    """What the lock file has in its place, if anything."""
    severity: Severity = "error"
    is_stale: bool = True
    """False for a gap that a lock file which is kept up to date may have too."""


class Lock:
    """A lock file that is compared on names alone. Those that say more override `gap`."""

    def __init__(self, names: Collection[str], settings: object = None) -> None:
        self.names = names
        self.settings = settings
        """All that stands outside its list of packages, such as the version of the format."""

    def gap(self, folder: str, wanted: Requirement) -> Gap | None:
        """`folder` is that of the manifest, as seen from the lock file."""
        return None if wanted.name in self.names else Gap()

    def gaps(self, folder: str, required: Iterable[Requirement]) -> dict[Requirement, Gap]:
        return {wanted: gap for wanted in required if (gap := self.gap(folder, wanted))}


class Undeclared(NamedTuple):
    """A package that an import needs and no manifest declares."""

    package: str
    manifest: str
    """Where it belongs."""
    severity: Severity
    why: str = ""
    """A clause that explains the severity, such as that only the lock file holds it."""


class Unlocked(NamedTuple):
    """How to report a gap."""

    position: tuple[int, int]
    """The line and column of the requirement in its manifest."""
    help: str
    severity: Severity


class Ecosystem:
    """It knows of no packages. Each ecosystem overrides what it can tell."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.tree = resolver.tree
        self.lock_text = cache(self._read_lock_text)

    def _read_lock_text(self, path: str) -> str | None:
        """`""` if there is no such file. None, with a note, if it cannot be read."""
        try:
            return decode(self.tree.read_large(path) or b"").readable
        except Unverifiable as error:
            self.resolver.note(f"{path} was not compared: {error}")
            return None

    def knows(self, lock: str, version: object, known: Collection[object]) -> bool:
        """Whether a lock file's version is among the known ones. If not, the report gets a note."""
        if version not in known:
            unknown = "is in a format that editgate does not know"
            self.resolver.note(f"{lock} {unknown}, so it was not compared")
        return version in known

    def manifest(self, path: str) -> Manifest | None:
        """None if the path is no manifest."""
        return None

    def declares(self, module: str, importer: str) -> bool:
        """Whether a module that looks like one of the tree's own may be a declared package."""
        return False

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        """Asked of the imports that `Project.is_third_party` accepts."""
        return None

    def importers(self, packages: set[str], manifest: str) -> Iterable[str]:
        """At least the files that import one of a manifest's packages."""
        return self.resolver.mentioning(packages)

    def locks(self, manifest: str) -> list[str]:
        """The lock files that are meant to hold what a manifest requires."""
        return []

    def locked_by(self, path: str) -> list[str]:
        """The manifests that a lock file is for. Any other path has none."""
        return []

    def gaps(self, manifest: str, lock: str) -> dict[Requirement, Gap] | None:
        """None if the lock file cannot be read."""
        return None

    def hashed_in(self, manifest: str) -> str | None:
        """The lock file that holds a hash of what a manifest declares.

        `""` if that hash is stale, and None if there is none to compare.
        """
        return None

    def unlocked(self, manifest: str, lock: str, wanted: Requirement, gap: Gap) -> Unlocked | None:
        """Asked only of new gaps, so it may search the tree. None if the gap does no harm."""
        return None
