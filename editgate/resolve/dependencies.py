"""Packages that are imported and not declared, or declared and not locked, and were not so before."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from editgate.index.project import Undeclared, Unlocked
from editgate.index.symbols import Import, Reference
from editgate.model.change import finding
from editgate.model.report import Cause, Finding
from editgate.model.source import Source
from editgate.resolve.baseline import Baseline
from editgate.resolve.resolver import TreeResolver

RULE = "missing-dependency"


class Dependencies:
    def __init__(self, baseline: Baseline) -> None:
        self._baseline = baseline
        self._before = baseline.before
        self._after = baseline.after
        self._precedents: dict[str, bool] = {}

    def of_new_imports(
        self, code: Source, imports: Iterable[tuple[Import, Reference, Undeclared]]
    ) -> Iterator[Finding]:
        for item, reference, lack in imports:
            if not self._has_precedent(item, lack):
                yield self._of_import(code, item, reference, lack)

    def of_manifests(self, paths: Collection[str]) -> Iterator[Finding]:
        project = self._after.project
        importers = {user for path in paths for user in project.withdrawn(path, self._before)}
        self._after.expect(sorted(importers), bodies=True)
        for importer in sorted(importers):
            yield from self._left_behind(importer)
        unlocked = {item for path in paths for item in project.unlocked(path, self._before)}
        yield from filter(None, map(self._of_lock, sorted(unlocked)))

    def _left_behind(self, path: str) -> Iterator[Finding]:
        module = self._after.index(path)
        if module is None:
            return
        old_path = self._baseline.old_path(path)
        for item, reference in module.needed_imports().items():
            lack = self._after.project.undeclared(item, path)
            if lack and not self._before.project.undeclared(item, old_path):
                if code := self._after.files.code(path):
                    yield self._of_import(code, item, reference, lack)

    def _has_precedent(self, item: Import, lack: Undeclared) -> bool:
        """A package that the tree already counted on is supplied in a way that cannot be seen."""
        if lack.package not in self._precedents:
            words = re.findall(r"\w+", item.module)
            shared = [word for word in words if word in lack.package] or words[:1]
            word = [max(shared, key=len)] if shared else []
            self._precedents[lack.package] = any(
                lack.package in _undeclared_in(self._before, path)
                for path in self._before.mentioning(word)
            )
        return self._precedents[lack.package]

    def _of_import(
        self, code: Source, item: Import, reference: Reference, lack: Undeclared
    ) -> Finding:
        at = code.place(reference.at)
        removal = self._line_naming(lack.manifest, lack.package)
        edit = self._baseline.edit_of(code.path)
        written = edit.cause(at[0]) if edit and edit.after.lines is code.lines else None
        if removal:
            message = f"`{lack.package}` was removed from {lack.manifest} but is still imported"
            help = "declare it again, or remove this import"
        else:
            message = f"`{lack.package}` is imported but not declared in {lack.manifest}"
            help = "check that a package of this name exists and declare it, or remove this import"
        return finding(
            RULE,
            code,
            at,
            f"{message}; {lack.why}" if lack.why else message,
            help,
            severity=lack.severity,
            cause=removal or written,
            width=len(item.module),
            label="imported here",
            subject=lack.package,
        )

    def _of_lock(self, item: Unlocked) -> Finding | None:
        source = self._after.files.source(item.manifest)
        edit = self._baseline.edit_of(item.manifest)
        if source is None:
            return None
        return finding(
            RULE,
            source,
            (item.line, item.column),
            f"`{item.package}` is declared, but {item.lock} does not hold it as declared",
            item.help,
            severity=item.severity,
            cause=edit.cause(item.line) if edit else None,
            width=len(item.package),
            label="declared here",
            subject=item.package,
        )

    def _line_naming(self, manifest: str, package: str) -> Cause | None:
        """A removed line that names the package. It only words the finding."""
        edit = self._baseline.edit_of(manifest)
        if edit is None:
            return None
        name = re.sub(r"\\?[-_.]", "[-_.]", re.escape(package))
        named = re.compile(rf"(?i)(?<![\w/.-]){name}(?![\w/-])")
        removed = (line for hunk in edit.hunks for line in hunk.before)
        return edit.cause(
            next((n for n in removed if named.search(edit.before.line(n))), 0), "before"
        )


def _undeclared_in(resolver: TreeResolver, path: str) -> set[str]:
    module = resolver.index(path)
    items = module.needed_imports() if module else ()
    return {lack.package for item in items if (lack := resolver.project.undeclared(item, path))}
