"""The files without which a Python project cannot be built or installed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname

from editgate.languages.located import from_toml, leaves
from editgate.languages.paths.mention import Mention, named
from editgate.model.documents import dig, items, values
from editgate.model.source import Source
from editgate.model.tree import Tree

_FIELDS = """
project.readme project.readme.file project.license.file project.license-files
build-system.backend-path tool.poetry.readme tool.poetry.build tool.poetry.build.script
tool.hatch.version.path tool.pdm.version.path tool.maturin.manifest-path tool.ruff.extend
tool.setuptools.script-files tool.mypy.files
""".split()
_REQUIREMENTS = """
project.dependencies project.optional-dependencies dependency-groups build-system.requires
tool.uv.dev-dependencies tool.uv.override-dependencies tool.uv.constraint-dependencies
""".split()


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    document = from_toml(source.text)
    tool = dig(document, "tool")
    for field in _FIELDS:
        yield from named(source, dig(document, *field.split(".")), f"`{field}`")
    hatch = dig(tool, "hatch", "build")
    for target in (hatch, *values(dig(hatch, "targets"))):
        if isinstance(included := dig(target, "force-include"), dict):
            yield from named(source, list(included), "`force-include`")
    groups = (dig(group, "dependencies") for group in values(dig(tool, "poetry", "group")))
    for table in (
        _sources_in_use(source, document, tree),
        dig(tool, "poetry", "dependencies"),
        *groups,
    ):
        for choices in values(table):
            yield from named(source, [dig(c, "path") for c in items(choices)], "a dependency")
    # setuptools only warns, and builds a package that lacks the field.
    for entry in values(dig(tool, "setuptools", "dynamic")):
        for table in (entry, *values(entry)):
            for mention in named(source, dig(table, "file"), "`tool.setuptools.dynamic`"):
                yield mention._replace(severity="warning")


def _sources_in_use(source: Source, document: object, tree: Tree) -> dict[str, object]:
    """uv opens a source only if the project, or a member of its workspace, requires it."""
    sources = dig(document, "tool", "uv", "sources")
    if not isinstance(sources, dict):
        return {}
    from packaging.utils import canonicalize_name

    documents = [document]
    if dig(document, "tool", "uv", "workspace") is not None:
        members = (
            p for p in tree.listing(("pyproject.toml",)) if p.startswith(dirname(source.path))
        )
        documents += [from_toml(tree.text(path) or "") for path in members]
    lists = [dig(d, *field.split(".")) for d in documents for field in _REQUIREMENTS]
    required = {canonicalize_name(re.split(r"[^\w.-]", text.strip())[0]) for text in leaves(lists)}
    return {name: entry for name, entry in sources.items() if canonicalize_name(name) in required}
