"""Which code is compiled only under a condition, and whether it may never be compiled at all."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_GATE = re.compile(
    rb"#(?P<inner>!)?\[(?:cfg\((?P<condition>[^\[\]]*)\)\]|(?P<test>(?:\w+::)?(?:test|bench)\b)|cfg)"
)
_HOLD_THEIR_ATTRIBUTES = ("match_arm", "field_initializer", "shorthand_field_initializer")
_BEFORE_THE_ITEM = ("attribute_item", "line_comment", "block_comment", "visibility_modifier")
_SWITCHED_OFF = re.compile(
    r'(?<!not\()(?:(?<!")\b(?i:false|never)\b|any\(\))|not\((?:true|all\()\)'
)


def read_gates(root: Node, written: bytes) -> Iterator[tuple[range, str]]:
    """Yields each span of gated code with its condition, which is `cfg` where it cannot be read.

    The attributes are found in the text, since the grammar may have been shown blanks for them.
    """
    for found in _GATE.finditer(written):
        node = root.named_descendant_for_byte_range(found.start(), found.start() + 1)
        if node and node.type.endswith("attribute_item"):
            node = node.parent
        if node and not found["inner"] and node.type not in _HOLD_THEIR_ATTRIBUTES:
            after = (child for child in node.named_children if child.start_byte > found.start())
            node = next((child for child in after if child.type not in _BEFORE_THE_ITEM), None)
        if node and not node.type.endswith(("comment", "string_content")):
            condition = b"test" if found["test"] else found["condition"] or b"cfg"
            span = range(min(node.start_byte, found.start()), node.end_byte)
            yield span, "".join(condition.decode(errors="replace").split())


def may_never_hold(conditions: Collection[str]) -> bool:
    """Whether one condition switches the code off, or two may exclude each other."""
    return any(map(_SWITCHED_OFF.search, conditions)) or any(
        _may_exclude(*pair) for pair in combinations(conditions, 2)
    )


def _may_exclude(*pair: str) -> bool:
    """Both choose a platform, or both name a flag or feature and one holds a `not`."""
    one, other = (set(re.findall(r'"[^"]*"|\w+\b(?![(=])', condition)) for condition in pair)
    return all(re.search(r"\b(?:unix|windows|target_\w+)\b", c) for c in pair) or (
        bool(one & other) and any("not(" in condition for condition in pair)
    )
