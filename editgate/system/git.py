"""The one way to read from git. It uses plumbing only, which personal settings do not alter."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from editgate.errors import CannotCheck, Unverifiable
from editgate.records import NamedTuple
from editgate.system.git_objects import READ_AHEAD, GitObject, ObjectReader
from editgate.system.programs import find_program, startable

_EMPTY_TREES = {
    "sha1": "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
    "sha256": "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
}
_MOST_BEGUN = 6
_SMALLEST_PIPE = 4096
# `git --noglob-pathspecs commit` and its kin hand these to hooks. They would hide files from a search.
_PLAIN_PATHSPECS = {f"GIT_{kind}_PATHSPECS": "0" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")}


class RawChange(NamedTuple):
    """One record of `--raw` output. A side that does not exist has the mode `000000`."""

    old_mode: str
    new_mode: str
    old_id: str
    new_id: str
    status: str
    old_path: str
    new_path: str


def decode_path(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def encode_path(path: str) -> bytes:
    return path.encode(errors="surrogateescape")


class Git:
    """A repository. Close it, or use it in a `with` statement, to end its object reader."""

    def __init__(self, folder: str = ".", meanwhile: Iterable[object] = ()) -> None:
        """`meanwhile` is other work. One step of it is taken whenever git is being waited for."""
        program = find_program("git")
        if program is None:
            raise CannotCheck("git", "git is not on PATH; install it, or add its folder to PATH.")
        self.program = program
        self._meanwhile = iter(meanwhile)
        self._reader: ObjectReader | None = None
        self._begun: dict[tuple[tuple[str, ...], bytes], subprocess.Popen[bytes]] = {}
        self._expected: list[str] = []
        self._ahead: dict[str, GitObject | Unverifiable | None] = {}
        self.unavailable: set[str] = set()
        """Blobs that a partial clone lacks and could not fetch, so that none is asked for again."""
        self.complete: set[str] = set()
        """Commits of which a partial clone is known to lack nothing."""
        self.lacking: tuple[set[str], set[str]] = set(), set()
        """The commits and packs of the last look for missing objects, and what it found."""
        self.environment = os.environ | {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
        self.environment |= _PLAIN_PATHSPECS
        self.root = os.path.realpath(folder)
        if self.environment.get("GIT_DIR"):
            self._settle_folders()
        asked = ("--show-object-format", "--is-inside-work-tree", "--absolute-git-dir")
        done = self.attempt("rev-parse", *asked, "--git-common-dir", "--show-cdup")
        if done.returncode:
            if b"not a git repository" not in done.stderr:
                raise failure("rev-parse", done)
            message = f"{self.root} is not in a git repository; run editgate inside one."
            raise CannotCheck("no-repository", message)
        hashing, inside, self.folder, common, up = os.fsdecode(done.stdout).split("\n")[:5]
        self.empty_tree = _EMPTY_TREES.get(hashing, _EMPTY_TREES["sha1"])
        self.has_worktree = inside == "true"
        self.common_folder = os.path.normpath(os.path.join(self.root, common))
        self.root = os.path.normpath(os.path.join(self.root, up))

    def _settle_folders(self) -> None:
        """Makes `GIT_DIR` and `GIT_WORK_TREE` hold wherever git is then run.

        git sets them for a hook that starts at the top of the work tree, and a hook manager may
        then move to a subfolder. `GIT_INDEX_FILE` needs no care, since git reads it from the top.
        """
        given = {name: self.environment.pop(name, "") for name in ("GIT_DIR", "GIT_WORK_TREE")}
        done = self.attempt("rev-parse", "--show-toplevel", "--absolute-git-dir")
        top, _, found = os.fsdecode(done.stdout).rstrip("\n").partition("\n")
        meant = os.path.realpath(os.path.join(top, given["GIT_DIR"]))
        if found and os.path.realpath(found) == meant and given["GIT_WORK_TREE"] in ("", "."):
            given = {"GIT_DIR": found, "GIT_WORK_TREE": top}
        self.environment |= {name: os.path.abspath(path) for name, path in given.items() if path}

    @classmethod
    def around(cls, folder: str = ".") -> Git | None:
        """The repository that holds a folder, if there is one."""
        try:
            return cls(folder) if find_program("git") else None
        except CannotCheck as error:
            if error.kind != "no-repository":
                raise
            return None

    def __enter__(self) -> Git:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self._end_uncollected(0)

    def _end_uncollected(self, keep: int) -> None:
        while len(self._begun) > keep:
            with self._begun.pop(next(iter(self._begun))) as process:
                process.kill()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_reader": None, "_begun": {}, "_meanwhile": iter(())}

    def ignore_replacements(self) -> None:
        """From now on `refs/replace` cannot put one object in the place of another."""
        self.environment["GIT_NO_REPLACE_OBJECTS"] = "1"
        self.close()

    def writing_to(self, folder: str) -> Git:
        """The same repository, with its new objects kept in another folder."""
        from copy import copy

        own = self.environment.get("GIT_OBJECT_DIRECTORY") or f"{self.common_folder}/objects"
        quoted = own.replace("\\", "\\\\").replace('"', '\\"')
        other = copy(self)
        other.environment = self.environment | {
            "GIT_OBJECT_DIRECTORY": folder,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{quoted}"',
        }
        return other

    def begin(self, *arguments: str, stdin: bytes = b"") -> None:
        """Starts a command that only reads, for an `attempt` of the same to collect."""
        if (arguments, stdin) not in self._begun and len(stdin) <= _SMALLEST_PIPE:
            self._end_uncollected(_MOST_BEGUN - 1)
            process = self._begun[arguments, stdin] = self._start(arguments)
            assert process.stdin
            with suppress(OSError), process.stdin:
                process.stdin.write(stdin)
            process.stdin = None

    def attempt(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        with self._begun.pop((arguments, stdin), None) or self._start(arguments) as process:
            try:
                next(self._meanwhile, None)
                out, err = process.communicate(stdin if process.stdin else None)
            finally:
                process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def _start(self, arguments: Iterable[str]) -> subprocess.Popen[bytes]:
        command = [self.program, *(os.fsdecode(encode_path(word)) for word in arguments)]
        pipe = subprocess.PIPE
        return subprocess.Popen(
            startable(command),
            cwd=self.root,
            env=self.environment,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
        )

    def run(self, *arguments: str, stdin: bytes = b"", also_fine: int = 0) -> bytes:
        done = self.attempt(*arguments, stdin=stdin)
        if done.returncode not in (0, also_fine):
            raise failure(arguments[0], done)
        return done.stdout

    def paths(self, *arguments: str, stdin: bytes = b"", also_fine: int = 0) -> list[str]:
        """The output of a command that was given `-z`."""
        return decode_path(self.run(*arguments, stdin=stdin, also_fine=also_fine)).split("\0")[:-1]

    def changes(self, command: str, *arguments: str) -> Iterator[RawChange]:
        fields = iter(self.paths(command, "--raw", "-z", "--no-abbrev", *arguments, "--"))
        for record in fields:
            old_mode, new_mode, old_id, new_id, status = record[1:].split(" ")
            old_path = next(fields)
            new_path = next(fields) if status[0] in "RC" else old_path
            yield RawChange(old_mode, new_mode, old_id, new_id, status[0], old_path, new_path)

    def expect(self, object_id: str) -> None:
        """Says that an object will soon be read, so that git can unpack it meanwhile."""
        if object_id not in self.unavailable:
            self._expected.append(object_id)

    def object(self, name: str) -> GitObject | None:
        """Any object, by a name such as `HEAD:README.md`. All go through one `git cat-file`."""
        if "\n" in name or name in self.unavailable:
            return None
        if name not in self._ahead:
            names = [name]
            if name in self._expected:
                start = self._expected.index(name)
                names = self._expected[start : start + READ_AHEAD]
                del self._expected[: start + READ_AHEAD]
                self._ahead.clear()
            objects = self._open_reader().read(list(map(encode_path, names)))
            self._ahead |= zip(names, objects, strict=False)
        found = self._ahead.pop(name)
        if isinstance(found, Unverifiable):
            raise found
        return found

    def blob(self, object_id: str) -> bytes:
        if found := self.object(object_id):
            return found.data
        raise Unverifiable("its content is missing from the repository")

    def find_commit(self, revision: str) -> str | None:
        with suppress(Unverifiable):
            found = self.object(revision)
            if found and found.type == "tag":
                found = self.object(found.id + "^{commit}")
            return found.id if found and found.type == "commit" else None
        return None

    def commit(self, revision: str) -> str:
        if found := self.find_commit(revision):
            return found
        if self.is_shallow():
            raise self.too_shallow(f"`{revision}`")
        message = f"`{revision}` is not a commit in this repository; check the name, or fetch it."
        raise CannotCheck("revision", message)

    def parents(self, commit: str) -> list[str]:
        """The parents that a commit names, even where a shallow clone lacks them."""
        head = self.blob(commit).partition(b"\n\n")[0].split(b"\n")
        return [line[7:].decode() for line in head if line.startswith(b"parent ")]

    def merge_base(self, one: str, other: str) -> str | None:
        return self.run("merge-base", one, other, also_fine=1).decode().strip() or None

    def is_shallow(self) -> bool:
        return os.path.exists(os.path.join(self.common_folder, "shallow"))

    def too_shallow(self, what: str) -> CannotCheck:
        message = f"{what} is not in this shallow clone; run `git fetch --unshallow` first."
        return CannotCheck("shallow", message)

    def close(self) -> None:
        if self._reader:
            self._reader.close()

    def _open_reader(self) -> ObjectReader:
        if not (self._reader and self._reader.is_usable):
            process = subprocess.Popen(
                [self.program, "cat-file", "--batch"],
                cwd=self.root,
                env=self.environment,
                bufsize=1 << 16,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            read_alone = partial(self.run, "cat-file", "blob")
            self._reader = ObjectReader(process, read_alone, partial(next, self._meanwhile, None))
        return self._reader


def failure(command: str, done: subprocess.CompletedProcess[bytes]) -> CannotCheck:
    lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
    reason = lines[0].removeprefix("fatal: ").rstrip(".")
    return CannotCheck("git", f"`git {command}` failed: {reason}.", "\n".join(lines[1:]))
