"""What may still be trusted in the index of a file that did not wholly parse."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from editgate.index.symbols import FileIndex

if TYPE_CHECKING:
    from tree_sitter import Node


def discount_errors(module: FileIndex, root: Node, errors: Iterable[Node], data: bytes) -> None:
    """Trusts nothing in a top-level statement that did not parse, and all that is outside."""
    places = sorted(error.start_byte for error in errors)
    statements = [root] if root.is_error else root.children
    broken = [
        range(statement.start_byte, statement.end_byte + 1)
        for statement in statements
        if statement.has_error
        and bisect_left(places, statement.start_byte) < bisect_right(places, statement.end_byte)
    ]
    if not broken:
        return

    def is_sound(at: int) -> bool:
        index = bisect_right(broken, at, key=lambda span: span.start)
        return not index or at not in broken[index - 1]

    unread = b" ".join(data[s.start : s.stop] for s in broken).decode(errors="replace")
    module.unread |= frozenset(re.findall(r"[\w$]+", unread))
    module.references = [item for item in module.references if is_sound(item.at)]
    module.unbound = [item for item in module.unbound if is_sound(item.at)]
    module.diagnostics = [
        f for f in module.diagnostics if is_sound(f.at) and f.name not in module.unread
    ]
    if "*" in unread or "exports" in module.unread:
        module.exports.open = True
    for symbol in (*module.top.descendants(), *module.exports.descendants()):
        # A parser that is recovering may end a class early, anywhere above the error.
        symbol.open |= symbol.kind in ("class", "object", "extension")
        if not is_sound(symbol.at):
            symbol.signature = symbol.value = symbol.returns = None
            symbol.open = True


def hidden_words(written: bytes, rewritten: bytes) -> set[str]:
    """The words that were kept from the grammar. Any of them may have been a declaration."""
    was, now = (
        Counter(re.findall(r"[\w$]+", d.decode(errors="replace"))) for d in (written, rewritten)
    )
    return set(was - now)
