from __future__ import annotations

from collections.abc import Iterator

from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding, Severity
from editgate.model.traits import Traits
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
A bracket was lost or doubled.

The file no longer parses, so nothing that loads it can run. Brackets in strings, comments, regular
expressions and JSX text do not count. The file's parser must agree before a change is blocked.

```diff
 from shop.money import (
     Price,
+    rounded,
+)
 )
```

**Repair:** remove the extra bracket, or restore the lost one. The finding names the hunk whose
brackets no longer add up.

**Blind spots:** a file whose brackets did not pair up before the change; two slips that cancel out;
C and C++ macros that hold half of a pair. Without bash, shell scripts only get a warning.
"""


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    broken = facts.breakage(edit)
    language = facts.syntax.language(edit.after)
    if broken.state != "unbalanced" or not language or not language.lexicon:
        return
    from editgate.rules.unbalanced_delimiter.locator import PARTNER, find_unpaired

    before, after = facts.syntax.masked(edit.before).code, facts.syntax.masked(edit.after).code
    unpaired = find_unpaired(edit, before, after, language.lexicon.brackets)
    bracket, at = after[unpaired.offset], edit.after.position(unpaired.offset)
    partner = PARTNER[bracket]
    if bracket in "([{":
        message, help = f"`{bracket}` is never closed", f"add the missing `{partner}`"
    else:
        message = f"`{bracket}` closes nothing"
        help = f"remove it, or restore the `{partner}` that it closed"
    cause = None if edit.added else edit.cause_near(at[0])
    if unpaired.hunk and at[0] not in unpaired.hunk.after:
        offsets = {line: edit.before.offset(line) for line in unpaired.hunk.before}
        lost = [
            n
            for n, start in offsets.items()
            if partner in before[start : start + len(edit.before.line(n))]
        ]
        cause = (
            edit.cause(lost[-1], "before") if lost else edit.cause_near(unpaired.hunk.after.start)
        )
    severity: Severity = "error" if broken.proven else "warning"
    yield finding(
        "unbalanced-delimiter", edit.after, at, message, help, severity=severity, cause=cause
    )


RULE = Rule(
    "unbalanced-delimiter", MANUAL, check, traits=Traits(damage=3, whole_file=True, parser=True)
)
