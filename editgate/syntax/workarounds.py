"""Other readings of a file that its grammar rejects. Every line and column stays where it was."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Range

from editgate.records import NamedTuple
from editgate.syntax.grammar import Grammar, Workaround
from editgate.syntax.lexer import COMMENT, Lexicon, Masked


class Rewritten(NamedTuple):
    parsed: str
    shown: str
    """What the tree's nodes give as their text. Each character stands where it does in `parsed`."""


def other_readings(lexicon: Lexicon, grammar: Grammar, text: str) -> Iterator[Rewritten]:
    rewritten = _with_workarounds(lexicon, grammar, text)
    if rewritten.parsed != text:
        yield rewritten
    if grammar.conditional and re.search(r"(?m)^[ \t]*#", text):
        branch = "\n".join(_first_branches(rewritten.parsed.split("\n")))
        yield Rewritten(branch, branch)


def _with_workarounds(lexicon: Lexicon, grammar: Grammar, text: str) -> Rewritten:
    masked = lexicon.mask(text)
    parsed, shown = list(text), list(text)
    for start, end, stand_in, joins_lines in _workarounds(grammar, text, masked):
        if joins_lines:
            parsed[start:end] = " " * (end - start)
            continue
        for index, new in zip(range(start, end), (stand_in or "").ljust(end - start), strict=False):
            if text[index] == "\n":
                continue
            if stand_in is not None:
                parsed[index] = shown[index] = new
            elif text[index].isascii() and parsed[index] == text[index]:
                parsed[index] = "x"
    return Rewritten("".join(parsed), "".join(shown))


def _workarounds(grammar: Grammar, text: str, masked: Masked) -> Iterator[Workaround]:
    for start, end, fill in masked.spans:
        # Grammars stumble over NUL in any string, and over `&` in JSX text.
        for odd in re.compile("[&\0]").finditer(text, start, end):
            yield Workaround(*odd.span(), " " if fill == COMMENT else None)
    for pattern, stand_in in grammar.workarounds:
        for match in re.finditer(pattern, masked.code):
            yield Workaround(*match.span(match.re.groups and 1), stand_in)
    if grammar.find_workarounds:
        yield from grammar.find_workarounds(text, masked)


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


def same_offsets(text: str, rewritten: str) -> bytes:
    """Encodes a rewritten text, padded where a wide character was replaced, so offsets hold."""
    if text.isascii() or len(text) != len(rewritten):
        return rewritten.encode(errors="replace")
    pairs = zip(text, rewritten, strict=True)
    padded = (new if new == old else new * len(old.encode(errors="replace")) for old, new in pairs)
    return "".join(padded).encode(errors="replace")


def ranges_of_lines(written: bytes, parsed: bytearray) -> list[Range]:
    """Ranges that cover a text, and tell the parser of each line break that is hidden from it."""
    if len(written) != len(parsed):
        return []
    ranges, start, first_row, row = [], 0, 0, 0
    for row, line_break in enumerate(re.finditer(b"\n", written), 1):
        if parsed[line_break.start()] != ord("\n"):
            ranges.append(Range((first_row, 0), (row, 0), start, line_break.end()))
            start, first_row = line_break.end(), row
    return ranges and [*ranges, Range((first_row, 0), (row, 0), start, len(parsed))]
