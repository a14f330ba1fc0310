"""Django's graph of migrations, as `migrate` builds it for an empty database."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename, dirname, join

from editgate.model.report import Severity
from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.rules.migration_conflict.conflict import HEADS, Conflict, Place, Unreadable, listed
from editgate.rules.migration_conflict.scripts import (
    Scripts,
    assigned,
    elements,
    migration_class,
    stem,
    string,
)

Key = tuple[str, str]
"""An app's label and a migration's name."""

_LISTS = ("dependencies", "run_before", "replaces")
_ANY = ("__first__", "__latest__")
_CONTRIB = ("admin", "auth", "contenttypes", "flatpages", "redirects", "sessions", "sites")
_CONFIGURATION = ("apps.py", "app.py", "config.py", "__init__.py")


class Migration(NamedTuple):
    place: Place
    dependencies: dict[Key, int]
    """Each with its line, as are the next two."""
    run_before: dict[Key, int]
    replaces: dict[Key, int]


class App(NamedTuple):
    folder: str
    """That of its migrations."""
    label: str
    migrations: dict[str, Migration]


def conflicts(scripts: Scripts, tree: Tree, folder: str) -> list[Conflict]:
    app = _app(scripts, tree, folder)
    if not app.migrations:
        return []
    # Django loads any other folder only if a setting names it.
    is_loaded = basename(folder) == "migrations" and tree.kind(join(folder, "__init__.py"))
    severity: Severity = "error" if is_loaded else "warning"
    found = [
        Conflict(
            f"{label}.{name}",
            [place],
            f"`{stem(place.path)}` names the migration `{label}.{name}`, which does not exist",
            "name a migration that exists, or restore that one",
            severity,
        )
        for (label, name), place in _missing(scripts, tree, app).items()
    ]
    if len(leaves := _leaves(app)) > 1:
        message = f"the migrations of `{app.label}` end in {len(leaves)} leaves, {listed(leaves)}"
        help = "make one depend on the other, or run `python manage.py makemigrations --merge`"
        places = [app.migrations[name].place for name in leaves]
        found.append(Conflict(HEADS, places, message, help, severity))
    return found


def _app(scripts: Scripts, tree: Tree, folder: str) -> App:
    modules = scripts.in_folder(tree, folder, "django.db")
    if not any(map(migration_class, modules.values())):
        modules = {}
    migrations = {stem(p): _migration(p, m) for p, m in modules.items() if stem(p)[:1] not in "_~"}
    return App(folder, _label(scripts, tree, folder, migrations), migrations)


def _migration(path: str, module: ast.Module) -> Migration:
    own = migration_class(module)
    if own is None or own.decorator_list:
        raise Unreadable
    if any(isinstance(n, ast.Attribute) and n.attr in _LISTS for n in ast.walk(module)):
        raise Unreadable  # As in `self.dependencies.append(...)`.
    values = [assigned(own, name) for name in _LISTS]
    bases = [ast.unparse(base) for base in own.bases]
    if values[0] is None and bases != ["migrations.Migration"]:
        raise Unreadable  # It may inherit them.
    return Migration(Place(path, (values[0] or own).lineno), *(dict(_keys(v)) for v in values))


def _keys(value: ast.expr | None) -> Iterator[tuple[Key, int]]:
    for item in elements(value):
        match item:
            case ast.Tuple(elts=[label, name]) | ast.List(elts=[label, name]):
                yield (string(label), string(name)), item.lineno
            case ast.Call(func=called) if ast.unparse(called).endswith("swappable_dependency"):
                pass  # It means some app's first migration.
            case _:
                raise Unreadable


def _label(scripts: Scripts, tree: Tree, folder: str, migrations: dict[str, Migration]) -> str:
    """What the app's `AppConfig` or folder says, unless its migrations call each other by another."""
    home = dirname(folder)
    stated = {
        string(value)
        for name in _CONFIGURATION
        if tree.holds(join(home, name), ["label"])
        for node in scripts.parse(tree, join(home, name)).body
        if isinstance(node, ast.ClassDef) and (value := assigned(node, "label"))
    } or {basename(home)} - {*_CONTRIB}
    used = {
        label
        for own, migration in migrations.items()
        for label, name in (*migration.dependencies, *migration.replaces)
        if name != own and name in migrations
    }
    labels = stated & used or used or stated
    if len(labels) != 1 and migrations:
        raise Unreadable
    return min(labels, default="")


def _missing(scripts: Scripts, tree: Tree, app: App) -> dict[Key, Place]:
    squashed = {key for migration in app.migrations.values() for key in migration.replaces}
    missing = {
        key: Place(migration.place.path, line)
        for migration in app.migrations.values()
        for key, line in (migration.dependencies | migration.run_before).items()
        if key[1] not in _ANY and key not in squashed and _lacks(scripts, tree, app, key)
    }
    for path, module in scripts.spelling(tree, {name for _, name in missing}):
        with suppress(Unreadable):
            for key in _migration(path, module).replaces:
                missing.pop(key, None)
    return missing


def _lacks(scripts: Scripts, tree: Tree, app: App, key: Key) -> bool:
    """Any app but this one, its neighbour or one that just lost the file may be a package's."""
    label, name = key
    if label == app.label:
        return name not in app.migrations
    folders = [join(dirname(dirname(app.folder)), label, "migrations")]
    folders += [dirname(path) for path in scripts.removed if stem(path) == name]
    folders = [folder for folder in folders if tree.kind(folder) == "folder"]
    if not folders or tree.kind(join(folders[0], f"{name}.py")):
        return False
    with suppress(Unreadable):
        apps = [other for f in folders if (other := _app(scripts, tree, f)).label == label]
        return bool(apps) and not any(name in other.migrations for other in apps)
    return False


def _leaves(app: App) -> list[str]:
    """A squash takes over the edges of the migrations that it replaces."""
    squash_of: dict[str, str] = {}
    for own, migration in app.migrations.items():
        for label, name in migration.replaces:
            if label == app.label and name != own and squash_of.setdefault(name, own) != own:
                return []  # Which of two squashes wins depends on the order of loading.

    def node(name: str) -> str:
        for _ in squash_of:
            name = squash_of.get(name, name)
        return name

    edges = []
    for own, migration in app.migrations.items():
        edges += [(name, own) for label, name in migration.dependencies if label == app.label]
        edges += [(own, name) for label, name in migration.run_before if label == app.label]
    parents = {node(parent) for parent, child in edges if node(parent) != node(child)}
    return sorted(app.migrations.keys() - squash_of.keys() - parents)
