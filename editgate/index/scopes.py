"""The helpers for nodes, scopes and access paths that every language's indexer shares."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from editgate.index.symbols import Diagnostic, Path, Step, Symbol

if TYPE_CHECKING:
    from tree_sitter import Node


def parts(node: Node | None, *, errors: bool = False) -> list[Node]:
    """Returns a node's named children without comments, or nothing for an absent node.

    Text that the parser skipped to recover from an error is included only if `errors` is set.
    """
    if node is None:
        return []
    return [part for part in node.named_children if not part.is_extra or (errors and part.is_error)]


def then(path: Path | None, *steps: Step) -> Path | None:
    """Extends an access path. A path that is unknown (None) stays unknown."""
    return path and Path(path.scope, path.steps + steps)


def new_scope(outer: Symbol, node: Node, name: str = "") -> Symbol:
    """Makes the scope of a block or a function's body. It is not a member of `outer`."""
    return Symbol(name, "scope", node.start_byte, outer)


def local_scopes(scope: Symbol) -> Iterator[Symbol]:
    """Yields the blocks from this one outward, and stops at the first class or module."""
    return takewhile(lambda outer: outer.kind == "scope", scope.outward())


def declaration_around(scope: Symbol) -> Symbol:
    """Returns the nearest class or module, at or around a scope."""
    return next(outer for outer in scope.outward() if outer.kind != "scope")


def module_of(scope: Symbol) -> Symbol:
    """Returns the nearest module, which in Rust may be one that is written inside the file."""
    return next(outer for outer in scope.outward() if outer.kind == "module")


def redefinition(
    name: str, at: int, where: str, within: str = "", first_at: int | None = None
) -> Diagnostic:
    """Reports the second definition of a name. `where` locates the first, as in `on line 3`."""
    message = f"`{name}` is already defined {where}"
    help = "keep one of the two, or rename the other"
    return Diagnostic("duplicate-definition", at, name, message, help, "error", within, first_at)
