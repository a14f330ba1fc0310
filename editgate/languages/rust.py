"""Rust."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import join
from typing import TYPE_CHECKING

from editgate.languages.lexer import Lexer, Lexicon
from editgate.languages.lexical import CHARACTER, SLASH_COMMENT, block_comment, quoted, until
from editgate.languages.nodes import ancestors, field, keywords_as_names, slot, text_of
from editgate.languages.spec import Grammar, Language, Lost, Naming, Role
from editgate.model.tree import folders_above

if TYPE_CHECKING:
    from tree_sitter import Node

_PRELUDE = """AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Debug Default
DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future
Hash Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized
Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of align_of_val alloc bool char
core drop f32 f64 i8 i16 i32 i64 i128 isize proc_macro self size_of size_of_val std str test u8 u16
u32 u64 u128 usize _ assert assert_eq assert_ne cfg concat dbg env eprintln file format format_args
line matches panic print println todo unimplemented unreachable vec write writeln"""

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


def _raw_string(lexer: Lexer, found: re.Match[str]) -> int:
    return until(lexer, found, '"' + found[0][:-1])


def _imports(text: str, code: str) -> dict[str, tuple[int, str]]:
    names = {}
    for use in re.finditer(r"\buse\s+(?:::)?(\w*)([\w\s:{},*#]*);", code):
        leaves = re.compile(r"(\w+)(?:::\{\s*self\s*)?(?=\s*[,};])")
        for leaf in leaves.finditer(code, use.start(1), use.end()):
            names[leaf[1]] = leaf.start(), use[1] or "crate"
    return names


def _role(node: Node) -> Role:
    where = slot(node)
    if node.type == "shorthand_field_identifier":
        return "binding"
    if node.type not in ("identifier", "type_identifier"):
        return "neither"
    if any(
        outer.type in ("use_declaration", "extern_crate_declaration") for outer in ancestors(node)
    ):
        return "binding"
    if where.startswith("token_"):
        return _role_in_macro(node)
    if where in (
        "scoped_identifier.name",
        "scoped_type_identifier.name",
        "attribute.",
        "lifetime.",
        "label.",
        "enum_variant.name",
        "type_binding.name",
    ):
        return "neither"
    if where.endswith((".path", ".type", ".macro")) or where == "struct_expression.name":
        return "use"
    if where in ("function_item.name", "function_signature_item.name", "associated_type.name"):
        inside = node.parent and node.parent.parent and slot(node.parent.parent)
        return "neither" if inside in ("impl_item.body", "trait_item.body") else "binding"
    binds = (
        where.endswith((".name", ".pattern", ".left"))
        or "pattern" in where
        or "parameters." in where
    )
    return "binding" if binds and not where.startswith(("binary", "assign", "compound")) else "use"


def _role_in_macro(node: Node) -> Role:
    """A macro may do anything with its tokens, so only the plainest uses count."""
    previous, following = text_of(node.prev_sibling), text_of(node.next_sibling)
    if previous in ("::", ".", "$"):
        return "neither"
    if node.parent and text_of(node.parent.prev_sibling) == "derive":
        return "use"
    call = next((outer for outer in ancestors(node) if not outer.type.startswith("token_")), node)
    if call.type != "macro_invocation" or field(call, "macro") in _PRELUDE.split():
        evaluated = call.type == "macro_invocation" and following[:1] in (":", "(")
        return "use" if evaluated and following != ":" else "neither"
    return "neither" if following == "::" else "binding"


def _supplied(lost: Lost) -> bool:
    name, code = lost.name, lost.code
    # An indented `use super::*` brings in only what this same file binds.
    globs = re.sub(r"(?<=[ \t])use super::\*;", "", code)
    if (
        name in _PRELUDE.split()
        or name == lost.origin
        or re.search(r"(?:::|[{,])\s*\*\s*[,;}]|\binclude!", globs)
    ):
        return True
    if (
        not lost.origin
        and re.search(r"(?m)^\s*(?:#\[(?!cfg|test|inline|allow)|[\w:]+!)", lost.added_text)
        and re.search(r"(?m)^(?:[\w:]+!|#\[derive)", lost.added_text)
    ):
        return True
    for folder in folders_above(lost.source.path):
        manifest = (lost.tree.text(join(folder, "Cargo.toml")) or "").replace("-", "_")
        if re.search(rf"(?m)(?:^|dependencies\.|name = \"){name}\b", manifest):
            return True
    as_macro = re.search(rf"\b{name}!|derive\([^)]*\b{name}\b", code)
    return bool(as_macro and lost.tree.search(["macro_use", f"macro_rules! {name}"], (".rs",)))


def _attributes(node: Node) -> Iterator[str]:
    previous = node.prev_named_sibling
    while previous and previous.type in ("attribute_item", "line_comment", "block_comment"):
        if previous.type == "attribute_item":
            yield text_of(previous)
        previous = previous.prev_named_sibling


def _identity(node: Node) -> tuple[str, bool] | None:
    """`cfg`, or any attribute macro, may remove or rename an item."""
    harmless = (
        "#[test]",
        "#[derive",
        "#[inline",
        "#[allow",
        "#[doc",
        "#[must_use",
        "#[tokio::test",
    )
    if node.type == "impl_item" or field(node, "name") == "_":
        return None
    if not all(attribute.startswith(harmless) for attribute in _attributes(node)):
        return None
    return "value" if node.type in ("function_item", "const_item", "static_item") else "type", True


LANGUAGE = Language(
    "rust",
    Lexicon(
        SLASH_COMMENT,
        block_comment(nests=True),
        CHARACTER,
        (r'"(?:(?<=\br")|(?<=\b[bc]r"))', _raw_string),
        (r'\#(?<=r\#)\#*"', _raw_string),
        *quoted('"', lines=True),
    ),
    Grammar(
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
        opaque=("token_tree", "macro_definition"),
        beyond=r"#!\[(?:cfg_attr\(.*)?feature\(|(?m:^\s*(?:pub(?:\(\w+\))? )?macro \w)",
        misplaced=_MISPLACED
        + keywords_as_names(
            "else fn impl let pub struct enum use", "identifier", "type_identifier"
        ),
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
        identity=_identity,
        defining=r"\b(?:fn|struct|enum|trait|type|const|static|mod)\s+(?!fn\b|mut\b)(\w+)",
    ),
    naming=Naming(_imports, _role, _supplied),
)
