from __future__ import annotations

from collections.abc import Iterator

from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.rules.facts import Facts
from editgate.rules.spec import Rule
from editgate.rules.stray_markup.markup import first_artifact

MANUAL = """\
Text that belongs around code was written into a file.

This covers Markdown fences, conflict and SEARCH/REPLACE markers, tool-call tags, diff headers, line
numbers copied from a listing, newlines written as `\\n`, HTML-escaped source, curly quotes, NUL
bytes, an encoding that the language does not read, a Git LFS pointer in a file that LFS does not
track, and a `#!` line that gained a carriage return or a byte-order mark. Some of these still parse, and mean something
else. Conflict markers are looked for in every text file, even if they were indented.

It also covers text that a tool overwrote: letters that became the replacement character U+FFFD, and,
as a warning, a mark such as `[REDACTED]` or `***` where the same line had a value.

```diff
+<<<<<<< HEAD
 port = 80
+=======
+port = 8080
+>>>>>>> topic
```

**Repair:** remove the markup, and keep the code that it surrounded. Restore what was overwritten.

**Blind spots:** markup inside strings and comments, where it is usually meant; patch and snapshot
files. Conflict markers inside a string or a Markdown fence get a warning. Indented ones pass there, and
in `<pre>`, in tests and in a document's examples. U+FFFD and redaction marks pass in new text.
"""


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    artifact = None if edit.deleted else first_artifact(facts, edit)
    if artifact:
        at = edit.after.position(artifact.offset)
        yield finding(
            "stray-markup",
            edit.after,
            at,
            artifact.message,
            artifact.help,
            severity="error" if artifact.sure else "warning",
            cause=None if edit.added else edit.cause(at[0]),
            width=artifact.width,
        )


RULE = Rule("stray-markup", MANUAL, check, traits=Traits(damage=1, whole_file=True))
