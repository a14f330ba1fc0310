"""Go."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname, join
from typing import TYPE_CHECKING

from editgate.languages.lexer import Lexicon
from editgate.languages.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted
from editgate.languages.nodes import field, keywords_as_names, slot, text_of
from editgate.languages.spec import Grammar, Language, Lost, Naming, Role

if TYPE_CHECKING:
    from tree_sitter import Node

_PREDECLARED = """any append bool byte cap clear close comparable complex complex64 complex128 copy
delete error false float32 float64 imag int int8 int16 int32 int64 iota len make max min new nil
panic print println real recover rune string true uint uint8 uint16 uint32 uint64 uintptr _"""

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


def _imports(text: str, code: str) -> dict[str, tuple[int, str]]:
    names = {}
    for block in re.finditer(r"(?m)^import\s*(?:\([^)]*|.*)", code):
        for spec in re.compile(r'(?:([\w.]+)[ \t]+)?("+)').finditer(
            code, block.start() + 6, block.end()
        ):
            path = text[spec.start(2) + 1 : spec.end(2) - 1]
            last = re.sub(r"[/.]v\d+$", "", path).rpartition("/")[2]
            names[spec[1] or last.removeprefix("go-")] = spec.start(), path
    return names


def _role(node: Node) -> Role:
    where = slot(node)
    if node.type not in ("identifier", "type_identifier", "package_identifier"):
        return "neither"
    if where in ("qualified_type.name", "package_clause.", "literal_element."):
        return "neither"
    if where.endswith(".name"):
        return "binding"
    if (
        where == "expression_list."
        and node.parent
        and slot(node.parent).endswith((".left", ".alias"))
    ):
        return "neither" if slot(node.parent).startswith("assignment") else "binding"
    return "use"


def _supplied(lost: Lost) -> bool:
    imports = _imports(lost.source.text, lost.code)
    if lost.name in _PREDECLARED.split() or "." in imports:
        return True
    # A package may be named unlike its path. An import that seems unused is such a one.
    for name, (_, path) in imports.items() if lost.origin else ():
        if "/" in path and name not in ("_", "C") and f"{name}." not in lost.code:
            return True
    folder = dirname(lost.source.path)
    paths = (join(folder, name) for name in lost.tree.entries(folder) if name.endswith(".go"))
    others = (lost.tree.text(path) or "" for path in paths if path != lost.source.path)
    return "go:generate" in lost.added_text or any(_declares(text, lost.name) for text in others)


def _declares(text: str, name: str) -> bool:
    if name not in text:
        return False
    groups = "\n".join(re.findall(r"(?ms)^(?:type|var|const) ?\(.*?^\)", text))
    alone = re.search(rf"(?m)^(?:func|type|var|const) (?:\w+, )*{name}\b", text)
    return bool(alone or re.search(rf"(?m)^\s+(?:\w+, )*{name}\b(?![.(:])", groups))


def _identity(node: Node) -> tuple[str, bool] | None:
    if field(node, "name") in ("_", "init"):
        return None
    return "", True


def _owner(node: Node) -> str:
    receiver = node.child_by_field_name("receiver")
    found = re.search(r"(\w+)(?:\[.*\])?\s*,?\s*\)$", text_of(receiver))
    return found[1] if found else ""


LANGUAGE = Language(
    "go",
    Lexicon(
        SLASH_COMMENT,
        block_comment(),
        CHARACTER,
        *quoted('"'),
        *quoted("`", lines=True, escapes=False),
    ),
    Grammar(
        "tree_sitter_go",
        "blocks",
        gaps=[
            (r"\b(new|make)\((?!\[|map\b|chan\b|struct\b|func\b|<-)", "f"),  # new(1 + 2)
            (r"(?m)^func \([^()]*\) \w+(\[[^()]*\])\(", ""),  # Generic methods.
        ],
        misplaced=_MISPLACED,
        inspect=_lost_package,
        native=("gofmt", "-e"),
        definitions=(
            "function_declaration",
            "method_declaration",
            "type_spec",
            "const_spec",
            "var_spec",
        ),
        wrappers=("type_declaration", "const_declaration", "var_declaration", "var_spec_list"),
        identity=_identity,
        owner=_owner,
        defining=r"(?m)^(?:func(?: \([^()]*\))?|type|var|const) (\w+)",
    ),
    naming=Naming(_imports, _role, _supplied),
)
