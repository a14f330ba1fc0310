"""Numbered SQL migrations. Their names say all, and the project says which tool reads them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from posixpath import basename, dirname, join

from editgate.model.documents import dig, strings, toml_table
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple
from editgate.rules.migration_conflict.conflict import Conflict, Place, listed

# Prisma, Drizzle and Diesel give each migration a folder, which holds one of these.
_IN_OWN_FOLDER = ("migration.sql", "up.sql")
_FLYWAY = r"V(?P<version>\d+(?:[._]\d+)*)__.*\.sql"
_NUMBERED = r"(?P<version>\d+(?:[-_.]\d+)*)[-_.].+"
_DRIZZLE_JOURNAL = "meta/_journal.json"
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "gradle/libs.versions.toml")
_DATE = r"(?:19|20)\d\d[-_.]?\d\d[-_.]?\d\d"
_UNDOING = {"down", "rollback", "undo", "revert"}


class Tool(NamedTuple):
    name: str
    pattern: str
    """For the names of the files that it applies."""
    is_in_use: Callable[[Tree, Sequence[str]], bool]
    """Asked about files that share a version."""


def _above(tree: Tree, path: str, names: Sequence[str]) -> Iterator[str]:
    paths = (join(folder, name) for folder in folders_above(path) for name in names)
    return (path for path in paths if tree.kind(path) == "file")


def _flyway(tree: Tree, paths: Sequence[str]) -> bool:
    builds = _above(tree, paths[0], _BUILD_FILES)
    is_configured = any(_above(tree, paths[0], ("flyway.conf", "flyway.toml")))
    return is_configured or any(tree.holds(build, ["flyway"]) for build in builds)


def _golang_migrate(tree: Tree, paths: Sequence[str]) -> bool:
    modules = _above(tree, paths[0], ["go.mod"])
    return any(tree.holds(module, ["github.com/golang-migrate/migrate"]) for module in modules)


def _goose(tree: Tree, paths: Sequence[str]) -> bool:
    return all(tree.holds(path, ["+goose Up", "+goose up"]) for path in paths)


def _sqlx(tree: Tree, paths: Sequence[str]) -> bool:
    manifest = next(_above(tree, paths[0], ["Cargo.toml"]), None)
    if not manifest or dirname(paths[0]) != join(dirname(manifest), "migrations"):
        return False
    features = dig(toml_table(tree.text(manifest) or ""), "dependencies", "sqlx", "features")
    return "migrate" in strings(features) or any(
        dirname(manifest) in folders_above(path)
        for path in tree.search(["sqlx::migrate"], (".rs",))
    )


def _supabase(tree: Tree, paths: Sequence[str]) -> bool:
    return f"/{dirname(paths[0])}".endswith("/supabase/migrations")


# Each of these refuses a version that is used twice.
_TOOLS = (
    Tool("Flyway", _FLYWAY, _flyway),
    Tool("golang-migrate", r"(?P<version>\d+)_.*\.up\.sql", _golang_migrate),
    Tool("golang-migrate", r"(?P<version>\d+)_.*\.down\.sql", _golang_migrate),
    Tool("goose", r"(?P<version>\d+)_.*\.sql", _goose),
    Tool("sqlx", r"(?P<version>\d+)_.*(?<!\.down)\.sql", _sqlx),
    Tool("Supabase", r"(?P<version>\d+)_.*\.sql", _supabase),
)


def folder_of(path: str) -> str:
    """The folder that holds a migration and its fellows."""
    return dirname(dirname(path) if basename(path) in _IN_OWN_FOLDER else path)


def conflicts(tree: Tree, folder: str) -> list[Conflict]:
    names = sorted(tree.entries(folder))
    found: dict[str, Conflict] = {}
    for tool in _TOOLS:
        for version, same in _repeated(names, tool.pattern).items():
            paths = [join(folder, name) for name in same]
            if version not in found and tool.is_in_use(tree, paths):
                found[version] = _conflict(version, same, paths, f", which {tool.name} refuses")
    is_history = (
        "migrat" in folder.lower()
        or basename(folder) == "drizzle"
        or tree.kind(join(folder, _DRIZZLE_JOURNAL))
    )
    numbered = _repeated(names, _NUMBERED) if is_history else {}
    for version, same in (numbered | _repeated(names, _FLYWAY)).items():
        files = {name: path for name in _distinct(same) if (path := _script(tree, folder, name))}
        if len(files) > 1 and not re.match(rf"{_DATE}[-_.]\D", same[0]):
            doubt = _conflict(version, [*files], [*files.values()], "")
            found.setdefault(version, doubt._replace(severity="warning"))
    return list(found.values())


def _repeated(names: Sequence[str], pattern: str) -> dict[str, list[str]]:
    """Versions are compared as numbers, so `1`, `01` and `1.0` are one."""
    by_version: dict[str, list[str]] = {}
    for name in names:
        if match := re.fullmatch(pattern, name):
            version = ".".join(str(int(part)) for part in re.split(r"\D", match["version"]))
            by_version.setdefault(re.sub(r"(?:\.0)+$", "", version), []).append(name)
    return {version: same for version, same in by_version.items() if len(same) > 1}


def _distinct(names: Sequence[str]) -> list[str]:
    """Without the files that undo a migration, or are its variant for another database."""
    by_title: dict[str, str] = {}
    for name in names:
        if _UNDOING.isdisjoint(re.split(r"[-_.]", name.lower())):
            by_title.setdefault(re.sub(r"(?:\.[a-z]\w*)?\.sql$", "", name), name)
    return list(by_title.values())


def _script(tree: Tree, folder: str, name: str) -> str | None:
    path = join(folder, name)
    paths = [path] if name.endswith(".sql") else [join(path, inner) for inner in _IN_OWN_FOLDER]
    return next((path for path in paths if tree.kind(path) == "file"), None)


def _conflict(version: str, names: Sequence[str], paths: Sequence[str], outcome: str) -> Conflict:
    message = f"{listed(names)} have the same version{outcome}"
    help = "give the one that has not been applied a number after the highest in the folder"
    return Conflict(f"version {version}", [Place(path) for path in paths], message, help)
