"""The grammars of JavaScript and TypeScript, and what each gets wrong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages.nodes import nodes_ending_at, slot, text_of
from editgate.languages.spec import Grammar

if TYPE_CHECKING:
    from tree_sitter import Node

_RESERVED = "break|case|catch|class|const|continue|default|delete|do|else|export|extends|finally|for|function|if|import|in|new|null|return|super|switch|this|throw|true|try|typeof|var|void|while|with"
_GAPS = [
    # Reserved words as JSX attributes and tags, and as names in an import or export list.
    (
        rf"(?<=\s)(?:{_RESERVED})(?=(?:[:-][\w-]+)?=[{{\"]|\s*/>|\s+as\s+[\w$]+\s*[,}}])",
        "xxxxxxxxx",
    ),
    (rf"(?:</?(?:\w+\.)*|\bas\s+)({_RESERVED})(?=\s*[>,}}]|\s+\w+=)", "xxxxxxxxx"),
    (r"(?m)^[ \t]*(in)(?=(?:stanceof)?[\d_$?:])", "xx"),
    # A generic call signature on a new line, where the member above has no semicolon.
    (r'(?<=[\w>\])}"])[ \t]*\n\s*([ \t])<', ";"),
    (r"\bexport\s+(type)\s+\*", ""),
    (r"\bimport\s+(defer|source)\s+[\w*]", ""),
    (r'"\s*((?:assert|with)\s*\{[^{}]*\})', ""),
    (r"(?<=[<,])\s*((?:(?:in|out)\s+)+)[A-Z]", ""),
    (r"\b(accessor)\s+[#\w]", ""),
    (r"(?:\bawait\s+)?\b(using)\s+\w+\s*(?:=|of\b)", "let"),
    (r"\b(?:using|abstract|satisfies|unique|accessor|override)\b(?=\s*\??[:=,;.)(])", "x"),
    (r'\b(import\s*\(\s*"+\s*\))', "I"),
    (r"\bexport\s+default\s+(?=(?:async\s+)?function\b[^{}]*?;)", ""),
    (r"\bexport\s+([\w$]+(?:\s*,\s*\{[^{}]*\})?)\s+from\b", "*"),
    (r"(?<![\w$.])(?:any|number|string|boolean|symbol|object|unknown|never)(?=\??:)", "x"),
    (r"(?<=[\w$])(<[\w$\s,.|\[\]{}:;<>\"?]*>)(?=`)", ""),
]
_SUSPECTS = rb"else\b(?!:)|finally\b(?!:)|ca(?:tch|se)\b(?!:)|import(?<=[ \t]import)\b|export(?<=[ \t]export)\b"
_FUNCTION_BODIES = ("function_declaration.body", "arrow_function.body", "method_definition.body")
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


def _out_of_place(root: Node) -> Iterator[tuple[Node, str]]:
    for node in nodes_ending_at(root, _SUSPECTS):
        if node.type == "identifier" and text_of(node) in _RESERVED.split("|"):
            if slot(node) in ("expression_statement.", "call_expression.function"):
                yield node, f"unexpected `{text_of(node)}`"
        elif node.type in ("import", "export") and node.parent and node.parent.parent:
            if (
                node.parent.type.endswith("port_statement")
                and slot(node.parent.parent) in _FUNCTION_BODIES
            ):
                yield node, f"`{node.type}` cannot stand inside a function"


def _identity(node: Node) -> tuple[str, bool] | None:
    """Interfaces and enums merge, `var` may repeat, and a type may share a value's name."""
    if node.type in ("interface_declaration", "enum_declaration"):
        return None
    if node.type == "method_definition":
        kinds = (child.type for child in node.children)
        return " ".join(["method", *(k for k in kinds if k in ("static", "get", "set"))]), False
    if node.type == "variable_declarator":
        return ("value", True) if slot(node) == "lexical_declaration." else None
    if node.type in ("type_alias_declaration", "import_specifier"):
        return node.type, True
    return "value", "function" not in node.type


JAVASCRIPT = Grammar(
    "tree_sitter_javascript",
    "blocks",
    gaps=_GAPS,
    beyond=r"@(?:no)?flow\b|(?m:^import type(?:of)? |^(?:export )?type \w+ = |^#(?:if|include))",
    cousin="tsx",
    native=("node", "--input-type=module", "--check"),
    inspect=_out_of_place,
    definitions=_DEFINITIONS,
    wrappers=(
        "export_statement",
        "lexical_declaration",
        "named_imports",
        "import_clause",
        "import_statement",
    ),
    identity=_identity,
    defining=(
        r"(?m)(?:\b(?:function\*?|class|const|let|var|enum|interface|type)\s+"
        r"|^[ \t]+(?:(?:async|static|private|public|protected) )*(?=[\w$]+\(.*\{$))([\w$]+)"
    ),
)
TYPESCRIPT = JAVASCRIPT._replace(
    module="tree_sitter_typescript",
    function="language_typescript",
    beyond="",
    cousin="",
    native=(),
    definitions=_DEFINITIONS + _TYPE_DEFINITIONS,
)
TSX = TYPESCRIPT._replace(function="language_tsx")
