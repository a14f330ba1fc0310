from editgate.checks.spec import on_the_symbol_model
from editgate.model.traits import Traits

MANUAL = """\
A package is imported and not declared, or declared and not in the lock file.

It works where the package happens to be installed, and fails on a clean install. An invented name
is worse: whoever installs it gets whatever a stranger published under it. It is an error where
installing or importing must fail, and otherwise a warning.

```diff
+import ms from "ms";  // package.json does not list it
```

**Repair:** declare the package with the project's package manager, which also updates the lock file,
and commit both files.

**Blind spots:** a package that the tree already imported without declaring it; optional imports;
whether a declared package exists in its registry; Java.
"""

RULE = on_the_symbol_model("missing-dependency", MANUAL, Traits())
