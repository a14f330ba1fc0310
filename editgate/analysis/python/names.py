"""Which of ruff's undefined names are new, and really undefined."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from posixpath import dirname, join

from editgate.analysis.facts import Facts
from editgate.analysis.names import Unbound
from editgate.analysis.python import ruff
from editgate.analysis.python.hosts import host_names
from editgate.analysis.python.lint import lint, may_run_on_newer_python
from editgate.analysis.python.modules import Target, modules
from editgate.analysis.python.outline import Outline, bound_by, imports_in
from editgate.analysis.python.ruff import Diagnostic
from editgate.model.change import FileEdit
from editgate.model.source import Source

_OTHER_VERSIONS = """apply basestring buffer cmp execfile file intern long raw_input reduce reload
unichr unicode xrange StandardError BaseExceptionGroup ExceptionGroup EncodingWarning aiter anext
PythonFinalizationError"""
_VERSION_TEST = r"(?i)version|\b(?:is_?)?py(?:thon)?_?[23]|\bstr is\b|\bbytes is\b"
_SIBLINGS = 12


def newly_unbound(facts: Facts, edit: FileEdit) -> Iterator[Unbound]:
    groups: dict[str, list[Diagnostic]] = {}
    for diagnostic in lint(facts, edit.after).undefined:
        groups.setdefault(_name(diagnostic, edit.after), []).append(diagnostic)
    excused = host_names(edit.after) | _undefined_before(facts, edit)
    if groups.keys() <= excused:
        return
    old, new = (Outline(side, facts.masked(side).code) for side in (edit.before, edit.after))
    for name, diagnostics in groups.items():
        if name not in excused:
            yield from _judge(facts, edit, old, new, name, diagnostics)


def _name(diagnostic: Diagnostic, source: Source) -> str:
    if diagnostic.code == "TC004":  # The message names the origin, not the alias.
        rest = source.line(diagnostic.line)[diagnostic.column - 1 :]
        found = re.match(r"(?:[\w.]+\s+as\s+)?(\w+)", rest)
    else:
        found = re.search(r"`([^`]+)`", diagnostic.message)
    return found[1] if found else ""


def _undefined_before(facts: Facts, edit: FileEdit) -> set[str]:
    if edit.added:
        return set()
    if not facts.parses(edit.before):
        return set(re.findall(r"\w+", edit.before.text))
    lost_star = re.search(r"import\s*\*", edit.removed_text)
    before = lint(facts, edit.before).undefined
    return {_name(item, edit.before) for item in before if item.code != "F405" or not lost_star}


def _stars(outline: Outline) -> set[str]:
    return {item.module for item in outline.top_imports if item.name == "*"}


def _judge(
    facts: Facts, edit: FileEdit, old: Outline, new: Outline, name: str, found: Sequence[Diagnostic]
) -> Iterator[Unbound]:
    was_imported, old_line = _old_binding(edit, old, new, name)
    uses = [Unbound(name, d.line, d.column, was_imported, old_line) for d in found]
    code = found[0].code
    if code == "TC004":
        uses = list(_run_time_uses(new, uses[0]))
    elif code == "F823":
        problem = "is read before this function assigns it, which makes it local"
        uses = [use._replace(was_imported=False, old_line=0, problem=problem) for use in uses]
    elif code == "F405":
        offered = modules(facts).stars_offer(new, name)
        if offered or (offered is None and (not was_imported or _stars(new) - _stars(old))):
            return
        if offered is None:
            problem = "was removed from the imports and is still used; a star import may supply it"
            uses = [use._replace(problem=problem, severity="warning") for use in uses]
    uses = [kept for use in uses if (kept := _in_context(facts, new, use))]
    if not uses or (not old_line and _is_supplied_at_run_time(facts, edit, name, uses[0])):
        return
    doubtful = not was_imported and new.makes_globals
    out_of_order = edit.path.endswith(".ipynb") and name in new.names
    if may_run_on_newer_python(facts, edit.after) and name not in facts.once(
        _on_newest, edit.after
    ):
        problem = (
            "is not defined at this point before Python 3.14"
            if name in new.names
            else "is missing from older Pythons"
        )
        uses = [use._replace(severity="warning", problem=problem) for use in uses]
    yield from (
        use._replace(severity="warning") if doubtful or out_of_order else use for use in uses
    )


def _old_binding(edit: FileEdit, old: Outline, new: Outline, name: str) -> tuple[bool, int]:
    """Whether a removed line imported the name, and which removed line bound it."""
    if edit.added:
        return False, 0
    imports = [item.offset for item in old.imports if item.binds == name]
    others = [at for s in old.statements if name in s.code for n, at in bound_by(s) if n == name]
    lost_stars = _stars(old) - _stars(new) if name in old.code and not others else ()
    imports += [i.offset for i in old.top_imports if i.name == "*" and i.module in lost_stars]
    for offset in (*imports, *others):
        line, _ = edit.before.position(offset)
        if edit.changed(line, "before"):
            return offset in imports, line
    return False, 0


def _in_context(facts: Facts, new: Outline, use: Unbound) -> Unbound | None:
    offset = new.source.offset(use.line, use.column)
    statement = new.statement_at(offset)
    if statement is None:
        return use
    guards = [outer.code for outer in statement.enclosing()]
    on_purpose = statement.code == use.name and guards[:1] == ["try:"]
    if on_purpose or any(guard.startswith("with") and "NameError" in guard for guard in guards):
        return None
    if statement.code.startswith("__all__"):
        path = new.source.path
        package = Target("found", path.removesuffix("i"))
        submodule = (
            package.folder is not None
            and modules(facts).child(package, use.name).state != "missing"
        )
        return None if new.is_dynamic or submodule else use
    if new.code[offset : offset + 1] == '"' and not use.old_line:
        prefix = re.search(r'(\w*)"*$', new.code[max(statement.offset, offset - 2000) : offset])
        if not prefix or not {"f", "t"} & set(prefix[1].lower()):
            # A string in an annotation is never evaluated, and may be a unit or a shape.
            return (
                use._replace(severity="warning") if re.match(r"[A-Z]\w*[a-z]", use.name) else None
            )
    if use.name in _OTHER_VERSIONS.split():
        # An `else`, or code after an early return, depends on a test just above it.
        nearby = new.code[max(statement.offset - 600, 0) : statement.offset + len(statement.code)]
        tests = [*re.findall(r"\b(?:el)?if\b.*", nearby), *(s.code for s in statement.enclosing())]
        return None if any(re.search(_VERSION_TEST, test) for test in tests) else use
    return use


def _run_time_uses(new: Outline, at_import: Unbound) -> Iterator[Unbound]:
    name = at_import.name
    if any(item.binds == name and not item.for_types_only for item in new.imports):
        return
    mentions = [s for s in new.statements if name in s.code and not any(imports_in(s))]
    if any(bound == name for statement in mentions for bound, _ in bound_by(statement)):
        return
    word = re.compile(rf"(?<![\w.]){name}\b")
    plain = [s for s in mentions if not re.match(r"(?:async )?def |[\w.]+\s*:[^=]*$", s.code)]
    for statement in plain or mentions:
        guarded = any("TYPE_CHECKING" in outer.code for outer in statement.enclosing())
        if not guarded and (found := word.search(statement.code)):
            line, column = new.source.position(statement.offset + found.start())
            problem = "is imported only under `TYPE_CHECKING` but is used at run time"
            yield at_import._replace(line=line, column=column, problem=problem)


def _on_newest(facts: Facts, source: Source) -> set[str]:
    (found,) = ruff.run([source], ruff.NEWEST)
    if isinstance(found, Exception):
        raise found
    return {_name(item, source) for item in found if item.code in ruff.NAME_CODES}


def _is_supplied_at_run_time(facts: Facts, edit: FileEdit, name: str, use: Unbound) -> bool:
    """Code that moved here, or files beside this one, may already count on the name."""
    if use.problem:
        return False
    for source in islice(
        _neighbours(facts, edit, name, edit.after.line(use.line).strip()), _SIBLINGS
    ):
        if any(
            _name(d, source) == name and d.code == "F821" for d in lint(facts, source).undefined
        ):
            return True
    return name in facts.once(_added_to_builtins)


def _neighbours(facts: Facts, edit: FileEdit, name: str, line: str) -> Iterator[Source]:
    tree, folder = facts.change.before, dirname(edit.path)
    changed = {e.before.path for e in facts.change.edits if not e.added and e.path != edit.path}
    beside = {join(folder, file) for file in tree.entries(folder)}
    for path in sorted((changed | beside) - {edit.before.path}):
        source = facts.once(_old_source, path) if path.endswith(".py") else None
        if source and (name if path in beside else line) in source.text:
            if not re.search(
                rf"(?m)(?:import|def|class)\b.*\b{name}\b|^\s*{name}\s*[=,]", source.text
            ):
                yield source


def _old_source(facts: Facts, path: str) -> Source:
    return Source.of(path, facts.change.before.text(path) or "")


def _added_to_builtins(facts: Facts) -> set[str]:
    names = set()
    tree = facts.change.after
    for path in tree.search(["builtins", "__builtin__", "gettext"], (".py",)):
        text = tree.text(path) or ""
        pattern = r"""builtins?_*(?:\.(\w+)\s*=[^=]|(?:\.__dict__)?\[["'](\w+)["']\]\s*=|,\s*["'](\w+)["'],)"""
        names |= {name for groups in re.findall(pattern, text) for name in groups}
        if (
            re.search(
                r"gettext\.install\(|translation\(.*\.install\(|\.install\(\s*(?:\)|names)", text
            )
            and "gettext" in text
        ):
            names |= {"_", "ngettext", "pgettext"}
    return names
