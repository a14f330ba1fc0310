"""Text that was lost on its way through a tool. The lines that it replaced are the evidence."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.model.change import FileEdit
from editgate.rules.stray_markup.artifacts import Artifact

REPLACEMENT = "\ufffd"
_WORD = r"[A-Za-z\x80-\U0010ffff]+"
_REDACTION = (
    r"(?i:[\[<]redacted\b[^\]>\n]*[\]>])|[\[<*_]*REDACTED\w*[\]>*]*|\[(?:MASKED|FILTERED)\]"
    r"""|\*\*\*REMOVED\*\*\*|(?<=["' =])\*{3,}(?=["']|$)"""
)
# Code that prints a value, or that speaks of hiding one, hides it on purpose.
_PRINTS = r"(?i)\b(?:log|logger|logging|console|echo|print\w*)\b"
_HIDES = r"(?i)redact|mask|sanitiz|scrub|placeholder|example"


def replaced_letters(edit: FileEdit) -> Iterator[Artifact]:
    """Each word or line that is an old one with U+FFFD for characters outside ASCII."""
    removed, mark = edit.removed_text, REPLACEMENT.encode()
    if edit.after.data.count(mark) <= edit.before.data.count(mark):
        return
    old_words = set(re.findall(_WORD, removed))
    old_lines = {line.strip() for line in removed.split("\n")}
    words, lines = (
        {_outline(text) for text in texts if REPLACEMENT not in text}
        for texts in (old_words, old_lines)
    )
    found: list[tuple[int, bool]] = []
    for placed in edit.placed_hunks:
        start = placed.after.start
        for line in edit.after.text[placed.after].split("\n"):
            is_rewritten = line.strip() not in old_lines and _outline(line.strip()) in lines
            for word in re.finditer(_WORD, line):
                if REPLACEMENT in word[0] and word[0] not in old_words:
                    outline = _outline(word[0])
                    in_word = outline != REPLACEMENT and outline in words
                    if in_word or is_rewritten:
                        found.append((start + word.start() + word[0].index(REPLACEMENT), in_word))
            start += len(line) + 1
    # One that stands alone may have been chosen as a symbol.
    is_sure = len(found) > 1 or any(in_word for _, in_word in found)
    for at, _ in found:
        message = "text was turned into the replacement character, U+FFFD"
        yield Artifact(at, 1, message, "restore it, and read and save the file as UTF-8", is_sure)


def _outline(text: str) -> str:
    """What is left of a text if all but ASCII is lost."""
    return re.sub(r"[^\x00-\x7f]+", REPLACEMENT, text)


def redactions(edit: FileEdit) -> Iterator[Artifact]:
    """Each mark that stands where the same line used to have a value."""
    for placed in edit.placed_hunks:
        added, removed = edit.after.text[placed.after], edit.before.text[placed.before]
        if re.search(_REDACTION, removed, re.MULTILINE):
            continue
        old = [_unquoted(line) for line in removed.split("\n")]
        start = placed.after.start
        for line in added.split("\n"):
            if mark := re.search(_REDACTION, line):
                head, tail = _unquoted(line[: mark.start()]), _unquoted(line[mark.end() :])
                is_meant = re.search(_PRINTS, head) or re.search(_HIDES, head + tail)
                had_value = any(was.startswith(head) and was != head + tail for was in old)
                if re.search(r"\w", head) and had_value and not is_meant:
                    message = f"the redaction mark `{mark[0]}` stands where a value was"
                    help = "restore the value; if it is a secret, read it from the environment"
                    yield Artifact(start + mark.start(), len(mark[0]), message, help, sure=False)
            start += len(line) + 1


def _unquoted(code: str) -> str:
    """A string that loses its interpolation often changes its quotes or its prefix too."""
    return re.sub(r"""(?:\b[fFrb]{1,2})?["'`]|\s""", "", code)
