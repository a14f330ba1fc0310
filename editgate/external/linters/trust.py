"""The one place that decides what may run: what the user installed, never what the tree supplies.

Every linter, formatter and type checker is found through a `Site`, and gets its command and its
environment from it. Plugins, build scripts and programs that git tracks need `Site.trusted`, which
only the command line and the clone's own git config can give.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from editgate.external.linters import launchers
from editgate.model.change import Change
from editgate.model.tree import Tree, folders_above
from editgate.sources.origin import Origin
from editgate.system.git import Git
from editgate.system.processes import Failure
from editgate.system.programs import child_environment, find_program

TRUST_COMMAND = "editgate install --trust-project"
NEEDS_TRUST = (
    f"only with the user's trust (`{TRUST_COMMAND}` for this clone's hooks, "
    "or `editgate check --trust-project` once)"
)
_PROJECT_FOLDERS = (".venv/bin", "venv/bin", ".venv/Scripts", "venv/Scripts", "node_modules/.bin")
# What git keeps in its folder while other commits are being brought in. `cherry-pick --no-commit`
# leaves only MERGE_MSG, and `merge --squash` only SQUASH_MSG.
_PENDING = (
    "MERGE_HEAD",
    "MERGE_MSG",
    "SQUASH_MSG",
    "CHERRY_PICK_HEAD",
    "rebase-merge",
    "rebase-apply",
)
# These add options to a linter, or redirect its report.
_UNWANTED_VARIABLES = ("RUFF_", "SHELLCHECK_OPTS", "BIOME_CONFIG", "GIT_", "FORCE_COLOR")
_VERSION_FILES = (".tool-versions", ".python-version", ".node-version", ".go-version")
_NO_CHANGE = Change(Tree(), Tree(), ())


def _is_own(origin: Origin) -> bool:
    if origin.kind != "local" or origin.git is None:
        return origin.kind in ("local", "push")
    # `pre-merge-commit` runs before MERGE_HEAD exists. git names the other parents in variables.
    is_merging = any(name.startswith("GITHEAD_") for name in os.environ)
    marks = (os.path.join(origin.git.folder, name) for name in _PENDING)
    return not is_merging and not any(map(os.path.exists, marks))


def _is_trusted(origin: Origin) -> bool:
    if origin.trust_flag or (origin.types_flag and _is_own(origin)):
        return True
    if origin.kind == "other" or origin.git is None:
        return False
    # An included file could be one of the tree's.
    asked = ("--local", "--no-includes", "--type=bool", "--get", "editgate.trustProject")
    return origin.git.attempt("config", *asked).stdout.strip() == b"true"


class Site:
    """The repository, as a place to run programs for one change.

    `find` reads git and the change, so it belongs to their thread. The rest serves any thread.
    """

    def __init__(self, origin: Origin, change: Change = _NO_CHANGE) -> None:
        self._origin = origin
        self._change = change
        self._is_redirected: dict[tuple[str, bool], bool] = {}
        self.root = origin.root
        self.trusted = _is_trusted(origin)
        self.environment = child_environment(
            *_UNWANTED_VARIABLES, allows=lambda folder: self.trusted or not self._supplies(folder)
        ) | {"NO_COLOR": "1"}

    def find(
        self, *names: str, first: Iterable[str] = _PROJECT_FOLDERS, last: Iterable[str] = ()
    ) -> str | None:
        """Looks in the project's folders, on PATH, and then in `last`, for a copy that may run.

        Raises `Failure` if there are copies, and none may.
        """
        # Without git, nothing tells an installed `node_modules` from one that came with the files.
        own = first if self._origin.git or self.trusted else ()
        folders = [*(os.path.join(self.root, f) for f in own), *os.get_exec_path(), *last]
        refusals = []
        for name in names:
            for program in filter(None, (find_program(name, [folder]) for folder in folders)):
                refusal = None if self.trusted else self._refusal(name, program)
                if refusal is None:
                    return program
                refusals.append(refusal)
        if refusals:
            raise Failure(f"{refusals[0]}, so it runs {NEEDS_TRUST}")
        return None

    def command(self, words: Sequence[str]) -> list[str]:
        """What to start for a program from `find` and its arguments."""
        return [*([] if self.trusted else launchers.without_pth_files(words[0])), *words]

    def withholds(self, path: str, tree: Tree) -> bool:
        """Whether a file must be kept out of the folder that a program starts in.

        A version manager's shim reads such a file there, and follows a path in it to any program.
        """
        if self.trusted or path.rpartition("/")[2] not in _VERSION_FILES:
            return False
        text = tree.text(path)
        return text is None or "path:" in text or ".." in text

    def holds(self, path: str) -> bool:
        return self._inside(os.path.realpath(path)) is not None

    def _refusal(self, name: str, program: str) -> str | None:
        if self._inside(program) is None and not self.holds(program):
            return None
        files = (program, os.path.realpath(program), *launchers.targets(program))
        if any(self._supplies(os.path.dirname(file)) for file in files):
            return "is in a folder that git tracks or this change alters"
        if not _is_own(self._origin):
            from editgate.external.linters.provenance import is_redirected

            key = name, "node_modules" in program.replace(os.sep, "/").split("/")
            if key not in self._is_redirected:
                self._is_redirected[key] = is_redirected(self._change, name, by_npm=key[1])
            if self._is_redirected[key]:
                return "is installed from a source that this change alters"
        return None

    def _supplies(self, folder: str) -> bool:
        """Whether the tree has a say in what a program in this folder is, or in what it loads."""
        inside = {self._inside(place) for place in (folder, os.path.realpath(folder))}
        homes = (home for path in inside if path is not None for home in self._installation(path))
        return any(self._tracks(home.casefold()) for home in homes)

    def _installation(self, folder: str) -> list[str]:
        """The folders from which a program in this one loads its code."""
        if "node_modules" in folder.split("/"):  # Node also looks in each one further up.
            return [f"{above}/node_modules".lstrip("/") for above in folders_above(folder)]
        prefix, _, name = folder.rpartition("/")
        is_prefix = prefix or os.path.exists(os.path.join(self.root, "pyvenv.cfg"))
        return [prefix if name in ("bin", "Scripts") and is_prefix else folder]

    def _tracks(self, folder: str) -> bool:
        """A file in the folder counts, and so does a link or a submodule on the way to it."""
        ways = (folder, *folders_above(folder))
        listed = self._supplied_paths
        return (
            not folder or f"\0{folder}/" in listed or any(f"\0{w}\0" in listed for w in ways if w)
        )

    @cached_property
    def _supplied_paths(self) -> str:
        """Each between two NULs, and case-folded, since some disks take `.VENV` for `.venv`."""
        edited = (path for edit in self._change.edits for path in (edit.path, edit.before.path))
        tracked = _tracked(self._origin.git) if self._origin.git else []
        return "\0".join(["", *edited, *tracked, ""]).casefold()

    def _inside(self, path: str) -> str | None:
        """The path from the root, if it lies under it."""
        top, place = (os.path.join(os.path.normpath(p), "") for p in (self.root, path))
        if not place.casefold().startswith(top.casefold()):
            return None
        return place[len(top) :].replace(os.sep, "/").rstrip("/")


def _tracked(git: Git) -> list[str]:
    """From the real index. The one that `git commit FILE` gives its hooks lacks what else is staged."""
    plain = copy(git)
    plain.environment = {k: v for k, v in git.environment.items() if k != "GIT_INDEX_FILE"}
    return plain.paths("ls-files", "-z")
