from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from editgate.analysis.facts import Facts
from editgate.errors import Unverifiable
from editgate.model.change import FileEdit, finding
from editgate.model.report import Cause, Finding

if TYPE_CHECKING:
    from editgate.analysis.links import BrokenLink

MANUAL = """\
An import of the repository's own code no longer resolves, or never did.

The name or module was removed, renamed, moved, invented or never staged, often in another file than
the one that fails. A new Python import cycle that fails at import counts too. Checked in Python,
JavaScript and TypeScript.

```diff
 # shop/money.py, while shop/cart.py has `from shop.money import rounded`
-def rounded(value):
+def round_price(value):
```

**Repair:** update the import, restore what it names, or `git add` the file that is missing.

**Blind spots:** installed packages; generated, compiled and git-ignored modules; modules that make
names at run time, and CommonJS exports; imports inside `try`; aliases that only a bundler knows. An
import under `TYPE_CHECKING`, and a cycle that fails from one end only, get a warning.
"""

_FAMILIES = {
    "python": "python",
    "javascript": "javascript",
    "typescript": "javascript",
    "tsx": "javascript",
}
# Loose patterns for a changed line that may import, or may bind a name that others import.
_IMPORTS = r"(?m)\b(?:import|from|require)\b|^[ \t]*(?:type )?[\w$]+(?: as [\w$]+)?,?[ \t]*\)?$"
_BINDS = {
    "python": r"""(?m)^(?:[ \t]*(?:async )?(?:def|class) \w+|.*\b(?:import|global|__all__)\b.*|[ \t]*(?:for )?[(\["']*\w+(?:["']?, ?["']?\w+| as \w+)*["']?[,)\]]*[ \t]*(?=[:=#]|in\b|$))""",
    "javascript": r"(?m)^.*\bexport\b[^(=\n]*|^[ \t]*(?:type )?[\w$]+(?:(?: as |: ?|, ?)[\w$]+)*,?[ \t]*(?==|//|$)",
}


def check(edit: FileEdit, facts: Facts) -> Iterator[Finding]:
    family = _family(facts, edit)
    if family is None:
        return
    links: list[BrokenLink] = []
    moved = edit.renamed or (not edit.deleted and re.search(_IMPORTS, edit.added_text))
    if moved and facts.parses(edit.after) and not edit.path.endswith(".ipynb"):
        links += import_module(f"editgate.analysis.{family}.links").added_imports(facts, edit)
    # One search of the tree serves the whole batch.
    takers = facts.once(_edits_that_take_away, family)
    if takers and edit is takers[0]:
        links += import_module(f"editgate.analysis.{family}.links").abandoned_imports(facts, takers)
    yield from (_describe(facts, link) for link in links)


def _family(facts: Facts, edit: FileEdit) -> str | None:
    language = facts.language(edit.before if edit.deleted else edit.after)
    return _FAMILIES.get(language.name) if language else None


def _edits_that_take_away(facts: Facts, family: str) -> list[FileEdit]:
    edits = [
        e
        for e in facts.edits
        if not e.added and e.after not in facts.inner and _family(facts, e) == family
    ]
    return [
        edit
        for edit in edits
        if edit.deleted or edit.renamed or _may_take_away(facts, edit, family)
    ]


def _may_take_away(facts: Facts, edit: FileEdit, family: str) -> bool:
    if not edit.removed_text or (family == "python" and _only_bodies_changed(edit)):
        return False
    old, new = (
        set(re.findall(_BINDS[family], text)) for text in (edit.removed_text, edit.added_text)
    )
    try:
        return not old <= new and facts.parses(edit.after)
    except Unverifiable:
        return False


def _only_bodies_changed(edit: FileEdit) -> bool:
    """Whether every removed line lay inside a function or a class, where no module name is bound."""
    lines, checked = edit.before.lines, 0
    for hunk in edit.hunks:
        if any(lines[n - 1][:1] not in " \t#" for n in hunk.before):
            return False
        if hunk.before:
            above = (lines[index] for index in range(hunk.before.start - 2, checked - 1, -1))
            head = next((line for line in above if line[:1] not in " \t#)"), "def " * bool(checked))
            if not head.startswith(("def ", "class ", "async def ")):
                return False
            checked = hunk.before.start
    return "global " not in edit.removed_text


def _describe(facts: Facts, link: BrokenLink) -> Finding:
    at = link.source.position(link.offset)
    untracked = facts.change.untracked
    if link.cycle:
        message = f"importing `{link.module}` here closes a cycle: {link.cycle}"
        help = (
            "import it inside the function that needs it, or move the shared code to a third module"
        )
    elif link.name:
        verb = "no longer provides" if link.worked_before else "does not provide"
        message = f"{link.target} {verb} `{link.name}`"
        help = (
            "restore it, or update this import"
            if link.worked_before
            else "define it there, or correct the name"
        )
    else:
        message = f"the module `{link.module}` {'no longer exists' if link.worked_before else 'does not exist'}"
        help = (
            "restore it, or update this import"
            if link.worked_before
            else "add the module, or correct its name"
        )
        stem = link.target.removesuffix(".py").removesuffix(".js")
        paths = (link.target, stem, *(stem + end for end in (".ts", ".tsx", ".js", ".jsx")))
        if untracked and (path := next(filter(untracked, paths), None)):
            help = f"{path} is on disk but not staged; run `git add` on it"
    return finding(
        "broken-import",
        link.source,
        at,
        message,
        help,
        severity=link.severity,
        cause=_cause(facts, link, at[0]),
        width=len(link.name or link.module),
        label="imported here",
        subject=link.name or link.module,
    )


def _cause(facts: Facts, link: BrokenLink, line: int) -> Cause | None:
    old, new = facts.once(_edits_by_path)
    if link.was_at and (edit := old.get(link.was_at[0])):
        if not link.name or edit.deleted or edit.renamed:
            edit = FileEdit(edit.before, None)
        if cause := edit.cause(link.was_at[1], "before"):
            return cause
    if link.name and (edit := old.get(link.target)) and link.worked_before:
        removed = [
            n
            for hunk in edit.hunks
            for n in hunk.before
            if re.search(r"\*|__all__", edit.before.line(n))
        ]
        return edit.cause(removed[0], "before") if removed else None
    return new[link.source.path].cause(line) if link.source.path in new else None


def _edits_by_path(facts: Facts) -> tuple[dict[str, FileEdit], dict[str, FileEdit]]:
    edits = [edit.unread() for edit in facts.change.edits]
    return {e.before.path: e for e in edits if not e.added}, {e.path: e for e in edits}
