"""The statements in which two trees of one file differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from editgate.languages.javascript.strictness.around import FUNCTIONS
from editgate.model.diff import hunks
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

_Pair = tuple["Node", "Node"]
_BLOCKS = ("statement_block", "class_body")
# Each level copies the text below it.
_DEEPEST = 60


class Rewrite(NamedTuple):
    """Neighbours in one block, whose surroundings are the same on both sides."""

    old: Sequence[Node]
    new: Sequence[Node]
    bodies: _Pair | None = None
    """Those of the outermost function around them."""

    @property
    def is_same_code(self) -> bool:
        """Only comments and spacing differ."""
        return _are_same_code(self.old, self.new)


class Touched(NamedTuple):
    """Statements of the file itself, and the rewrites that make the old ones into the new."""

    statements: Rewrite
    rewrites: Sequence[Rewrite]


def touched(old: Node, new: Node) -> Iterator[Touched]:
    for run in _runs(old, new, None):
        yield Touched(run, _narrowest(run, 0))


def _runs(old: Node, new: Node, bodies: _Pair | None) -> Iterator[Rewrite]:
    """A statement that seems to have stayed in its place is a run by itself."""
    olds, news = old.named_children, new.named_children
    for hunk in hunks([node.text for node in olds], [node.text for node in news]):
        was = olds[hunk.before.start - 1 : hunk.before.stop - 1]
        now = news[hunk.after.start - 1 : hunk.after.stop - 1]
        paired = 0
        for one, other in zip(was, now, strict=False):
            if len(was) != len(now) and _first_line(one) != _first_line(other):
                break
            paired += 1
            yield Rewrite([one], [other], bodies)
        if was[paired:] or now[paired:]:
            yield Rewrite(was[paired:], now[paired:], bodies)


def _narrowest(run: Rewrite, depth: int) -> Sequence[Rewrite]:
    is_pair = len(run.old) == len(run.new) == 1
    inner = _in_blocks(run.old[0], run.new[0], run.bodies, depth) if is_pair else None
    return [run] if inner is None else inner


def _in_blocks(old: Node, new: Node, bodies: _Pair | None, depth: int) -> list[Rewrite] | None:
    """None if the two differ anywhere but inside their blocks."""
    if old.type != new.type or depth > _DEEPEST:
        return None
    if new.type in _BLOCKS:
        runs = _runs(old, new, bodies)
        return [rewrite for run in runs for rewrite in _narrowest(run, depth + 1)]
    if old.child_count != new.child_count:
        return None
    pairs = [(a, b) for a, b in zip(old.children, new.children, strict=True) if a.text != b.text]
    if _around(old, [a for a, _ in pairs]) != _around(new, [b for _, b in pairs]):
        return None
    found: list[Rewrite] = []
    for was, now in pairs:
        is_body = new.type in FUNCTIONS and now.type == "statement_block"
        inner = _in_blocks(was, now, bodies or ((was, now) if is_body else None), depth + 1)
        if inner is None:
            return None
        found += inner
    return found


def _around(node: Node, holes: Sequence[Node]) -> list[bytes]:
    text, base = node.text or b"", node.start_byte
    edges = [0, *(at - base for hole in holes for at in hole.byte_range), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _first_line(node: Node) -> bytes:
    return (node.text or b"").partition(b"\n")[0]


def _are_same_code(olds: Sequence[Node], news: Sequence[Node]) -> bool:
    waiting = [(olds, news)]
    while waiting:
        was, now = ([node for node in side if node.type != "comment"] for side in waiting.pop())
        if len(was) != len(now):
            return False
        for old, new in zip(was, now, strict=True):
            if old.type != new.type or (old.text != new.text and not new.child_count):
                return False
            if old.text != new.text:
                waiting.append((old.children, new.children))
    return True
