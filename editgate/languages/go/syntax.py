"""How Go is written, and what its grammar gets wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.syntax.grammar import Bodies, Grammar
from editgate.syntax.lexer import Lexicon
from editgate.syntax.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted
from editgate.syntax.nodes import keywords_as_names, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_STATEMENTS = """short_var_declaration assignment_statement expression_statement if_statement
for_statement return_statement defer_statement go_statement block""".split()
_DECLARATIONS = [f"{kind}_declaration" for kind in ("function", "method", "type", "var", "const")]


def _out_of_place(root: Node) -> Iterator[tuple[Node, str]]:
    """A query would visit every node, which takes as long as the parse."""
    nodes = [node for node in root.named_children if node.type != "comment"]
    if nodes and nodes[0].type != "package_clause":
        yield nodes[0], "the file does not start with a `package` clause"
    for node in [node for node in nodes if node.type == "package_clause"][1:]:
        yield node, "a second `package` clause"
    previous = ""
    for node in nodes:
        if node.type in _STATEMENTS:
            yield node, "this statement is outside any function"
        elif node.type == "import_declaration" and previous in _DECLARATIONS:
            yield node, "imports must come before other declarations"
        previous = node.type
    for node, message in keywords_as_names(root, "else case default func import package return"):
        if node.type == "identifier":
            yield node, message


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
    workarounds=[
        (r"\b(new|make)\((?!\[|map\b|chan\b|struct\b|func\b|<-)", "f"),  # new(1 + 2)
        (r"(?m)^func \([^()]*\) \w+(\[[^()]*\])\(", ""),  # Generic methods.
    ],
    inspect=_out_of_place,
    soft_keywords="make new",
    optional_semicolon=r"\)",
    native=("gofmt", "-e"),
    native_proof=r"<standard input>:\d",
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
