"""Comments that silence a finding."""

from __future__ import annotations

import re
from collections.abc import Callable, Set

from editgate.model.change import FileEdit


def ignored_rules(line: str, above: str) -> list[str]:
    """Returns the rules that `editgate: ignore` names on a line, or in a comment alone above it."""
    is_alone = re.match(
        r"\s*(?:\{\s*)?(?:#|//|/\*|\*\s|--|<!--)(?!.*(?:\*/|-->)[\s}]*[^\s}])", above
    )
    listed = re.findall(
        r"editgate:\s*ignore\[([^\]\n]*)\]", f"{above}\n{line}" if is_alone else line
    )
    return " ".join(listed).replace(",", " ").split()


def on_line(rule: str, codes: Set[str], line: str, above: str) -> str:
    """The kind of comment that silences the rule on this line, or `""`."""
    if rule in ignored_rules(line, above):
        return "an `editgate: ignore` comment"
    return "a `noqa` comment" if _noqa(r"#\s*noqa", codes, line) else ""


def was_marked(edit: FileEdit, line: int, is_marked: Callable[[str], object]) -> bool | None:
    """Whether the text that a line replaced had such a comment. None if the line is unchanged."""
    hunk = edit.hunk_near(line)
    if hunk is None or line not in hunk.after:
        return None
    return any(is_marked(edit.before.line(old)) for old in hunk.before)


def in_file(codes: Set[str], text: str) -> str:
    return (
        "a file-wide `noqa` comment"
        if _noqa(r"^[ \t]*#\s*(?:ruff|flake8)\s*:\s*noqa", codes, text)
        else ""
    )


def _noqa(start: str, codes: Set[str], text: str) -> bool:
    listings = re.findall(rf"(?im){start}\b(\s*:[ \t\w,]*)?", text) if codes else ()
    return any(not listed or codes & set(re.findall(r"\w+", listed)) for listed in listings)
