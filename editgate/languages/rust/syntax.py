"""Rust's tokens and grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.lexer import Lexer, Lexicon
from editgate.languages.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted, until
from editgate.languages.nodes import ancestors, field, keywords_as_names
from editgate.languages.spec import Bodies, Grammar

if TYPE_CHECKING:
    from tree_sitter import Node

_OPAQUE = ("token_tree", "macro_definition")
_MISPLACED = r"""
((source_file [(let_declaration) (expression_statement [(call_expression) (if_expression)
  (match_expression) (for_expression) (while_expression) (return_expression) (block) (identifier)
  (assignment_expression) (try_expression) (field_expression) (struct_expression)])] @at)
 (#set! message "this statement is outside any function") (#set! fragment))
((declaration_list (let_declaration) @at) (#set! message "this `let` is outside any function"))
((source_file (function_item parameters: (parameters (self_parameter) @at)))
 (#set! message "a function that takes `self` is outside any `impl`") (#set! fragment))
((impl_item body: (declaration_list [(impl_item) (struct_item) (enum_item) (mod_item) (trait_item)
  (use_declaration)] @at)) (#set! message "this item cannot stand inside an `impl`"))
((declaration_list [(attribute_item) (line_comment outer: (_))] @at . "}")
 (#set! message "no item follows this attribute or doc comment"))
((block [(attribute_item) (line_comment outer: (_))] @at . "}")
 (#set! message "nothing follows this attribute or doc comment"))
((source_file [(attribute_item) (line_comment outer: (_))] @at .)
 (#set! message "no item follows this attribute or doc comment") (#set! fragment))
"""


def _out_of_order(root: Node) -> Iterator[tuple[Node, str]]:
    is_program = any(field(node, "name") == "main" for node in root.named_children)
    started = False
    for node in root.named_children:
        if started and (node.type == "inner_attribute_item" or node.child_by_field_name("inner")):
            yield node, "an inner attribute or `//!` comment must come before every item"
        elif is_program and node.type == "let_declaration":
            yield node, "this statement is outside any function"
        started = started or node.type.endswith(
            ("_declaration", "function_item", "struct_item", "mod_item")
        )
    for node, message in keywords_as_names(root, "else fn impl let pub struct enum use"):
        if not any(outer.type in _OPAQUE for outer in ancestors(node)):
            yield node, message


def _raw_string(lexer: Lexer, found: re.Match[str]) -> int:
    return until(lexer, found, '"' + found[0][:-1])


LEXICON = Lexicon(
    SLASH_COMMENT,
    block_comment(nests=True),
    CHARACTER,
    (r'"(?:(?<=\br")|(?<=\b[bc]r"))', _raw_string),
    (r'\#(?<=r\#)\#*"', _raw_string),
    *quoted('"', lines=True),
)


def _implemented(node: Node) -> str:
    return " for ".join(filter(None, (field(node, "trait"), field(node, "type"))))


_BODIES = Bodies(
    functions="function_item",
    owners="impl_item trait_item mod_item",
    blocks="block expression_statement",
    names="identifier self",
    raises="todo unimplemented panic unreachable",
    constants="Ok Err Some None Vec String HashMap HashSet Default new default vec",
    idle="empty_statement unit_expression",
    marks="attribute_item",
    name=_implemented,
)
GRAMMAR = Grammar(
    "tree_sitter_rust",
    "blocks",
    gaps=[
        (r"\b(try|str|bool|char|[iuf]\d+|[iu]size|default|union|gen|raw)!\s*[(\[{]", "m"),
        (r"\b(safe)\s+(?:fn|static)\b", ""),
        (r'\b(unsafe)\s+extern\s*"*\s*\{', ""),
        (r"#!?\[(unsafe)\(", "u"),
        (r"\bimpl(?:<[^{};]*>)?\s+(const)\b", ""),
        (r"~const\b|\[const\]|\bconst(?=\s+(?:unsafe\s+)?(?:trait|impl)\b)", ""),
        (r"\b(auto)\s+trait\b", ""),
        (r"\b(default)\s+(?:unsafe\s+)?(?:type|impl|const)\b", ""),
        (r"&(raw)\b(?!\s+(?:const|mut)\b)", "r"),
        (r"\b(?:async|dyn)\b(?=\s*[:=,.;)])|\btry\b(?!\s*\{)", "x"),
        (r"\b(async)\s+Fn(?:Mut|Once)?\b", ""),
        (r"#\[cfg\([^\[\]]*\]", ""),  # On a field of a pattern.
        (r"\b(for<[^<>]*>)\s*(?:move\s*)?\|", ""),
        (r"\bstruct \w+(?:<[^{};]*>)?\s+(where[^{};]*);", ""),
        (r"\btype \w+(:[^=;{}]*)=", ""),
        (r"\A---[\s\S]*?\n---", ""),
    ],
    opaque=_OPAQUE,
    beyond=r"#!\[(?:cfg_attr\(.*)?feature\(|(?m:^\s*(?:pub(?:\(\w+\))? )?macro \w)",
    misplaced=_MISPLACED,
    bodies=_BODIES,
    definitions=(
        "function_item",
        "struct_item",
        "enum_item",
        "trait_item",
        "type_item",
        "const_item",
        "static_item",
        "mod_item",
        "impl_item",
    ),
    inspect=_out_of_order,
    native=("rustfmt", "--edition=2021", "--emit=stdout"),
)
