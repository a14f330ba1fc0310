"""Names that a change left in use with nothing to bind them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editgate.analysis.facts import Facts, ask_grammar
from editgate.languages.spec import Language, Lost
from editgate.model.change import FileEdit
from editgate.model.report import Severity

# A line of an import: the statement itself, an item of its list, or a path in Go's block.
_IMPORTING = r"""(?m)\b(?:import|use|require|from)\b|^[ \t]*(?:(?:type )?[\w$:{}*]+(?:(?: as |, ?|: )[\w$:{}*]+)*[,;]?|(?:[\w.]+ )?"[^"\n]*")[ \t]*(?://.*)?$"""


class Unbound(NamedTuple):
    """One use of such a name."""

    name: str
    line: int
    column: int
    was_imported: bool
    old_line: int = 0
    """The line that bound it before the change, if one did."""
    problem: str = ""
    """What is wrong, if it is not simply that the binding is gone or never was."""
    severity: Severity = "error"


def unbound_names(facts: Facts, edit: FileEdit) -> Sequence[Unbound]:
    return facts.once(_unbound_names, edit)


def _unbound_names(facts: Facts, edit: FileEdit) -> Sequence[Unbound]:
    language = facts.language(edit.after)
    if language is None or edit.deleted or edit.after.binary:
        return ()
    if language.name == "python":
        from editgate.analysis.python.lint import lint

        if not lint(facts, edit.after).undefined:
            return ()
        from editgate.analysis.python.names import newly_unbound

        return list(newly_unbound(facts, edit))
    if language.naming and not edit.added and edit.removed_text and facts.parses(edit.after):
        return list(_lost_names(facts, edit, language))
    return ()


def _lost_names(facts: Facts, edit: FileEdit, language: Language) -> Iterator[Unbound]:
    """No scopes are needed: the name was bound, is now bound nowhere, and is still used."""
    assert language.naming
    assert language.grammar
    # A binding that left was on a removed line, so most edits end here.
    if not _may_have_lost_a_binding(edit, language.grammar.defining):
        return
    old, new = facts.masked(edit.before).code, facts.masked(edit.after).code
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
    from editgate.analysis.syntax_tree import mentions

    now = ask_grammar(mentions, language, edit.after.text, names)
    loose = {m.name for m in now if m.role == "use"} - {m.name for m in now if m.role == "binding"}
    then = ask_grammar(mentions, language, edit.before.text, sorted(loose)) if loose else []
    for name in sorted(loose):
        origin = bound[name][1]
        if not origin and not any(m.name == name and m.role == "binding" for m in then):
            continue
        old_line = edit.before.line(lines[name])
        lost = Lost(name, origin, old_line, edit.after, new, edit.added_text, facts.change.after)
        if not language.naming.supplied(lost):
            uses = (m for m in now if m.name == name and m.role == "use")
            yield from (Unbound(name, m.line, m.column, bool(origin), lines[name]) for m in uses)


def _may_have_lost_a_binding(edit: FileEdit, defining: str) -> bool:
    removed = edit.removed_text
    if re.search(_IMPORTING, removed):
        return True
    return not set(re.findall(defining, removed)) <= set(re.findall(defining, edit.added_text))
