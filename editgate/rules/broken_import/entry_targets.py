"""Follows a manifest's entry points through the symbol model, on both sides of a change."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from editgate.index.resolution import External, Found, Missing, Resolution
from editgate.index.symbols import Import, Path, Symbol
from editgate.languages.python.entry_points import entry_points, parts
from editgate.model.change import FileEdit, finding
from editgate.model.report import Cause, Finding
from editgate.model.source import Source
from editgate.resolve.baseline import Baseline
from editgate.resolve.resolver import TreeResolver
from editgate.rules.facts import Facts


def broken_in(path: str, text: str, facts: Facts, words: Collection[str]) -> Iterator[Finding]:
    """`words` are the names and modules whose meaning may have changed."""
    source = Source.of(path, text.replace("\r\n", "\n"))
    old_path = next((edit.before.path for edit in facts.change.edits if edit.path == path), path)
    old_text = facts.change.before.text(old_path) or ""
    entries = entry_points(path, source.text)
    known = set(entries if old_text == text else entry_points(old_path, old_text))
    for entry in entries:
        module, names = parts(entry)
        if entry in known and not any(word in words for word in (*module.split("."), *names)):
            continue
        baseline = facts.comparison("python").baseline
        now = follow(baseline.after, path, module, names)
        if not isinstance(now, Missing | External):
            continue
        was = follow(baseline.before, old_path, module, names)
        if isinstance(was, Found):
            is_broken = isinstance(now, Missing) or vanished(baseline, path, module)
        else:
            is_broken = isinstance(now, Missing) and entry not in known
            is_broken = is_broken and _is_ours(baseline.after, path, module)
        if not is_broken:
            continue
        verb = "no longer exists" if isinstance(was, Found) else "does not exist"
        lacks_name = isinstance(now, Missing) and now.owner is not None
        what = f"`{now.name}`" if lacks_name else f"the module `{module}`"
        yield finding(
            "broken-import",
            source,
            source.position(entry.offset(source.text, entry)),
            f"the entry point `{entry}` leads nowhere: {what} {verb}",
            f"update the entry point, or {'restore' if isinstance(was, Found) else 'add'} {what}",
            cause=cause_of(baseline, was),
            width=len(entry),
            label="named here",
            subject=str(entry),
        )


def follow(resolver: TreeResolver, manifest: str, module: str, names: list[str]) -> Resolution:
    """The first step that is missing, or else where the last one leads."""
    scope = Symbol("", "module", 0, None, manifest)
    for count in range(len(names) + 1):
        found = resolver.resolve(Path(scope, (Import(module), *names[:count])))
        if isinstance(found, Missing):
            break
    return found


def vanished(baseline: Baseline, manifest: str, module: str) -> bool:
    """A top-level module that is gone looks just like an installed one."""
    item = Import(module)
    was = baseline.before.find(item, baseline.old_path(manifest))
    return isinstance(was, str) and baseline.after.project.vanished(item, manifest, was)


def _is_ours(resolver: TreeResolver, manifest: str, module: str) -> bool:
    """A namespace package, or one that is also a dependency, may have more installed."""
    top = module.partition(".")[0]
    homes = (resolver.find(Import(name), manifest) for name in (top, module))
    is_regular = any(isinstance(home, str) and home.endswith(".py") for home in homes)
    return is_regular and not resolver.declares(top, manifest)


def cause_of(baseline: Baseline, was: Resolution) -> Cause | None:
    symbol = was.symbols[0] if isinstance(was, Found) else None
    edit = baseline.edit_of(symbol.file, old=True) if symbol else None
    if symbol is None or edit is None:
        return None
    removal = FileEdit(edit.before, None) if edit.renamed else edit
    return removal.cause(edit.before.place(symbol.at)[0], "before")
