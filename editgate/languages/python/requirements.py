"""The packages that a Python project says it depends on."""

from __future__ import annotations

import configparser
import re
from collections.abc import Iterator
from posixpath import join

from editgate.languages.python.manifests import Manifests
from editgate.model.documents import dig, strings


def declares_dependency(manifests: Manifests, module: str, importer: str) -> bool:
    """Whether a project around the importer lists a package that is named like a module."""
    wanted = _plain(module)
    for root in manifests.roots(importer):
        pyproject = manifests.toml(join(root, "pyproject.toml"))
        own = dig(pyproject, "project", "name") or dig(pyproject, "tool", "poetry", "name")
        own = own or _setup_cfg(manifests, root).get("metadata", {}).get("name")
        if _plain(str(own)) == wanted:
            return False
        for requirement in _requirements(manifests, root):
            name = re.match(r"\s*([\w.-]+)\s*(?:[<>~!\[(;@#]|==|$)", requirement)
            if name and re.fullmatch(rf"(?:py(?:thon)?-?)?{wanted}(?:-py\w*)?", _plain(name[1])):
                return True
    return False


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def _requirements(manifests: Manifests, root: str) -> Iterator[str]:
    for name in manifests.tree.entries(root):
        path = join(root, name)
        if name == "pyproject.toml":
            yield from _in_pyproject(manifests.toml(path))
        elif name == "Pipfile":
            for group in ("packages", "dev-packages"):
                yield from _table(manifests.toml(path).get(group))
        elif name == "setup.cfg":
            for title, section in _setup_cfg(manifests, root).items():
                lists = (value for key, value in section.items() if "require" in title + key)
                yield from (line for value in lists for line in value.splitlines())
        elif name == "setup.py":
            yield from _in_setup_py(manifests.tree.text(path) or "")
        elif "requirements" in name and name.endswith((".txt", ".in")):
            yield from (manifests.tree.text(path) or "").splitlines()


def _table(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


def _in_pyproject(document: dict[str, object]) -> Iterator[str]:
    poetry = dig(document, "tool", "poetry")
    for listed in (
        dig(document, "project", "dependencies"),
        dig(document, "tool", "uv", "dev-dependencies"),
        *_table(dig(document, "project", "optional-dependencies")).values(),
        *_table(dig(document, "dependency-groups")).values(),
    ):
        yield from strings(listed)
    for group in (poetry, *_table(dig(poetry, "group")).values()):
        yield from _table(dig(group, "dependencies"))
    yield from _table(dig(poetry, "dev-dependencies"))


def _setup_cfg(manifests: Manifests, root: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(manifests.tree.text(join(root, "setup.cfg")) or "")
    except configparser.Error:
        return {}
    return {title: dict(section) for title, section in parser.items()}


def _in_setup_py(text: str) -> Iterator[str]:
    """Its lists are often built in steps, so any string counts that does not name its own code."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError):
        return
    own = {
        inner.value
        for node in nodes
        if isinstance(node, ast.keyword) and node.arg in ("name", "packages", "py_modules")
        for inner in ast.walk(node)
        if isinstance(inner, ast.Constant)
    }
    own |= {value.lower() for value in own if isinstance(value, str)}
    for node in nodes:
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            values = (item.value for item in node.elts if isinstance(item, ast.Constant))
            yield from (value for value in values if isinstance(value, str) and value not in own)
