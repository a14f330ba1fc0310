from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.analysis.facts import Facts
from editgate.checks.spec import Rule
from editgate.languages.lexer import COMMENT
from editgate.model.change import FileEdit, finding
from editgate.model.diff import Hunk
from editgate.model.report import Finding
from editgate.model.traits import Traits

MANUAL = """\
Real code was replaced by a placeholder, cut off, or swallowed by a string.

The file often still parses, and the loss shows only when the missing code is needed. A placeholder
counts only where code was deleted beside it and did not move elsewhere, so honest comments pass.

```diff
 class Cart:
-    def add(self, item):
-        self.items.append(item)
+    # ... existing methods unchanged ...
```

**Repair:** restore the deleted lines. If they were meant to go, delete the placeholder too.

**Blind spots:** code that vanished with no placeholder and no remaining use; placeholders in new
files, where nothing was deleted; wording that has no ellipsis and is in neither English nor Chinese.
In prose files this is a warning.
"""

_HINTS = """... … ⋮ ⋯ identical stay rest remain exist prev orig other same unchanged unmodified untouched omit trunc snip elid
lines before above here chang contin intact as-is keep brevity 省略 不变 其余""".split()
_QUOTES = ('"""', "'''", "*/", "/*")


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    if edit.added or edit.deleted or edit.after.binary or not edit.removed_text:
        return
    removed, added = edit.removed_text, edit.added_text
    if any(map(added.lower().__contains__, _HINTS)):
        from editgate.analysis.placeholders import placeholders

        for line, lost, sure in placeholders(facts, edit):
            text = edit.after.line(line)
            yield finding(
                "elided-code",
                edit.after,
                (line, len(text) - len(text.lstrip()) + 1),
                f"a placeholder stands where {len(lost)} lines of code were deleted",
                "restore the deleted code; if it was meant to go, remove this placeholder too",
                severity="error" if sure else "warning",
                cause=edit.cause(lost[0], "before"),
                width=len(text.strip()),
            )
    if facts.language(edit.after) and any(quote in removed or quote in added for quote in _QUOTES):
        yield from _swallowed(edit, facts)


def _swallowed(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    """Code that is commented out on purpose gets a new closing mark. This ran on to an old one."""
    if not any(_unpaired_quote(edit, hunk) for hunk in edit.hunks):
        return
    old, new = facts.masked(edit.before), facts.masked(edit.after)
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


RULE = Rule("elided-code", MANUAL, check, traits=Traits(damage=2, removal=True))
