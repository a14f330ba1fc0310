"""Names that a change left in use with nothing to bind them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from editgate.analysis.syntax import Syntax
from editgate.analysis.syntax_tree import ask, mentions
from editgate.languages.spec import Language, Lost
from editgate.model.change import FileEdit, finding
from editgate.model.report import Finding
from editgate.model.tree import Tree

# A line of an import: the statement itself, an item of its list, or a path in Go's block.
_IMPORTING = r"""(?m)\b(?:import|use|require|from)\b|^[ \t]*(?:(?:type )?[\w$:{}*]+(?:(?: as |, ?|: )[\w$:{}*]+)*[,;]?|(?:[\w.]+ )?"[^"\n]*")[ \t]*(?://.*)?$"""


def lost_names(syntax: Syntax, edit: FileEdit, language: Language, tree: Tree) -> Iterator[Finding]:
    """No scopes are needed: the name was bound, is now bound nowhere, and is still used."""
    assert language.naming
    assert language.grammar
    if edit.added or edit.deleted or not edit.removed_text or not syntax.parses(edit.after):
        return
    # A binding that left was on a removed line, so most edits end here.
    if not _may_have_lost_a_binding(edit, language.grammar.defining):
        return
    old, new = syntax.masked(edit.before).code, syntax.masked(edit.after).code
    bound = {m[1]: (m.start(1), "") for m in re.finditer(language.grammar.defining, old)}
    bound |= language.naming.imports(edit.before.text, old)
    still_imported = language.naming.imports(edit.after.text, new)
    lines = {name: edit.before.position(offset)[0] for name, (offset, _) in bound.items()}
    words = set(re.findall(r"[\w$]+", new))
    names = [
        n
        for n in bound
        if n in words and n not in still_imported and edit.changed(lines[n], "before")
    ]
    if not names:
        return
    now = ask(mentions, language, edit.after.text, names)
    loose = {m.name for m in now if m.role == "use"} - {m.name for m in now if m.role == "binding"}
    then = ask(mentions, language, edit.before.text, sorted(loose)) if loose else []
    for name in sorted(loose):
        origin = bound[name][1]
        if not origin and not any(m.name == name and m.role == "binding" for m in then):
            continue
        old_line = edit.before.line(lines[name])
        lost = Lost(name, origin, old_line, edit.after, new, edit.added_text, tree)
        if not language.naming.supplied(lost):
            uses = (m for m in now if m.name == name and m.role == "use")
            for use in uses:
                yield finding(
                    "dropped-import" if origin else "undefined-name",
                    edit.after,
                    (use.line, use.column),
                    f"`{name}` was removed{' from the imports' * bool(origin)} but is still used",
                    f"restore {'the import' if origin else 'it'}, or replace its uses",
                    cause=edit.cause(lines[name], "before"),
                    width=len(name),
                    label="used here",
                    subject=name,
                )


def _may_have_lost_a_binding(edit: FileEdit, defining: str) -> bool:
    removed = edit.removed_text
    if re.search(_IMPORTING, removed):
        return True
    return not set(re.findall(defining, removed)) <= set(re.findall(defining, edit.added_text))
