from collections.abc import Iterator

from editgate.model.report import Finding
from editgate.model.traits import Traits
from editgate.rules.broken_import.entry_points import broken_entry_points
from editgate.rules.facts import Facts
from editgate.rules.spec import on_the_symbol_model

MANUAL = """\
An import no longer resolves, or never did.

The name or module was removed, renamed, moved, invented or never staged, often in another file than
the one that fails. An edit of `tsconfig.json` or `package.json` alone can do it. A `mock.patch`
target counts as an import, and so do an entry point in `pyproject.toml` or `setup.cfg`, a dotted
path in Django's settings and a new Python import cycle that fails. Checked in Python, JavaScript, TypeScript, Go, Rust and Java.
A new use of a standard library or an installed package is checked too, where editgate reads it.

```diff
 # shop/money.py, while shop/cart.py has `from shop.money import rounded`
-def rounded(value):
+def round_price(value):
```

**Repair:** update the import, restore what it names, or `git add` the file that is missing.

**Blind spots:** a package that is not installed in the version that the tree asks for; generated, compiled and git-ignored modules; modules that make
names at run time; imports inside `try`; aliases that only a bundler knows. An import under
`TYPE_CHECKING`, and a cycle that fails from one end only, get a warning.
"""


def _in_change(facts: Facts) -> Iterator[Finding]:
    yield from (found for found in facts.breaks if found.rule == "broken-import")
    yield from broken_entry_points(facts)
    yield from _in_settings(facts)


def _in_settings(facts: Facts) -> Iterator[Finding]:
    tree, words = facts.change.after, facts.changed_words("python")
    edits = (edit.unread() for edit in facts.change.edits if edit.before.path.endswith(".py"))
    if not words or not any(
        e.deleted or e.renamed or (not e.added and e.removed_text) for e in edits
    ):
        return
    spellings = [mark + word for word in words for mark in ".\"'"]
    files = [p for p in tree.listing((".py",)) if "settings" in p and tree.holds(p, spellings)]
    if files:
        from editgate.rules.broken_import.settings import DottedPaths

        yield from DottedPaths(facts, files, words).findings()


RULE = on_the_symbol_model("broken-import", MANUAL, Traits(type_error=True))._replace(
    in_change=_in_change
)
