"""Comments that silence a finding."""

from __future__ import annotations

import re
from collections.abc import Set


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


def in_file(codes: Set[str], text: str) -> str:
    return (
        "a file-wide `noqa` comment"
        if _noqa(r"^[ \t]*#\s*(?:ruff|flake8)\s*:\s*noqa", codes, text)
        else ""
    )


def _noqa(start: str, codes: Set[str], text: str) -> bool:
    listings = re.findall(rf"(?im){start}\b(\s*:[ \t\w,]*)?", text) if codes else ()
    return any(not listed or codes & set(re.findall(r"\w+", listed)) for listed in listings)
