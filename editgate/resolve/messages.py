"""Says what broke, which changed line did it, and how to repair it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from posixpath import dirname
from typing import TYPE_CHECKING

from editgate.errors import Unverifiable
from editgate.index.project import Suspect
from editgate.index.resolution import Found, Mismatch, Missing
from editgate.index.symbols import Diagnostic, FileIndex, Import, Reference, Symbol, word_of
from editgate.languages.indexer import DECLARATIONS
from editgate.model.change import FileEdit, finding
from editgate.model.report import Cause, Finding, Severity
from editgate.model.source import Source
from editgate.resolve.baseline import Baseline

if TYPE_CHECKING:
    from editgate.index.libraries import Library
    from editgate.resolve.resolver import TreeResolver

# Among more names than this, a hint is sought only in those that start or end most alike.
_MANY_NAMES = 150
_NEIGHBOURS = 5


def of_diagnostic(diagnostic: Diagnostic, code: Source, edit: FileEdit) -> Finding:
    at = code.place(diagnostic.at)
    offsets = (diagnostic.at, diagnostic.cause_at) if code is edit.after else ()
    causes = (edit.cause(code.place(offset)[0]) for offset in offsets if offset is not None)
    return finding(
        diagnostic.rule,
        code,
        at,
        diagnostic.message,
        diagnostic.help,
        severity=diagnostic.severity,
        cause=next(filter(None, causes), None),
        width=len(diagnostic.name),
        subject=diagnostic.name,
    )


def of_suspect(suspect: Suspect, severity: Severity, code: Source, baseline: Baseline) -> Finding:
    reference, problem = suspect.reference, suspect.problem
    if isinstance(problem, Missing) and problem.owner and "standard" in problem.owner.flags:
        if library := baseline.after.project.library(problem.owner.file, code.path):
            return of_library(suspect, severity, library, code, baseline, baseline.after, "")
    step = reference.path.steps[-1]
    name = word_of(step)
    cause: Cause | None
    if isinstance(problem, Mismatch):
        rule, message, help = "broken-call", problem.message, problem.help
        name = name or word_of(problem.declared.name)
        cause = _changed_declaration(problem.declared, baseline) if suspect.was else None
    elif isinstance(step, Import):
        rule = "broken-import"
        message, help, cause = _module(suspect, problem, baseline)
    elif problem.owner is None:
        rule, message, help, cause = _plain_name(suspect, name, code.path, baseline)
    else:
        in_module = problem.owner.kind == "module" and problem.owner.file != code.path
        rule = "broken-import" if in_module or reference.role == "import" else "undefined-name"
        message, help, cause = _member(suspect, problem.owner, name, baseline)
    if reference.role == "import" and rule != "broken-call":
        rule = "broken-import"
    at = code.place(reference.at)
    edit = baseline.edit_of(code.path)
    if cause is None and edit and edit.after.lines is code.lines:
        cause = edit.cause(at[0])
    return finding(
        rule,
        code,
        at,
        message,
        help,
        severity=severity,
        cause=cause,
        width=len(name),
        label=_label(reference),
        subject=name,
    )


def of_library(
    suspect: Suspect,
    severity: Severity,
    library: Library,
    code: Source,
    baseline: Baseline,
    resolver: TreeResolver,
    manifest: str,
) -> Finding:
    """`manifest` is given for an old use that an upgrade broke. No path of a library is shown."""
    reference, problem = suspect.reference, suspect.problem
    name = word_of(reference.path.steps[-1])
    copy = f"{library.name} {library.version}".strip()
    if isinstance(problem, Mismatch):
        rule, message, help = "broken-call", problem.message, f"{problem.help}, as in {copy}"
    else:
        owner = problem.owner
        in_module = owner is None or owner.kind == "module" or reference.role == "import"
        rule = "broken-import" if in_module else "undefined-name"
        if owner is None:
            message = f"the module `{problem.name}` does not exist"
            folder, _, file = problem.file.rpartition("/")
            stems = (other.partition(".")[0] for other in resolver.tree.entries(folder))
            near = _nearest(file.partition(".")[0], stems)
        else:
            called = word_of(owner.name) or library.module or library.name
            message = f"`{called}` {'has no' if owner.owner else 'does not provide'} `{name}`"
            near = _nearest(
                name, {*(owner.members or ()), *resolver.members.inherited_names(owner)}
            )
        advice = f"did you mean `{near}`?" if near else "use a name that it has"
        help = f"{copy} has no such name; {advice}"
    at, edit = code.place(reference.at), baseline.edit_of(manifest or code.path)
    cause = edit.cause(at[0]) if edit and edit.after.lines is code.lines else None
    if edit and manifest:
        written = (line for hunk in edit.hunks for line in hunk.after)
        line = next((n for n in written if library.version in edit.after.line(n)), 1)
        cause = edit.cause_near(line)
    return finding(
        rule,
        code,
        at,
        message,
        help,
        severity=severity,
        cause=cause,
        width=len(name),
        label=_label(reference),
        subject=name,
    )


def _module(
    suspect: Suspect, problem: Missing, baseline: Baseline
) -> tuple[str, str, Cause | None]:
    after = baseline.after
    stem = problem.file.removesuffix(".py").removesuffix(".js")
    paths = (problem.file, stem, *(stem + suffix for suffix in after.project.suffixes))
    unstaged = next((p for p in paths if p and after.on_disk(p) and not after.tree.kind(p)), "")
    staging = unstaged and f"{unstaged} is on disk but not staged; run `git add` on it"
    if not suspect.was:
        help = staging or _moved_earlier(paths, baseline) or "add the module, or correct its name"
        return f"the module `{problem.name}` does not exist", help, None
    item, importer = suspect.reference.path.steps[-1], suspect.reference.path.scope.file
    assert isinstance(item, Import)
    was = baseline.before.find(item, baseline.old_path(importer))
    edit = baseline.edit_of(was, old=True) if isinstance(was, str) else None
    help = "restore it, or update this import"
    if edit and edit.renamed:
        help = f"it is now {edit.path}; update this import"
    if edit and baseline.has_other_parents:
        help = _moved_earlier([edit.before.path], baseline) or help
    cause = FileEdit(edit.before, None).cause(1, "before") if edit else None
    return f"the module `{problem.name}` no longer exists", staging or help, cause


def _plain_name(
    suspect: Suspect, name: str, path: str, baseline: Baseline
) -> tuple[str, str, str, Cause | None]:
    was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
    edit = baseline.edit_of(path)
    lost_star = _lost_base(path, baseline) if edit and not suspect.was_local else None
    in_same_file = was is not None and was.file == baseline.old_path(path)
    imported = was is not None and in_same_file and was.kind == "alias" and _is_import(was)
    line = baseline.after.project.import_line(name, path, was if imported else None)
    if imported or (
        lost_star and not in_same_file and (was or baseline.before.mentioning([name], [path]))
    ):
        help = f"restore `{line}`, or replace its uses" if line else ""
        return (
            "dropped-import",
            f"`{name}` was removed from the imports but is still used",
            help or "restore the import, or replace its uses",
            _removal(was, baseline) if was and imported else lost_star,
        )
    if not was and not suspect.was_local:
        help = f"add `{line}`" if line else "import or define it before this line"
        near = "" if line else _nearest(name, suspect.module.top.members or ())
        help = f"did you mean `{near}`? If not, import or define it" if near else help
        earlier = "" if line else _removed_earlier(suspect.module.top, name, baseline)
        return "undefined-name", f"`{name}` is not defined", earlier or help, None
    cause = _removal(was, baseline) if was else None
    if edit and suspect.was_local:
        cause = cause or edit.cause(baseline.local_line(path, name), "before")
    help = _repair(was, baseline) or (line and f"add `{line}`") or "restore it, or replace its uses"
    return "undefined-name", f"`{name}` was removed but is still used", help, cause


def _is_import(alias: Symbol) -> bool:
    return (
        alias.value is None or isinstance(alias.value.steps[0], Import) or "import" in alias.flags
    )


def _member(
    suspect: Suspect, owner: Symbol, name: str, baseline: Baseline
) -> tuple[str, str, Cause | None]:
    was = suspect.was.symbols[0] if isinstance(suspect.was, Found) else None
    is_file = owner.owner is None
    called = owner.file or "the package" if is_file else f"`{_name_of(owner)}`"
    if not suspect.was:
        offered = {*(owner.members or ()), *baseline.after.members.inherited_names(owner)}
        near = _nearest(name, offered)
        help = f"did you mean `{near}`?" if near else "define it there, or correct the name"
        help = _removed_earlier(owner, name, baseline) or help
        return f"{called} {'does not provide' if is_file else 'has no'} `{name}`", help, None
    message = (
        f"{called} no longer provides `{name}`"
        if is_file
        else f"`{name}` was removed from {called} but is still used"
    )
    fallback = "update this import" if suspect.reference.role == "import" else "replace its uses"
    cause = (was and _removal(was, baseline)) or _lost_base(owner.file, baseline)
    if cause is None and not is_file:
        cause = _changed_declaration(owner, baseline)
    return message, _repair(was, baseline) or f"restore it, or {fallback}", cause


def _name_of(symbol: Symbol) -> str:
    """What has no name of its own, such as a component's props, goes by its owner's."""
    return next(filter(None, (word_of(outer.name) for outer in symbol.outward())), symbol.name)


def _removal(symbol: Symbol, baseline: Baseline) -> Cause | None:
    edit = baseline.edit_of(symbol.file, old=True)
    code = baseline.before.files.code(symbol.file)
    if edit is None or code is None:
        return None
    line = code.place(symbol.at)[0]
    if code.line(line).strip() not in edit.before.line(line):  # Embedded code may lie elsewhere.
        return None
    gone = FileEdit(edit.before, None) if edit.renamed else None
    return edit.cause(line, "before") or (gone.cause(line, "before") if gone else None)


def _lost_base(path: str, baseline: Baseline) -> Cause | None:
    """Returns the line of a star import that the change removed from a file."""
    edit = baseline.edit_of(path)
    old, new = baseline.before.index(baseline.old_path(path)), baseline.after.declarations(path)
    if not (edit and old and new):
        return None
    was, now = ({b.steps for s in (m.top, m.exports) for b in s.bases} for m in (old, new))
    if not (lost := was - now):
        return None
    lines = (edit.before.place(r.at)[0] for r in old.references if r.path.steps in lost)
    return next(filter(None, (edit.cause(line, "before") for line in lines)), None)


def _changed_declaration(symbol: Symbol, baseline: Baseline) -> Cause | None:
    edit = baseline.edit_of(symbol.file)
    if edit is None or edit.added or baseline.after.files.code(symbol.file) is not edit.after:
        return None
    line = edit.after.place(symbol.at)[0]
    # A declaration runs on from its name, so the change lies at it or below.
    hunk = next((hunk for hunk in edit.hunks if max(hunk.after.stop, 1) > line), None)
    return edit.cause_near(max(line, hunk.after.start) if hunk else line)


def _repair(was: Symbol | None, baseline: Baseline) -> str:
    edit = baseline.edit_of(was.file, old=True) if was else None
    new = edit and baseline.after.declarations(edit.path)
    if not (was and was.owner and edit and new):
        return ""
    if baseline.has_other_parents:  # The rename may have come with the other side of a merge.
        if earlier := _removed_earlier(was.owner, word_of(was.name), baseline):
            return earlier
    name = successor(was, edit, new)
    return name and f"if it was renamed, use `{name}`; otherwise restore it"


def successor(was: Symbol, edit: FileEdit, new: FileIndex) -> str:
    """Names what took the place of a declaration, if one new sibling clearly did."""
    assert was.owner
    added, lines = _added_beside(was.owner, was.kind, new, edit.after)
    hunk = edit.hunk_near(edit.before.place(was.at)[0], "before")
    span = hunk.after if hunk else range(0)
    there = added[bisect_left(lines, span.start) : bisect_left(lines, span.stop)]
    return word_of(there[0]) if len(there) == 1 else _nearest(word_of(was.name), added)


def _removed_earlier(owner: Symbol, name: str, baseline: Baseline) -> str:
    """Says which recent commit took a name from its owner, and what it put in its place."""
    after = baseline.after
    paths = [f":(literal){owner.file}"]
    if after.project.has_peers and owner.owner is None:  # Any file of the package may have had it.
        folder = f":(literal){dirname(owner.file)}/" if owner.file else ""
        paths = [folder] if dirname(owner.file) else [f"*{end}" for end in after.project.suffixes]

    def declared(index: FileIndex | None) -> list[Symbol]:
        symbols = [index.top, index.exports] if index else []
        for step in (*owner.qualified, name):
            symbols = [member for symbol in symbols for member in symbol.named(step)]
        return symbols

    with suppress(Unverifiable):
        for commit, edit in baseline.past_edits(name, paths) if name else ():
            old, new = (after.files.indexer.get(s, DECLARATIONS) for s in (edit.before, edit.after))
            was = declared(old)
            if declared(new) or (was and was[0].kind == "alias" and _is_import(was[0])):
                break
            if was and new and (renamed := successor(was[0], edit, new)):
                return f"commit {commit} renamed it to `{renamed}`; use that name"
            if was:
                return f"commit {commit} removed it; see why before you put it back"
    return ""


def _moved_earlier(paths: Iterable[str], baseline: Baseline) -> str:
    named = [f":(literal){path}" for path in paths if path[:1] not in "./"]
    for commit, edit in baseline.past_edits("", named):
        if edit.renamed:
            return f"commit {commit} moved it to {edit.path}; update this import"
        return f"commit {commit} removed it; see why before you put it back"
    return ""


@lru_cache(4)
def _added_beside(
    old_owner: Symbol, kind: str, new: FileIndex, code: Source
) -> tuple[list[str], list[int]]:
    """The members of one kind that an owner gained, and their lines, in the file's order."""
    owners = [new.top, new.exports]
    for name in old_owner.qualified:
        owners = [member for owner in owners for member in owner.named(name)]
    lines = {
        name: code.place(symbols[0].at)[0]
        for owner in owners
        for name, symbols in (owner.members or {}).items()
        if not old_owner.named(name) and symbols[0].kind == kind
    }
    return sorted(lines, key=lines.__getitem__), sorted(lines.values())


def _nearest(name: str, names: Iterable[str]) -> str:
    words, backwards = _in_order(frozenset(names))
    if len(words) > _MANY_NAMES:
        words = [*_around(name, words), *(word[::-1] for word in _around(name[::-1], backwards))]
    return next(iter(get_close_matches(name, set(words) - {name}, 1, 0.7)), "")


@lru_cache(4)
def _in_order(names: frozenset[str]) -> tuple[list[str], list[str]]:
    words = set(map(word_of, names)) - {""}
    return sorted(words), sorted(word[::-1] for word in words)


def _around(word: str, ordered: list[str]) -> list[str]:
    at = bisect_left(ordered, word)
    return ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]


def _label(reference: Reference) -> str:
    return "imported here" if reference.role == "import" else "used here"
