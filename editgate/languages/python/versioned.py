"""Modules that a project loads only on some versions of Python."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from editgate.model.tree import Tree

_CHOOSES = r"version_info|hexversion|\b(?:IS_)?PY(?:THON)?_?(?:GE_|GTE_)?3|SyntaxError"


@lru_cache(maxsize=8)
def is_for_some_versions(tree: Tree, path: str) -> bool:
    """Whether some file imports a module of this name after a test of the version."""
    name = path.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
    texts = (tree.text(other) or "" for other in tree.search([name], (".py",)))
    return any(name in _guarded_names(text) for text in texts if re.search(_CHOOSES, text))


def _guarded_names(text: str) -> Iterator[str]:
    """Syntax is judged before any index exists, so the interpreter's own parser reads the file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in ast.walk(module):
        heads = [node.test] if isinstance(node, ast.If) else []
        heads += [h.type for h in node.handlers if h.type] if isinstance(node, ast.Try) else []
        if any(re.search(_CHOOSES, ast.unparse(head)) for head in heads):
            for inner in ast.walk(node):
                if isinstance(inner, ast.Import | ast.ImportFrom):
                    source = getattr(inner, "module", None) or ""
                    yield from (
                        n.rpartition(".")[2] for n in (source, *(a.name for a in inner.names))
                    )
