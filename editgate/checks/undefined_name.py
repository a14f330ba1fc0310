from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.analysis.facts import Facts
from editgate.analysis.names import Unbound, unbound_names
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding

MANUAL = """\
A name is used and nothing defines it.

In Python this is any new use of an undefined name, a local that is read before it is assigned, and
a removed method that its class still calls on `self`. In JavaScript, TypeScript, Go, Rust and Java
it is a definition that the change deleted and the file still uses.

```diff
 def home():
-    return os.environ["HOME"]
+    return Path(os.environ["HOME"])
```

**Repair:** import or define the name, or correct its spelling. If a host program supplies it, list
it under `globals` in the settings.

**Blind spots:** a name that was already undefined in the file or in one beside it; a name that a
star import or an unreadable base class may supply; other attributes; and, outside Python, a name
that the file never defined.
"""


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    uses = [use for use in unbound_names(facts, edit) if not use.was_imported]
    for use in (*uses, *_removed_methods(edit, facts)):
        gone = "was removed but is still used" if use.old_line else "is not defined"
        help = (
            "restore it, or replace its uses"
            if use.old_line
            else "import or define it before this line"
        )
        yield finding(
            "undefined-name",
            edit.after,
            (use.line, use.column),
            f"`{use.name}` {use.problem or gone}",
            help,
            severity=use.severity,
            cause=edit.cause(use.old_line, "before") if use.old_line else edit.cause(use.line),
            width=len(use.name),
            label="used here",
            subject=use.name,
        )


def _removed_methods(edit: FileEdit, facts: Facts) -> Iterator[Unbound]:
    if edit.added or edit.deleted or not facts.is_in(edit.after, "python"):
        return
    removed = re.findall(r"def (\w+)", edit.removed_text) if "def " in edit.removed_text else ()
    names = {name for name in removed if f".{name}" in edit.after.text}
    if names and facts.parses(edit.after):
        from editgate.analysis.python.methods import removed_methods

        yield from removed_methods(facts, edit, names)
