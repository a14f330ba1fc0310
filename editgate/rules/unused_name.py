from editgate.model.traits import Traits
from editgate.rules.spec import on_the_symbol_model

MANUAL = """\
An import or a local variable is no longer used, in a language whose compiler refuses that.

Removing the last use breaks the build on a line that nobody touched. Checked in Go.

```diff
 import "strings"

 func Label(title string) string {
-	return strings.ToUpper(title)
+	return title
 }
```

**Repair:** remove the import or the variable, or use it.

**Blind spots:** dot imports; a new import from another module, if the file has a qualifier that may be
its real name; a variable that is named like a key of a literal.
"""

RULE = on_the_symbol_model("unused-name", MANUAL, Traits())
