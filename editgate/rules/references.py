"""The one comparison for all that strings name: it led somewhere, and the change took that away."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from posixpath import basename, dirname, relpath

from editgate.errors import Unverifiable
from editgate.languages.paths import compose, dockerfile, reader_for, readers_for
from editgate.languages.paths.mention import Item, Mention, places
from editgate.model.report import Finding
from editgate.model.source import Source
from editgate.model.tree import Entry, Tree
from editgate.policy.fixtures import is_fixture
from editgate.rules.facts import Facts

# Up to this many files are read sooner than git is started to search them.
_FEW_FILES = 40
_GIVE_A_START = {"ockerfile", "ontainerfile", "project_directory", "project-directory"}


def items_in(source: Source, tree: Tree) -> list[Item]:
    return [item for read in readers_for(source.path) for item in read(source, tree)]


class Targets(ABC):
    """Things of one sort that a change took away. A subclass says which, and what stands in."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._change = facts.change
        self._tree = facts.change.after
        self._old_paths = {e.path: e.before.path for e in facts.change.edits if e.renamed}
        self._files: dict[str, tuple[Source, list[Item]]] = {}

    @abstractmethod
    def suspects(self) -> Iterable[str]:
        """The files that may name something that is gone."""

    @abstractmethod
    def judged(self, mention: Mention) -> Mention | None:
        """The mention with all the places that it may lead to. None if it is of another sort."""

    @abstractmethod
    def is_gone(self, source: Source, mention: Mention, place: str) -> bool:
        """Whether it led to that place before, and cannot now."""

    @abstractmethod
    def is_met(self, source: Source, mention: Mention, lost: str) -> bool:
        """Whether it may lead somewhere all the same."""

    @abstractmethod
    def report(self, source: Source, mention: Mention, lost: str) -> Finding: ...

    def findings(self) -> Iterator[Finding]:
        for path in self.suspects():
            try:
                found = [] if is_fixture(path, for_syntax=True) else list(self._broken_in(path))
            except Unverifiable as error:
                self._facts.unreadable[path] = str(error)
                continue
            yield from found

    def _broken_in(self, path: str) -> Iterator[Finding]:
        source, items = self._read(path)
        # A file that moved along with its folder used to mean other paths by the same words.
        old = Source.of(self._old_paths[path], source.text) if path in self._old_paths else None
        meant = (
            {(m.at, m.kind): m.places for m in _mentions(items_in(old, self._tree))} if old else {}
        )
        has_start = reader_for(path) in (compose.read, dockerfile.read)
        reported = set()
        for found in _mentions(items):
            if has_start:
                found = _also_from(self._starts.get(path, []), found, dirname(path))
            mention = self.judged(found)
            if mention is None or not mention.places or (mention.at, mention.spelled) in reported:
                continue
            known = (*mention.places, *meant.get((mention.at, mention.kind), ()))
            lost = next((p for p in known if self.is_gone(source, mention, p)), None)
            if lost is not None and not self.is_met(source, mention, lost):
                reported.add((mention.at, mention.spelled))
                yield self.report(source, mention, lost)

    def _read(self, path: str) -> tuple[Source, list[Item]]:
        """Raises `Unverifiable`."""
        if path not in self._files:
            data = self._tree.read(path)
            source = Source(path, Entry(data or b""))
            self._files[path] = source, [] if data is None else items_in(source, self._tree)
        return self._files[path]

    @cached_property
    def _paths(self) -> list[str]:
        return self._tree.paths()

    def _holding(
        self, words: Collection[str], wanted: tuple[str, ...] | Callable[[str], object]
    ) -> list[str]:
        """Among the files with some suffixes, or that pass a test, those that spell a word."""
        if not words or not wanted:
            return []
        paths = [p for p in self._paths if (wanted(p) if callable(wanted) else p.endswith(wanted))]
        if len(paths) <= _FEW_FILES:
            return [path for path in paths if self._tree.holds(path, words)]
        endings = tuple({basename(path) for path in paths}) if callable(wanted) else wanted
        return sorted({*self._tree.search(sorted(words), endings)} & {*paths})

    @cached_property
    def _starts(self) -> dict[str, list[str]]:
        """For each Dockerfile and Compose file, the folders that others tell it to start from."""
        starts: dict[str, list[str]] = {}
        for path in self._holding(_GIVE_A_START, reader_for):
            with suppress(Unverifiable):
                for mention in _mentions(self._read(path)[1]):
                    for place in mention.places:
                        starts.setdefault(place, []).extend(mention.starts)
        return starts


def _mentions(items: Iterable[Item]) -> Iterator[Mention]:
    return (item for item in items if isinstance(item, Mention))


def _also_from(starts: list[str], mention: Mention, folder: str) -> Mention:
    """A mention in a file in `folder`, with the places that it means from other starts too."""
    own = (relpath(f"/{place}", f"/{folder}") for place in mention.places)
    paths = [mention.spelled.lstrip("/")] if mention.floats else own
    others = (place for path in paths for place in places(starts, path))
    return mention._replace(places=(*mention.places, *others))
