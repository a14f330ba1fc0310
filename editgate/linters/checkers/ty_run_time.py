"""Which of ty's errors fail when the code runs. Only those block where ty is not configured."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from posixpath import basename

from editgate.linters.checkers import python_doubts as doubts
from editgate.linters.spec import Remark
from editgate.model.tree import Tree

_CALLS = {
    "missing-argument",
    "not-callable",
    "parameter-already-assigned",
    "positional-only-parameter-as-kwarg",
    "too-many-positional-arguments",
    "unknown-argument",
}
# `not-subscriptable` is left out: ty does not say when it is about one member of a union.
_FAILS_AT_RUN_TIME = {
    *_CALLS,
    "missing-attribute",
    "missing-module-member",
    "not-iterable",
    "unresolved-reference",
    "unsupported-operator",
}
# A union may hold the right type, and `None` or `object` often stands for what is set elsewhere.
_ONLY_POSSIBLE = r"`[^`]* [|&] [^`]*`|`(None|object|~[^`]*)`|\bmay not\b|\b[Uu]nion\b"


def judged(
    remarks: Sequence[Remark], tree: Tree, in_full: Callable[[list[str]], str]
) -> list[Remark]:
    """`in_full` gives ty's long report on some files. No other says that a callee is a union."""
    parse = doubts.parser(tree)
    fatal = {r for r in remarks if _fails(r) and not _is_expected(parse(r.path), r)}
    if paths := sorted({remark.path for remark in fatal if remark.code in _CALLS}):
        unions = _calls_of_unions(in_full(paths))
        fatal -= {r for r in fatal if (basename(r.path), r.line, r.column, r.code) in unions}
    return [remark._replace(fatal=remark in fatal) for remark in remarks]


def _calls_of_unions(report: str) -> set[tuple[str, int, int, str]]:
    head = r"\w+\[(?P<code>[\w-]+)\].*\s+--> (?:.*[/\\])?(?P<name>.+):(?P<line>\d+):(?P<column>\d+)"
    return {
        (found["name"], int(found["line"]), int(found["column"]), found["code"])
        for entry in re.split(r"\n(?=\w+\[)", report)
        if "\ninfo: Union variant" in entry and (found := re.match(head, entry))
    }


def _fails(remark: Remark) -> bool:
    return (
        remark.code in _FAILS_AT_RUN_TIME
        and remark.path.endswith(".py")
        and not re.search(_ONLY_POSSIBLE, remark.message)
    )


def _is_expected(module: ast.Module, remark: Remark) -> bool:
    """The code is ready for the error, or never evaluates the expression, or sets the attribute."""
    for node in doubts.around(module, remark.line):
        match node:
            case ast.Try(body=body, handlers=handlers) | ast.TryStar(body=body, handlers=handlers):
                if any(doubts.spans(s, remark.line) for s in body) and any(map(_catches, handlers)):
                    return True
            case ast.With(items=items):
                if re.search("(?i)raises|suppress", " ".join(map(ast.unparse, items))):
                    return True
            case ast.If(test=test) if ast.unparse(test).endswith("TYPE_CHECKING"):
                return True
            case ast.Attribute(ctx=ast.Store()) if f"`{node.attr}`" in remark.message:
                return True
        for hint in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            if hint and hint.lineno == remark.line and hint.col_offset < remark.column:
                if hint.end_lineno > remark.line or remark.column <= hint.end_col_offset:
                    return True
    return False


def _catches(handler: ast.ExceptHandler) -> bool:
    names = {node.id for node in ast.walk(handler.type or handler) if isinstance(node, ast.Name)}
    return not names.isdisjoint({"AttributeError", "ImportError", "NameError", "TypeError"})
