from editgate.model.traits import Traits
from editgate.rules.spec import on_the_symbol_model

MANUAL = """\
A name is used and nothing defines it, or a member is used and its owner lacks it.

This covers values, types and JSX components, a local that is read before it is assigned, and methods,
attributes, fields and enum members that were renamed, removed or invented, in any file. A member is
judged only where the receiver is known without inference: `self` or `this`, a class or module by
name, a constructor call, or a name with one declared or constructed type. It also covers a removed
JSX prop that is still passed, and `require` or `__dirname` in an ES module that Node itself runs.

```diff
 # shop/cart.py, while shop/order.py has `Cart().add(item)`
 class Cart:
-    def add(self, item):
+    def put(self, item):
```

**Repair:** import or define the name, or correct its spelling. If a host program supplies it, list
it under `globals` in the settings.

**Blind spots:** a name that the tree already used without defining; a new name on a class with a
base from a package; a class with `__getattr__`, an unknown decorator or anything else that may add members; a receiver whose
class is known only by inference.
"""

_CODES = frozenset({"F821", "F822", "F823", "F405"})
RULE = on_the_symbol_model(
    "undefined-name", MANUAL, Traits(unbound=True, ruff_codes=_CODES, type_error=True)
)
