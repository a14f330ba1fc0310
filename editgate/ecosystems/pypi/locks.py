"""Python's lock files: what each holds, and which declarations it is meant to hold."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from posixpath import basename, dirname, join

from editgate.ecosystems import locks
from editgate.ecosystems.locks import Lock
from editgate.ecosystems.pypi.distributions import normal
from editgate.ecosystems.pypi.requirements import logical_lines, name_of, project_lists
from editgate.index.project import Resolver, Unlocked
from editgate.languages.python.manifests import manifests_of
from editgate.model.documents import dig, strings, table
from editgate.model.report import Severity
from editgate.model.tree import folders_above, relative_to

_FORMATS = {
    "uv.lock": (("version",), "1", "uv lock"),
    "poetry.lock": (("metadata", "lock-version"), "1 2", "poetry lock"),
    "pdm.lock": (("metadata", "lock_version"), "2 3 4", "pdm lock"),
    "Pipfile.lock": (("_meta", "pipfile-spec"), "6", "pipenv lock"),
    "pylock.toml": (("lock-version",), "1", ""),
}
"""Where each states its version, the major versions that are known, and what refreshes it."""
_NEVER_PINNED = frozenset({"python", "pip", "setuptools", "wheel", "distribute"})


class Locks:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._tree = resolver.tree
        self._manifests = manifests_of(resolver.tree)
        self.read = cache(self._read)

    def in_folder(self, folder: str) -> list[str]:
        return [join(folder, name) for name in _FORMATS if name in self._tree.entries(folder)]

    def unlocked(self, path: str, before: Locks) -> Iterator[Unlocked]:
        for manifest, lock in self._pairs(path):
            if not (self._tree.kind(lock) and before._tree.kind(lock)):
                continue
            if path == manifest and self._listed(path) <= before._listed(path):
                continue
            now = self.read(lock)
            if now is None or (declared := self._covered(manifest, lock, now)) <= now.names:
                continue
            if (was := before.read(lock)) is None:
                continue
            had = before._covered(manifest, lock, was)
            command = _FORMATS[basename(lock)][2] if basename(lock) in _FORMATS else "pip-compile"
            # The other installers refresh a stale lock file by themselves, unless told not to.
            refused = [basename(other) for other in self.in_folder(dirname(lock))] == [
                "poetry.lock"
            ]
            for name in locks.newly_unlocked(declared, now.names, had, was.names):
                line, column = locks.place_of(self._tree.text(manifest) or "", name)
                help = f"run `{command}`, and commit {lock}"
                severity: Severity = "error" if refused and lock.endswith(".lock") else "warning"
                yield Unlocked(name, manifest, line, column, lock, help, severity)

    def _pairs(self, path: str) -> Iterator[tuple[str, str]]:
        """Each manifest and lock file that belong together, where the path is one of the two."""
        folder, name = dirname(path), basename(path)
        if name.endswith((".in", ".txt")):
            stem = path.rpartition(".")[0]
            if self._tree.kind(f"{stem}.in"):
                yield f"{stem}.in", f"{stem}.txt"
        elif name.startswith("Pipfile"):
            yield join(folder, "Pipfile"), join(folder, "Pipfile.lock")
        elif name == "pyproject.toml":
            yield from ((path, join(folder, lock)) for lock in ("poetry.lock", "pdm.lock"))
            yield path, join(self._workspace(path), "uv.lock")
        elif name == "uv.lock":
            listed = self._tree.listing(("pyproject.toml",))
            yield from ((member, path) for member in listed if self._workspace(member) == folder)
        elif name in _FORMATS:
            yield join(folder, "pyproject.toml"), path

    def _workspace(self, manifest: str) -> str:
        """The folder of the uv workspace that a project is in, or its own."""
        from pathlib import PurePosixPath

        for folder in list(folders_above(manifest))[1:]:
            document = self._manifests.toml(join(folder, "pyproject.toml"))
            member = PurePosixPath("/", relative_to(folder, dirname(manifest)))
            globs = table(document, "tool", "uv", "workspace")
            included, excluded = (
                any(member.match(f"/{glob}") for glob in strings(globs.get(key)))
                for key in ("members", "exclude")
            )
            if included and not excluded:
                return folder
        return dirname(manifest)

    def _listed(self, manifest: str) -> set[str]:
        """All that any lock file may be meant to hold."""
        anything = Lock({"metadata": {"lock-version": "2.1"}}, frozenset())
        return {name for lock in _FORMATS for name in self._covered(manifest, lock, anything)}

    def _covered(self, manifest: str, path: str, lock: Lock) -> set[str]:
        """A requirement with a marker is left out, since no supported Python may meet it."""
        own = None
        if manifest.endswith(".in"):
            lines = logical_lines(self._tree.text(manifest) or "")
        elif basename(manifest) == "Pipfile":
            groups = (
                table(self._manifests.toml(manifest), g) for g in ("packages", "dev-packages")
            )
            lines = [name for group in groups for name in _unconditional(group)]
        else:
            document = self._manifests.toml(manifest)
            lines = list(_in_pyproject(document, basename(path), table(lock.settings, "metadata")))
            own = normal(str(dig(document, "project", "name")))
        return {name_of(line, unconditional=True) for line in lines} - _NEVER_PINNED - {"", own}

    def _read(self, path: str) -> Lock | None:
        text, name = locks.lock_text(self._resolver, path), basename(path)
        if text is None:
            return None
        if name not in _FORMATS:
            return Lock({}, frozenset(map(name_of, logical_lines(text))))
        if name == "Pipfile.lock":
            lock = _read_pipfile_lock(text)
        else:
            lock = locks.read_lock(text, "packages" if name == "pylock.toml" else "package")
        if lock is None:
            return None
        keys, known, _ = _FORMATS[name]
        if str(dig(lock.settings, *keys)).partition(".")[0] not in known.split():
            self._resolver.note(locks.not_understood(path))
            return None
        return lock._replace(names=frozenset(map(normal, lock.names)))


def _in_pyproject(document: object, lock: str, metadata: dict[str, object]) -> Iterator[str]:
    project, tools = table(document, "project"), table(document, "tool")
    if lock == "poetry.lock":
        poetry = table(tools, "poetry")
        # Poetry has read the standard table since it first wrote this version.
        standard = str(metadata.get("lock-version")) >= "2.1"
        if standard:
            yield from project_lists({"project": project})
        if not (standard and "dependencies" in project):
            yield from _unconditional(table(poetry, "dependencies"))
        yield from _unconditional(table(poetry, "dev-dependencies"))
        for group in table(poetry, "group").values():
            yield from _unconditional(table(group, "dependencies"))
    elif lock == "pdm.lock":
        groups = {
            "default": project.get("dependencies"),
            **table(project, "optional-dependencies"),
            **table(document, "dependency-groups"),
            **table(tools, "pdm", "dev-dependencies"),
        }
        for group in strings(metadata.get("groups")) or groups:
            yield from strings(groups.get(group))
    else:
        yield from project_lists(table(document))
        yield from strings(dig(tools, "uv", "dev-dependencies"))


def _unconditional(entries: dict[str, object]) -> Iterator[str]:
    """The names in a table of Poetry or Pipenv that have no marker, and surely name a package."""
    plain = {"version", "extras", "optional", "source", "index", "allow-prereleases"}
    return (
        name
        for name, entry in entries.items()
        if isinstance(entry, str) or (isinstance(entry, dict) and entry.keys() <= plain)
    )


def _read_pipfile_lock(text: str) -> Lock | None:
    import json

    try:
        document = table(json.loads(text))
    except (ValueError, RecursionError):
        return None
    groups = document.keys() - {"_meta"}
    return Lock(document, frozenset(name for group in groups for name in table(document, group)))
