"""Comments that silence a finding."""

from __future__ import annotations

import re

RUFF_CODES = {
    "dropped-import": {"F821", "F822", "F405", "TC004", "TCH004"},
    "undefined-name": {"F821", "F822", "F823", "F405"},
    "duplicate-definition": {"F811"},
}


def on_line(rule: str, line: str) -> str:
    """The kind of comment on this line that silences the rule, or `""`."""
    for listed in re.findall(r"editgate:\s*ignore\[([^\]]*)\]", line):
        if rule in listed.replace(",", " ").split():
            return "an `editgate: ignore` comment"
    return "a `noqa` comment" if _noqa(r"#\s*noqa", rule, line) else ""


def in_file(rule: str, text: str) -> str:
    return (
        "a file-wide `noqa` comment"
        if _noqa(r"^[ \t]*#\s*(?:ruff|flake8)\s*:\s*noqa", rule, text)
        else ""
    )


def _noqa(start: str, rule: str, text: str) -> bool:
    codes = RUFF_CODES.get(rule)
    listings = re.findall(rf"(?im){start}\b(\s*:[ \t\w,]*)?", text) if codes else ()
    return any(
        not listed or (codes or set()) & set(re.findall(r"\w+", listed)) for listed in listings
    )
