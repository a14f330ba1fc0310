"""Comments that silence a finding."""

from __future__ import annotations

import re
from collections.abc import Set


def on_line(rule: str, codes: Set[str], line: str) -> str:
    """The kind of comment on this line that silences the rule, or `""`."""
    for listed in re.findall(r"editgate:\s*ignore\[([^\]]*)\]", line):
        if rule in listed.replace(",", " ").split():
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
