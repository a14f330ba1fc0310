"""Java's tokens, and what its grammar gets wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.syntax.grammar import Bodies, Grammar, Workaround
from editgate.syntax.lexer import STRING, Lexicon, Masked
from editgate.syntax.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted
from editgate.syntax.nodes import field, keywords_as_names

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)

_MISPLACED = """
((block (expression_statement [(identifier) (binary_expression) (field_access) (string_literal)
  (parenthesized_expression) (cast_expression)] @at)) (#set! message "this is not a statement"))
((block [(import_declaration) (package_declaration)] @at) (#set! message "this is inside a method"))
((block (local_variable_declaration (modifiers ["public" "private" "protected" "static"] @at)))
 (#set! message "a local variable cannot be `{}`"))
"""
_ESCAPE = r"\\u+[\da-fA-F]{4}"
_BACKSLASH = r"\\u+005[cC]"
_PARSE_ONLY = """javac -J-showversion -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8
-proc:none -XDshould-stop.ifError=PARSE -XDshould-stop.ifNoError=PARSE"""
_RESERVED = """case catch class else finally for if import new package private protected public return
static throw throws try void while"""


def modifiers(declaration: Node) -> set[str]:
    first = declaration.child(0)
    return {word.type for word in first.children} if first and first.type == "modifiers" else set()


def _out_of_place(root: Node) -> Iterator[tuple[Node, str]]:
    nodes = [node for node in root.named_children if not node.type.endswith("comment")]
    kinds = [node.type for node in nodes]
    # Since Java 21 a program with no package may be bare methods and fields, one of them `main`.
    compact = "package_declaration" not in kinds and any(field(n, "name") == "main" for n in nodes)
    declared = False
    for index, node in enumerate(nodes):
        if node.type == "package_declaration":
            if index:
                yield node, "`package` must come first"
        elif node.type == "import_declaration":
            if declared:
                yield node, "imports must come before every class"
        elif node.type in TYPES or node.type == "module_declaration":
            declared = True
            for word in () if compact else modifiers(node) & {"private", "protected", "static"}:
                yield node, f"a top-level type cannot be `{word}`"
            yield from _strays_in(node)
        elif not compact:
            yield node, "this is outside any class"
    yield from keywords_as_names(root, _RESERVED)


def _strays_in(declaration: Node) -> Iterator[tuple[Node, str]]:
    body = declaration.child_by_field_name("body")
    for member in body.named_children if body else ():
        if member.type in TYPES:
            yield from _strays_in(member)
        elif member.type.endswith("constructor_declaration"):
            compact = member.type.startswith("compact") and declaration.type != "record_declaration"
            if compact or field(member, "name") != field(declaration, "name"):
                yield member, f"`{field(member, 'name')}` has no return type and is no constructor"


def _unicode_escapes(text: str, masked: Masked) -> Iterator[Workaround]:
    """Java reads each `\\uXXXX` as its character before it looks for tokens."""
    for found in re.finditer(rf"(?<![\w$])(?:[\w$]*{_ESCAPE})+[\w$]*", masked.code):
        name = re.sub(_ESCAPE, lambda escape: chr(int(escape[0][-4:], 16)), found[0])
        yield Workaround(*found.span(), name if name.isascii() else None)
    for found in re.finditer(rf"{_BACKSLASH}['\"]", text):
        yield Workaround(*found.span())


LEXICON = Lexicon(
    SLASH_COMMENT,
    block_comment(),
    (rf"'{_BACKSLASH}''", STRING),
    CHARACTER,
    *quoted('"""', lines=True),
    (
        rf'"(?:[^"\\\n]|(?:{_BACKSLASH}|\\(?!u+005[cC]))(?:{_BACKSLASH}|(?!{_BACKSLASH}).))*"',
        STRING,
    ),
    *quoted('"'),
)
_BODIES = Bodies(
    functions="method_declaration constructor_declaration",
    owners="class_declaration interface_declaration enum_declaration record_declaration"
    " enum_constant variable_declarator",
    blocks="block constructor_body",
    names="identifier type_identifier this super",
    raises="throw",
    constants="Collections emptyList emptyMap emptySet List Map Set of Optional empty ArrayList"
    " HashMap HashSet",
    constructors="constructor_declaration",
)
GRAMMAR = Grammar(
    "tree_sitter_java",
    "blocks",
    workarounds=[
        (r"\bimport\s+(module)\s+\w", ""),
        (r"\bcase\s+(final)\b", ""),
        (r"\b(?:case|instanceof)\s+((?:\w+\.)+)\w+\s*\(", ""),  # Qualified record patterns.
        (r"\bcase\s+((?:[\w.]+\s+_\s*,\s*)+)", ""),
        (r"(@[\w.]+\s*)\.\.\.", ""),
        (r"(?<=[;}])\s*(super|this)\s*\(", "f"),  # Statements before `super(...)`.
    ],
    soft_keywords="exports module open opens permits provides record requires sealed to transitive"
    " uses when with yield",
    find_workarounds=_unicode_escapes,
    native=(*_PARSE_ONLY.split(), "*.java"),
    # An older javac rejects syntax that the project's own may take.
    native_proof=r'version "(?:2[5-9]|[3-9]\d)(?![\s\S]*preview)[\s\S]*\.java:\d+: error',
    misplaced=_MISPLACED,
    inspect=_out_of_place,
    bodies=_BODIES,
    definitions=(
        *TYPES,
        "method_declaration",
        "constructor_declaration",
        "variable_declarator",
    ),
)
