"""Whether an edit can have made a stub. Most cannot, and are not parsed for one."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.languages.spec import Language
from editgate.model.change import FileEdit

# Each phrase that `promises` takes for unfinished work holds one of these.
_WORDS = (
    *"implemented implementation unsupportedop todo fixme tbd stub placeholder".split(),
    *("implement ", "for now", "in a real", "in the real", "actual app", "actual s", "actual v"),
    *("in production", "logic ", "code w", "code go", "code come", "code to f", "code here"),
)


def may_stub(edit: FileEdit, language: Language | None) -> bool:
    """A stub holds at most one statement. So what shows it to be one is a new comment, or lies in
    the hunk that took its body, or is the next line of code."""
    bodies = language and language.grammar and language.grammar.bodies
    if not bodies:
        return False
    hunks = [h for h in edit.hunks if any(_is_code(edit.before.line(n)) for n in h.before)]
    if hunks and _has_word(edit.added_text):
        return True
    for hunk in hunks:
        code = _code_around(edit.after.lines, hunk.after)
        if _has_word(code) or any(sign in code for sign in bodies.empty):
            return True
    return False


def _has_word(text: str) -> bool:
    return any(map(text.lower().__contains__, _WORDS))


def _code_around(lines: Sequence[str], numbers: range) -> str:
    """Those lines and one more on each side, in the form that `Bodies.empty` describes."""
    first = _next_code(lines, numbers.start - 2, -1)
    last = _next_code(lines, numbers.stop - 1, 1)
    code = list(filter(_is_code, lines[max(first, 0) : last + 1]))
    beyond = _next_code(lines, last + 1, 1)
    depths = [len(line) - len(line.lstrip()) for line in (*code, *lines[beyond : beyond + 1], "")]
    return "".join(
        f"\n{line.strip()}" + "\v" * (depths[n + 1] < depths[n] and not line.endswith("{"))
        for n, line in enumerate(code)
    )


def _next_code(lines: Sequence[str], index: int, step: int) -> int:
    while 0 <= index < len(lines) and not _is_code(lines[index]):
        index += step
    return index


def _is_code(line: str) -> bool:
    text = line.strip()
    return bool(text) and text != "*" and not text.startswith(("#", "//", "/*", "* ", "*/"))
