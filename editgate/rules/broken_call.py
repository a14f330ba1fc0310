from editgate.model.traits import Traits
from editgate.rules.spec import on_the_symbol_model

MANUAL = """\
A call, construction or implementation does not fit the declaration.

It has too few or too many arguments, an unknown keyword, or leaves out a required field. Either side
may be the one that changed, and the two are often in different files. Checked in Python,
C#, Kotlin, PHP, TypeScript, Go, Rust and Java. In the last four it also covers results, struct
literals and patterns, and an
implementation or a `match` that leaves something out. In Rust it covers a type's generic arguments,
and the `unsafe` of an `impl`. In C# it covers a `return` that does not fit its method. In plain
JavaScript no count is wrong.

```diff
 # shop/money.py, while shop/cart.py has `rounded(total)`
-def rounded(value):
+def rounded(value, places):
```

**Repair:** make the call fit the signature that the finding quotes, or give the new parameter a
default.

**Blind spots:** the types of the arguments; a library that is not read; a function with a decorator that is
not known; a spread; a receiver whose class is known only by inference; a call that a test expects to
fail; calls in Vue and Svelte files without `lang="ts"`.
"""

RULE = on_the_symbol_model("broken-call", MANUAL, Traits(type_error=True))
