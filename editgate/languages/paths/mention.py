"""What every reader yields."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from posixpath import dirname, join, normpath

from editgate.languages.located import Text, texts
from editgate.model.report import Severity
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.records import NamedTuple

AS_WRITTEN = ("",)
_SCRIPTS = (".js", ".json", ".node", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".mts", ".cts", ".d.ts")
AS_A_MODULE = ("", *_SCRIPTS, *(f"/index{suffix}" for suffix in _SCRIPTS), "/package.json")
IMPLIED = frozenset(
    "index package action dockerfile containerfile cargo tsconfig pyproject setup".split()
)
"""Stems of the files that a mention of their folder may stand for."""


class Mention(NamedTuple):
    """A path, or a name in a string, that must lead somewhere for something to work."""

    spelled: str
    at: int
    """An offset into the file's text."""
    by: str
    """What names it, such as "`COPY`"."""
    places: tuple[str, ...]
    """From the root. It is enough that one exists or, for a name, that one declares it."""
    severity: Severity = "error"
    only_a_file: bool = False
    """A folder of that name would be made on demand."""
    floats: bool = False
    """The folder that it starts from is chosen elsewhere, and `places` are the likely ones."""
    starts: tuple[str, ...] = ()
    """Where the paths inside the named file start from, such as a Dockerfile's context."""
    after: frozenset[str] = frozenset()
    """The scripts that have run by then, and may have written it."""
    kind: str = "file"
    """Either "file", "program" for a file that is run directly, "module", or one of `kinds.KINDS`."""
    name: str = ""
    """As it is declared, if that is not how it is spelled."""
    under: str = ""
    """It is looked for in each folder that has this word in its name, as templates are."""
    by_node: bool = False
    """Node runs it, with no option that could load anything first."""


class Declaration(NamedTuple):
    """A name that mentions of the same kind may lead to."""

    kind: str
    place: str
    """The file that holds it, or a wider scope. One that is not a path starts with a colon."""
    name: str
    is_fallback: bool = False
    """It may satisfy a mention, but its removal proves nothing."""


ANYWHERE = ":any"
Item = Mention | Declaration
Reader = Callable[[Source, Tree], Iterable[Item]]


def name_in(
    source: Source, value: object, by: str, kind: str, where: Sequence[str]
) -> Iterator[Mention]:
    """The names in a field."""
    for text in texts(value):
        yield Mention(text, start_of(source, text), by, tuple(where), kind=kind)


def place(folder: str, path: str) -> str | None:
    """From the root, unless it lies outside the tree or is known only at run time."""
    if path.startswith(("/", "~")) or any(mark in path for mark in ("$", "{{", "%", ":", "\\")):
        return None
    whole = normpath(join(folder, path))
    return None if f"{whole}/".startswith("../") else "" if whole == "." else whole


def is_glob(path: str) -> bool:
    return any(mark in path for mark in "*?[")


def places(
    folders: Iterable[str], path: str, endings: Sequence[str] = AS_WRITTEN
) -> tuple[str, ...]:
    starts = (place(folder, path) for folder in folders)
    return tuple((s + end).lstrip("/") for s in starts if s is not None for end in endings)


def named(
    source: Source,
    value: object,
    by: str,
    endings: Sequence[str] = AS_WRITTEN,
    folders: Sequence[str] | None = None,
) -> Iterator[Mention]:
    """The paths in a field. They start from the file's own folder, unless others are given."""
    for text in texts(value):
        starts = [dirname(source.path)] if folders is None else folders
        yield Mention(text, start_of(source, text), by, places(starts, text, endings))


def start_of(source: Source, text: Text) -> int:
    return text.offset(source.text, text)
