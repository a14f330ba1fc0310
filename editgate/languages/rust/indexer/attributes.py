"""What attributes and macros may do to the code that they are given."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import (
    parts,
)
from editgate.languages.rust.predefined import (
    FUNCTION_WRAPPERS,
    PLAIN_ATTRIBUTES,
    PLAIN_TRAITS,
    TOOLS,
)
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

COMMENTS = ("line_comment", "block_comment")


class Attributes(NamedTuple):
    conditional: bool = False
    rewritten: bool = False
    """An unknown macro may replace the item."""
    generates: bool = False
    """An unknown macro may add items or methods beside it."""
    may_generate: bool = False
    """An unknown derive may do so in some builds."""
    wrapped: bool = False
    """A macro that is known to leave a function as it is, but no other item."""
    path: str | None = ""
    """The value of `#[path]`, or None if that depends on the configuration."""
    derives: tuple[Node, ...] = ()
    public: bool = False
    heads: tuple[Node, ...] = ()
    """The first segment of each macro that is named by a path, as in `tokio::main`."""

    @property
    def certain(self) -> bool:
        return not (self.conditional or self.rewritten)


NONE = Attributes()


def attributed(parent: Node | None, reading: Reading) -> Iterator[tuple[Node, Attributes]]:
    """Each child, with the attributes that stand before it."""
    if parent is None:
        return
    found, end = NONE, parent.start_byte
    for node in parts(parent, errors=True):
        # The grammar may have been shown blanks in place of a `cfg`.
        if reading.written.find(b"#[cfg(", end, node.start_byte) >= 0:
            found = found._replace(conditional=True)
        end = node.end_byte
        if reading.written.find(b"#![cfg(", node.start_byte, end) >= 0:
            inside = map(reading.text, parts(node.child_by_field_name("body")))
            if any(text.startswith("#![cfg(") for text in inside):
                found = found._replace(conditional=True)
        if node.type == "attribute_item":
            for attribute in parts(node, errors=True):
                found = _with(found, attribute.children, reading, always=True)
        elif node.type != "inner_attribute_item":
            if found.wrapped and node.type != "function_item":
                found = found._replace(rewritten=True, generates=True)
            yield node, found
            found = NONE


def leaves_alone(tokens: Sequence[Node], reading: Reading) -> bool:
    """Whether the tokens before an item's keyword, in a macro, are known to add nothing to it."""
    found = NONE
    for token in tokens:
        text = reading.text(token)
        if "$" in text and token.type not in COMMENTS:
            return False
        if text.startswith("[") and (inside := token.children[1:-1]):
            found = _with(found, inside, reading, always=True)
    return found.certain and not (found.generates or found.wrapped)


def arguments_of(tokens: Node) -> list[list[Node]]:
    """What lies between the commas of a token tree."""
    groups: list[list[Node]] = [[]]
    for token in tokens.children[1:-1]:
        if token.type == ",":
            groups.append([])
        elif token.type not in COMMENTS:
            groups[-1].append(token)
    return [group for group in groups if group]


def _with(found: Attributes, tokens: Sequence[Node], reading: Reading, always: bool) -> Attributes:
    name = reading.text(tokens[0]).partition("::")[0]
    arguments = arguments_of(tokens[-1]) if tokens[-1].type == "token_tree" else []
    if name == "cfg_attr":
        for inner in arguments[1:]:
            found = _with(found, inner, reading, always=False)
        return found
    if always and tokens[0].type == "scoped_identifier" and name not in TOOLS:
        head = tokens[0].children[0]
        if head.type == "identifier" and not found.derives:
            found = found._replace(heads=(*found.heads, head))
    if name == "derive":
        heads = (path[0] for path in arguments if always and path[1:])
        found = found._replace(heads=(*found.heads, *(h for h in heads if h.type == "identifier")))
        unknown = any(reading.text(path[-1]) not in PLAIN_TRAITS for path in arguments)
        return found._replace(
            generates=found.generates or (unknown and always),
            may_generate=found.may_generate or unknown,
            derives=(*found.derives, *(path[0] for path in arguments if len(path) == 1)),
        )
    if name == "cfg":
        return found._replace(conditional=True)
    if name == "path":
        value = reading.text(tokens[-1])
        plain = always and value.startswith('"') and "\\" not in value
        return found._replace(path=value.strip('"') if plain else None)
    if name in PLAIN_ATTRIBUTES:
        return found
    if "".join(reading.text(t) for t in tokens if t.type != "token_tree") in FUNCTION_WRAPPERS:
        if not found.derives:
            return found._replace(wrapped=True)
    # What follows a derive is nearly always one of its helpers, which rewrite nothing.
    return found._replace(
        rewritten=found.rewritten or not found.derives, generates=found.generates or always
    )


def macro_words(node: Node, reading: Reading) -> frozenset[str]:
    """The words that a macro's text may declare, with `name!` for a macro and `*` for a glob."""
    words: set[str] = set()
    waiting = [node]
    while waiting:
        tokens = waiting.pop().children
        kinds = ["", *(token.type for token in tokens), "", ""]
        for index, token in enumerate(tokens):
            before, kind, after, then = kinds[index : index + 4]
            if token.child_count and not kind.endswith(("literal", "comment")):
                waiting.append(token)
            elif after == "!" and then == "token_tree" and kind in ("identifier", "metavariable"):
                words.add(f"{reading.text(token)}!")
            elif kind == "::" and reading.data.startswith(b"*", token.end_byte):
                words.add("*")
            elif before != "." and (word := reading.text(token).removeprefix("r#")).isidentifier():
                words.add(word)
    if node.type == "macro_invocation" and (macro := node.child_by_field_name("macro")):
        words.add(f"{reading.text(macro).rpartition('::')[2]}!")
    return frozenset(words)
