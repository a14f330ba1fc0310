"""A shell script as a flat list of commands, read with the Bash grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from editgate import limits
from editgate.errors import Unverifiable
from editgate.records import NamedTuple
from editgate.syntax import pool

if TYPE_CHECKING:
    from tree_sitter import Node

_BRANCHES = ("if_statement", "case_statement", "while_statement", "for_statement")
_CHAINS = ("list", "pipeline", "redirected_statement", "subshell", "compound_statement")
_PLAIN = ("word", "number", "string_content")


class Word(NamedTuple):
    text: str
    """Without quotes. It holds a `$` if it is known only at run time."""
    at: int


class Command(NamedTuple):
    kind: Literal["run", "<", ">", "(", "branch", ")"]
    """A subshell or a branch lasts until its `)`."""
    words: tuple[Word, ...] = ()
    may_fail: bool = False
    is_ignored: bool = False
    """Its failure is thrown away, as by `|| true`."""


def commands(script: str) -> list[Command] | None:
    """None if it does not parse."""
    # GitHub fills in its expressions before the shell sees them.
    plain = re.sub(r"(?s)\$\{\{.*?\}\}", lambda found: "$".ljust(len(found[0]), "_"), script)
    return pool.call(_parse, plain, seconds=limits.parse_seconds(len(script)))


def _parse(script: str) -> list[Command] | None:
    try:
        from tree_sitter import Language, Parser
        from tree_sitter_bash import language
    except ImportError:
        raise Unverifiable("tree-sitter-bash cannot be loaded; reinstall editgate") from None
    data = script.encode(errors="replace")
    root = Parser(Language(language())).parse(data + b"\n").root_node
    try:
        found = None if root.has_error else list(_walk(root, may_fail=False))
    except RecursionError:
        return None
    if not found or data.isascii():
        return found
    # From bytes to characters. Every byte starts one, but for those of the form 10xxxxxx.
    offsets = list(accumulate((byte & 0xC0 != 0x80 for byte in data + b"\n"), initial=0))
    return [c._replace(words=tuple(Word(w.text, offsets[w.at]) for w in c.words)) for c in found]


def _walk(node: Node, *, may_fail: bool) -> Iterator[Command]:
    kind = node.type
    if kind == "command":
        parts = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
        yield Command(
            "run",
            tuple(_word(part) for part in parts),
            may_fail,
            may_fail and _is_ignored(node),
        )
    elif kind == "test_command":
        yield Command("run", (Word("test", 0), *_tested(node)), may_fail=True)
    elif kind == "file_redirect":
        target = tuple(_word(n) for n in node.children_by_field_name("destination")[:1])
        reads = any(child.type == "<" for child in node.children)
        yield Command("<" if reads else ">", target, may_fail)
    apart = kind in ("subshell", "command_substitution", "process_substitution")
    branches = kind in (*_BRANCHES, "function_definition")
    if apart or branches:
        yield Command("(" if apart else "branch")
    suppressed = kind in ("negated_command", "function_definition") or kind.endswith("substitution")
    # A command is a question, and not a step, if one of these comes after it.
    asked = [i for i, child in enumerate(node.children) if _forgives(child)]
    conditions = node.children_by_field_name("condition")
    for index, child in enumerate(node.children):
        is_question = index < max(asked, default=0) or child in conditions
        yield from _walk(child, may_fail=may_fail or suppressed or is_question)
    if apart or branches:
        yield Command(")")


def _forgives(token: Node) -> bool:
    fallback = token.next_named_sibling
    gives_up = fallback is not None and (fallback.text or b"").split() == [b"exit", b"1"]
    return token.type == "then" or (token.type == "||" and not gives_up)


def _is_ignored(node: Node) -> bool:
    while (outer := node.parent) and outer.type in _CHAINS:
        operator, fallback = node.next_sibling, node.next_named_sibling
        if operator and operator.type == "||" and fallback and _does_nothing(fallback):
            # What follows may still fail, or write the failure down for a later step.
            after = outer.next_sibling
            return not after or after.type not in ("&&", "file_redirect")
        node = outer
    return False


def _does_nothing(node: Node) -> bool:
    if node.type in ("compound_statement", "subshell", "list"):
        return all(map(_does_nothing, node.named_children))
    words = [_text(part) for part in node.named_children] if node.type == "command" else [""]
    return words[0] in ("true", "/bin/true", ":", "echo", "printf") or words == ["exit", "0"]


def _tested(node: Node) -> Iterator[Word]:
    for child in node.named_children:
        if child.type.endswith("expression"):
            yield from _tested(child)
        else:
            yield _word(child)


def _word(node: Node) -> Word:
    return Word(_text(node), node.start_byte)


def _text(node: Node) -> str:
    if node.type in ("command_name", "concatenation", "string"):
        return "".join(map(_text, node.named_children))
    text = (node.text or b"").decode(errors="replace")
    return text[1:-1] if node.type == "raw_string" else text if node.type in _PLAIN else "$"
