from editgate.model.traits import Traits
from editgate.rules.spec import on_the_symbol_model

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

**Blind spots:** a name that a wildcard import, a global or a base class may still supply.
"""

_CODES = frozenset({"F821", "F822", "F405", "TC004", "TCH004"})
RULE = on_the_symbol_model(
    "dropped-import", MANUAL, Traits(unbound=True, ruff_codes=_CODES, type_error=True)
)
