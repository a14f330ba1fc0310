"""Strings and comments that lost their closing mark, and now hold code."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.model.change import FileEdit, finding
from editgate.model.diff import Hunk
from editgate.model.report import Finding
from editgate.rules.facts import Facts
from editgate.syntax.lexer import COMMENT


def swallowed(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    """Code that is commented out on purpose gets a new closing mark. This ran on to an old one."""
    if not any(_unpaired_quote(edit, hunk) for hunk in edit.hunks):
        return
    old, new = facts.syntax.masked(edit.before), facts.syntax.masked(edit.after)
    definition = r"(?m)^[ \t]*(?:(?:async|pub|export|public|private|static) )*(?:def|class|fn|func|function|void) (\w+)"
    live = {found[0] for found in re.finditer(definition, old.code)}
    live -= {found[0] for found in re.finditer(definition, new.code)}
    for found in re.finditer(definition, edit.after.text) if live else ():
        span = new.span_around(found.start(1))
        if found[0] not in live or span is None or span[0] == new.unclosed:
            continue
        first, last = edit.after.position(span[0]), edit.after.position(span[1] - 1)
        has_prose = re.search(r"\w", edit.after.line(first[0])) or not edit.changed(first[0])
        if has_prose and first[0] < last[0] and not edit.changed(last[0]):
            kind = "comment" if span[2] == COMMENT else "string"
            yield finding(
                "elided-code",
                edit.after,
                first,
                f"this {kind} now runs on to line {last[0]} and swallows `{found[1]}`",
                f"restore the mark that closed the {kind}",
                cause=edit.cause_near(first[0]),
            )
            return


def _unpaired_quote(edit: FileEdit, hunk: Hunk) -> bool:
    lines = [*map(edit.before.line, hunk.before), *map(edit.after.line, hunk.after)]
    text = "\n".join(lines)
    return any(sum(map(text.count, marks)) % 2 for marks in (['"""'], ["'''"], ["/*", "*/"]))
