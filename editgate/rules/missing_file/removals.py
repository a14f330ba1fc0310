"""The paths that a change took away, and the configuration that still names them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from posixpath import basename, dirname, normpath, relpath

from editgate.errors import Unverifiable
from editgate.languages.paths import compose, dockerfile, reader_for
from editgate.languages.paths.mention import IMPLIED, Mention, places
from editgate.languages.paths.scripts import outputs
from editgate.model.change import Change, FileEdit
from editgate.model.ignored import WithoutNewIgnores, is_ignored
from editgate.model.source import Source
from editgate.model.tree import Entry, folders_above

# Up to this many files are read sooner than git is started to search them.
_FEW_FILES = 40
_BUILD_FOLDERS = ("dist", "build", "out", "target")
_TEMPLATES = (".in", ".j2", ".jinja", ".template", ".tmpl", ".tpl")
_GIVE_A_START = {"ockerfile", "ontainerfile", "project_directory", "project-directory"}
_BUILT_FROM = {
    (".js", ".mjs", ".cjs", ".d.ts"): (".ts", ".tsx", ".mts", ".cts", ".coffee"),
    (".css",): (".scss", ".sass", ".less"),
}


class Removals:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._tree = change.after
        self._old_paths = {edit.path: edit.before.path for edit in change.edits if edit.renamed}
        self._arrived = [edit.path for edit in change.edits if edit.added or edit.renamed]
        self.gone: dict[str, FileEdit] = {}
        """Each file or folder that is no more, with an edit that took it, or part of it, away."""
        for edit in change.edits:
            if edit.deleted or edit.renamed:
                for path in (edit.before.path, *folders_above(edit.before.path)):
                    if path in self.gone or self._may_exist(path):
                        break
                    self.gone[path] = edit

    def suspects(self) -> list[str]:
        """The files of a known kind that may name something that is gone."""
        return self._holding({word for path in self.gone for word in _words(path)})

    def _holding(self, words: set[str]) -> list[str]:
        paths = [path for path in self._tree.paths() if reader_for(path)] if words else []
        if len(paths) <= _FEW_FILES:
            return [path for path in paths if self._tree.holds(path, words)]
        names = tuple({basename(path) for path in paths})
        return sorted({*self._tree.search(sorted(words), names)} & {*paths})

    def still_named(self, path: str) -> Iterator[tuple[Source, Mention, str]]:
        """What a file names in vain, each with the path that is gone. Raises `Unverifiable`."""
        read, data = reader_for(path), self._tree.read(path)
        if read is None or data is None:
            return
        source = Source(path, Entry(data))
        # A file that moved along with its folder used to mean other paths by the same words.
        old = Source.of(self._old_paths[path], source.text) if path in self._old_paths else None
        meant = {m.at: m.places for m in read(old, self._tree)} if old else {}
        starts = self._starts.get(path, []) if read in (compose.read, dockerfile.read) else []
        for found in read(source, self._tree):
            mention = _also_from(starts, found, dirname(path))
            known = (*mention.places, *meant.get(mention.at, ()))
            lost = next((place for place in known if place in self.gone), None)
            if lost and mention.places and not self._is_met(mention, lost):
                yield source, mention, lost

    @cached_property
    def _starts(self) -> dict[str, list[str]]:
        """For each Dockerfile and Compose file, the folders that others tell it to start from."""
        starts: dict[str, list[str]] = {}
        for path in self._holding(_GIVE_A_START):
            read, text = reader_for(path), self._tree.text(path)
            with suppress(Unverifiable):
                for mention in read(Source.of(path, text), self._tree) if read and text else ():
                    for place in mention.places:
                        starts.setdefault(place, []).extend(mention.starts)
        return starts

    def _is_met(self, mention: Mention, lost: str) -> bool:
        return (
            any(map(self._may_exist, mention.places))
            or (mention.only_a_file and self.gone[lost].before.path != lost)
            or any(self._is_ignored(place, lost) for place in {lost, mention.places[0]})
            or self._is_built(lost)
            or any(self._may_write(script, lost) for script in mention.after)
            or (mention.floats and self._has_new_start(mention))
        )

    def _may_exist(self, path: str) -> bool:
        """What lies behind a link, or in a submodule, cannot be seen."""
        kinds = map(self._tree.kind, folders_above(path))
        return self._tree.kind(path) is not None or any(k in ("link", "submodule") for k in kinds)

    def _is_ignored(self, place: str, lost: str) -> bool:
        """To remove a file and ignore it is how a project stops tracking what it generates."""
        tree = self._tree.base if isinstance(self._tree, WithoutNewIgnores) else self._tree
        return is_ignored(tree, place + self.gone[lost].before.path.removeprefix(lost))

    def _is_built(self, path: str) -> bool:
        name = basename(path)
        folders = [f for f in (path, *folders_above(path)) if basename(f) in _BUILD_FOLDERS]
        if self.gone[path].deleted and any(folder in self.gone for folder in folders):
            return True
        sources = {name + suffix for suffix in _TEMPLATES}
        for built, written in _BUILT_FROM.items():
            for stem in (name.removesuffix(suffix) for suffix in built if name.endswith(suffix)):
                sources.update(stem + suffix for suffix in written)
        if not sources.isdisjoint(
            [*self._tree.entries(dirname(path)), *map(basename, self._arrived)]
        ):
            return True
        return any(_makes(line, path) for line in self._written_lines if name in line)

    def _may_write(self, script: str, path: str) -> bool:
        """Commands show what they write. A program in another language may write what it spells."""
        text = self._tree.text(script) if self._tree.kind(script) == "file" else None
        lines = [line.strip() for line in (text or "").split("\n") if basename(path) in line]
        return any(not _drives(script) or _makes(line, path) for line in lines)

    def _has_new_start(self, mention: Mention) -> bool:
        """Whether it moved whole into a folder that the change names, maybe as the new context."""
        tail = f"/{normpath(mention.spelled).strip('/')}/"
        starts = {f"{path}/".partition(tail)[0] for path in self._arrived if tail in f"{path}/"}
        words = (word.strip("\"',") for line in self._written_lines for word in line.split())
        return any(normpath(word.rpartition("=")[2]) in starts for word in words if starts)

    @cached_property
    def _written_lines(self) -> set[str]:
        """Those of the files that may drive a build."""
        lines: set[str] = set()
        for edit in self._change.edits:
            if _drives(edit.path) and edit.after.entry.kind == "file":
                try:
                    lines.update(map(str.strip, edit.unread().added_text.split("\n")))
                except Unverifiable:
                    continue
        return lines


def _drives(path: str) -> bool:
    """Whether a file's lines are commands."""
    endings = (".sh", ".yml", ".yaml", ".mk", "makefile", "justfile", "package.json")
    return path.lower().endswith(endings)


def _also_from(starts: list[str], mention: Mention, folder: str) -> Mention:
    """A mention in a file in `folder`, with the places that it means from other starts too."""
    own = (relpath(f"/{place}", f"/{folder}") for place in mention.places)
    paths = [mention.spelled.lstrip("/")] if mention.floats else own
    others = (place for path in paths for place in places(starts, path))
    return mention._replace(places=(*mention.places, *others))


def _words(path: str) -> Iterator[str]:
    """One of these is written wherever the path is named."""
    name = basename(path)
    stem = name.partition(".")[0] or name
    yield stem
    if stem.lower() in IMPLIED:
        # The folder itself may be spelled as `.` or `..`.
        yield from filter(None, (basename(dirname(path)), '."', "./", "build:"))


def _makes(line: str, path: str) -> bool:
    """Whether a line is a command that writes a path, or a rule of make for it."""
    spellings = [line.partition(":")[0]] if ":" in line else []
    spellings += outputs(line.rpartition('": "')[2].rstrip('",') if '": "' in line else line)
    return any(f"/{path}".endswith(f"/{normpath(spelled)}") for spelled in spellings)
