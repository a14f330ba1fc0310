"""Python's lock files: what each holds, and which declarations it is meant to hold."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename

from editgate.ecosystems.pypi.distributions import normal
from editgate.ecosystems.pypi.requirements import logical_lines, name_of, project_lists
from editgate.ecosystems.spec import Ecosystem, Lock, Requirement
from editgate.languages.python.manifests import Manifests
from editgate.model.documents import dig, json_table, strings, table

FORMATS = {
    "uv.lock": (("version",), "1", "uv lock"),
    "poetry.lock": (("metadata", "lock-version"), "1 2", "poetry lock"),
    "pdm.lock": (("metadata", "lock_version"), "2 3 4", "pdm lock"),
    "Pipfile.lock": (("_meta", "pipfile-spec"), "6", "pipenv lock"),
    "pylock.toml": (("lock-version",), "1", ""),
}
"""Where each states its version, the major versions that are known, and what refreshes it."""
_NEVER_PINNED = frozenset({"python", "pip", "setuptools", "wheel", "distribute"})


def required(manifests: Manifests, manifest: str, lock: str, settings: object) -> set[Requirement]:
    """What a lock file of this name and with these settings must hold.

    A requirement with a marker is left out, since no supported Python may meet it.
    """
    lines, own = [], None
    if manifest.endswith(".in"):
        lines = logical_lines(manifests.tree.text(manifest) or "")
    elif basename(manifest) == "Pipfile":
        groups = (table(manifests.toml(manifest), g) for g in ("packages", "dev-packages"))
        lines = [name for group in groups for name in _unconditional(group)]
    elif manifest.endswith("pyproject.toml"):
        document = manifests.toml(manifest)
        lines = list(_in_pyproject(document, lock, table(settings, "metadata")))
        own = normal(str(dig(document, "project", "name")))
    names = {name_of(line, unconditional=True) for line in lines}
    return set(map(Requirement, names - _NEVER_PINNED - {"", own}))


def read(ecosystem: Ecosystem, path: str) -> Lock | None:
    text, name = ecosystem.lock_text(path), basename(path)
    if text is None:
        return None
    if name not in FORMATS:
        return Lock(frozenset(map(name_of, logical_lines(text))))
    if name == "Pipfile.lock":
        lock = _read_pipfile_lock(text)
    else:
        from editgate.ecosystems.locks import read_lock

        lock = read_lock(text, "packages" if name == "pylock.toml" else "package")
    if lock is None:
        return None
    keys, known, _ = FORMATS[name]
    major = str(dig(lock.settings, *keys)).partition(".")[0]
    is_known = ecosystem.knows(path, major, known.split())
    return Lock(frozenset(map(normal, lock.names)), lock.settings) if is_known else None


def _in_pyproject(document: object, lock: str, metadata: dict[str, object]) -> Iterator[str]:
    project, tools = table(document, "project"), table(document, "tool")
    if lock == "poetry.lock":
        poetry = table(tools, "poetry")
        # Poetry has read the standard table since it first wrote this version.
        standard = str(metadata.get("lock-version")) >= "2.1"
        own = table(poetry, "dependencies")
        if standard:
            # Its own table may add a marker to a requirement of the standard one.
            marked = set(map(normal, own.keys() - set(_unconditional(own))))
            yield from (r for r in project_lists({"project": project}) if name_of(r) not in marked)
        if not (standard and project.keys() & {"dependencies", "optional-dependencies"}):
            yield from _unconditional(own)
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
    document = json_table(text)
    names = {name for group in document.keys() - {"_meta"} for name in table(document, group)}
    return Lock(names, document) if document else None
