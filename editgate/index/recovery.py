"""What may still be trusted in the index of a file that did not wholly parse."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.symbols import FileIndex, Reference
from editgate.syntax.nodes import text_of
from editgate.syntax.trees import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

# The nodes that hold a list of statements or members, in any grammar.
_LISTS = frozenset(
    "block statement_block statement_list constructor_body class_body declaration_list".split()
)
# Its children declare nothing for each other, so they need not stand on lines of their own.
_MARKUP = "jsx_element"
_METHODS = ("method_declaration", "constructor_declaration")
_IMPORTING = ("import", "export", "use")
_NEXT_LINE = re.compile(rb"[ \t\r]*(?:(?://|#).*)?\n(?:[ \t\r]*\n)*(?P<margin>[ \t]*)")


def discount_errors(module: FileIndex, tree: Parsed) -> None:
    """Trusts nothing in the statements that did not parse, and all that is outside them."""
    errors = list(tree.errors())
    if not errors:
        return
    module.unparsed_line = errors[0].start_point.row + 1
    broken = list(_broken_statements(tree.root, sorted(error.start_byte for error in errors)))
    whole = [range(statement.start_byte, statement.end_byte + 1) for statement in broken]
    doubtful = [span for statement in broken for span in _doubtful(statement, tree.data)]
    text = b" ".join(tree.data[s.start : s.stop] for s in doubtful).decode(errors="replace")
    unread = module.unread = module.unread | frozenset(re.findall(r"[\w$]+", text))

    def stands(use: Reference) -> bool:
        # The code that did not parse may bind a name anew for the statements around it.
        may_be_rebound = _holds(whole, use.at) and use.path.steps[0] in unread
        return use.at in module.confirmed or not (may_be_rebound or _holds(doubtful, use.at))

    module.references = list(filter(stands, module.references))
    module.unbound = list(filter(stands, module.unbound))
    module.diagnostics = [
        item
        for item in module.diagnostics
        if item.at in module.confirmed or not (_holds(doubtful, item.at) or item.name in unread)
    ]
    # No name is confirmed to be undefined in a file that has a star import.
    has_star = "*" in text and not unread.isdisjoint(_IMPORTING)
    if (has_star or "exports" in unread) and not module.confirmed:
        module.exports.open = True
    intact = {at for statement in broken for at in _intact_classes(statement, tree.data)}
    for symbol in (*module.top.descendants(), *module.exports.descendants()):
        if symbol.at in intact:
            symbol.unread = unread
            continue
        # A parser that is recovering may end a class early, anywhere above the error.
        symbol.open |= symbol.kind in ("class", "object", "extension")
        if _holds(doubtful, symbol.at):
            symbol.signature = symbol.value = symbol.returns = None
            symbol.open = True
            if symbol.kind == "class":
                symbol.unread = unread


def _broken_statements(root: Node, errors: list[int]) -> Iterator[Node]:
    """The top-level statements that have an error, with all that the layout shows to be part of one.

    A parser that ends a block early takes the rest of it for top-level statements.
    """
    statements = root.children if root.children and not root.is_error else [root]
    margin = statements[0].start_point.column
    groups: list[list[Node]] = []
    for statement in statements:
        is_rest = statement.start_point.column > margin or text_of(statement)[:1] in ")]}"
        if not (groups and is_rest):
            groups.append([])
        groups[-1].append(statement)
    for group in groups:
        start, end = group[0].start_byte, group[-1].end_byte
        has_error = any(statement.has_error for statement in group)
        if has_error and bisect_left(errors, start) < bisect_right(errors, end):
            yield from group


def _holds(spans: list[range], at: int) -> bool:
    index = bisect_right(spans, at, key=lambda span: span.start)
    return bool(index) and at in spans[index - 1]


def _doubtful(statement: Node, data: bytes) -> Iterator[range]:
    """A statement that has an error, without the statements inside it that parsed."""
    start = statement.start_byte
    for part in _sound_parts(statement, data) if _fits_its_lines(statement, data) else ():
        yield range(start, part.start_byte)
        start = part.end_byte
    yield range(start, statement.end_byte + 1)


def _sound_parts(node: Node, data: bytes) -> Iterator[Node]:
    if node.is_error:
        return
    children = node.named_children
    broken = [child for child in children if child.has_error]
    if node.type in _LISTS and not (broken and all(_fits_its_lines(c, data) for c in broken)):
        return
    for child in children:
        if child.has_error:
            yield from _sound_parts(child, data)
        elif node.type in _LISTS or node.type == _MARKUP:
            yield child


def _intact_classes(node: Node, data: bytes) -> Iterator[int]:
    """The name's position, for a class whose errors all lie within its methods or inner classes."""
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if not (name and body and body.type == "class_body" and _fits_its_lines(node, data)):
        return
    others = (part for part in node.children if part != body)
    broken = [part for part in (*others, *body.children) if part.has_error]
    inner = [list(_intact_classes(part, data)) for part in broken if part.type not in _METHODS]
    if all(inner) and all(_fits_its_lines(part, data) for part in broken):
        yield name.start_byte
        for positions in inner:
            yield from positions


def _fits_its_lines(statement: Node, data: bytes) -> bool:
    """Whether the indentation agrees with where the parser says that a statement starts and ends.

    A parser that is recovering may end a block early or late, and so put names in the wrong scope.
    """
    start, indent = statement.start_byte, statement.start_point.column
    end = start + len(data[start : statement.end_byte].rstrip())
    following = _NEXT_LINE.match(data, end)
    margins = re.findall(rb"\n([ \t]*)\S", data[start:end])
    return (
        not data[start - indent : start].strip()
        and following is not None
        and len(following["margin"]) <= indent
        and all(len(margin) >= indent for margin in margins)
    )


def hidden_words(written: bytes, rewritten: bytes) -> set[str]:
    """The words that were kept from the grammar. Any of them may have been a declaration."""
    was, now = (
        Counter(re.findall(r"[\w$]+", d.decode(errors="replace"))) for d in (written, rewritten)
    )
    return set(was - now)
