"""The files without which a Python project cannot be built or installed."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.located import from_toml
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
    for table in (dig(tool, "uv", "sources"), dig(tool, "poetry", "dependencies"), *groups):
        for choices in values(table):
            yield from named(source, [dig(c, "path") for c in items(choices)], "a dependency")
    # setuptools only warns, and builds a package that lacks the field.
    for entry in values(dig(tool, "setuptools", "dynamic")):
        for table in (entry, *values(entry)):
            for mention in named(source, dig(table, "file"), "`tool.setuptools.dynamic`"):
                yield mention._replace(severity="warning")
