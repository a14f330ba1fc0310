"""Other readings of a file that its grammar rejects. Every line and column stays where it was."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from editgate.index.symbols import FileIndex
from editgate.languages.spec import Grammar, Language, Mend
from editgate.records import NamedTuple
from editgate.syntax.lexer import COMMENT, Masked

if TYPE_CHECKING:
    from tree_sitter import Node


class Mended(NamedTuple):
    parsed: str
    shown: str
    """What the tree's nodes give as their text. It differs from `parsed` only within ASCII."""


def other_readings(language: Language, grammar: Grammar, text: str) -> Iterator[Mended]:
    mended = _without_gaps(language, grammar, text)
    if mended.parsed != text:
        yield mended
    if grammar.conditional and re.search(r"(?m)^[ \t]*#", text):
        branch = "\n".join(_first_branches(mended.parsed.split("\n")))
        yield Mended(branch, branch)


def _without_gaps(language: Language, grammar: Grammar, text: str) -> Mended:
    assert language.lexicon
    masked = language.lexicon.mask(text)
    parsed, shown = list(text), list(text)
    for start, end, stand_in in _mends(grammar, text, masked):
        for index, new in zip(range(start, end), (stand_in or "").ljust(end - start), strict=False):
            if text[index] == "\n":
                continue
            if stand_in is not None:
                parsed[index] = shown[index] = new
            elif text[index].isascii() and parsed[index] == text[index]:
                parsed[index] = "x"
    return Mended("".join(parsed), "".join(shown))


def _mends(grammar: Grammar, text: str, masked: Masked) -> Iterator[Mend]:
    for start, end, fill in masked.spans:
        # Grammars stumble over NUL in any string, and over `&` in JSX text.
        for odd in re.compile("[&\0]").finditer(text, start, end):
            yield Mend(*odd.span(), " " if fill == COMMENT else None)
    for pattern, stand_in in grammar.gaps:
        for gap in re.finditer(pattern, masked.code):
            yield Mend(*gap.span(gap.re.groups and 1), stand_in)
    if grammar.mend:
        yield from grammar.mend(text, masked)


def _first_branches(lines: list[str]) -> Iterator[str]:
    skipping: list[bool] = []
    for line in lines:
        directive = re.match(r"\s*#\s*(if|el|endif|region|endregion|pragma|nullable|:|!)", line)
        word = directive[1] if directive else ""
        if word == "if":
            skipping.append(False)
        elif skipping and word in ("el", "endif"):
            skipping[-1:] = [True] * (word == "el")
        yield "" if directive or any(skipping) else line


def same_offsets(text: str, mended: str) -> bytes:
    """A mended text as bytes, padded where a wide character was replaced. Symbols go by offsets."""
    if text.isascii() or len(text) != len(mended):
        return mended.encode(errors="replace")
    pairs = zip(text, mended, strict=True)
    padded = (new if new == old else new * len(old.encode(errors="replace")) for old, new in pairs)
    return "".join(padded).encode(errors="replace")


def discount_errors(module: FileIndex, root: Node, errors: Iterable[Node], data: bytes) -> None:
    """Trusts nothing in a top-level statement that did not parse, and all that is outside."""
    places = sorted(error.start_byte for error in errors)
    statements = [root] if root.is_error else root.children
    broken = [
        range(statement.start_byte, statement.end_byte + 1)
        for statement in statements
        if statement.has_error
        and bisect_left(places, statement.start_byte) < bisect_right(places, statement.end_byte)
    ]
    if not broken:
        return

    def is_sound(at: int) -> bool:
        index = bisect_right(broken, at, key=lambda stretch: stretch.start)
        return not index or at not in broken[index - 1]

    unread = b" ".join(data[s.start : s.stop] for s in broken).decode(errors="replace")
    module.unread |= frozenset(re.findall(r"[\w$]+", unread))
    module.references = [item for item in module.references if is_sound(item.at)]
    module.diagnostics = [
        f for f in module.diagnostics if is_sound(f.at) and f.name not in module.unread
    ]
    if "*" in unread or "exports" in module.unread:
        module.exports.open = True
    for symbol in (*module.top.descendants(), *module.exports.descendants()):
        # A parser that is recovering may end a class early, anywhere above the error.
        symbol.open |= symbol.kind in ("class", "object", "extension")
        if not is_sound(symbol.at):
            symbol.signature = symbol.value = symbol.returns = None
            symbol.open = True


def hidden_words(written: bytes, mended: bytes) -> set[str]:
    """The words that were kept from the grammar. Any of them may have been a declaration."""
    was, now = (
        Counter(re.findall(r"[\w$]+", d.decode(errors="replace"))) for d in (written, mended)
    )
    return set(was - now)
