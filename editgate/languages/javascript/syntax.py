"""The grammars of JavaScript and TypeScript, and what each gets wrong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.javascript import lexicon, strictness
from editgate.syntax.grammar import Bodies, Grammar, Workaround
from editgate.syntax.lexer import Masked
from editgate.syntax.nodes import field, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_DEFINITIONS = (
    "function_declaration",
    "generator_function_declaration",
    "class_declaration",
    "method_definition",
    "variable_declarator",
    "import_specifier",
)
_TYPE_DEFINITIONS = (
    "abstract_class_declaration",
    "interface_declaration",
    "type_alias_declaration",
    "enum_declaration",
)


def _javascript_workarounds(text: str, masked: Masked) -> Iterator[Workaround]:
    # Most files parse at once, and need not pay for this import.
    from editgate.languages.javascript import workarounds

    return workarounds.in_javascript(text, masked)


def _typescript_workarounds(text: str, masked: Masked) -> Iterator[Workaround]:
    from editgate.languages.javascript import workarounds

    return workarounds.in_typescript(text, masked)


def _unpaired_tag(text: str) -> tuple[int, str] | None:
    return next(iter(lexicon.read_tags(text).violations), None)


def _name(node: Node) -> str:
    """What a function or an object is assigned to, or the call that registers it by a string."""
    holder = node.parent
    while holder and holder.type in (
        "parenthesized_expression",
        "as_expression",
        "satisfies_expression",
    ):
        holder = holder.parent
    if holder is None:
        return ""
    if holder.type == "arguments" and (call := holder.parent):
        callee, first = field(call, "function"), holder.named_children[0]
        if first.type != "string":
            return _name(call) if first == node and callee.isidentifier() else ""
        return f"{callee.rpartition(')')[2]}({text_of(first)})"
    if holder.type == "export_statement":
        return "default"
    return next(
        filter(None, (field(holder, key) for key in ("name", "key", "left", "property"))), ""
    )


_BODIES = Bodies(
    functions="function_declaration generator_function_declaration function_expression"
    " generator_function arrow_function method_definition",
    owners="class_declaration abstract_class_declaration class object internal_module",
    blocks="statement_block expression_statement",
    names="identifier shorthand_property_identifier this super",
    raises="throw",
    constants="Promise Error Map Set",
    idle="empty_statement",
    decorators="decorator",
    constructors="constructor",
    name=_name,
)
JAVASCRIPT = Grammar(
    "tree_sitter_javascript",
    "blocks",
    find_workarounds=_javascript_workarounds,
    soft_keywords="abstract accessor any as assert asserts async bigint boolean declare defer from get"
    " global infer is keyof module namespace never number object of out override readonly require"
    " satisfies set source string symbol type undefined unique unknown using",
    optional_semicolon=r"\bdefault\s[^=]*\b(?:class|function)\b.*\}\s*\S+",
    explain=_unpaired_tag,
    other_dialect=r"@(?:no)?flow\b|(?m:^import type(?:of)? |^(?:export )?type \w+ = |^#(?:if|include))",
    wider="tsx",
    native=("node", "--input-type=module", "--check"),
    inspect=strictness.violations,
    bodies=_BODIES,
    definitions=_DEFINITIONS,
)
TYPESCRIPT = JAVASCRIPT._replace(
    module="tree_sitter_typescript",
    function="language_typescript",
    find_workarounds=_typescript_workarounds,
    explain=None,
    other_dialect="",
    wider="",
    native=(),
    definitions=_DEFINITIONS + _TYPE_DEFINITIONS,
)
TSX = TYPESCRIPT._replace(function="language_tsx", explain=_unpaired_tag)
