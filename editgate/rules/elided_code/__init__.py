from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.languages import questions
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule

if TYPE_CHECKING:
    from editgate.syntax.functions import Function

MANUAL = """\
Real code was replaced by a placeholder or a stub, cut off, or swallowed by a string.

The file often still parses, and the loss shows only when the missing code is needed. A placeholder
counts only where code was deleted beside it and did not move elsewhere, so honest comments pass.

```diff
 class Cart:
-    def add(self, item):
-        self.items.append(item)
+    # ... existing methods unchanged ...
```

A stub is a function that had a working body and now holds only `pass`, `...`, a docstring, an empty
block or a "not implemented" error. That is a warning. It is an error if a new comment promises the real
thing later, as "TODO: implement", "placeholder" and "for now" do. With such a comment, a constant such
as `return []` is a stub too.

```diff
 def total(rows):
-    return sum(row.cents for row in rows if row.paid)
+    # TODO: implement
+    return 0
```

A function passes if it is new or abstract, if its body moved elsewhere in the change, if it is
deprecated, or if a comment or its error says why it does nothing. So do tests, test doubles and fixtures.

A GitHub workflow, an action or a Dockerfile that was emptied is an error, since its tool refuses it. If
comments are left, it is a warning.

**Repair:** restore the deleted lines. If they were meant to go, delete the placeholder too, or say in
the function why it is empty.

**Blind spots:** code that vanished with no placeholder and no remaining use; placeholders in new files,
where nothing was deleted; wording that has no ellipsis and is not in English, Chinese, Japanese or
Korean. In prose files this is a warning. Stubs are found in Python, JavaScript, TypeScript, Go, Rust,
Java, C#, PHP, Ruby, Kotlin and Swift, and only English promises count. A stub is missed if it was also
renamed or moved, shares its only line with another function as minified code does, or does anything
else, such as logging.
"""

_HINTS = """... … ⋮ ⋯ identical stay rest remain exist prev orig other same unchanged unmodified untouched omit trunc snip elid
lines before above here chang contin intact as-is keep brevity
省略 中略 不变 不變 変更なし 생략 동일""".split()
_QUOTES = ('"""', "'''", "*/", "/*")


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    if edit.added or edit.deleted or edit.after.binary or not edit.removed_text:
        return
    removed, added = edit.removed_text, edit.added_text
    if not re.search(r"(?m)^[ \t]*[^#\s]", edit.after.text):
        from editgate.rules.elided_code.emptied import emptied

        yield from emptied(edit)
    reported = []
    if any(map(added.lower().__contains__, _HINTS)):
        from editgate.rules.elided_code.placeholders import placeholders

        for line, lost, sure in placeholders(facts, edit):
            reported.append(line)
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
    if facts.syntax.language(edit.after) and any(
        quote in removed or quote in added for quote in _QUOTES
    ):
        from editgate.rules.elided_code.swallowed import swallowed

        yield from swallowed(edit, facts)
    if idle := _idle_functions(edit, facts):
        from editgate.rules.elided_code.stubs import stubs

        for stub in stubs(facts, edit, idle, reported):
            text = edit.after.line(stub.line)
            size = f"{len(stub.lost)} line{'s' * (len(stub.lost) > 1)}"
            yield finding(
                "elided-code",
                edit.after,
                (stub.line, len(text) - len(text.lstrip()) + 1),
                f"`{stub.name}` lost {size} of working code and is now a stub",
                "restore or finish its body; if it is retired, say why in a comment there",
                severity="error" if stub.promised else "warning",
                cause=edit.cause(stub.lost[0], "before"),
                width=len(text.strip()),
            )


def _idle_functions(edit: FileEdit, facts: Facts) -> list[Function]:
    """Of those that a hunk touches."""
    language = facts.syntax.language(edit.after)
    if not (language and language.grammar and language.grammar.bodies and edit.after.text):
        return []
    return facts.syntax.ask(edit.after, questions.idle_functions, edit.surroundings)


RULE = Rule("elided-code", MANUAL, check, traits=Traits(damage=2, removal=True))
