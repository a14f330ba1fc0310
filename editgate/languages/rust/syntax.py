"""Rust's tokens and grammar."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from editgate.languages.rust import misplaced
from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import Lexer, Lexicon
from editgate.syntax.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted, until
from editgate.syntax.nodes import field

if TYPE_CHECKING:
    from tree_sitter import Node

_RESERVED = r"try|str|bool|char|[iuf]\d+|[iu]size|default|union|gen|raw"


def _respell_macros(data: bytes) -> bytes:
    """Recovering from each `str![...]` of a test file takes many times as long as parsing it."""
    hidden = bytearray(data)
    reserved = re.compile(rf"\b(?:{_RESERVED})\Z".encode())
    for bang in re.finditer(rb"![(\[{]", data):
        if name := reserved.search(data, max(bang.start() - len("default"), 0), bang.start()):
            hidden[name.start()] = ord("x")
    return bytes(hidden)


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
    decorators="attribute_item",
    name=_implemented,
)
GRAMMAR = Grammar(
    "tree_sitter_rust",
    "blocks",
    workarounds=[
        (rf"\b({_RESERVED})!\s*[(\[{{]", "m"),
        (r"\b(safe)\s+(?:fn|static)\b", ""),
        (r'\b(unsafe)\s+extern\s*"*\s*\{', ""),
        (r"#!?\[(unsafe)\(", "u"),
        (r"\bimpl(?:<[^{};]*>)?\s+(const)\b", ""),
        (r"~const\b|\[const\]|\bconst(?=\s+(?:unsafe\s+)?(?:trait|impl)\b)", ""),
        (r"\b(auto)\s+trait\b", ""),
        (r"\b(default)\s+(?:unsafe\s+)?(?:type|impl|const)\b", ""),
        (r"&(raw)\b(?!\s+(?:const|mut)\b)", None),
        (r"\b(?:async|dyn)\b(?=\s*[:=,.;)])|\btry\b(?!\s*\{)", None),
        (r"\b(async)\s+Fn(?:Mut|Once)?\b", ""),
        (r"#\[cfg\([^\[\]]*\]", ""),  # On a field of a pattern.
        (r"\b(for<[^<>]*>)\s*(?:move\s*)?\|", ""),
        (r"\bstruct \w+(?:<[^{};]*>)?\s+(where[^{};]*);", ""),
        (r"\btype \w+(:[^=;{}]*)=", ""),
        (r"\A---[\s\S]*?\n---", ""),
    ],
    soft_keywords="auto default gen macro_rules raw safe union",
    respell=_respell_macros,
    opaque=misplaced.OPAQUE,
    other_dialect=r"#!\[(?:cfg_attr\(.*)?feature\(|(?m:^[ \t]*(?:pub(?:\(\w+\))? )?macro \w)",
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
    inspect=misplaced.in_any_file,
    fragmentary=misplaced.unless_included,
    native=("rustfmt", "--edition=2021", "--emit=stdout"),
    native_proof=r"\A(?![\s\S]*(?:edition|Rust 20\d\d))[\s\S]*<stdin>:\d",
)
