from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.model.change import finding
from editgate.model.report import Finding
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

MANUAL = """\
The change alters code that a recorded claim rests on.

A note such as "calls are tried three times" turns false without a sound. `editgate claims add` ties
it to a function or a file, and this warning comes with the very change that touches that code.

```diff
 def retry(call):
-    for _ in range(3):
+    for _ in range(5):
```

**Repair:** if the claim still holds, run `editgate claims confirm ID` and stage
`.editgate/claims.toml` with the change. If not, remove it and add a true one.

**Blind spots:** code that the anchored code calls; a file that does not parse.
"""


def check(facts: Facts) -> Iterator[Finding]:
    if facts.change.after.kind(".editgate") is None:
        return
    from editgate.claims.outdated import outdated
    from editgate.claims.store import PLAIN_ID

    for edit, claim, anchor, span in outdated(facts.syntax):
        line = span.line if span else 1
        # The claims file is the tree's text, and an agent may run what the help says.
        id = claim.id if re.fullmatch(PLAIN_ID, claim.id) else "ID"
        yield finding(
            "stale-claim",
            edit.after,
            (line, 1),
            f'`{anchor}` {"changed" if span else "is gone"}, and a claim rests on it: "{claim.text}"',
            f"if it still holds, run `editgate claims confirm {id}`"
            if span
            else f"run `editgate claims remove {id}`, and add it anew if it still holds",
            severity="warning",
            width=len(edit.after.line(line)),
            subject=claim.id,
        )


RULE = Rule("stale-claim", MANUAL, in_change=check)
