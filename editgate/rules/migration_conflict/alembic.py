"""Alembic's graph of revisions, as `alembic upgrade head` needs it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from posixpath import basename, dirname, join

from editgate.model.documents import dig, ini_table, toml_table
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple
from editgate.rules.migration_conflict.conflict import HEADS, Conflict, Place, Unreadable, listed
from editgate.rules.migration_conflict.scripts import Scripts, assigned, elements, string

_LISTS = ("down_revision", "depends_on", "branch_labels")
_SCRIPTS = ("", ".sh", ".py", ".yml", ".yaml", ".toml", ".json", ".ini", ".mk")


class Revision(NamedTuple):
    id: str
    place: Place
    parents: dict[str, int]
    """Each with its line, as are the next two."""
    depends_on: dict[str, int]
    labels: dict[str, int]


def conflicts(scripts: Scripts, tree: Tree, folder: str) -> list[Conflict]:
    modules = scripts.in_folder(tree, folder, "down_revision")
    own = [revision for path, module in modules.items() for revision in _revision(path, module)]
    found = list(_repeated(own))
    missing, heads = _missing(own, own), _heads(own, own)
    if not missing and len(heads) < 2:
        return found
    known = own + list(_elsewhere(scripts, tree, folder, {*missing, *(h.id for h in heads)}))
    for name, place in _missing(own, known).items():
        message = f"`{basename(place.path)}` names the revision `{name}`, which does not exist"
        help = "name the `revision` of a migration that exists, or restore that one"
        is_sure = not _has_other_locations(tree) or name in _ids(scripts, scripts.before, folder)
        found.append(Conflict(name, [place], message, help, "error" if is_sure else "warning"))
    return found + list(_forks(tree, _heads(own, known), known))


def _revision(path: str, module: ast.Module) -> Iterator[Revision]:
    if basename(path).startswith(("__init__", ".#")):
        return
    values = [assigned(module, name) for name in _LISTS]
    if values[0] and (id := assigned(module, "revision")):
        lists = ({string(item): item.lineno for item in elements(value)} for value in values)
        yield Revision(string(id), Place(path, id.lineno), *lists)


def _ids(scripts: Scripts, tree: Tree, folder: str) -> set[str]:
    modules = scripts.in_folder(tree, folder, "down_revision")
    return {revision.id for path, module in modules.items() for revision in _revision(path, module)}


def _elsewhere(scripts: Scripts, tree: Tree, folder: str, ids: set[str]) -> Iterator[Revision]:
    """One history may lie in several folders, but not under two `env.py`."""

    def environment(path: str) -> set[str]:
        return set([f for f in folders_above(path) if tree.kind(join(f, "env.py"))][:1])

    for path, module in scripts.spelling(tree, ids):
        if dirname(path) != folder and len(environment(path) | environment(f"{folder}/")) < 2:
            with suppress(Unreadable):
                yield from _revision(path, module)


def _has_other_locations(tree: Tree) -> bool:
    """They may lie in an installed package."""
    for path in tree.search(["version_locations"], (".ini", ".toml", ".py")):
        text = tree.text(path) or ""
        if path.endswith(".ini"):
            if any("version_locations" in section for section in ini_table(text).values()):
                return True
        elif path.endswith(".py") or dig(toml_table(text), "tool", "alembic", "version_locations"):
            return True
    return False


def _repeated(revisions: Sequence[Revision]) -> Iterator[Conflict]:
    by_id: dict[str, list[Place]] = {}
    for revision in revisions:
        by_id.setdefault(revision.id, []).append(revision.place)
    for id, places in by_id.items():
        if len(places) > 1:
            message = f"{listed(basename(p.path) for p in places)} have the same revision, `{id}`"
            yield Conflict(f"{id} again", places, message, "give the new one an id of its own")


def _missing(own: Sequence[Revision], known: Sequence[Revision]) -> dict[str, Place]:
    names = {name for revision in known for name in (revision.id, *revision.labels)}
    return {
        name: Place(revision.place.path, line)
        for revision in own
        for name, line in (revision.parents | revision.depends_on).items()
        if name not in names
    }


def _heads(own: Sequence[Revision], known: Sequence[Revision]) -> list[Revision]:
    parents = {name for revision in known for name in revision.parents}
    return [revision for revision in own if parents.isdisjoint((revision.id, *revision.labels))]


def _forks(tree: Tree, heads: Sequence[Revision], known: Sequence[Revision]) -> Iterator[Conflict]:
    """The heads that no branch label tells apart."""
    by_id = {revision.id: revision for revision in known}
    lines = [_ancestry(head, by_id) for head in heads]
    labels = [{label for revision in line for label in revision.labels} for line in lines]
    alike = [index for index, own in enumerate(labels) if labels.count(own) > 1]
    if not alike:
        return
    bases = {frozenset(r.id for r in lines[index] if not r.parents) for index in alike}
    may_be_meant = len(bases) == len(alike) or tree.search(["upgrade heads"], _SCRIPTS)
    forks = [heads[index] for index in alike]
    yield Conflict(
        HEADS,
        [
            head.place._replace(line=min(head.parents.values(), default=head.place.line))
            for head in forks
        ],
        f"the revisions end in {len(forks)} heads, {listed(head.id for head in forks)}",
        "make one the `down_revision` of the other, or run `alembic merge heads`",
        "warning" if may_be_meant else "error",
    )


def _ancestry(head: Revision, by_id: dict[str, Revision]) -> list[Revision]:
    line, seen = [head], {head.id}
    for revision in line:
        line += [by_id[name] for name in revision.parents if name in by_id and name not in seen]
        seen.update(revision.parents)
    return line
