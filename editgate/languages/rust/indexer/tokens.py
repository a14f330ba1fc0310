"""Reads the uses in a call of a macro whose arguments are known to be expressions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import Formatter
from typing import TYPE_CHECKING

from editgate.index.scopes import then
from editgate.index.symbols import Path, Reference
from editgate.languages.rust.indexer.attributes import COMMENTS, arguments_of
from editgate.languages.rust.indexer.paths import Paths, Place
from editgate.languages.rust.predefined import EVALUATING, FORMATTING, KEYWORDS

if TYPE_CHECKING:
    from tree_sitter import Node

# The grammar gives only tokens here. Among these, a name may be bound or be no expression.
_UNCLEAR = frozenset("| || => # $ ' <  const enum fn for impl let match static struct use".split())


def macro_call(paths: Paths, node: Node, place: Place) -> None:
    macro, tokens = node.children[0], node.children[-1]
    name = paths.name(macro)
    if name not in EVALUATING:
        if macro.type == "identifier":
            paths.along([macro], place, "macro")
        paths.note_macro_crate(node, place)
        return
    arguments = arguments_of(tokens)
    if any(paths.name(token) in _UNCLEAR for token in _leaves(tokens)):
        return
    for argument in arguments:
        _expression(paths, argument, place)
    if name in FORMATTING and arguments[FORMATTING[name] :]:
        named = {paths.name(a[0]) for a in arguments if a[1:] and a[1].type == "="}
        text = arguments[FORMATTING[name]][0]
        for word in _captured(paths, text):
            if word not in named and word not in place.locals and word not in place.generics:
                at = paths.reading.data.find(f"{{{word}".encode(), text.start_byte) + 1
                paths.module.references.append(Reference(Path(place.scope, (word,)), at, "value"))


def _leaves(tokens: Node) -> Iterator[Node]:
    for token in tokens.children:
        if token.type == "token_tree":
            yield from _leaves(token)
        else:
            yield token


def _captured(paths: Paths, literal: Node) -> list[str]:
    """Python's format strings have the same braces and colons as Rust's."""
    text = paths.name(literal)
    if literal.type != "string_literal" or "\\u" in text:
        return []
    try:
        return [name for _, name, _, _ in Formatter().parse(text) if name and name.isidentifier()]
    except ValueError:
        return []


def _expression(paths: Paths, tokens: Sequence[Node], place: Place) -> None:
    words = [*(t.type if t.type == "token_tree" else paths.name(t) for t in tokens), "", "", "", ""]
    for index, token in enumerate(tokens):
        word, before = words[index], words[index - 1]
        if token.type == "token_tree":
            if before != "!" or words[index - 2] in EVALUATING:
                inner = [child for child in token.children[1:-1] if child.type not in COMMENTS]
                _expression(paths, inner, place)
        elif (
            token.type not in ("identifier", "self", "crate", "super")
            or word in KEYWORDS
            or before in (".", "::")
            or words[index + 1] in (":", "=")
        ):
            continue
        elif word in place.locals and words[index + 1] != "::":
            member = words[index + 2]
            if words[index + 1] == "." and member.isidentifier() and member not in KEYWORDS:
                called = words[index + 3] in ("token_tree", "::")
                if called and paths.name(tokens[index + 3])[0] in "[{":
                    called = False
                path = then(place.locals[word], member if called else f"{member}{{}}")
                paths.note(path, tokens[index + 2], "method" if called else "field")
        else:
            end = index
            while words[end + 1] == "::" and words[end + 2] not in ("", "token_tree"):
                end += 2
            # The grammar splits the prefix from some literals, as in `c"text"`.
            follows = tokens[end + 1].type if tokens[end + 1 :] else ""
            if (
                follows != "!"
                and not follows.endswith("literal")
                and before[:1] not in set("0123456789")
            ):
                paths.along(tokens[index : end + 1 : 2], place, "value")
