"""Follows a script's commands, and the folder that each runs in, to the files that they need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from posixpath import basename, dirname, join, splitext

from editgate.languages.located import Text
from editgate.languages.paths import programs, runners
from editgate.languages.paths.commands import Command, Word, commands
from editgate.languages.paths.mention import AS_A_MODULE, AS_WRITTEN, Mention, place, places
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above

_LONGEST_PATH = 1024
"""macOS allows no more. A script that seems to go deeper has been misread."""


class Shell:
    """Runs one script after another among the same files."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.made: set[str] = set()
        """Files and folders that were written. The root stands for anything."""
        self._touched: set[str] = set()
        """Those that were tested for, or given to a program that may write them."""
        self._stems: set[str] = set()
        """A program that is given `src/a.c` may write `src/a.o`, or `a` in its own folder."""
        self._compiled_in: set[str] = set()
        self._ran: frozenset[str] = frozenset()

    def may_supply(self, mention: Mention) -> bool:
        if mention.kind not in ("file", "program"):
            above = (folder for path in mention.places for folder in (path, *folders_above(path)))
            return not self.made.isdisjoint(above)
        known = self.made | self._touched
        return any(
            not known.isdisjoint((path, *folders_above(path))) or splitext(path)[0] in self._stems
            for path in mention.places
        )

    def run(self, script: Text, folder: str | None, by: str) -> list[Mention]:
        """`folder` is None where it cannot be known."""
        found = []
        lenient = False
        for command, at in _in_folders(commands(script) or (), folder):
            words = programs.unwrapped(command.words)
            name = programs.name_of(words)
            lenient |= name == "set" and any(w.text[:1] == "+" and "e" in w.text for w in words)
            if command.kind == "run" and programs.replaces_files(words):
                self.made.add("")
            if at is None:
                continue
            reads = command.kind == "<" or name in ("cd", "pushd")
            needed = list(words[-1:] if reads else programs.needed(words))
            endings = AS_A_MODULE if name in programs.RESOLVES_MODULES else AS_WRITTEN
            if command.kind != ">" and not (command.may_fail or lenient):
                starts = tuple(p for w in programs.starts(words) for p in places([at], w.text))
                is_plain_node = (
                    name == "node" and not reads and "NODE_OPTIONS" not in self._source.text
                )
                for word in needed:
                    path = word.text.partition("::")[0]
                    offset = script.offset(self._source.text, path, word.at)
                    where = places([at], path, endings)
                    mention = Mention(
                        path,
                        offset,
                        by,
                        where,
                        starts=starts,
                        after=self._ran,
                        by_node=is_plain_node and word == words[1],
                    )
                    is_compiled = path == name and any(map(self._may_be_compiled, where))
                    found += [] if is_compiled or self.may_supply(mention) else [mention]
            if command.kind == "run" and not (command.may_fail or lenient):
                for asked in runners.asked_for(command.words, at):
                    offset = script.offset(self._source.text, asked.spelled, asked.at)
                    mention = asked._replace(at=offset, by=by, after=self._ran)
                    found += [] if self.may_supply(mention) else [mention]
            written = words if command.kind == ">" else list(programs.written(words))
            self.made.update(_paths(at, written))
            if name in ("cp", "mv", "ln"):
                copies = (join(words[-1].text, basename(word.text)) for word in words[1:-1])
                self.made.update(p for copy in copies for p in places([at], copy) if p)
            others = words[1:] if command.may_fail else programs.touched(words)
            others = [word for word in others if command.may_fail or word not in needed]
            self._touched.update(_paths(at, others))
            for path in _paths(at, (w for w in others if "." in w.text and w not in written)):
                stem = splitext(path)[0]
                self._stems.update(() if command.may_fail else (stem, join(at, basename(stem))))
            if programs.compiles(words):
                self._compiled_in.update((at, join(at, "bin")))
            self._ran |= {p for s in programs.scripts_run(command.words) for p in places([at], s)}
        return found

    def _may_be_compiled(self, program: str) -> bool:
        return dirname(program) in self._compiled_in and splitext(program)[1] in (
            "",
            ".out",
            ".exe",
        )


def names_asked(source: Source, script: Text, folders: Iterable[str], by: str) -> list[Mention]:
    """What a script asks for other than files, if it may start in any of some folders."""
    merged: dict[tuple[int, str], Mention] = {}
    for folder in folders:
        for found in Shell(source).run(script, folder, by):
            known = merged.get(key := (found.at, found.kind))
            merged[key] = found._replace(places=(*(known.places if known else ()), *found.places))
    return [mention for mention in merged.values() if mention.kind != "file"]


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    """A shell script does not say where it is started."""
    script = Text.of(source.text, 0)
    for mention in names_asked(source, script, folders_above(source.path), "this script"):
        yield mention._replace(severity="warning")


def outputs(line: str) -> Iterator[str]:
    """What a command writes, as it spells it."""
    for command in commands(line) or ():
        words = programs.unwrapped(command.words)
        yield from (w.text for w in (words if command.kind == ">" else programs.written(words)))


def _paths(folder: str, words: Iterable[Word]) -> Iterator[str]:
    """`.` is given to all manner of programs, and says nothing about any one file."""
    return (path for word in words for path in places([folder], word.text) if path != folder)


def _in_folders(
    script: Iterable[Command], folder: str | None
) -> Iterator[tuple[Command, str | None]]:
    outer: list[tuple[str, str | None]] = []
    for command in script:
        name = programs.name_of(command.words)
        if command.kind in ("(", "branch"):
            outer.append((command.kind, folder))
        elif command.kind == ")":
            kind, start = outer.pop()
            folder = start if kind == "(" or folder == start else None
        else:
            yield command, folder
        if command.kind == "run" and name in ("cd", "pushd", "popd"):
            target = command.words[1].text if len(command.words) == 2 else "-"
            folder = None if folder is None or target == "-" else place(folder, target)
            folder = None if folder and len(folder) > _LONGEST_PATH else folder
