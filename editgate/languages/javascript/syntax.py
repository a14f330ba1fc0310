"""The grammars of JavaScript and TypeScript, and what each gets wrong."""

from __future__ import annotations

from collections.abc import Iterator

from editgate.languages.javascript import lexicon, strictness
from editgate.languages.lexer import Masked
from editgate.languages.spec import Grammar, Mend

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


def _mend_javascript(text: str, masked: Masked) -> Iterator[Mend]:
    # Most files parse at once, and need not pay for this import.
    from editgate.languages.javascript import gaps

    return gaps.in_javascript(text, masked)


def _mend_typescript(text: str, masked: Masked) -> Iterator[Mend]:
    from editgate.languages.javascript import gaps

    return gaps.in_typescript(text, masked)


def _unpaired_tag(text: str) -> tuple[int, str] | None:
    return next(iter(lexicon.read_tags(text).slips), None)


JAVASCRIPT = Grammar(
    "tree_sitter_javascript",
    "blocks",
    mend=_mend_javascript,
    explain=_unpaired_tag,
    beyond=r"@(?:no)?flow\b|(?m:^import type(?:of)? |^(?:export )?type \w+ = |^#(?:if|include))",
    cousin="tsx",
    native=("node", "--input-type=module", "--check"),
    inspect=strictness.slips,
    definitions=_DEFINITIONS,
)
TYPESCRIPT = JAVASCRIPT._replace(
    module="tree_sitter_typescript",
    function="language_typescript",
    mend=_mend_typescript,
    explain=None,
    beyond="",
    cousin="",
    native=(),
    definitions=_DEFINITIONS + _TYPE_DEFINITIONS,
)
TSX = TYPESCRIPT._replace(function="language_tsx", explain=_unpaired_tag)
