"""How Go is written, and what its grammar gets wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.lexer import Lexicon
from editgate.languages.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted
from editgate.languages.nodes import keywords_as_names, text_of
from editgate.languages.spec import Bodies, Grammar

if TYPE_CHECKING:
    from tree_sitter import Node

_MISPLACED = """
((source_file [(short_var_declaration) (assignment_statement) (expression_statement) (if_statement)
  (for_statement) (return_statement) (defer_statement) (go_statement) (block)] @at)
 (#set! message "this statement is outside any function"))
((source_file [(function_declaration) (method_declaration) (type_declaration) (var_declaration)
  (const_declaration)] . (import_declaration) @at)
 (#set! message "imports must come before other declarations"))
((source_file (package_clause) (package_clause) @at) (#set! message "a second `package` clause"))
""" + keywords_as_names("else case default func import package return")


def _lost_package(root: Node) -> Iterator[tuple[Node, str]]:
    first = next((node for node in root.named_children if node.type != "comment"), None)
    if first and first.type != "package_clause":
        yield first, "the file does not start with a `package` clause"


def _owner(node: Node) -> str:
    receiver = node.child_by_field_name("receiver")
    found = re.search(r"(\w+)(?:\[.*\])?\s*,?\s*\)$", text_of(receiver))
    return found[1] if found else ""


LEXICON = Lexicon(
    SLASH_COMMENT,
    block_comment(),
    CHARACTER,
    *quoted('"'),
    *quoted("`", lines=True, escapes=False),
)
_BODIES = Bodies(
    functions="function_declaration method_declaration",
    owners="",
    blocks="block statement_list expression_statement",
    names="identifier",
    raises="panic",
    constants="errors fmt make",
    idle="empty_statement",
)
GRAMMAR = Grammar(
    "tree_sitter_go",
    "blocks",
    gaps=[
        (r"\b(new|make)\((?!\[|map\b|chan\b|struct\b|func\b|<-)", "f"),  # new(1 + 2)
        (r"(?m)^func \([^()]*\) \w+(\[[^()]*\])\(", ""),  # Generic methods.
    ],
    misplaced=_MISPLACED,
    inspect=_lost_package,
    native=("gofmt", "-e"),
    bodies=_BODIES,
    definitions=(
        "function_declaration",
        "method_declaration",
        "type_spec",
        "const_spec",
        "var_spec",
    ),
    owner=_owner,
)
