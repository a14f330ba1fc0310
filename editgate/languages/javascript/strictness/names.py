"""Words that cannot be names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.javascript.keywords import RESERVED
from editgate.languages.javascript.strictness.around import (
    CUT_OFF,
    Violations,
    in_module,
    neighbour,
)
from editgate.syntax.nodes import ancestors, slot, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMES = (
    "identifier",
    "statement_identifier",
    "type_identifier",
    "shorthand_property_identifier",
    "shorthand_property_identifier_pattern",
)
# Where any word will do.
_FREE_NAMES = (
    "export_specifier",
    "namespace_export",
    "nested_identifier",
    "nested_type_identifier",
    "jsx_opening_element",
    "jsx_closing_element",
    "jsx_self_closing_element",
    "jsx_namespace_name",
)


def check_name(name: Node) -> Violations:
    text = text_of(name)
    if not text.isascii():
        yield from _odd_characters(name, text)
    elif text in RESERVED and name.type in _NAMES and not _may_be_reserved(name, text):
        yield name, f"unexpected `{text}`"
    elif text == "let" and name.type == "identifier" and not _may_be_reserved(name, text):
        if in_module(name):
            yield name, "`let` needs a name after it"


def _may_be_reserved(name: Node, text: str) -> bool:
    parent = name.parent
    if parent is None or parent.type in _FREE_NAMES:
        return True
    if text in CUT_OFF and _ends_its_line(name):
        return True
    if parent.type == "import_specifier":
        return parent.child_by_field_name("alias") not in (None, name)
    if parent.type in ("required_parameter", "optional_parameter", "rest_pattern"):
        # The label of a tuple's element.
        owner = next(n for n in ancestors(name) if not n.type.endswith(("_parameter", "_pattern")))
        return owner.type == "tuple_type"
    if parent.type == "member_expression":
        return next(n for n in ancestors(name) if n.type != parent.type).type in _FREE_NAMES
    return text == "const" and slot(name) in ("type_arguments.", "as_expression.")


def _ends_its_line(token: Node) -> bool:
    following = (neighbour(node, after=True) for node in (token, *ancestors(token)))
    first = next(filter(None, following), None)
    return first is not None and first.start_point.row > token.start_point.row


def _odd_characters(name: Node, text: str) -> Violations:
    """The grammars take anything beyond ASCII for a letter."""
    import unicodedata

    for character in text:
        # Only marks and symbols count, as this Python may not know the newest letters.
        is_mark = unicodedata.category(character)[0] in "PS" and character not in "・･゛゜"
        if is_mark and not character.isascii() and not f"a{character}".isidentifier():
            hint = ": a string needs straight quotes" if character in "“”‘’„«»" else ""
            yield name, f"unexpected `{character}`{hint}"
            return
