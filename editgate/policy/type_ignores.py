"""Comments that tell type checkers that a line is wrong on purpose."""

from __future__ import annotations

import re

from editgate.model.change import FileEdit
from editgate.model.report import Finding
from editgate.policy.comments import was_marked

_COMMENT = r"#\s*(?:(?:type|ty|pyright|pyrefly):\s*ignore\b(\[[^\]]*)?|pylint:\s*disable=(.*))"
# Each checker has its own codes. Those for names, members, imports and calls share these words.
_OUR_CODES = r"""(?ix) defined | before-def | resolved | bound | missing(?!-\w*-?docstring) | unknown
    | attr | member | import(?:s|-not|-error) | call | arguments | keyword | positional | parameter
    | misc | general"""


def type_ignore(finding: Finding, edit: FileEdit | None, above: str) -> tuple[str, bool]:
    """Returns the comment that silences a finding, if any, and whether it was there before.

    One on a line that the change left alone was written for some older complaint.
    """
    line, is_marked = finding.line, _is_marked
    if _marks_next_line(above):
        line, is_marked = line - 1, _marks_next_line
    elif not _is_marked(finding.text):
        return "", False
    was_there = was_marked(edit, line, is_marked) if edit else None
    return ("", False) if was_there is None else ("a type checker's ignore comment", was_there)


def _marks_next_line(line: str) -> bool:
    return "@ts-ignore" in line or "@ts-expect-error" in line


def _is_marked(line: str) -> bool:
    listings = map("".join, re.findall(_COMMENT, line))
    return any(not codes or re.search(_OUR_CODES, codes) for codes in listings)
