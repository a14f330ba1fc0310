from __future__ import annotations

from collections.abc import Iterator

from editgate.analysis.facts import Facts
from editgate.analysis.names import unbound_names
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding

MANUAL = """\
A name left the imports and is still used.

The failure is on a line that nobody touched, so the diff looks harmless. Checked in Python,
JavaScript, TypeScript, Go, Rust and Java. In Python it includes an import that moved under
`TYPE_CHECKING` while the name is used at run time.

```diff
-from decimal import Decimal

 def price(cents):
     return Decimal(cents) / 100
```

**Repair:** restore the import, or replace the uses.

**Blind spots:** a name that a wildcard import, a global or a base class may still supply. Outside
Python there is no scope analysis: a name that is bound anywhere in the file counts as bound. Uses
in Vue and Svelte templates are not seen.
"""


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    for use in unbound_names(facts, edit):
        if use.was_imported:
            problem = use.problem or "was removed from the imports but is still used"
            yield finding(
                "dropped-import",
                edit.after,
                (use.line, use.column),
                f"`{use.name}` {problem}",
                "restore the import, or replace its uses",
                severity=use.severity,
                cause=edit.cause(use.old_line, "before"),
                width=len(use.name),
                label="used here",
                subject=use.name,
            )
