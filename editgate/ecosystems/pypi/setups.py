"""What a `setup.py` requires, as far as that can be told without running it."""

from __future__ import annotations

import ast
import warnings
from collections import Counter

from editgate.records import NamedTuple


class Setup(NamedTuple):
    name: str
    strings: list[str]
    """Lists are often built in steps, so any listed string counts that does not name its own code."""
    has_list: bool
    is_computed: bool


def read_setup(text: str) -> Setup:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError):
        return Setup("", [], has_list=False, is_computed=True)
    keywords = [node for node in nodes if isinstance(node, ast.keyword)]
    own = [k for k in keywords if k.arg in ("name", "packages", "py_modules")]
    own_names = {value.lower() for keyword in own for value in _strings(keyword.value)}
    listed = [
        value
        for node in nodes
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict)
        for item in (node.values if isinstance(node, ast.Dict) else node.elts)
        if isinstance(item, ast.Constant)
        for value in _strings(item)
        if value.lower() not in own_names
    ]
    # A variable stands for its literal only if nothing else touches it.
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    values = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name) and uses[target.id] == 2
    }
    lists = [k for k in keywords if k.arg in ("install_requires", "extras_require")]
    given = [values.get(k.value.id) if isinstance(k.value, ast.Name) else k.value for k in lists]
    return Setup(
        next((value for k in own if k.arg == "name" for value in _strings(k.value)), ""),
        listed,
        has_list=any(keyword.arg == "install_requires" for keyword in lists),
        is_computed=any(k.arg is None for k in keywords) or not all(map(_is_literal, given)),
    )


def _strings(node: ast.AST) -> list[str]:
    constants = (inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant))
    return [value for value in constants if isinstance(value, str)]


def _is_literal(node: ast.AST | None) -> bool:
    plain = ast.List | ast.Tuple | ast.Dict | ast.Constant | ast.Load
    return isinstance(node, ast.List | ast.Tuple | ast.Dict) and all(
        isinstance(inner, plain) for inner in ast.walk(node)
    )
